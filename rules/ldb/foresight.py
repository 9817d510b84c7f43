"""What an order would come to on the bot's map, if every other car went straight on."""

from fractions import Fraction
from typing import Any, NamedTuple

from rules.carwars.arena.foresight import HopefulDice
from rules.carwars.arena.journeys import Journey
from rules.carwars.arena.traffic import move_together
from rules.carwars.car import Car
from rules.carwars.endings import kept_control
from rules.core.engine import Mechanics, Scene
from rules.core.views import View
from rules.ldb.action import LeagueScene
from rules.ldb.driving import set_out
from rules.ldb.orders import Order
from rules.ldb.state import League


class Foresight(NamedTuple):
    scene: LeagueScene
    journey: Journey
    chance: Fraction  # of keeping control through its own driving


def drive_alone(scene: LeagueScene, car: Car, order: Order) -> bool:
    """With the floor to itself. Say whether control held."""
    lifted = [(each, each.counter) for each in scene.game.vehicles if each is not car]
    for other, _ in lifted:
        other.counter = None
    move_together([set_out(scene, car, order)])
    for other, counter in lifted:
        other.counter = counter
    return kept_control(scene, car)


def foresee(rules: Mechanics[Any, Car], view: View[League], car: Car, order: Order) -> Foresight:
    """The view holds no rival's secret, so nothing here can rest on one."""
    dice = HopefulDice()
    alone: LeagueScene = Scene(rules, view, dice, overruled=False)
    chance = Fraction(drive_alone(alone, alone.other(car.id), order)) * dice.chance
    scene: LeagueScene = Scene(rules, view, HopefulDice(), overruled=False)
    game = scene.game
    journeys = {
        each.id: set_out(scene, each, order if each.id == car.id else as_it_goes(game, each))
        for each in game.running_cars
    }
    move_together(list(journeys.values()))
    return Foresight(scene, journeys[car.id], chance)


def as_it_goes(game: League, car: Car) -> Order:
    return Order() if game.entrants[car.id].hidden else Order(car.speed)
