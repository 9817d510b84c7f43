"""Which builds a mission allows, and putting one on the table."""

from itertools import product

from rules.batmobile.data import SLOTS, Level
from rules.batmobile.mechanics.turns import the_car
from rules.batmobile.state import Batmobile, BatScene, Car


def lowest_level(game: Batmobile) -> int:
    return sum(min(game.offered(slot)) for slot in SLOTS)


def legal_builds(game: Batmobile, max_level: int) -> list[tuple[Level, ...]]:
    builds = product(*(game.offered(slot) for slot in SLOTS))
    return [build for build in builds if sum(build) <= max_level]


def too_late(game: Batmobile) -> str:
    if game.round > 1:
        return "The Batmobile is built during set-up, and the mission has begun."
    if game.car and game.car.in_play:
        return f"{game.car.name} is built during set-up, and it has acted since."
    return ""


def install(scene: BatScene, car: Car) -> None:
    game = scene.game
    if reason := too_late(game):
        scene.forbid(reason)
    if old := game.car:
        car.id, car.name, car.area = old.id, old.name, car.area or old.area
        if car.build["armour"] == old.build["armour"]:
            entered = {"life": car.tracks, "defence": car.defence is not None}
            car.stand_ins = [value for value in old.stand_ins if not entered.get(value)]
            car.tracks = car.tracks or old.tracks
            car.defence = old.defence if car.defence is None else car.defence
        car.at, car.heading, car.done = old.at, old.heading, old.done
        car.set_wounds(old.wounds)
        game.vehicles = [car]
        the_car(scene)
    else:
        scene.add(car)
