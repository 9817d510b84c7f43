"""What an order would come to on the bot's map, if every other car went straight on."""

from typing import Any

from rules.carwars.arena.mechanics.foresight import Foresight, try_out
from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.car import Car
from rules.core.engine import Mechanics
from rules.ldb.mechanics.movement import set_out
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


def foresee(rules: Mechanics[Any, Car], view: LeagueView, car: Car, order: Order) -> Foresight:
    """The view holds no rival's secret. The chance is that of its own driving."""
    alone = try_out(rules, view, lambda s: drive_alone(s, s.other(car.id), order))
    seen = try_out(
        rules, view, lambda s: drive_among(s, s.other(car.id), order, s.game.running_cars)
    )
    return seen._replace(chance=alone.chance)
