"""A vehicle's whole move in a phase, from its driver's orders."""

from collections.abc import Iterator

from msgspec import Struct

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.arena.mechanics.journeys import NO_RULING, Journey, Overruling
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.arena.mechanics.turn_order import (
    fix_order,
    has_to_move,
    may_move_now,
    next_to_move,
)
from rules.carwars.car import Car
from rules.carwars.data.charts import PIVOT_SPEED, SKID_BRAKING
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.legality import enforce, faults, need_motion, no_move
from rules.carwars.mechanics.maneuvers import check_braking
from rules.carwars.mechanics.phases import leave_skid_as_rolled
from rules.carwars.mechanics.speed import (
    change_speed_in_the_arena,
    need_a_change_of_speed,
    reachable_speeds,
    why_not_that_way,
)
from rules.carwars.state import Duel, DuelScene
from rules.text.lines import spoken
from rules.text.measures import inches, mixed, plain
from rules.text.names import listed
from rules.text.refusals import Refusal

_MOST_TOLD = 4


class Orders(Struct, frozen=True):
    maneuver: Maneuver | None = None
    speed: float | None = None  # a new one
    reverse: bool = False
    drop: str = ""  # a trigger
    asks: bool = True  # whether the driver will adjust the die of an intentional skid
    overruling: Overruling = NO_RULING

    def speed_for(self, now: float) -> float:
        """A vehicle that is told only to reverse sets off as slowly as it can."""
        if self.speed is not None:
            return self.speed
        return PIVOT_SPEED if self.reverse and not now else now

    def reverses(self, car: Car) -> bool:
        return self.reverse or bool(car.speed and car.map_counter.reversing)


def speed_changes(game: Duel, car: Car) -> Iterator[Orders]:
    """Yield each new speed that the driver may choose. Only one at rest has a choice of ways."""
    if car.helpless:
        return
    for reverse in [car.map_counter.reversing] if car.speed else [False, True]:
        for mph in [] if why_not_that_way(game, car, reverse) else reachable_speeds(car, reverse):
            if mph != car.speed:
                yield Orders(speed=mph, reverse=reverse and not car.speed)


def _check_maneuver(scene: DuelScene, car: Car, maneuver: Maneuver) -> None:
    need_motion(scene, car, "maneuver")
    enforce(scene, faults(scene.game, car, maneuver))


def braking_in_a_skid(car: Car, orders: Orders) -> float:
    """The mph that an intentional skid sheds in all: its own, and any that the orders add."""
    return min(car.speed - orders.speed_for(car.speed) + SKID_BRAKING, car.speed)


def set_out(scene: DuelScene, car: Car, orders: Orders) -> Journey:
    """Change a vehicle's speed and check the rest of its orders, whoever's turn it is."""
    game, counter = scene.game, car.map_counter
    if car.skid_die:
        raise Refusal(f"{car.name} must finish its skid first, with /carwars adjust.")
    if counter.moved:
        scene.forbid(f"{car.name} has made its move in this phase.")
    fix_order(game)
    skids_from = None
    if orders.maneuver and orders.maneuver.skid and orders.speed_for(car.speed) < car.speed:
        skids_from = orders.speed_for(car.speed)  # the braking is rolled for with the skid
        need_a_change_of_speed(scene, car)
        check_braking(car, braking_in_a_skid(car, orders))
        _check_maneuver(scene, car.at_speed(skids_from), orders.maneuver)
    elif orders.speed is not None or orders.reverse:
        mph = orders.speed_for(car.speed)
        car.surface = orders.overruling.surface or surface_under(game, car)
        if orders.maneuver:  # before any die is rolled, and whatever comes of braking
            _check_maneuver(scene, car.at_speed(mph), orders.maneuver)
        change_speed_in_the_arena(scene, car, mph, car.surface, orders.reverse)
    elif orders.maneuver:
        _check_maneuver(scene, car, orders.maneuver)
    elif car.speed and not game.moves(car.speed):
        raise no_move(car)
    if orders.drop and orders.drop not in triggers.ready_triggers(car, game.round, car.droppers):
        raise Refusal(f"{car.name} cannot use its {spoken(orders.drop)} in this turn.")
    counter.drops, counter.moved = orders.drop, False
    maneuvers = [orders.maneuver] if orders.maneuver else []
    return Journey(scene, car, maneuvers, orders.asks, orders.overruling, skids_from)


def _what_it_did(journey: Journey) -> str:
    car, told = journey.car, journey.story
    if told:
        return f"{car.name} {listed(told[:_MOST_TOLD])}"
    if not journey.inches:
        return f"{car.name} {'has no move' if car.speed else 'stands still'}"
    way = "in reverse" if car.map_counter.reversing else "straight on"
    why = f", as {car.why_driverless}" if car.why_driverless else ""
    return f"{car.name} goes {inches(journey.inches)} {way}{why}"


def _make(journey: Journey) -> str:
    if journey.inches and not journey.car.why_driverless:
        journey.scene.game.shots = []
    move_together([journey])
    return _what_it_did(journey)


def record_place(scene: DuelScene, car: Car) -> None:
    x, y, heading = car.map_counter.pose
    scene.record(x=plain(round(x, 2)), y=plain(round(y, 2)), heading=plain(heading))


def _need_its_turn(scene: DuelScene, car: Car) -> None:
    first = next_to_move(scene.game)
    if first and has_to_move(scene.game, car) and not may_move_now(scene.game, car):
        scene.forbid(f"The fastest moves first, so {first.name} goes before {car.name}.")


def _new_speed(car: Car, was: float, orders: Orders) -> str:
    mph = orders.speed_for(was)
    if mph < was and orders.maneuver and orders.maneuver.skid:
        return "brakes"  # the skid sheds more, so it does not end at that speed
    if mph < was:
        return f"brakes to {mixed(mph)} mph"
    return f"{'reverses at' if car.map_counter.reversing else 'speeds up to'} {mixed(mph)} mph"


def drive(scene: DuelScene, car: Car, orders: Orders) -> str:
    move_the_driverless(scene, unless=car)
    was, had_a_move = car.speed, has_to_move(scene.game, car)
    _need_its_turn(scene, car)
    journey = set_out(scene, car, orders)
    if not had_a_move:  # a new speed may have given it one
        _need_its_turn(scene, car)
    if orders.speed_for(was) != was:
        journey.told.append(_new_speed(car, was, orders))
    done = _make(journey)
    if orders.drop and next_to_move(scene.game):
        scene.step(f"{car.name}'s {spoken(orders.drop)}", "drops once all have moved")
    record_place(scene, car)
    scene.record(collision=None)
    return done


def resume(scene: DuelScene, car: Car) -> None:
    """Finish a move that waited for the die of an intentional skid to be adjusted."""
    if car.map_counter.unmoved:
        _make(Journey(scene, car))
        record_place(scene, car)
        scene.record(collision=None)


def move_unasked(scene: DuelScene, car: Car) -> None:
    fix_order(scene.game)
    leave_skid_as_rolled(scene, car)
    scene.step("", _make(Journey(scene, car)))


def move_the_driverless(scene: DuelScene, unless: Car | None = None) -> None:
    while (car := next_to_move(scene.game)) and car is not unless and car.why_driverless:
        move_unasked(scene, car)
