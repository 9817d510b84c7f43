"""Reading a game's result from its log. Nothing else decides what the record says."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence

from msgspec.structs import replace

from rules.common.past_games.older_logs import ending_in_facts, seats_in_facts
from rules.common.recap.fight import Beat
from rules.common.recap.harm import Tally
from rules.core.events import Event, Reopened, Seated, Tied, Won, read_events
from rules.core.game import Game
from rules.record.log import Entry
from rules.record.results import Finished, Part
from rules.text.names import look

_ENDS_A_LEAGUE = ("conceded", "agreed", "named")


def _turning_points(entry: Entry, events: Sequence[Event]) -> Iterator[Won | Tied | Reopened]:
    """To win one run of a league is not to win the game."""
    is_one_run = "run" in entry.facts and "champions" not in entry.facts
    for event in events or ending_in_facts(entry):
        if isinstance(event, Reopened) or (
            isinstance(event, Won | Tied) and (event.how in _ENDS_A_LEAGUE or not is_one_run)
        ):
            yield event


def decides_a_game(entry: Entry) -> bool:
    points = list(_turning_points(entry, read_events(entry.events)))
    return bool(points) and not isinstance(points[-1], Reopened)


def result_of(entries: Sequence[Entry]) -> Generator[None, None, Finished | None]:
    """The last result that stands among one game's entries, which leave out what was undone."""
    beats: list[Beat] = []
    last: tuple[int, Won | Tied] | None = None
    for place, entry in enumerate(entries):
        beats.append(Beat(entry.text.verdict, read_events(entry.events)))
        for point in _turning_points(entry, beats[-1].events):
            last = None if isinstance(point, Reopened) else (place, point)
        yield
    if not last:
        return None
    place, ending = last
    start, decider = entries[0], entries[place]
    winners = ending.seats if isinstance(ending, Won) else ()
    return Finished(
        start.n,
        decider.n,
        decider.time,
        str(start.facts["game"]),
        decider.text.verdict,
        ending.how,
        is_a_draw=not winners,
        parts=_parts(entries[: place + 1], beats[: place + 1], winners),
    )


def _parts(entries: Sequence[Entry], beats: Sequence[Beat], winners: Sequence[int]) -> list[Part]:
    """A seat's allies win with it, even those that were out by then."""
    seats = _seats(beats) if beats[-1].events_of(Seated) else seats_in_facts(entries, beats)
    kills = Tally(Game(), beats).kills
    sides = {look(each.side) for each in seats if each.side and each.seat in winners}
    return [
        Part(
            each.name,
            each.player,
            won=each.seat in winners or look(each.side) in sides,
            kills=sum(kills[vehicle] for vehicle in each.vehicles),
        )
        for each in seats
    ]


def _seats(beats: Sequence[Beat]) -> list[Seated]:
    """Each seat as it was last logged, with every vehicle that it has had."""
    latest: dict[int, Seated] = {}
    vehicles: dict[int, set[int]] = defaultdict(set)
    for seated in (each for beat in beats for each in beat.events_of(Seated)):
        latest[seated.seat] = seated
        vehicles[seated.seat].update(seated.vehicles)
    return [replace(each, vehicles=tuple(vehicles[seat])) for seat, each in latest.items()]
