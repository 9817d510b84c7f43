"""A person's saved rolls: listing them, and forgetting one."""

from collections.abc import Sequence
from typing import Annotated

from rules.common.dice.reading import THE_LIST
from rules.core.options import Option
from rules.core.pages import MENU_SIZE, Choice, Menu, Offer, Page
from rules.referee.referee import Referee, UnloggedCommand
from rules.referee.requests import Request
from rules.referee.saved_rolls import MOST_SAVED_ROLLS, SavedRoll
from rules.text.lines import Line, note
from rules.text.names import pick

_SECRETS = {"me": "secret", "gms": "secret, but for the GMs"}


def _in_words(saved: SavedRoll) -> str:
    secrecy = saved.secret and _SECRETS[saved.secret]
    return " · ".join(filter(None, [saved.expression, saved.label, secrecy]))


def saved_rolls_page(referee: Referee, rolls: Sequence[SavedRoll], title: str) -> Page:
    page = Page(title, [Line(_in_words(each), each.name) for each in rolls])
    page.players_text = " ".join([title, *map(str, page.lines)])
    page.again = Offer("", ListSavedRolls, about=None)
    page.lines.append(
        note(
            f"You have {len(rolls)} of {MOST_SAVED_ROLLS}. To save or replace one, press Save "
            "under a roll, or give /roll its save option. Then type its name for the dice, "
            "anywhere, as in attack or attack+2."
        )
    )
    if choices := [Choice(each.name, each.name, _in_words(each)) for each in rolls[:MENU_SIZE]]:
        roll = Offer("Roll one", referee.library.commands["roll"], about=None)
        page.menus.append(Menu(roll, "expression", choices))
        page.menus.append(Menu(Offer("Forget one", ForgetRoll, about=None), "name", choices))
    return page


class _OfSavedRolls(UnloggedCommand, frozen=True):
    typed = False
    private = True


class ListSavedRolls(_OfSavedRolls, frozen=True):
    slash = f"roll {THE_LIST}"

    async def run(self, referee: Referee, request: Request) -> Page:
        return saved_rolls_page(
            referee, await referee.store.saved_rolls(request.person.id), "Your saved rolls"
        )


class ForgetRoll(_OfSavedRolls, frozen=True):
    slash = "roll forget"

    name: Annotated[str, Option("Which")]

    async def run(self, referee: Referee, request: Request) -> Page:
        rolls = {each.name: each for each in await referee.store.saved_rolls(request.person.id)}
        gone = rolls.pop(pick(self.name, rolls, "saved roll"))
        await referee.store.forget_roll(gone)
        return saved_rolls_page(
            referee, list(rolls.values()), f"{gone.name} is forgotten. It was {gone.expression}"
        )
