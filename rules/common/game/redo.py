"""Redo: an undone action again, corrected, with the dice that it had."""

import re
from typing import Annotated

from msgspec.structs import replace

from rules.core.commands import Action, Command
from rules.core.options import Option, Typed
from rules.core.pages import THE_GAME, Offer
from rules.record.log import BOT_PLAYER, Entry
from rules.referee.caller import AnyCaller
from rules.referee.library import Library
from rules.referee.requests import Call, options_of
from rules.referee.table import Redoable, Table
from rules.referee.transaction import AnyTransaction
from rules.text.names import listed, yes_or_no
from rules.text.refusals import Refusal

_MOST_KEPT = 10


def _redoable(table: Table | None, entry: object) -> Redoable:
    if not (table and (found := table.seating.redoable.get(int(str(entry))))):
        raise Refusal(f"#{entry} has been redone already, or too much has been undone since.")
    return found


def _as_it_was(caller: AnyCaller, known: Typed) -> str:
    return _redoable(caller.table, known["entry"]).options


class Redo(Command, frozen=True):
    slash = "redo"
    typed = False
    quick = True
    form = ("options",)
    title = "Redo with the same dice"
    for_gm = "redo an action"

    entry: int
    options: Annotated[
        str, Option("Correct any slip, as you would type it", length=2500, preset=_as_it_was)
    ] = ""

    def as_call(self, library: Library, table: Table | None) -> Call:
        undone = _redoable(table, self.entry)
        kind = library.commands[undone.action]
        assert issubclass(kind, Action)
        names = [each.name for each in options_of(kind) if each.name not in (kind.rolls, "odds")]
        stray, *pairs = re.split(rf"(?:^|\s)({'|'.join(names)}):", self.options) if names else [""]
        if stray.strip():
            raise Refusal(
                f"I cannot read “{stray.strip()}”. Write each option as name:value. "
                f"/{kind.slash} has {listed(names)}."
            )
        typed: dict[str, object] = dict(zip(pairs[::2], pairs[1::2], strict=True))
        override = yes_or_no(str(typed.get("override", "no")).strip(), "override")
        call = Call.of(kind, typed | {kind.rolls: undone.faces, "override": override})
        if call.kind is not kind:
            raise Refusal(f"That leaves out what /{kind.slash} needs.")
        return replace(call, redoes=self.entry)


def offer_redo(transaction: AnyTransaction, entry: Entry) -> None:
    """Keep an undone action's dice for its correction, so that a slip is no free reroll."""
    kind = transaction.library.commands[entry.action]
    rolled = entry.dice and issubclass(kind, Action) and kind.rolls and kind.typed
    if not rolled or entry.player == BOT_PLAYER:
        return
    # The hashed options are ids and numbers. Only the echoed command has them as they are typed.
    options = entry.text.command.removeprefix(f"/{kind.slash}").strip()
    seating = transaction.table.seating
    kept = dict(list(seating.redoable.items())[1 - _MOST_KEPT :])
    entered = bool(entry.facts.get("first_entered", entry.has_entered_dice))
    seating.redoable = kept | {entry.n: Redoable(entry.action, options, entry.faces, entered)}
    transaction.offers.append(Offer("Redo", Redo, {"entry": entry.n}, THE_GAME, True, "owed"))
