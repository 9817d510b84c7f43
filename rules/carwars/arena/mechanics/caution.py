"""The least harmful move, for a driver who has not chosen one, and when one may cruise."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics.foresight import Foresight, foresee, straight_ahead
from rules.carwars.arena.mechanics.litter import slicks_on
from rules.carwars.arena.mechanics.moves import Orders
from rules.carwars.car import Car
from rules.carwars.data.charts import (
    BRAKING,
    PIVOT_SPEED,
    ROAD_CONDITIONS,
    WORST_STATUS,
    control_row,
)
from rules.carwars.data.maneuvers import ANGLES, Maneuver
from rules.carwars.mechanics.aftermath import Aftermath
from rules.carwars.mechanics.speed import reachable_speeds
from rules.carwars.state import Duel
from rules.core.engine import Mechanics
from rules.core.events import Collided
from rules.space.plane import veer
from rules.space.sweeps import Sweep
from rules.text.refusals import Refusal

_HARDEST_BRAKING = 30  # mph, past which the tyres suffer
_FIRM_BRAKING = 20  # mph a turn, which it reckons on, and the most for which it takes a roll
_WARNING = 2  # inches past its move, at any speed
_MARGIN = 0.25  # inches, by which it means to stop short
_SIDES = ("left", "right")
_TURNS = (
    *(Maneuver(kind, side=side) for kind in ("drift", "steep-drift") for side in _SIDES),
    *(
        Maneuver(kind, angle, side)
        for kind in ("bend", "swerve")
        for angle in ANGLES
        for side in _SIDES
    ),
)
_PIVOTS = tuple(Maneuver("pivot", angle, side) for angle in (45, 90) for side in _SIDES)


class _Floor(Mechanics[Duel, Car], Aftermath):
    """As much of the rules as a move that is only tried out needs."""


class _Harm(NamedTuple):
    """What a move would come to, the gravest first."""

    collides: bool
    hazards: int  # counters, slicks and ramps
    overruns: bool  # it could not then stop short of what lies ahead
    risk: float  # of losing control
    damage: int
    overrun: float  # inches


def _room_to_stop(game: Duel, car: Car) -> float:
    """After this phase's move. Speed changes once a turn, so it may have to wait to brake."""
    waiting = sum(game.chart(car.speed)[game.phase :]) if car.gained or car.shed else 0
    braking = sum(range(round(car.speed) - _FIRM_BRAKING, 0, -_FIRM_BRAKING)) / 10
    return float(waiting) + braking + _MARGIN


def in_its_way(game: Duel, car: Car) -> str:
    """What it would meet in this move, or too soon after to steer round it or stop."""
    inches = float(game.moves(car.speed)) + max(_room_to_stop(game, car), _WARNING)
    found = straight_ahead(game, car, inches)
    return found[1] if found else ""


def can_cruise(game: Duel, car: Car) -> bool:
    """A fishtail that it owes leaves it pointing some other way."""
    return not (car.map_counter.swing or in_its_way(game, car))


def slicks_met(game: Duel, car: Car, seen: Foresight) -> int:
    met = set()
    for start, end in pairwise(seen.journey.poses):
        turned = end._replace(heading=start.heading + veer(start.heading, end.heading))
        met |= {name for _, name in slicks_on(game, car, Sweep(car.box.at(start), turned))}
    return len(met)


def _harm_of(game: Duel, car: Car, orders: Orders) -> _Harm:
    at, reach = car.map_counter.pose.xy, float(game.moves(car.speed)) + car.length + 1
    near = [
        each for each in game.vehicles if dist(at, each.map_counter.pose.xy) < reach + each.length
    ]
    seen = foresee(_Floor(), replace(game, vehicles=near), car, orders)  # a crowd is slow to copy
    others = replace(game, vehicles=[each for each in game.vehicles if each is not car])
    needs = _room_to_stop(game, seen.car)
    ahead = straight_ahead(others, seen.car, needs) if seen.car.speed else None
    return _Harm(
        bool(seen.scene.befell(seen.car, Collided)),
        len(seen.journey.on_the_way) + slicks_met(game, car, seen),
        bool(ahead),
        float(1 - seen.chance),
        seen.car.damage_in_all - car.damage_in_all,
        needs - ahead[0] if ahead else 0,
    )


def _needs_a_roll(car: Car, mph: float, difficulty: int = 0) -> bool:
    """To brake to this speed and steer. It spares trying out what is sure to be a risk."""
    braking, road = BRAKING[ceil(car.speed - mph)][0], ROAD_CONDITIONS.get(car.surface, 0)
    status = car.handling
    for cost, speed in ((braking, car.speed), (difficulty, mph)):
        if cost:
            status = max(status - cost - road, WORST_STATUS)
            if control_row(speed).needs(status):
                return True
    return False


def _choices(car: Car) -> Iterator[Orders]:
    """Braking comes first, the hardest first, and then steering."""
    slower = [mph for mph in reachable_speeds(car)[::-1] if 0 < car.speed - mph <= _HARDEST_BRAKING]
    safe = [mph for mph in slower if not _needs_a_roll(car, mph)]
    yield from (
        Orders(speed=mph) for mph in slower if mph in safe or car.speed - mph <= _FIRM_BRAKING
    )
    yield Orders()
    for speed in (*safe, None):
        mph = car.speed if speed is None else speed
        if mph <= PIVOT_SPEED:
            yield from (Orders(turn, speed) for turn in _PIVOTS)
            continue
        for turn in _TURNS:
            if not _needs_a_roll(car, mph, turn.difficulty_at(mph)):
                yield Orders(turn, speed)


def harmless_orders(game: Duel, car: Car) -> Orders:
    """Straight on if the way is clear, or else the least harmful. It never steers at a risk."""
    if car.helpless or can_cruise(game, car):
        return Orders()
    weighed = []
    for orders in _choices(car):
        try:
            harm = _harm_of(game, car, orders)
        except Refusal:  # such as a bend in a half move
            continue
        if not any(harm):
            return orders
        if not (orders.turn and harm.risk):
            weighed.append((harm, orders))
    return min(weighed, key=lambda each: each[0], default=(None, Orders()))[1]
