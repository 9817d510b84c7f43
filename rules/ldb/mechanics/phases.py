"""Revealing the orders. On the bot's map the whole phase follows, and on the GM's the moves."""

from collections import defaultdict

from msgspec.structs import astuple

from rules.carwars.arena.mechanics.ground import TOUCHING
from rules.carwars.arena.mechanics.moves import settle_arena, start_phase
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.car import Car
from rules.ldb.commands.options import (
    LeagueAction,
    LeagueCaller,
    LeagueScene,
    car_of,
    need_stage,
    own_duellists,
)
from rules.ldb.mechanics.caution import harmless_order
from rules.ldb.mechanics.collisions import grind
from rules.ldb.mechanics.kills import find_kills, roll_for_death
from rules.ldb.mechanics.movement import drive, set_out
from rules.ldb.mechanics.orders import Order
from rules.ldb.mechanics.phase_end import close_phase
from rules.ldb.mechanics.runs import finish_if_decided
from rules.ldb.mechanics.shots import act_unaimed, fire_on_the_map
from rules.ldb.mechanics.standing_orders import seal_standing_orders, standing_order
from rules.ldb.screens.report import headline, what_mattered
from rules.ldb.state import Aimed, Written
from rules.referee.commands import Restricted
from rules.space.plane import veer
from rules.text.lines import spoken
from rules.text.names import listed

_SIDE_BY_SIDE = 45  # degrees between two courses


def _unseal_orders(scene: LeagueScene) -> dict[int, Order]:
    """By car, so that the order of what follows gives nobody away."""
    game = scene.game
    find_kills(scene)  # of damage that was marked by hand
    if late := game.latecomers:
        scene.step("Late", f"{listed(late, most=24)}: going on with no new order")
    scene.record(late=len(late))
    orders = {car.id: Order() for car in game.running_cars}
    for duellist in game.racing:
        car = car_of(scene, duellist)
        if duellist.order:
            orders[car.id], duellist.order = Order.decode(scene.unseal(duellist.order)), ""
        else:
            orders[car.id] = standing_order(scene, duellist) or harmless_order(game, car)
    alike = defaultdict(list)
    for id, order in orders.items():
        game.entrants[id].last_order = Written(*astuple(order))
        if order == Order():
            alike[order.in_words(game, game.car(id))].append(game.vehicles.index(game.car(id)) + 1)
    for words, numbers in alike.items():
        scene.step(f"Car{'s' if numbers[1:] else ''} {listed(numbers, most=24)}", words)
    return orders


def _tell(scene: LeagueScene, car: Car, order: Order) -> Order:
    if order != Order():
        scene.step(car.name, order.in_words(scene.game, car))
    return order


def _note_shot(scene: LeagueScene, car: Car, order: Order) -> None:
    if not order.target:
        scene.step(car.name, "holds its fire, as only the bot's map knows who is nearest")
    elif scene.game.entrants[order.target].out == "left":
        scene.step(car.name, "holds its fire, as its target has left")
    elif not car.can_aim:
        scene.step(car.name, "cannot aim after its crash, and holds its fire")
    else:
        scene.game.entrants[car.id].shot = Aimed(order.fire, order.target)
        target = scene.game.car(order.target).name
        scene.step("To resolve", f"{car.name}'s {spoken(order.fire)} at {target}")


def _reveal_for_the_gm(scene: LeagueScene, orders: dict[int, Order]) -> str:
    game, cars = scene.game, scene.game.running_cars
    for car in cars:
        drive(scene, car, _tell(scene, car, orders[car.id]))
    for car in cars:
        act_unaimed(scene, car, orders[car.id])
    for car in cars:
        if orders[car.id].fire in car.weapons:
            _note_shot(scene, car, orders[car.id])
    find_kills(scene)
    game.stage = "geometry"
    if game.shooters:
        scene.note("Enter collisions and hazards before shots, since they spoil a car's aim.")
    scene.record(shots=len(game.shooters))
    scene.topic = "orders"
    return f"Second {game.round}, phase {game.phase}: the orders are revealed"


def _are_side_by_side(one: Car, other: Car) -> bool:
    if not (one.counter and other.counter and one.box.is_nearer(TOUCHING, other.box)):
        return False
    return abs(veer(one.counter.course, other.counter.course)) < _SIDE_BY_SIDE


def _play_on_the_map(scene: LeagueScene, orders: dict[int, Order]) -> str:
    game, played = scene.game, f"Second {scene.game.round}, phase {scene.game.phase}"
    game.shots = []
    move_together([set_out(scene, c, _tell(scene, c, orders[c.id])) for c in game.running_cars])
    game.swipes = [
        s for s in game.swipes if _are_side_by_side(*map(game.car, (s.rammer, s.target)))
    ]
    grind(scene)
    for car in game.running_cars:
        roll_for_death(scene, car)
    find_kills(scene)
    for car in game.running_cars:
        act_unaimed(scene, car, orders[car.id])
    for car in game.running_cars:
        if orders[car.id].fire in car.weapons:
            fire_on_the_map(scene, car, orders[car.id])
    settle_arena(scene)
    # Each shot and collision has recorded facts of its own, which say nothing of the whole phase.
    scene.facts = {name: scene.facts[name] for name in ("late", "revealed") if name in scene.facts}
    close_phase(scene)
    start_phase(scene)
    scene.record(shots=len(game.shots))
    scene.brief, news = what_mattered(scene), headline(scene)
    if not finish_if_decided(scene):
        seal_standing_orders(scene)
    return f"{played} is played{news}"


def resolve_orders(scene: LeagueScene) -> str:
    scene.unreported.add("speed")
    return (_play_on_the_map if scene.game.arena else _reveal_for_the_gm)(
        scene, _unseal_orders(scene)
    )


class Resolve(LeagueAction, Restricted, frozen=True):
    """Reveal the orders now, without waiting for a latecomer (GM)"""

    slash = "ldb resolve"
    for_gm = "resolve a phase"
    rolls = "dice"

    def permit(self, caller: LeagueCaller) -> None:
        own = {each.name for each in own_duellists(caller)}
        if theirs := [name for name in caller.game.latecomers if name not in own]:
            question = f"{listed(theirs, most=4)} may still give orders. Go on, as the GM?"
            caller.ask_a_gm_who_plays(question, "Go on without them")

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "orders")
        return resolve_orders(scene)
