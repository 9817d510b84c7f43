"""Keeping the real values that players enter, and offering to replace a stand-in once."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from rules.core.box import BoxValue, Values
from rules.core.pages import Offer
from rules.referee.caller import AnyCaller
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, clipped, spoken
from rules.text.names import listed

_SHEETS = "sheets"  # among the stand-ins that were offered, for those of every vehicle


def names_of(caller: AnyCaller, keys: Iterable[str]) -> str:
    box = caller.library.box
    return listed(box[key][0].name if key in box else f"house rule {key}" for key in keys)


def taken_along(caller: AnyCaller) -> list[Line]:
    """What a game that has just begun took from its channel."""
    known = dict.fromkeys([*(each.key for each in caller.rules.box), *caller.rules.house_rules])
    told = {
        "Copied from your /box": names_of(caller, (key for key in known if key in caller.box)),
        "Markers carried over": listed(each.label for each in caller.game.markers),
    }
    return [Line(text, label) for label, text in told.items() if text]


def keep_real_values(transaction: AnyTransaction, values: Values) -> None:
    """A form that enters one leads on to the next that its game lacks."""
    if not values:
        return
    snapshot, press = transaction.table.snapshot, transaction.request.press
    snapshot.box = snapshot.box | values
    is_elsewhere = transaction.is_blank and transaction.table.seating.running
    transaction.report.note(
        f"This channel keeps it for its {'' if is_elsewhere else 'later '}games and quick rolls. "
        "/box shows what is real."
    )
    if press and press.form and transaction.ruleset:
        rest = (each for each in transaction.ruleset.box if each.key not in snapshot.box)
        _offer(transaction, "Next:", (each for each in rest if each.is_lacking(transaction.game)))


def offer_real_values(transaction: AnyTransaction) -> None:
    """The first result in a channel that rests on a stand-in offers to enter the real one."""
    seating, report = transaction.table.seating, transaction.report
    if report.audience or report.aside:  # the offer would tell of what is secret
        return
    if new := [key for key in report.lacks if key not in seating.offered]:
        seating.offered |= set(new)
        _offer(transaction, "Enter", (transaction.library.box[key][0] for key in new))
    elif report.guessed and _SHEETS not in seating.offered and transaction.running:
        _offer_a_sheets(transaction, *report.guessed[0])


def _offer(transaction: AnyTransaction, verb: str, values: Iterable[BoxValue[Any]]) -> None:
    if first := next(iter(values), None):
        _, form = transaction.library.box[first.key]
        transaction.extras.append(replace(form, label=f"{verb} {first.name}"))


def _offer_a_sheets(transaction: AnyTransaction, id: int, setting: str) -> None:
    """Only a group with its own table has real sheets to copy from."""
    rules, game = transaction.rules, transaction.game
    vehicle = game.by_id(id)
    if not vehicle or rules.keeps_the_map(game):
        return
    field = f"{setting}-boxes" if setting in vehicle.tracks else setting
    if field in game.settings_of(vehicle):
        transaction.table.seating.offered |= {_SHEETS}
        edit = transaction.library.commands["vehicle edit"]
        label = f"Enter {clipped(vehicle.name)}'s real {spoken(field)}"
        values = {"vehicle": vehicle.ref, "field": field}
        transaction.extras.append(Offer(label, edit, values, vehicle.id, ask=True))
