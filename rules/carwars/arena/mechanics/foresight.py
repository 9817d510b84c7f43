"""What a move would come to with good luck, as far as it commits the vehicle."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.arena.mechanics.moves import Orders, set_out
from rules.carwars.arena.mechanics.phases import next_phase_in_the_arena
from rules.carwars.arena.mechanics.traffic import move_together
from rules.carwars.arena.mechanics.turn_order import has_to_move
from rules.carwars.car import Car
from rules.carwars.data.charts import CONTROL_ROLL
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.events import Flung, Mined, Tested
from rules.carwars.mechanics.maneuvers import brake, steer
from rules.carwars.state import CarWars, Duel, DuelScene
from rules.chance.preview import Preview, Risk, Trial, preview
from rules.core.engine import Mechanics
from rules.core.events import Battered, Collided
from rules.core.report import B
from rules.core.views import View

_MOST_PHASES = 50  # that a vehicle is followed for, which is more than any jump or skid takes


class Foresight(NamedTuple):
    """One vehicle's move, tried out on the engine."""

    preview: Preview[Any, Car]  # to the last phase that the move commits it to
    car: Car  # as this phase leaves it
    journeys: tuple[Journey, ...] = ()  # this phase's, and then those that it cannot help making

    @property
    def journey(self) -> Journey:
        return self.journeys[0]

    @property
    def scene(self) -> DuelScene:
        """The scene of this phase's move, with the game as that leaves it."""
        return self.journey.scene

    @property
    def in_the_end(self) -> Car:
        car: Car = self.preview.game.by_id(self.car.id)
        return car

    def befalls(self, kind: type[B]) -> list[B]:
        events = (each for each in self.preview.events if isinstance(each, kind))
        return [each for each in events if each.vehicle == self.car.id]

    @property
    def _risks(self) -> list[Risk]:
        return [each for each in self.preview.risks if each.vehicle == self.car.id]

    @property
    def chance(self) -> Fraction:
        """The chance that it keeps control throughout, if its other dice go well."""
        if not all(test.kept for test in self.befalls(Tested)):
            return Fraction(0)
        rolls = (each.chance for each in self._risks if each.label == CONTROL_ROLL)
        return prod(rolls, start=Fraction(1))

    @property
    def mishaps(self) -> list[Risk]:
        """The dice on which mines or spikes may go off, or a tyre may burst."""
        return [each for each in self._risks if each.label != CONTROL_ROLL and each.chance < 1]

    @property
    def has_other_dice(self) -> bool:
        """Whether damage, or the die of an intentional skid, could call for more control rolls."""
        wear = [each.label for each in self._risks if each.label != CONTROL_ROLL]
        wears_twice = len(set(wear)) < len(wear)
        is_hurt = any(self.befalls(kind) for kind in (Collided, Battered, Mined, Flung))
        return wears_twice or is_hurt or bool(self.mishaps)

    @property
    def crashes(self) -> bool:
        return bool(self.befalls(Collided)) or not self.chance


def try_out(
    rules: Mechanics[Any, Car], view: View[Any], driving: Callable[[DuelScene], Journey]
) -> Foresight:
    """Preview one phase's driving, and refuse whatever the rules would."""
    trial = Trial(driving)
    seen = preview(rules, view, trial)
    return Foresight(seen, trial.result.car, (trial.result,))


def is_carried(car: Car) -> bool:
    """Whether a jump, a slide or a skid decides its next move."""
    counter = car.map_counter
    return bool(counter.to_fly or counter.sliding or car.skid_owed or car.next_skid)


def follow_through(
    seen: Foresight, play_on: Callable[[int, DuelScene], list[Journey]]
) -> Foresight:
    """Look on, phase by phase, until the driver can choose again or has lost control.

    Given the vehicle's id, `play_on` starts the next phase and makes any move that carries it.
    """
    for _ in range(_MOST_PHASES):
        car = seen.in_the_end
        is_committed = car.skid_owed or (car.speed and (is_carried(car) or car.stance))
        if car.helpless or not (seen.chance and is_committed):
            break
        trial = Trial(partial(play_on, car.id))
        later = seen.preview.then(trial)
        seen = Foresight(later, seen.car, (*seen.journeys, *trial.result))
        if not is_carried(car) and later.game.moves(car.speed):
            break  # it has kept its balance until a move in which it can come down
    return seen


def _play_on(id: int, scene: DuelScene) -> list[Journey]:
    """Nobody knows where the other moving vehicles will be, so they are left out."""
    game, car = scene.game, scene.other(id)
    game.vehicles = [each for each in game.vehicles if each is car or not each.speed]
    next_phase_in_the_arena(scene)
    journeys = [Journey(scene, car)] if is_carried(car) and has_to_move(game, car) else []
    move_together(journeys)
    return journeys


def foresee(rules: Mechanics[Any, Car], game: Duel, car: Car, orders: Orders) -> Foresight:
    def driving(scene: DuelScene) -> Journey:
        journey = set_out(scene, scene.vehicle(car.id), replace(orders, asks=False))
        move_together([journey])
        return journey

    return follow_through(try_out(rules, View(game), driving), _play_on)


def foresee_handling(
    game: Duel, car: Car, mph: float, maneuver: Maneuver | None, reverse: bool = False
) -> Foresight:
    """Preview only the braking and the steering, on the road under it. That is far quicker."""

    def handle(scene: DuelScene) -> Car:
        own = scene.vehicle(car.id)
        if mph < own.speed:
            brake(scene, own, own.speed - mph, own.surface)
        own.go_at(mph)
        if maneuver:
            steer(scene, own, maneuver, own.surface, reverse=reverse)
        return own

    trial, alone = Trial(handle), CarWars(vehicles=[car], house_rules=game.house_rules)
    return Foresight(preview(Mechanics(), View(alone), trial), trial.result)
