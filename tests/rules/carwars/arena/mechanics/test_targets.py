"""The target finder agrees with firing."""

import random

import pytest

from rules.carwars.arena.commands.shots import fire
from rules.carwars.arena.mechanics.sight import Sights
from rules.carwars.arena.mechanics.targets import TargetFinder, prospects
from rules.carwars.events import Volleyed
from rules.core.dice import Dice
from rules.core.engine import apply
from rules.core.views import View
from tests.rules.carwars.arena.staging import staged
from tests.support.arenas import RULES


class Showing(Dice):
    """The roll to hit shows these two faces, and every other die a 1."""

    def __init__(self, *faces):
        super().__init__()
        self._faces = list(faces)

    def one(self, label, die):
        return self._faces.pop() if label == "the hit" and self._faces else 1


def standoff(seed):
    chance = random.Random(seed)
    rig = ("Rig", 0, chance.randrange(2, 23), chance.randrange(2, 19), chance.randrange(360))
    arm = f"/carwars arm vehicle:Ace weapon:{chance.choice(['laser', 'rocket-launcher'])} face:top"
    game = staged(("Ace", 0, 12, 22, 0), rig, then=[arm]).game
    for car in game.vehicles:
        car.speed, car.map_counter.moved = chance.choice([0, 30, 60]), True
    return game, game.find("Ace"), game.find("Rig")


@pytest.mark.parametrize("seed", range(12))
def test_a_shots_chance_is_the_share_of_rolls_that_hit(seed):
    game, ace, rig = standoff(seed)
    finder, with_a_chance = TargetFinder(Sights(game), ace), []
    for shot in filter(None, (finder.nearest(gun, [rig]) for gun in ace.guns)):
        rolls = (Showing(one, other) for one in range(1, 7) for other in range(1, 7))
        scenes = [apply(RULES, View(game), fire(ace, shot), dice) for dice in rolls]
        assert shot.chance * 36 == sum(scene.events_of(Volleyed)[0].hits for scene in scenes)
        with_a_chance += [shot] if shot.chance else []
    assert list(prospects(game, ace)) == with_a_chance
