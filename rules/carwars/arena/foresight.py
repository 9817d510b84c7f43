"""What a move would come to if its driver kept control, and what lies further ahead."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.carwars.arena import flight, litter
from rules.carwars.arena.driving import Orders, set_out
from rules.carwars.arena.ground import barriers_in_the_way, vehicles_in_the_way
from rules.carwars.arena.journeys import Journey
from rules.carwars.arena.traffic import move_together
from rules.carwars.car import Car
from rules.carwars.crashes import DuelScene
from rules.carwars.endings import kept_control
from rules.carwars.state import Duel
from rules.core.dice import Dice, Die, Face
from rules.core.engine import Mechanics, Scene
from rules.core.views import View
from rules.space.sweeps import Sweep, first_contact

_HOPED_FOR = {"control": 6, "the counter": 6, "the skid": 1}
CAUTIOUS_BRAKING = 20  # mph, of a default move with something in its way
_WARNING = 2  # inches
_MIDDLING = (3, 4)


class HopefulDice(Dice):
    """Control holds, mines miss and a skid is mild. Every other die is middling."""

    def __init__(self) -> None:
        super().__init__()
        self.chance = Fraction(1)  # that control does hold
        self._others = 0

    def one(self, label: str, die: Die[Face]) -> Face:
        self._others += label not in _HOPED_FOR
        return die.face(min(_HOPED_FOR.get(label) or _MIDDLING[self._others % 2], die.sides))

    def scored(
        self, label: str, die: Die[int], count: int, score: Callable[[int], int] = int
    ) -> Sequence[int]:
        if label == "control":
            self.chance *= Fraction(sum(score(face) for face, _ in die.faces), die.sides)
        return self.pool(label, die, count)


class Foresight(NamedTuple):
    scene: DuelScene
    journey: Journey
    chance: Fraction  # of keeping control

    @property
    def car(self) -> Car:
        return self.journey.car


def foresee(rules: Mechanics[Any, Car], game: Duel, car: Car, orders: Orders) -> Foresight:
    """By the same rules that would make the move, and it refuses what they would."""
    dice = HopefulDice()
    scene: DuelScene = Scene(rules, View(game), dice, overruled=False)
    journey = set_out(scene, scene.vehicle(car.id), replace(orders, asks=False))
    move_together([journey])
    holds = kept_control(scene, journey.car)
    return Foresight(scene, journey, dice.chance if holds else Fraction(0))


def straight_ahead(game: Duel, car: Car, inches: float) -> tuple[float, str] | None:
    """The first thing that it would meet within so many inches, and how far off that is."""
    pose = car.piece.pose
    sweep = Sweep(car.box, pose.shifted(car.piece.course, inches))
    solids = [(each.box, each.name) for each in vehicles_in_the_way(game, car)]
    solids += [(each.box, "a wall") for each in barriers_in_the_way(game, car, inches)]
    found = [(first_contact(sweep, Sweep.still(box)), name) for box, name in solids]
    found += [(flight.reaches_lip(car, sweep, ramp), "a ramp") for ramp in game.need_arena().ramps]
    for marker in litter.harmful_near(game, car, sweep):
        found.append(((litter.reaches(car, sweep, marker) or (None,))[0], marker.label))
    return min(((share * inches, name) for share, name in found if share is not None), default=None)


def in_its_way(game: Duel, car: Car) -> str:
    """What it would meet in this move, or too soon after to steer round."""
    found = straight_ahead(game, car, float(game.moves(car.speed)) + _WARNING)
    return found[1] if found else ""
