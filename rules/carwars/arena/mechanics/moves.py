"""A vehicle's whole move in its turn, and whatever then follows with no driver's choice."""

from msgspec import Struct
from msgspec.structs import replace

from rules.carwars.arena.mechanics import litter
from rules.carwars.arena.mechanics.flight import come_down_if_unborne
from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.arena.mechanics.journeys import NO_RULING, Journey, Overruling
from rules.carwars.arena.mechanics.shots import refit_before_fire
from rules.carwars.arena.mechanics.traffic import forget_those_left, move_together
from rules.carwars.arena.mechanics.turn_order import fix_order, has_to_move, next_to_move
from rules.carwars.car import Car
from rules.carwars.data.charts import PIVOT_SPEED
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.drops import has_room, shed
from rules.carwars.mechanics.legality import enforce, faults, need_motion, no_move
from rules.carwars.mechanics.phases import leave_skid_as_rolled, turn_the_clock
from rules.carwars.mechanics.speed import change_speed_in_the_arena
from rules.carwars.state import DuelScene
from rules.core.game import MOST_MARKERS
from rules.text.lines import spoken
from rules.text.measures import inches, mixed, plain
from rules.text.names import listed
from rules.text.refusals import Refusal

_MOST_TOLD = 4


class Orders(Struct, frozen=True):
    turn: Maneuver | None = None
    speed: float | None = None  # a new one
    reverse: bool = False
    drop: str = ""  # a trigger
    asks: bool = True  # whether the driver will adjust the die of an intentional skid
    overruling: Overruling = NO_RULING

    def speed_for(self, now: float) -> float:
        """Told only to reverse, it sets off as slowly as it can."""
        if self.speed is not None:
            return self.speed
        return PIVOT_SPEED if self.reverse and not now else now


def _check_turn(scene: DuelScene, car: Car, turn: Maneuver) -> None:
    need_motion(scene, car, "maneuver")
    enforce(scene, faults(scene.game, car, turn))


def set_out(scene: DuelScene, car: Car, orders: Orders) -> Journey:
    """Change its speed and see that the rest is legal, whoever's turn it is."""
    game, counter = scene.game, car.map_counter
    if car.skid_die:
        raise Refusal(f"{car.name} must finish its skid first, with /carwars adjust.")
    if counter.moved:
        scene.forbid(f"{car.name} has made its move in this phase.")
    fix_order(game)
    if orders.speed is not None or orders.reverse:
        mph = orders.speed_for(car.speed)
        car.surface = orders.overruling.surface or surface_under(game, car)
        if orders.turn:  # before any die is rolled, and whatever comes of braking
            _check_turn(scene, replace(car, speed=mph), orders.turn)
        change_speed_in_the_arena(scene, car, mph, car.surface, orders.reverse)
    elif orders.turn:
        _check_turn(scene, car, orders.turn)
    elif car.speed and not game.moves(car.speed):
        raise no_move(car)
    if orders.drop and orders.drop not in triggers.ready_triggers(car, game.round, car.droppers):
        raise Refusal(f"{car.name} cannot use its {spoken(orders.drop)} in this turn.")
    counter.drops, counter.moved = orders.drop, False
    turns = [orders.turn] if orders.turn else []
    return Journey(scene, car, turns, orders.asks, orders.overruling)


def what_it_did(journey: Journey) -> str:
    car, told = journey.car, journey.story
    if told:
        return f"{car.name} {listed(told[:_MOST_TOLD])}"
    if not journey.inches:
        return f"{car.name} {'has no move' if car.speed else 'stands still'}"
    way = "in reverse" if car.map_counter.reversing else "straight on"
    return f"{car.name} goes {inches(journey.inches)} {way}"


def _make(journey: Journey) -> str:
    if journey.inches and journey.car.is_awake("driver"):
        journey.scene.game.shots = []
    move_together([journey])
    return what_it_did(journey)


