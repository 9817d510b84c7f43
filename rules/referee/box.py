"""Keeping the real values that players enter, and offering to replace a stand-in once."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.box import Values
from rules.core.pages import Offer
from rules.referee.caller import AnyCaller
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, clipped, spoken
from rules.text.names import listed

_SHEETS = "sheets"  # among the stand-ins that were offered, for those of every vehicle
_TO_OTHERS = "?"  # after one that was offered only to those who could not enter it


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
    if press and press.form and transaction.ruleset and _may_enter(transaction):
        rest = (each for each in transaction.ruleset.box if each.key not in snapshot.box)
        if lacking := next((each for each in rest if each.is_lacking(transaction.game)), None):
            _offer(transaction, "Next:", lacking.key)


def _may_enter(caller: AnyCaller) -> bool:
    return caller.is_gm or not caller.table.seating.running


def _newly_offered(transaction: AnyTransaction, keys: Iterable[str], is_theirs: bool) -> list[str]:
    """Those who cannot take an offer up see it once too, which leaves it for one who can."""
    seating, mark = transaction.table.seating, "" if is_theirs else _TO_OTHERS
    new = [key for key in keys if seating.offered.isdisjoint({key, key + mark})]
    seating.offered |= {key + mark for key in new}
    return new


def offer_real_values(transaction: AnyTransaction) -> None:
    """The first result in a channel that rests on a stand-in offers to enter the real one."""
    report, is_theirs = transaction.report, _may_enter(transaction)
    if report.audience or report.aside:  # the offer would tell of what is secret
        return
    if new := _newly_offered(transaction, report.lacks, is_theirs):
        _offer(transaction, "Enter" if is_theirs else "GM: enter", new[0])
    elif report.guessed and transaction.running:
        _offer_a_sheets(transaction, *report.guessed[0])


def _offer(transaction: AnyTransaction, verb: str, key: str) -> None:
    value, form = transaction.library.box[key]
    transaction.extras.append(replace(form, label=f"{verb} {value.name}"))


def _offer_a_sheets(transaction: AnyTransaction, id: int, setting: str) -> None:
    """Only a group with its own table has real sheets to copy from."""
    rules, game = transaction.rules, transaction.game
    vehicle = game.by_id(id)
    if not vehicle or _SHEETS in transaction.table.seating.offered or rules.keeps_the_map(game):
        return
    field, what = setting, spoken(setting)
    if setting in vehicle.tracks:
        field, what = f"{field}-boxes", f"{what} boxes"
    is_theirs = transaction.may_act_for(vehicle)
    if field in game.settings_of(vehicle) and _newly_offered(transaction, [_SHEETS], is_theirs):
        edit = transaction.library.commands["vehicle edit"]
        verb = "Enter" if is_theirs else "Owner or GM: enter"
        label = f"{verb} {clipped(vehicle.name)}'s real {what}"
        values = {"vehicle": vehicle.ref, "field": field}
        transaction.extras.append(Offer(label, edit, values, vehicle.id, ask=True))
