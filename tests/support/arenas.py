"""Random positions in an arena, and moves made straight on the engine."""

import random
from contextlib import suppress

from msgspec.structs import replace

from rules.carwars.arena.commands.drive import drive_with
from rules.carwars.arena.duties import legal_orders
from rules.carwars.arena.mechanics.turn_order import next_to_move
from rules.carwars.car import Car
from rules.carwars.counter import Counter
from rules.carwars.data.arenas import Arena, Patch, Ramp, Wall
from rules.carwars.data.bodies import FACES
from rules.carwars.data.markers import SIZES
from rules.carwars.state import CarWars
from rules.chance.branches import SampleDice
from rules.core.engine import apply
from rules.core.views import View
from rules.space.plane import Pose
from tests.support.tabletop import LIBRARY

RULES = LIBRARY.rulesets["carwars"]
BODIES = ("cycle", "trike", "compact", "sedan", "van", "oversized")


def random_position(chance, size=10, cars=5, fastest=300, is_round=False):
    """Crowded, so that most moves meet something."""

    def spot():
        far = chance.random() ** 0.5 * size / 2
        return (
            Pose(size / 2, size / 2, chance.randrange(360))
            .shifted(chance.random() * 360, far)
            .kept()
        )

    def wall():
        start = spot()
        end = arena.nearest_to(start.shifted(chance.random() * 360, chance.uniform(1, 4)).xy)
        return Wall(
            start.xy, Pose(*end).kept().xy, chance.choice(["high", "low"]), chance.choice([3, 999])
        )

    arena = Arena(width=size, height=size, round=is_round)
    arena = replace(
        arena,
        walls=tuple(
            each for each in (wall() for _ in range(chance.randrange(4))) if each.box.length > 0.2
        ),
        ramps=tuple(Ramp(*spot()) for _ in range(chance.randrange(3))),
        patches=(Patch(*spot(), surface=chance.choice(["ice", "gravel"]), length=4),),
    )
    game = CarWars(arena=arena)
    for number in range(cars):
        speed = 5 * chance.randrange(chance.choice([4, 16, 16, fastest // 5]) + 1)
        car = Car.blank(f"C{number}", chance.choice(BODIES), hc=chance.randrange(7), speed=speed)
        car.resize(FACES, 99)
        car.skill, car.stance = (
            chance.randrange(3),
            chance.choice(["", "wheelie"]) * (car.body == "cycle"),
        )
        game.add(car)
        while game.in_the_way(car.box.at(pose := spot()), car):
            pass
        car.counter = Counter(pose, rested=5)
    for _ in range(chance.randrange(8)):
        game.place(chance.choice(list(SIZES)), spot().spelt)
    return game


def random_orders(game, car, chance):
    orders = list(legal_orders(game, car))
    steady = [each for each in orders if each.speed is None]
    return chance.choice(chance.choice([orders[:1], steady, steady, orders]))


def next_move(game, chance):
    """The mover's, or else whatever the table waits for. None once the fight is over."""
    if (car := next_to_move(game)) and not car.skid_die and not RULES.is_decided(game):
        return drive_with(car, random_orders(game, car, chance))
    with suppress(IndexError):
        return chance.choice(list(RULES.owed(game)[0].moves(View(game))))
    return None


def make(game, move, dice=None):
    """With the checks that every result must pass before it is kept."""
    scene = apply(RULES, View(game), move, dice or SampleDice(random.Random(0)))
    RULES.check_changes(scene.game, game, scene.game.vehicles)
    return scene
