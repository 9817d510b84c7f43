"""What an earlier release's log tells of a result, with no `Seated` events or with none at all."""

from collections.abc import Sequence

from rules.common.recap.fight import Beat
from rules.core.events import Joined, Seated, Won
from rules.record.log import BOT_PLAYER, Entry

_LEAVE_SEATS_FREE = ("game samples", "game quick")


def ending_in_facts(entry: Entry) -> list[Won]:
    """The first release logged no events, but it did name a bike's win and LDB's champions."""
    match entry.facts:
        case {"champions": list(teams)}:
            return [Won(tuple(-int(team) for team in teams))]
        case {"winner": int(seat)} if "winners" not in entry.facts:
            return [Won((seat,))]
    return []


def _seat_named(entry: Entry) -> int | None:
    """A team's seat is its id made negative."""
    match entry.facts:
        case {"seat": int(seat)} | {"vehicle": int(seat)}:
            return seat
        case {"team": int(team)}:
            return -team
    return None


def _newcomers(entry: Entry, beat: Beat) -> list[int]:
    if not beat.events and entry.action in ("vehicle add", "ldb team"):
        return list(filter(None, [_seat_named(entry)]))
    return [joined.seat for joined in beat.events_of(Joined)]


def seats_in_facts(entries: Sequence[Entry], beats: Sequence[Beat]) -> list[Seated]:
    """Whoever added a seat has it, until it is assigned or the computer takes it."""
    names: dict[int, str] = {}
    owners: dict[int, int] = {}
    rivals: set[int] = set()
    for entry, beat in zip(entries, beats, strict=True):
        new, seat, vehicles = _newcomers(entry, beat), _seat_named(entry), entry.text.vehicles
        names |= dict.fromkeys(new, "")
        if len(new) == len(vehicles):
            names |= zip(new, vehicles, strict=True)
        if entry.action == "game solo":
            owners |= dict.fromkeys(new[:1], entry.player)
            rivals.update(new[1:])
        elif entry.player and entry.action not in (*_LEAVE_SEATS_FREE, "rival add"):
            owners |= dict.fromkeys(new, entry.player)
        if seat is None:
            continue
        if isinstance(owner := entry.facts.get("owner"), int):
            names[seat] = vehicles[0] if vehicles else names.get(seat, "")
            owners[seat] = owner
            rivals.discard(seat)
        elif entry.action in ("rival add", "rival take"):
            names.setdefault(seat, "")
            rivals.add(seat)
        elif entry.action == "rival release":
            rivals.discard(seat)
    players = owners | dict.fromkeys(rivals, BOT_PLAYER)
    return [Seated(seat, name, "", players.get(seat), (seat,)) for seat, name in names.items()]
