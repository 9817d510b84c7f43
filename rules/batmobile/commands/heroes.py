"""A hero's own roll, with the designator's bonus."""

from typing import Annotated

from rules.batmobile.commands import options
from rules.batmobile.commands.options import ATTACK_ODDS, DEFENCE, BatAction, BatCaller
from rules.batmobile.data import DESIGNATOR
from rules.batmobile.mechanics.dice import Roll, Score, successes_of
from rules.batmobile.mechanics.turns import need_on_board
from rules.batmobile.mechanics.wounds import aim, defence_of, strike
from rules.batmobile.state import BatScene, Car
from rules.core.options import Option, Typed
from rules.referee.commands import Restricted
from rules.text.refusals import Refusal, require

_NO_DESIGNATOR = "There is no working laser designator, so leave out designated."


def _has_designator(car: Car) -> bool:
    return car.build["accessory"] == DESIGNATOR and not car.neutralised


def _designations(caller: BatCaller, typed: Typed) -> dict[bool, str]:
    car = caller.game.car
    works = car and _has_designator(car) and car.place == "on-board"
    return {False: "no", True: "yes"} if works else {}


def _targets(caller: BatCaller, typed: Typed) -> dict[str, str]:
    """With villains stored, a form has to say whether the roll is at one of them."""
    stored = options.villains(caller, typed)
    return stored and stored | {options.SOMEONE_ELSE: "None of these: only roll"}


class HeroRoll(BatAction, Restricted, frozen=True):
    """Roll any coloured dice for a hero, at a stored villain or at nobody"""

    slash = "batmobile hero"
    example = "pool:2 red"
    quick = True
    form = ("target", "pool", "designated", "defence")
    form_needs = ("target",)
    title = "Hero roll"
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "miniatures"

    pool: Annotated[Roll, options.POOL]
    defence: Annotated[int | None, DEFENCE] = None
    designated: Annotated[
        bool,
        Option(
            "A ranged attack at a target that the Batmobile's designator sees", menu=_designations
        ),
    ] = False
    target: Annotated[
        int | None, options.a_villain("The stored villain to wound, if any", _targets)
    ] = None

    def permit(self, caller: BatCaller) -> None:
        if self.designated and caller.running and not caller.game.car:
            raise Refusal(_NO_DESIGNATOR)
        if self.target and caller.running and options.side_of(caller) == "villain":
            raise Refusal("You play the villain, so a hero's attack is for the heroes to roll.")

    def resolve(self, scene: BatScene) -> str:
        if self.designated and (car := scene.game.car):
            require(_has_designator(car), _NO_DESIGNATOR)
            need_on_board(car, "designate")
        target = aim(scene, self.target)
        defence = defence_of(target, self.defence)
        score = Score(successes_of(scene, self.pool), self.designated, defence)
        return f"The hero {strike(scene, score, target)}"
