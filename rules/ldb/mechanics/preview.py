"""What an order would come to on the bot's map, if every other car went straight on."""

from typing import Any

from rules.carwars.arena.mechanics.foresight import Foresight, follow_through, is_carried, try_out
from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.arena.mechanics.moves import start_phase
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.car import Car
from rules.core.engine import Mechanics
from rules.ldb.mechanics.movement import set_out
from rules.ldb.mechanics.phase_end import close_phase
from rules.ldb.state import League, LeagueScene, LeagueView, Order


def drive_alone(scene: LeagueScene, car: Car, order: Order) -> Journey:
    """Make the move as if the car had the floor to itself."""
    lifted = [(each, each.counter) for each in scene.game.vehicles if each is not car]
    for other, _ in lifted:
        other.counter = None
    move_together([journey := set_out(scene, car, order)])
    for other, counter in lifted:
        other.counter = counter
    return journey


def drive_among(scene: LeagueScene, car: Car, order: Order, cars: list[Car]) -> Journey:
    """Make the move while each of the other cars goes on as it is going."""
    journeys = [set_out(scene, c, order if c is car else _unchanged(scene.game, c)) for c in cars]
    move_together(journeys)
    return journeys[cars.index(car)]


def _unchanged(game: League, car: Car) -> Order:
    return Order() if game.entrants[car.id].hidden else Order(car.speed)


def _play_on(id: int, scene: LeagueScene) -> list[Journey]:
    """Nobody knows where the other moving cars will be, so they are lifted off the floor."""
    car = scene.other(id)
    for other in scene.game.vehicles:
        if other is not car and other.speed:
            other.counter = None
    close_phase(scene)
    start_phase(scene)
    journey = set_out(scene, car, Order(car.speed))
    journeys = [journey] if is_carried(car) else []
    move_together(journeys)
    return journeys


def foresee(rules: Mechanics[Any, Car], view: LeagueView, car: Car, order: Order) -> Foresight:
    """Preview an order from a view that holds no rival's secret."""

    def driving(scene: LeagueScene) -> Journey:
        return drive_among(scene, scene.other(car.id), order, scene.game.running_cars)

    return follow_through(try_out(rules, view, driving), _play_on)
