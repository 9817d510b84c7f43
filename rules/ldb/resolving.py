"""The first half of a phase: every order is revealed and every car moves."""

from collections import defaultdict

from msgspec.structs import astuple

from rules.carwars.car import Car
from rules.carwars.control import take_blowouts
from rules.carwars.phases import forced_move
from rules.carwars.steering import brake, finish_skid_mildly, steer
from rules.core.events import Moved
from rules.core.game import MOST_MARKERS
from rules.ldb.action import LeagueAction, LeagueScene, car_of, need_stage, reveal
from rules.ldb.fates import find_kills, put_out, roll_for_death
from rules.ldb.orders import BAIL, Order, flat_out
from rules.ldb.state import Aimed, Written
from rules.ldb.values import BAILING
from rules.text.lines import spoken
from rules.text.measures import plain
from rules.text.names import listed


def drive(scene: LeagueScene, car: Car, order: Order) -> bool:
    """Carry out its speed and movement, and say whether control held."""
    if order != Order():
        reveal(scene, car)
    speed, kept = order.mph(scene.game, car), True
    if speed < car.speed:
        scene.step("", f"{car.name} brakes, and goes straight for its first inch")
        kept = brake(scene, car, car.speed - speed, "dry", more_follows=True)
    else:
        car.speed = speed
    forced = forced_move(scene, car) if kept else None
    if distance := forced or scene.game.moves(car.speed):
        scene.happens(Moved(car.id, inches=plain(distance)))
    for turn in order.turns:
        if kept and turn.move and not car.helpless:
            scene.step(f"In inch {turn.inch}", turn)
            kept = steer(scene, car, turn.move, "dry")
        if car.skid_die:
            finish_skid_mildly(scene, car)
    take_blowouts(scene, car)
    roll_for_death(scene, car)
    return kept


def _use_fire_action(scene: LeagueScene, car: Car, order: Order) -> None:
    entrant = scene.game.entrants[car.id]
    if order.fire == BAIL:
        entrant.bailing += 1
        if entrant.bailing == len(BAILING):
            put_out(scene, car, "bailed out")
    elif order.target and scene.game.entrants[order.target].out == "left":
        scene.step(car.name, "holds its fire, as its target has left")
    elif order.target and not car.can_aim:
        scene.step(car.name, "cannot aim after its crash, and holds its fire")
    elif order.target:
        entrant.shot = Aimed(order.fire, order.target)
        scene.step(
            "To resolve",
            f"{car.name}'s {spoken(order.fire)} at {scene.game.car(order.target).name}",
        )
    elif order.fire and len(scene.game.markers) >= MOST_MARKERS:  # a refusal would show the order
        scene.step(car.name, f"drops {order.fire}, but a game holds only {MOST_MARKERS} markers")
    elif order.fire:
        marker = scene.drop(order.fire, at=f"the end of {car.name}'s move")
        scene.step(car.name, f"drops {marker.label} at the end of its move")
        scene.note("Drops land before any other weapon fires. A gas streamer is the exception.")


def resolve_orders(scene: LeagueScene) -> str:
    game = scene.game
    find_kills(scene)  # of damage that was marked by hand
    late = game.latecomers
    if late:
        scene.step("Late", f"{listed(late, most=24)}: holding speed and going straight")
    orders = {car.id: Order() for car in game.running_cars}
    for duellist in game.racing:
        car = car_of(scene, duellist)
        if duellist.order:
            orders[car.id], duellist.order = Order.decode(scene.unseal(duellist.order)), ""
        elif car.speed != flat_out(game, car):
            orders[car.id] = Order(car.speed)
    # From here on it goes by car, so that the order of the lines gives nobody away.
    cars, alike = game.running_cars, defaultdict(list)
    for car in cars:
        if orders[car.id] == Order():
            alike[Order().in_words(game, car)].append(car.name.split()[-1])
    for words, numbers in alike.items():
        scene.step(f"Car{'s' if numbers[1:] else ''} {listed(numbers, most=24)}", words)
    for car in cars:
        if orders[car.id] != Order():
            scene.step(car.name, orders[car.id].in_words(game, car))
        game.entrants[car.id].last_order = Written(*astuple(orders[car.id]))
        drive(scene, car, orders[car.id])
    for car in sorted(cars, key=lambda car: bool(orders[car.id].target)):  # droppers before guns
        _use_fire_action(scene, car, orders[car.id])
    find_kills(scene)
    game.stage = "geometry"
    if game.shooters:
        scene.note("Enter collisions and hazards before shots, since they spoil a car's aim.")
    scene.unreported.add("speed")
    scene.record(late=len(late), shots=len(game.shooters))
    scene.topic = "orders"
    return f"Second {game.round}, phase {game.phase}: the orders are revealed"


class Resolve(LeagueAction, frozen=True):
    """Reveal the orders now; a latecomer holds speed and goes straight (GM)"""

    slash = "ldb resolve"
    for_gm = "resolve a phase"
    rolls = "dice"

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "orders")
        return resolve_orders(scene)
