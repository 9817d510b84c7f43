"""Carrying out an order's speed and movement, on the GM's map or on the bot's."""

from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.car import Car
from rules.carwars.mechanics.control import take_blowouts
from rules.carwars.mechanics.maneuvers import brake, finish_skid_mildly, steer
from rules.carwars.mechanics.outcomes import kept_control
from rules.carwars.mechanics.phases import forced_move, keep_balance
from rules.carwars.mechanics.stunts import do_stunt
from rules.core.events import Moved
from rules.ldb.mechanics.collisions import grind, is_side_by_side
from rules.ldb.mechanics.identities import reveal
from rules.ldb.mechanics.kills import find_kills, kill_if_stranded, roll_for_death
from rules.ldb.mechanics.orders import ordered_speed
from rules.ldb.state import LeagueScene, Order
from rules.text.measures import inches, plain


def _set_speed(scene: LeagueScene, car: Car, order: Order) -> bool:
    """Bring the car to the order's speed, and say whether it kept control."""
    game, speed = scene.game, ordered_speed(scene.game, car, order)
    if order != Order():
        reveal(scene, car)
    if not car.speed:
        (car.counter or game.entrants[car.id]).reversing = order.reverse
    keep_balance(scene, car)
    if speed >= car.speed:
        car.go_at(speed)
        return True
    scene.step("", f"{car.name} brakes, and goes straight for its first inch")
    return brake(scene, car, car.speed - speed, car.surface, more_follows=True)


def drive(scene: LeagueScene, car: Car, order: Order) -> None:
    """Roll for a move that the GM makes on their map."""
    kept = _set_speed(scene, car, order)
    forced = forced_move(scene, car) if kept else None
    if distance := forced or scene.game.moves(car.speed):
        scene.happens(Moved(car.id, inches=plain(distance)))
    for turn in order.turns:
        if kept and not car.helpless:
            scene.step(f"In inch {turn.inch}", turn)
            if turn.row.stunt:
                do_stunt(scene, car, turn, car.surface)
                kept = kept_control(scene, car)
            else:
                kept = steer(scene, car, turn, car.surface, reverse=scene.game.is_reversing(car))
        if car.skid_die:
            finish_skid_mildly(scene, car)
    take_blowouts(scene, car)
    roll_for_death(scene, car)


def set_out(scene: LeagueScene, car: Car, order: Order) -> Journey:
    """Begin a car's journey on the bot's map, where all are then made together."""
    was_free = not (car.is_skidding or car.tumble or car.map_counter.swing)
    car.map_counter.shaken = not _set_speed(scene, car, order) and was_free
    kill_if_stranded(scene, car)
    return Journey(scene, car, order.turns)


def roll_on(scene: LeagueScene) -> list[Journey]:
    """A wreck that is still moving goes on with nobody at the wheel."""
    return [Journey(scene, car) for car in scene.game.rolling_wrecks if car.counter]


def tell_of_wrecks(scene: LeagueScene) -> None:
    """Tell the GM how far each moving wreck goes on their map."""
    for car in scene.game.rolling_wrecks:
        if forced_move(scene, car) is None and (distance := scene.game.moves(car.speed)):
            scene.step(car.name, f"rolls on {inches(distance)}, with nobody driving")


def after_the_moves(scene: LeagueScene) -> None:
    """Long sideswipes and kills come before anybody fires."""
    game = scene.game
    game.swipes = [swipe for swipe in game.swipes if is_side_by_side(game, swipe)]
    grind(scene)
    for car in game.running_cars:
        roll_for_death(scene, car)
    find_kills(scene)
