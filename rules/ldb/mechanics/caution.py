"""The least harmful order, and whether one leads into danger.

Nothing here is given a secret, so every hidden car is judged as a phantom would be.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics.caution import BENDS, DRIFTS, PIVOTS, hazards_met, straight_ahead
from rules.carwars.arena.mechanics.foresight import Foresight, try_out
from rules.carwars.arena.mechanics.ground import markers_near
from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.car import Car
from rules.carwars.data.charts import PIVOT_SPEED
from rules.carwars.data.maneuvers import Maneuver
from rules.core.engine import Mechanics
from rules.core.events import Collided
from rules.core.views import View
from rules.ldb.mechanics.collisions import SAME_WAY, LeagueAftermath
from rules.ldb.mechanics.orders import compose_order, flat_out, speeds, unasked_speed
from rules.ldb.mechanics.preview import drive_among
from rules.ldb.state import League, LeagueScene, Order
from rules.space.plane import veer
from rules.space.sweeps import Sweep, first_contact
from rules.text.refusals import Refusal

_FREE_BRAKING = 10  # mph in a phase, which has no difficulty
_MARGIN = 1  # inch, by which it means to stop short
_WATCH = 4  # phases after it has stopped, in which a car that comes at it still counts
_MPH_A_POINT = 5  # to weigh a blow that is yet to come, or a loss of control, against damage
_TURNS = [each for way in (*BENDS, *DRIFTS, *PIVOTS) for each in way.each_way(on_a_map=True)]


class _Floor(Mechanics[League, Car], LeagueAftermath):
    """The part of the league's rules that a previewed move needs."""


class _Danger(NamedTuple):
    now: float  # in this phase, roughly in points of damage
    later: float  # if it then goes straight and brakes gently
    meets: bool  # it runs into something, apart from any chance of losing control

    @property
    def rank(self) -> tuple[bool, float]:
        """An order with no risk in this phase ranks before every order that has one."""
        return bool(self.now), self.now + self.later


def _track(game: League, car: Car, mphs: list[float]) -> list[Sweep]:
    """Sweep the car straight on at these speeds, phase by phase from this one."""
    clock, box, sweeps = replace(game), car.box, []
    for mph in mphs:
        sweeps.append(Sweep(box, box.pose.shifted(car.map_counter.course, float(clock.moves(mph)))))
        box = box.at(sweeps[-1].end)
        clock.tick()
    return sweeps


def _braking(speed: float, phases: int) -> list[float]:
    return [max(speed - _FREE_BRAKING * (phase + 1), 0) for phase in range(phases)]


def _going_on(game: League, car: Car, phases: int) -> list[float]:
    """A hidden car is expected to go flat out, and any other to hold its speed."""
    if not game.entrants[car.id].hidden:
        return [car.speed] * phases
    mphs = [car.speed]
    for _ in range(phases):
        mphs.append(flat_out(game, replace(car, speed=mphs[-1])))
    return mphs[1:]


def _follows(other: Car, car: Car) -> bool:
    course = car.map_counter.course
    ahead, _ = car.map_counter.pose._replace(heading=course).sees(other.map_counter.pose.xy)
    return ahead < 0 and abs(veer(course, other.map_counter.course)) < SAME_WAY


