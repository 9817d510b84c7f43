"""How the computer scores a stunt: lining up on a ramp, going up, and coming down in time."""

from collections.abc import Iterator
from math import cos, dist, radians, tan
from typing import NamedTuple

from rules.carwars.arena.computer.lines import Lag, Lead, lag_behind, line_to
from rules.carwars.arena.computer.outlook import Course, Outlook
from rules.carwars.arena.computer.road import Pace
from rules.carwars.arena.mechanics import flight
from rules.carwars.arena.mechanics.caution import DRIFTS
from rules.carwars.car import Car
from rules.carwars.counter import WIDTH
from rules.carwars.data import charts
from rules.carwars.data.arenas import Ramp
from rules.carwars.data.maneuvers import MANEUVERS, Maneuver
from rules.carwars.mechanics.legality import is_legal
from rules.carwars.state import Duel
from rules.space.plane import Pose, bearing, veer
from rules.space.sweeps import Sweep

_RUN_UP, _LANE = 7, 4  # inches before a ramp's lip, and to either side, in which it lines up
_RUN_OUT = 3  # inches past the lip, which must be free
_SPEEDS = {"jump": charts.SLOWEST_JUMP + 10, "two-wheel": 25}
_LINED_UP, _A_STUNT = 5, 12  # in points of damage
_ASKEW, _AHEAD = 35, 60  # degrees
_WORTH_TURNING_BACK = 2  # laps
_CLEAR = 0.5  # the most harm ahead with which it pulls a wheelie
_FINE_STEERING = [*DRIFTS, *(Maneuver("bend", angle) for angle in (3, 6, 10))]


def _is_to_score(game: Duel, car: Car, kind: str) -> bool:
    is_able = kind == "jump" or any(
        name == kind and car.body in row.bodies for name, row in MANEUVERS.items()
    )
    return is_able and bool(game.contest.goals.stunt) and kind not in game.contest.of(car.id).stunts


def _is_safe(car: Car, mph: float, difficulty: int) -> bool:
    status = car.handling - difficulty - charts.ROAD_CONDITIONS.get(car.surface, 0)
    return status >= charts.WORST_STATUS and not charts.control_row(mph).needs(status)


class RunUp(NamedTuple):
    """A stunt that starts on a ramp."""

    kind: str
    lip: Pose  # where the car's nose should leave the ramp
    leeway: float  # inches to either side of that

    @property
    def start(self) -> Pose:
        return self.lip.ahead(-_RUN_UP)

    def is_in_the_lane(self, car: Car) -> bool:
        pose = car.map_counter.pose
        along, aside = self.lip.sees(pose.xy)
        before = -along - car.length / 2
        is_facing = abs(veer(pose.heading, self.lip.heading)) < 45 + 15 * before
        return is_facing and 0 < before < _RUN_UP + 1.5 and abs(aside) < min(1 + before / 2, _LANE)

    def inches_from(self, car: Car) -> float:
        at = car.map_counter.pose.xy
        if self.is_in_the_lane(car):
            return dist(at, self.lip.xy)
        return dist(at, self.start.xy) + _RUN_UP

    def is_ahead(self, car: Car) -> bool:
        """Whether the car can come to it without turning back."""
        if self.is_in_the_lane(car):
            return True
        pose = car.map_counter.pose
        way = bearing(pose.xy, self.start.xy)
        return all(abs(veer(way, each)) < _AHEAD for each in (pose.heading, self.lip.heading))

    def line(self, game: Duel, car: Car) -> Lag:
        if self.is_in_the_lane(car):
            return self._lining_up
        return line_to(game, self.start.xy, [self.start.ahead(n).xy for n in range(1, _RUN_UP)])

    def _lining_up(self, end: Pose, pace: Pace) -> float:
        (along, aside), askew = self.lip.sees(end.xy), veer(self.lip.heading, end.heading)
        on_the_axis = self.lip.ahead(along + max(-along / 2, 1.5))
        lag = lag_behind(Lead(bearing(end.xy, on_the_axis.xy), _SPEEDS[self.kind]), end, pace)
        hits = abs(askew) < _ASKEW and abs(aside - along * tan(radians(askew))) < self.leeway
        is_fast_enough = self.kind != "jump" or pace.mph >= charts.SLOWEST_JUMP
        return lag - _LINED_UP * cos(radians(askew)) * (hits and is_fast_enough)


