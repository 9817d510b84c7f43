"""The least harmful move, for a driver who has not chosen one."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics.flight import ramps_by, reaches_lip
from rules.carwars.arena.mechanics.foresight import Foresight, foresee, foresee_handling
from rules.carwars.arena.mechanics.ground import barriers_in_the_way, vehicles_in_the_way
from rules.carwars.arena.mechanics.litter import harmful_near, reaches, slicks_on
from rules.carwars.arena.mechanics.moves import Orders
from rules.carwars.car import Car
from rules.carwars.data.charts import FASTEST_PIVOT
from rules.carwars.data.maneuvers import ANGLES, Maneuver
from rules.carwars.mechanics.aftermath import Aftermath
from rules.carwars.mechanics.speed import reachable_speeds
from rules.carwars.state import Duel
from rules.core.engine import Mechanics
from rules.core.events import Collided
from rules.space.plane import veer
from rules.space.sweeps import Sweep, first_contact
from rules.text.refusals import Refusal

_HARDEST_BRAKING = 30  # mph, past which the tyres suffer
_FIRM_BRAKING = 20  # mph a turn, which it reckons on, and the most for which it takes a roll
_WARNING = 2  # inches past its move, at any speed
_MARGIN = 0.25  # inches, by which it means to stop short
_SAME_WAY = 30  # degrees
DRIFTS = (Maneuver("drift"), Maneuver("steep-drift"))
BENDS = tuple(Maneuver("bend", angle) for angle in ANGLES)
_PLAIN = (*DRIFTS, *BENDS, *(Maneuver("swerve", angle) for angle in ANGLES))
PIVOTS = (Maneuver("pivot", 45), Maneuver("pivot", 90))


class _Floor(Mechanics[Duel, Car], Aftermath):
    """The part of the rules that a previewed move needs, which is quicker than the whole."""


class _Harm(NamedTuple):
    """What a move would come to, the gravest first."""

    collides: bool
    hazards: int  # counters, slicks and ramps
    overruns: bool  # it could not then stop short of what lies ahead
    risk: float  # of losing control
    damage: int
    overrun: float  # inches


def straight_ahead(game: Duel, car: Car, inches: float) -> tuple[float, str] | None:
    """Find the first thing that it would meet within so many inches, and how far off that is."""
    counter = car.map_counter
    sweep = Sweep(car.box, counter.pose.shifted(counter.course, inches))
    solids = [(each.box, each.name) for each in vehicles_in_the_way(game, car)]
    solids += [(each.box, "a wall") for each in barriers_in_the_way(game, car, inches)]
    found = [(first_contact(sweep, Sweep.still(box)), name) for box, name in solids]
    found += [(reaches_lip(car, sweep, ramp), "a ramp") for ramp in ramps_by(game, sweep)]
    found += slicks_on(game, car, sweep)
    for marker in harmful_near(game, car, sweep):
        if reached := reaches(car, sweep, marker):
            found.append((reached[0], marker.label))
    return min(((share * inches, name) for share, name in found if share is not None), default=None)


def _room_to_stop(game: Duel, car: Car) -> float:
    """Give the inches needed to stop after this move, with any wait for a turn to brake in."""
    waiting = sum(game.chart(car.speed)[game.phase :]) if car.gained or car.shed else 0
    braking = sum(range(round(car.speed) - _FIRM_BRAKING, 0, -_FIRM_BRAKING)) / 10
    return float(waiting) + braking + _MARGIN


def in_its_way(game: Duel, car: Car) -> str:
    """Name what the vehicle would meet in this move, or too soon after to avoid it."""
    inches = float(game.moves(car.speed)) + max(_room_to_stop(game, car), _WARNING)
    found = straight_ahead(game, car, inches)
    return found[1] if found else ""


def is_clear_ahead(game: Duel, car: Car) -> bool:
    """The way of a vehicle that owes a fishtail is never clear, as it will point elsewhere."""
    return not (car.map_counter.swing or in_its_way(game, car))


def is_clear_to_follow(game: Duel, car: Car) -> bool:
    """Whether its way is clear, apart from vehicles that keep out of this move's reach ahead."""

    def keeps_ahead(other: Car) -> bool:
        turn = veer(car.map_counter.course, other.map_counter.course)
        return other.id != car.id and other.speed >= car.speed and abs(turn) <= _SAME_WAY

    rest = replace(game, vehicles=[each for each in game.on_the_floor if not keeps_ahead(each)])
    inches = float(game.moves(car.speed))
    return is_clear_ahead(rest, car) and not straight_ahead(game, car, inches)


def hazards_met(game: Duel, car: Car, seen: Foresight) -> int:
    met = set()
    for start, end in pairwise(seen.journey.poses):
        turned = end._replace(heading=start.heading + veer(start.heading, end.heading))
        met |= {name for _, name in slicks_on(game, car, Sweep(car.box.at(start), turned))}
    return len(seen.journey.on_the_way) + len(met)


def _harm_of(game: Duel, car: Car, orders: Orders) -> _Harm:
    at, reach = car.map_counter.pose.xy, float(game.moves(car.speed)) + car.length + 1
    near = [each for each in game.vehicles if dist(at, each.box.pose.xy) < reach + each.length]
    seen = foresee(_Floor(), replace(game, vehicles=near), car, orders)  # a crowd is slow to copy
    others = replace(game, vehicles=[each for each in game.vehicles if each is not car])
    needs = _room_to_stop(game, seen.car)
    ahead = straight_ahead(others, seen.car, needs) if seen.car.speed else None
    return _Harm(
        bool(seen.befalls(Collided)),
        hazards_met(game, car, seen),
        bool(ahead),
        float(1 - seen.chance),
        seen.car.damage_in_all - car.damage_in_all,
        needs - ahead[0] if ahead else 0,
    )


def _choices(game: Duel, car: Car) -> Iterator[Orders]:
    """Braking comes first, the hardest first, and then whatever steering needs no roll."""

    def is_safe(mph: float, maneuver: Maneuver | None = None) -> bool:
        return foresee_handling(game, car, mph, maneuver, car.map_counter.reversing).chance == 1

    slower = [mph for mph in reachable_speeds(car)[::-1] if 0 < car.speed - mph <= _HARDEST_BRAKING]
    safe = list(filter(is_safe, slower))
    for mph in slower:
        if mph in safe or car.speed - mph <= _FIRM_BRAKING:
            yield Orders(speed=mph)
    yield Orders()
    for speed in (*safe, None):
        new_speed = car.speed if speed is None else speed
        for maneuver in PIVOTS if new_speed <= FASTEST_PIVOT else _PLAIN:
            if is_safe(new_speed, maneuver):
                yield from (Orders(each, speed) for each in maneuver.each_way(on_a_map=True))


def harmless_orders(game: Duel, car: Car) -> Orders:
    """Go straight on if the way is clear, or else do the least harm. Never steer at a risk."""
    if car.helpless or is_clear_ahead(game, car):
        return Orders()
    weighed: dict[_Harm, Orders] = {}
    for orders in _choices(game, car):
        try:
            harm = _harm_of(game, car, orders)
        except Refusal:  # such as a bend in a half move
            continue
        if not any(harm):
            return orders
        if not (orders.maneuver and harm.risk):
            weighed.setdefault(harm, orders)
    return weighed[min(weighed)] if weighed else Orders()