def _phases_to_stop(speed: float) -> int:
    return int(speed // _FREE_BRAKING)


class _Outlook:
    """What each order would come to, for one car."""

    def __init__(self, game: League, car: Car) -> None:
        self._game, self._car = game, car
        self._next = replace(game)
        self._next.tick()

    def _reach(self, car: Car) -> float:
        return float(self._game.moves(flat_out(self._game, car))) + car.length

    @cached_property
    def _nearby(self) -> League:
        """The game with only what it could meet in this phase, which is quick to play."""
        game, at, reach = self._game, self._car.map_counter.pose.xy, self._reach(self._car)
        cars = [
            c for c in game.on_the_floor if dist(at, c.map_counter.pose.xy) < reach + self._reach(c)
        ]
        return replace(game, vehicles=cars, markers=markers_near(game, at, reach + 1), ledger=[])

    @cached_property
    def _standing(self) -> League:
        """The game with only the other cars that will stay where they are."""
        others = [c for c in self._game.on_the_floor if c.id != self._car.id]
        return replace(self._game, vehicles=[c for c in others if not self._moves(c)])

    @cached_property
    def _traffic(self) -> list[tuple[bool, list[Sweep]]]:
        """Each moving car has two tracks from the next phase on: going on, and braking.

        With each track comes whether that car is following this one.
        """
        game, tracks = self._game, []
        phases = 1 + _phases_to_stop(flat_out(game, self._car)) + _WATCH
        for other in filter(self._moves, game.on_the_floor):
            follows = _follows(other, self._car)
            for mphs in (_going_on(game, other, phases), _braking(other.speed, phases)):
                tracks.append((follows, _track(game, other, mphs)[1:]))
        return tracks

    def _moves(self, other: Car) -> bool:
        return other.id != self._car.id and bool(
            other.speed or self._game.entrants[other.id].hidden
        )

    def _tried(self, order: Order) -> Foresight:
        def moves(scene: LeagueScene) -> Journey:
            return drive_among(scene, scene.other(self._car.id), order, scene.game.running_cars)

        return try_out(_Floor(), View(self._nearby), moves)

    def _later(self, car: Car) -> float:
        """Weigh the worst that the car would meet from where this phase leaves it."""
        mphs = _braking(car.speed, _phases_to_stop(car.speed) + _WATCH)
        track, blows = _track(self._next, car, mphs), [0.0]
        if car.speed:
            needs = sum(sweep.inches for sweep in track) + _MARGIN
            if found := straight_ahead(self._standing, car, needs):
                blows.append(1 + (1 - found[0] / needs) * car.speed / _MPH_A_POINT)
        fleeing = _track(self._next, car, _going_on(self._game, car, len(mphs)))
        for follows, its_track in self._traffic:
            # Nobody brakes for a car that is behind them.
            own_track = fleeing if follows else track
            for phase, (own, its) in enumerate(zip(own_track, its_track, strict=False), 1):
                if own.may_reach(its) and first_contact(own, its) is not None:
                    # The further off it is, the less sure it is, and the more can be done about it.
                    blows.append((1 + mphs[phase - 1] / _MPH_A_POINT) / phase)
                    break
        return max(blows)

    def danger(self, order: Order) -> _Danger:
        seen, before = self._tried(order), self._car
        meets = bool(seen.befalls(Collided) or hazards_met(self._nearby, before, seen))
        damage = seen.car.damage_in_all - before.damage_in_all
        now = meets + damage + float(1 - seen.chance) * (1 + before.speed / _MPH_A_POINT)
        later = self._later(seen.car)
        return _Danger(now, later, meets or bool(later))


def _orders(game: League, car: Car, steers: bool) -> Iterator[Order]:
    """The least change comes first: on as it is, slower, any other speed, then a maneuver."""
    legal = speeds(game, car)
    unasked = legal[0] if unasked_speed(game, car) == "max" else car.speed
    others = sorted(legal, key=lambda mph: (not 0 <= mph <= car.speed, abs(mph - car.speed)))
    asked: list[tuple[float, tuple[Maneuver, ...]]] = [(mph, ()) for mph in (unasked, *others)]
    for speed in (car.speed or legal[0], car.speed - _FREE_BRAKING, PIVOT_SPEED) if steers else ():
        asked += [(speed, (turn,)) for turn in _TURNS if speed > 0]
    for mph, turns in dict.fromkeys(asked):  # Each is slow to try, so none comes twice.
        with suppress(Refusal):
            yield compose_order(game, car, mph, turns, None, None)


def harmless_order(game: League, car: Car, steers: bool = True) -> Order:
    """Choose an order for one that is missing. Where the GM keeps the map, no danger is known."""
    orders = _orders(game, car, steers)
    if not car.counter:
        return next(orders)
    outlook, weighed = _Outlook(game, car), []
    for order in orders:
        danger = outlook.danger(order)
        if not any(danger.rank):
            return order
        weighed.append((danger.rank, order))
    return min(weighed, key=lambda each: each[0])[1]


def leads_into_danger(game: League, car: Car, order: Order) -> bool:
    """Say whether the car would meet something now, or too soon after to stop with ease."""
    return bool(car.counter) and _Outlook(game, car).danger(order).meets