def _run_ups(kind: str, ramp: Ramp) -> Iterator[RunUp]:
    if kind == "jump":
        yield RunUp(kind, ramp.pose.ahead(ramp.length / 2), ramp.width / 3)
        return
    for side in (-1, 1):
        aside = side * (ramp.width / 2 + WIDTH / 4)  # only the wheels of one side go up
        yield RunUp(kind, ramp.pose.ahead(ramp.length / 2, aside), WIDTH / 5)


def _has_room(game: Duel, run_up: RunUp) -> bool:
    """A jump may clear a low wall that lies past the lip."""
    arena, length = game.floor, _RUN_UP + _RUN_OUT
    for barrier in arena.barriers_near(run_up.lip.xy, length):
        met = barrier.box.grown(WIDTH / 2).entered_after(run_up.start)
        if met < length and (barrier.is_high or run_up.kind != "jump" or met < _RUN_UP):
            return False
    return arena.holds(run_up.start.xy)


def nearest_run_up(game: Duel, car: Car) -> RunUp | None:
    """The nearest ramp for a kind of stunt that this vehicle has yet to score.

    Where a lap is worth nearly as much, it leaves one that lies behind it for the next lap.
    """
    kinds = [kind for kind in _SPEEDS if _is_to_score(game, car, kind) and not car.stance]
    run_ups = (each for kind in kinds for ramp in game.floor.ramps for each in _run_ups(kind, ramp))
    # On one ramp two wheels come first, as they need the most handling in hand.
    by_nearness = sorted(run_ups, key=lambda each: each.inches_from(car) + (each.kind == "jump"))
    usable = (each for each in by_nearness if _has_room(game, each))
    turns_back = game.contest.goals.stunt > _WORTH_TURNING_BACK * game.contest.goals.lap
    return next((each for each in usable if turns_back or each.is_ahead(car)), None)


def _clips_a_ramp(game: Duel, car: Car, end: Pose) -> bool:
    sweep = Sweep(car.box, end)
    ramps = flight.ramps_by(game, sweep)
    return any(flight.reaches_lip(car, sweep, ramp) is not None for ramp in ramps)


def _stunt_now(game: Duel, car: Car, straight: Course) -> Maneuver | None:
    mph = straight.pace.mph
    if car.stance:
        has_lasted = game.now - car.raised_at >= len(game.phase_order)
        return Maneuver("come-down") if has_lasted else None
    if _is_to_score(game, car, "wheelie"):
        is_safe = _is_safe(car, mph, charts.WHEELIE["start"] + charts.WHEELIE["end"] + 1)
        return Maneuver("wheelie") if is_safe and straight.harm < _CLEAR else None
    if _is_to_score(game, car, "two-wheel") and _clips_a_ramp(game, car, straight.end):
        is_safe = _is_safe(car, mph, charts.TWO_WHEEL_START[car.size])
        return Maneuver("two-wheel") if is_safe else None
    return None


def stunt_courses(
    game: Duel, car: Car, outlook: Outlook, pace: Pace, run_up: RunUp | None
) -> Iterator[Course]:
    """Yield the moves that only a stunt calls for: the stunt itself, and fine steering for it."""
    if pace.reversing or not pace.mph or not (game.contest.goals.stunt or car.stance):
        return
    straight = outlook.course(None, pace)
    stunt = _stunt_now(game, car, straight)
    if stunt and is_legal(game, car.at_speed(pace.mph), stunt):
        yield straight._replace(maneuver=stunt, worth=straight.worth + _A_STUNT)
    if run_up and run_up.is_in_the_lane(car) and pace.can_steer and pace.mph > charts.FASTEST_PIVOT:
        for maneuver in _FINE_STEERING:
            yield from (outlook.course(each, pace) for each in maneuver.each_way(on_a_map=True))
