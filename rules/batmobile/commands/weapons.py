"""Firing the Batmobile's weapon, and the reroll or burst that may follow."""

from typing import Annotated, Literal

from rules.batmobile.commands.options import (
    ATTACK_ODDS,
    DEFENCE,
    BatCaller,
    CarAction,
    a_villain,
    named_if_on,
)
from rules.batmobile.data import WEAPONS, Level
from rules.batmobile.mechanics import weapons
from rules.batmobile.mechanics.turns import spend_action, the_car, working_car
from rules.batmobile.mechanics.weapons import Rerolls
from rules.batmobile.state import Batmobile, BatScene
from rules.core.engine import Move
from rules.core.options import Option, Typed
from rules.core.views import View
from rules.text.refusals import Refusal


class Fire(CarAction, frozen=True):
    """Fire the Batmobile's weapon, for one action"""

    slash = "batmobile fire"
    example = "target:Bane"
    quick = True
    form = ("target", "defence")
    form_needs = ("target",)
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "bat-weapons"

    defence: Annotated[int | None, DEFENCE] = None
    rerolls: Annotated[Rerolls, Option("The rifle's free rerolls; ask unless you say")] = "ask"
    weapon: Annotated[
        Level | None,
        Option(
            "For a quick roll with no Batmobile", labels={n: w.name for n, w in WEAPONS.items()}
        ),
    ] = None
    target: Annotated[int | None, a_villain("Whom it fires at")] = None

    def friends_aimed_at(self, view: View[Batmobile]) -> list[str]:
        return named_if_on("hero", view, self.target)

    def resolve(self, scene: BatScene) -> str:
        if scene.game.car:
            car = working_car(scene)
            weapon = WEAPONS[car.build["weapon"]]
            if self.weapon not in (None, car.build["weapon"]):
                raise Refusal(f"It carries the {weapon.name}, so leave out weapon.")
            if not isinstance(self, _UnpaidFire):
                spend_action(scene, car, "fire")
        elif self.weapon:
            weapon = WEAPONS[self.weapon]
        else:
            raise Refusal("There is no Batmobile yet. Use /batmobile assemble, or add weapon.")
        return weapons.fire(scene, weapon, self.target, self.defence, self.rerolls)

    def for_odds(self) -> tuple[Move, str]:
        if self.rerolls != "ask":
            return _UnpaidFire(self.defence, self.rerolls, self.weapon, self.target), ""
        blind = _UnpaidFire(self.defence, "blanks", self.weapon, self.target)
        return blind, "A rifle is taken to reroll its blanks."


class _UnpaidFire(Fire, frozen=True):
    """A shot that costs no action, so that a player can see its odds before paying to activate."""


class Reroll(CarAction, frozen=True):
    """Take the rifle's free reroll of either die, or keep the shot"""

    slash = "batmobile reroll"
    example = "which:first"
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "bat-weapons"

    which: Annotated[Literal["first", "second", "both", "keep"], Option("Which dice to reroll")]

    def resolve(self, scene: BatScene) -> str:
        places = {"first": [0], "second": [1], "both": [0, 1], "keep": []}[self.which]
        return weapons.reroll(scene, the_car(scene), places)


def _lives(caller: BatCaller, typed: Typed) -> range:
    """Offer the lives that leave a burst something to carry on, unless the target is stored."""
    shot = caller.game.car and caller.game.car.shot
    return range(1, shot.spare) if shot and not shot.absorbs else range(0)


class Burst(CarAction, frozen=True):
    """Carry the machine gun's spare successes on to another target in sight"""

    slash = "batmobile burst"
    form = ("life", "target", "defence")
    form_needs = ("life", "target")
    topic = "bat-weapons"

    life: Annotated[
        int | None,
        Option("The life that the first target had, if it is not stored", low=1, menu=_lives),
    ] = None
    defence: Annotated[int | None, DEFENCE] = None
    target: Annotated[int | None, a_villain("The next target")] = None

    def friends_aimed_at(self, view: View[Batmobile]) -> list[str]:
        return named_if_on("hero", view, self.target)

    def resolve(self, scene: BatScene) -> str:
        return weapons.burst(scene, the_car(scene), self.life, self.target, self.defence)
