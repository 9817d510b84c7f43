"""What a move would come to if its driver kept control, and what lies further ahead."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics import flight, litter
from rules.carwars.arena.mechanics.ground import barriers_in_the_way, vehicles_in_the_way
from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.arena.mechanics.moves import Orders, set_out
from rules.carwars.arena.mechanics.shots import Prospect
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.car import Car
from rules.carwars.data.charts import CONTROL_ROLL, COUNTER_ROLL, SKID_ROLL
from rules.carwars.mechanics.outcomes import kept_control
from rules.carwars.state import Duel, DuelScene
from rules.core.dice import Dice, Die, Face
from rules.core.engine import Mechanics, Move, Scene, apply
from rules.core.events import Collided
from rules.core.views import View
from rules.space.arena_sketch import Ghost
from rules.space.plane import Tracer
from rules.space.sweeps import Sweep, first_contact
from rules.text.lines import Line
from rules.text.names import listed

_HOPED_FOR = {CONTROL_ROLL: 6, COUNTER_ROLL: 6, SKID_ROLL: 1}
_MIDDLING = (3, 4)


class HopefulDice(Dice):
    """Control holds, mines miss and a skid is mild. Every other die is middling."""

    def __init__(self) -> None:
        super().__init__()
        self.chance = Fraction(1)  # that control does hold
        self._others = 0

    def one(self, label: str, die: Die[Face]) -> Face:
        if label not in _HOPED_FOR:
            self._others += 1
        return die.face(min(_HOPED_FOR.get(label) or _MIDDLING[self._others % 2], die.sides))

    def scored(
        self, label: str, die: Die[int], count: int, score: Callable[[int], int] = int
    ) -> Sequence[int]:
        if label == CONTROL_ROLL:
            self.chance *= Fraction(sum(score(face) for face, _ in die.faces), die.sides)
        return self.pool(label, die, count)


class Foresight(NamedTuple):
    scene: DuelScene
    journey: Journey
    chance: Fraction  # of keeping control

    @property
    def car(self) -> Car:
        return self.journey.car

    @property
    def crashes(self) -> bool:
        return bool(self.scene.befell(self.car, Collided)) or not self.chance

    def ghost(self, shots: Sequence[Prospect]) -> Ghost:
        start, end = self.journey.poses[0], self.car.map_counter.pose
        aims = [Tracer(each.seen.muzzle, each.seen.point, False) for each in shots]
        number = self.scene.game.vehicles.index(self.car) + 1
        return Ghost(number, [start, *self.journey.poses[1:-1], end], self.crashes, aims)

    def lines(self) -> list[Line]:
        met = self.journey.on_the_way
        return [Line(f"it {listed(met, most=6)}", "On the way")] if met else []


class _Trial(Move, frozen=True):
    driving: Callable[[Scene[Any, Car]], Journey]
    made: list[Journey] = []

    def resolve(self, scene: Scene[Any, Car]) -> str:
        self.made.append(self.driving(scene))
        return ""


def try_out(
    rules: Mechanics[Any, Car], view: View[Any], driving: Callable[[Scene[Any, Car]], Journey]
) -> Foresight:
    """By the same rules that would make the move, and it refuses what they would."""
    dice, trial = HopefulDice(), _Trial(driving)
    scene = apply(rules, view, trial, dice)
    (journey,) = trial.made
    holds = kept_control(scene, journey.car)
    return Foresight(scene, journey, dice.chance if holds else Fraction(0))


def foresee(rules: Mechanics[Any, Car], game: Duel, car: Car, orders: Orders) -> Foresight:
    def driving(scene: DuelScene) -> Journey:
        journey = set_out(scene, scene.vehicle(car.id), replace(orders, asks=False))
        move_together([journey])
        return journey

    return try_out(rules, View(game), driving)


def straight_ahead(game: Duel, car: Car, inches: float) -> tuple[float, str] | None:
    """The first thing that it would meet within so many inches, and how far off that is."""
    pose = car.map_counter.pose
    sweep = Sweep(car.box, pose.shifted(car.map_counter.course, inches))
    solids = [(each.box, each.name) for each in vehicles_in_the_way(game, car)]
    solids += [(each.box, "a wall") for each in barriers_in_the_way(game, car, inches)]
    found = [(first_contact(sweep, Sweep.still(box)), name) for box, name in solids]
    found += [
        (flight.reaches_lip(car, sweep, ramp), "a ramp") for ramp in flight.ramps_by(game, sweep)
    ]
    found += litter.slicks_on(game, car, sweep)
    for marker in litter.harmful_near(game, car, sweep):
        found.append(((litter.reaches(car, sweep, marker) or (None,))[0], marker.label))
    return min(((share * inches, name) for share, name in found if share is not None), default=None)
