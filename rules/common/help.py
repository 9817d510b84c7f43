"""/help: how to play this channel's game, and its commands."""

from collections.abc import Iterable
from typing import Literal

from rules.common.lookup import rule_index
from rules.common.options import AnyView
from rules.common.roll import Roll
from rules.common.starting import start_offers
from rules.core.commands import Command, Look
from rules.core.lines import Line, heading, note
from rules.core.pages import Page, offer
from rules.core.store import Archive

_TIP = note("Add odds:True to see your chances, or dice: to enter real dice.")


def _example(kind: type[Command]) -> str:
    return f"/{kind.slash} {kind.example}".strip()


def _explained(commands: Iterable[type[Command]]) -> list[Line]:
    return [Line(kind.summary(), _example(kind), "command") for kind in commands]


class Help(Look, frozen=True):
    """See how to play this channel's game, with an example of each command"""

    slash = "help"
    private = True

    section: Literal["game", "shared"] | None = None

    async def show(self, view: AnyView, archive: Archive) -> Page:
        back = [offer("Back", Help(), about=None)]
        if self.section == "shared":
            return Page("Commands for every game", _explained(view.library.commands_of(None)), back)
        if not view.ruleset:
            page = _without_a_game(view)
        else:
            commands = view.library.commands_of(view.ruleset.state)
            if self.section:
                return Page(f"{view.ruleset.title} commands", _explained(commands), back)
            page = Page(view.ruleset.title, [Line(view.ruleset.a_turn, "A turn")])
            page.lines.append(Line("Buttons offer each step, and /status says who owes what."))
            page.lines += [heading("To type instead")]
            page.lines += [Line("", _example(kind), "command") for kind in commands]
            page.tools.append(offer("What each does", Help("game"), about=None))
        page.lines.append(_TIP)
        page.tools.append(offer("Shared commands", Help("shared"), about=None))
        page.menus = rule_index(view)
        return page


def _without_a_game(view: AnyView) -> Page:
    page = Page("Rollcage referees vehicle combat", offers=start_offers(view))
    page.lines += [Line("Pick a game below, or use /game start."), heading("Or roll without one")]
    quick = [kind for kind in view.library.commands.values() if kind.quick and kind.typed]
    page.lines += [*_explained([Roll]), Line(", ".join(f"/{kind.slash}" for kind in quick))]
    return page