def record_place(scene: DuelScene, car: Car) -> None:
    x, y, heading = car.map_counter.pose
    scene.record(x=plain(round(x, 2)), y=plain(round(y, 2)), heading=plain(heading))


def _need_its_turn(scene: DuelScene, car: Car) -> None:
    if has_to_move(scene.game, car) and (first := next_to_move(scene.game)) and first is not car:
        scene.forbid(f"The fastest moves first, so {first.name} goes before {car.name}.")


def _new_speed(car: Car, was: float, mph: float) -> str:
    if mph < was:
        return f"brakes to {mixed(mph)} mph"
    return f"{'reverses at' if car.map_counter.reversing else 'speeds up to'} {mixed(mph)} mph"


def drive(scene: DuelScene, car: Car, orders: Orders) -> str:
    move_the_driverless(scene, unless=car)
    was = car.speed
    _need_its_turn(scene, car)
    journey = set_out(scene, car, orders)
    _need_its_turn(scene, car)  # a new speed may have given it a move
    if (mph := orders.speed_for(was)) != was:
        journey.told.append(_new_speed(car, was, mph))
    done = _make(journey)
    if orders.drop and next_to_move(scene.game):
        scene.step(f"{car.name}'s {spoken(orders.drop)}", "drops once all have moved")
    record_place(scene, car)
    scene.record(collision=None)
    return done


def resume(scene: DuelScene, car: Car) -> None:
    """Once the die of its intentional skid is settled."""
    if car.counter and car.counter.unmoved:
        _make(Journey(scene, car))
        record_place(scene, car)
        scene.record(collision=None)


def _move_unasked(scene: DuelScene, car: Car) -> None:
    fix_order(scene.game)
    leave_skid_as_rolled(scene, car)
    scene.step("", _make(Journey(scene, car)))


def move_the_driverless(scene: DuelScene, unless: Car | None = None) -> None:
    while (car := next_to_move(scene.game)) and car is not unless and not car.is_awake("driver"):
        _move_unasked(scene, car)


def _make_drops(scene: DuelScene) -> None:
    for car in scene.game.on_the_floor:
        trigger, car.map_counter.drops = car.map_counter.drops, ""
        if not trigger:
            continue
        if trigger not in triggers.ready_triggers(car, scene.game.round, car.droppers):
            scene.note(f"{car.name} can no longer use its {spoken(trigger)}.")
        elif not has_room(scene.game, len(triggers.mounts_in(car, trigger))):
            scene.note(f"{car.name} drops nothing, as an arena holds {MOST_MARKERS} counters.")
        else:
            triggers.drop(scene, car, trigger)


def go_on(scene: DuelScene) -> None:
    move_the_driverless(scene)
    if not next_to_move(scene.game):
        _make_drops(scene)


def settle_arena(scene: DuelScene) -> None:
    game = scene.game
    refit_before_fire(game)
    game.order = [id for id in game.order if game.by_id(id)]
    for car in game.on_the_floor:
        come_down_if_unborne(scene, car)
        shed(scene, car)
    if (game.arena, game.markers) != (scene.before.arena, scene.before.markers):
        for car in game.on_the_floor:
            car.surface = surface_under(game, car)


def start_phase(scene: DuelScene) -> None:
    """After the clock has moved."""
    game = scene.game
    game.order, game.before_fire = [], []
    litter.age(scene)
    for car in game.on_the_floor:
        forget_those_left(game, car)
        car.map_counter.rested = (
            0 if car.speed else min(car.map_counter.rested + 1, len(game.phase_order))
        )
        if not car.speed:
            car.stop()
            litter.settle_on(scene, car)


def next_phase_in_the_arena(scene: DuelScene) -> None:
    """Whoever has yet to move goes straight on."""
    while car := next_to_move(scene.game):
        _move_unasked(scene, car)
    _make_drops(scene)
    settle_arena(scene)
    turn_the_clock(scene, lambda car: scene.game.moves(car.speed))
    start_phase(scene)
    fix_order(scene.game)
    go_on(scene)
