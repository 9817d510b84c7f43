"""The line that the computer follows in an arena, and the speed that suits its next corner."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

from rules.carwars.arena.computer.road import Pace
from rules.carwars.arena.computer.ways import way_to, way_to_a_point
from rules.carwars.car import Car
from rules.carwars.state import Duel
from rules.core.goals import Place
from rules.core.scoring import crosses
from rules.core.tactics import places_ahead
from rules.space.plane import XY, Pose, bearing, veer

Lag = Callable[[Pose, Pace], float]  # how far a move is from what is wanted, in points of damage

_LOOK = 2.5  # inches ahead, of the point that it steers for
_ASLANT = 1.5  # the most that cutting a corner may lengthen its way to a line
_CORNERS = (0, 2.5, 5, 7.5, 10, 13)  # inches ahead, at which it minds the way's heading
_FLAT_OUT, _CRAWL = 70, 20  # mph
_DEGREES_A_MPH, _MPH_AN_INCH = 3.2, 2  # what a corner takes off, and the room to brake gives back
_OFF_LINE, _OFF_PACE = 8, 0.2  # what a right angle counts for, and a mph
_DAWDLING = 0.6  # more for each mph below a crawl, or it would stop to pivot at every hairpin
_NOT_WORTH_A_BEND = 6  # degrees


class Lead(NamedTuple):
    """What a line asks of a vehicle in one pose."""

    heading: float
    mph: float


def lag_behind(lead: Lead, end: Pose, pace: Pace) -> float:
    off = max(abs(veer(end.heading + 180 * pace.reversing, lead.heading)) - _NOT_WORTH_A_BEND, 0)
    mph = 0 if pace.reversing else pace.mph
    off_pace = _OFF_PACE * abs(mph - lead.mph) + _DAWDLING * max(_CRAWL - mph, 0)
    return _OFF_LINE * off / 90 + off_pace


def lead_along(pose: Pose, way: Sequence[XY]) -> Lead:
    points = [pose.xy, *way]
    inches = list(accumulate((dist(*pair) for pair in pairwise(points)), initial=0.0))

    def after(far: float) -> XY:
        return next(
            (at for at, so_far in zip(points, inches, strict=True) if so_far >= far), way[-1]
        )

    mph = float(_FLAT_OUT)
    for far in (each for each in _CORNERS if each + 1 < inches[-1]):
        corner = abs(veer(pose.heading, bearing(after(far), after(far + _LOOK))))
        mph = min(mph, max(_FLAT_OUT - corner / _DEGREES_A_MPH, _CRAWL) + _MPH_AN_INCH * far)
    return Lead(bearing(pose.xy, after(_LOOK)), mph)


def way_round(game: Duel, start: XY, passed: int) -> tuple[list[XY], list[XY]]:
    """The way to the next place of the course, and from there to the one after."""
    goals, arena = game.contest.goals, game.floor
    first = list(way_to(arena, start, places_ahead(goals, passed, 2)))
    later = places_ahead(goals, passed + 1, 2)
    return first, list(way_to(arena, first[-1], later)) if later else []


def _lead_round(game: Duel, end: Pose, passed: int, place: Place) -> Lead:
    first, second = way_round(game, end.xy, passed)
    lead = lead_along(end, first + second)
    gap = dist(end.xy, first[-1])
    if gap < _LOOK and not crosses(place, end.xy, end.shifted(lead.heading, _ASLANT * gap).xy):
        return lead._replace(heading=bearing(end.xy, first[-1]))  # it must not turn away too soon
    return lead


def racing_line(game: Duel, car: Car) -> Lag:
    goals, start = game.contest.goals, car.map_counter.pose.xy
    passed = game.contest.of(car.id).passed

    @cache
    def lead(end: Pose) -> Lead:
        place = goals.next_place(passed)
        then = passed + bool(place and crosses(place, start, end.xy))
        place = goals.next_place(then)
        return _lead_round(game, end, then, place) if place else Lead(end.heading, _FLAT_OUT)

    return lambda end, pace: lag_behind(lead(end), end, pace)


def line_to(game: Duel, point: XY, then: Sequence[XY] = ()) -> Lag:
    """The line round the walls to a point. `then` is the way on from there."""

    @cache
    def lead(end: Pose) -> Lead:
        return lead_along(end, [*way_to_a_point(game.floor, end.xy, point), *then])

    return lambda end, pace: lag_behind(lead(end), end, pace)
