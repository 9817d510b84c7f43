"""Playing a phase: the whole of it on the bot's map, and only its driving on the GM's."""

from collections import defaultdict

from rules.carwars.arena.mechanics.phases import settle_arena, start_phase
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.car import Car
from rules.ldb.mechanics.caution import harmless_order
from rules.ldb.mechanics.drops import act_unaimed
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.kills import find_kills
from rules.ldb.mechanics.movement import after_the_moves, drive, roll_on, set_out, tell_of_wrecks
from rules.ldb.mechanics.orders import spelt_out
from rules.ldb.mechanics.phase_end import close_phase
from rules.ldb.mechanics.sealed_orders import unseal
from rules.ldb.mechanics.shots import fire_on_the_map, leave_shot_to_the_gm
from rules.ldb.state import LeagueScene, Order
from rules.text.names import listed


def unseal_orders(scene: LeagueScene) -> dict[int, Order]:
    """Return each car's order, by car, so that the sequence of play gives nobody away."""
    game = scene.game
    if late := game.latecomers:
        scene.step("Late", f"{listed(late, most=24)}: going on with no new order")
    orders = {car.id: Order() for car in game.running_cars}
    for duellist in game.racing:
        car = car_of(scene, duellist)
        if duellist.order:
            orders[car.id], duellist.order = unseal(scene, duellist.order), ""
        else:
            orders[car.id] = harmless_order(game, car)
    alike = defaultdict(list)
    for car in game.running_cars:
        game.entrants[car.id].last_order = orders[car.id]
        if orders[car.id] == Order():
            alike[spelt_out(game, car, Order())].append(game.vehicles.index(car) + 1)
    for words, numbers in alike.items():
        scene.step(f"Car{'s' if numbers[1:] else ''} {listed(numbers, most=24)}", words)
    return orders


def _tell(scene: LeagueScene, car: Car, order: Order) -> Order:
    if order != Order():
        scene.step(car.name, spelt_out(scene.game, car, order))
    return order


def reveal_for_the_gm(scene: LeagueScene, orders: dict[int, Order]) -> None:
    game, cars = scene.game, scene.game.running_cars
    tell_of_wrecks(scene)
    for car in cars:
        drive(scene, car, _tell(scene, car, orders[car.id]))
    for car in cars:
        act_unaimed(scene, car, orders[car.id])
    for car in cars:
        if orders[car.id].fire in car.weapons:
            leave_shot_to_the_gm(scene, car, orders[car.id])
    find_kills(scene)
    game.stage = "geometry"
    if game.shooters:
        scene.hint("Enter collisions and hazards before shots, since they spoil a car's aim.")


def play_on_the_map(scene: LeagueScene, orders: dict[int, Order]) -> None:
    game = scene.game
    game.shots = []
    wrecks = roll_on(scene)
    driven = [set_out(scene, car, _tell(scene, car, orders[car.id])) for car in game.running_cars]
    move_together(sorted([*driven, *wrecks], key=lambda journey: journey.car.id))
    after_the_moves(scene)
    for car in game.running_cars:
        act_unaimed(scene, car, orders[car.id])
    for car in game.running_cars:
        if orders[car.id].fire in car.weapons:
            fire_on_the_map(scene, car, orders[car.id])
    settle_arena(scene)
    close_phase(scene)
    start_phase(scene)
