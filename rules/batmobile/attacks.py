"""The Batmobile's weapon, with its rerolls and burst."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.batmobile.action import (
    BatCaller,
    BatScene,
    CarAction,
    spend_action,
    the_car,
    working_car,
)
from rules.batmobile.components import DESIGNATOR, WEAPONS, Attack, Colour, Level
from rules.batmobile.pools import Score, blanks, die_of, reroll, roll_pool
from rules.batmobile.state import DESIGNATOR_SELF, UNSTORED, Batmobile, Car, Miniature, Shot
from rules.batmobile.targets import DEFENCE, a_villain, aim, ask_for_defence, defence_of
from rules.batmobile.wounds import wound
from rules.core.engine import Move
from rules.core.formulas import shown, terms
from rules.core.options import Option, Typed
from rules.text.lines import count
from rules.text.names import listed
from rules.text.refusals import Refusal

ATTACK_ODDS = {"hurts": "Any wound", "wounds": "Wounds", "successes": "Successes"}


def dice_in_words(scene: BatScene, pool: Sequence[Colour], faces: Sequence[int]) -> str:
    by_colour = {c: [f for each, f in zip(pool, faces, strict=True) if each == c] for c in pool}
    unconfirmed = [colour for colour in by_colour if colour not in scene.game.faces]
    if unconfirmed and not scene.dice.entered:
        scene.stand_in(f"the faces of {listed(unconfirmed)}")
    return " + ".join(f"{colour} {shown(f)}" for colour, f in by_colour.items())


def show_dice(scene: BatScene, label: str, pool: Sequence[Colour], faces: Sequence[int]) -> None:
    scene.step(label, dice_in_words(scene, pool, faces))


def show_score(
    scene: BatScene, score: Score, target: Miniature | None = None, by: Car | None = None
) -> None:
    """A stored target also takes its wounds."""
    scene.record(successes=score.successes)
    if score.defence is None:
        if score.marksman:
            scene.step("Successes", f"{score.rolled}{terms([(score.marksman, 'designator')])}")
        shock = f", and {score.electricity} more if any is left" if score.electricity else ""
        scene.note(f"No defence was given. Its wounds are the successes less the defence{shock}.")
        return
    modifiers = [
        (score.marksman, "designator"),
        (-score.defence, "defence"),
        (score.shock, "electricity"),
    ]
    if working := terms(modifiers):
        ending = f" = {score.wounds}" if score.successes >= score.defence else ", so 0"
        scene.step("Wounds", f"{score.rolled}{working}{ending}")
    scene.record(wounds=score.wounds, hurts=score.wounds > 0)
    if target:
        wound(scene, target, score.wounds, by)
        scene.record(target=target.id, target_life=target.left)


def _successes(score: Score) -> str:
    return count(score.successes, "success", "successes")


def outcome(score: Score, target: Miniature | None) -> str:
    if score.defence is None:
        return f"scores {_successes(score)}"
    return f"deals {count(score.wounds, 'wound')}" + (f" to {target.name}" if target else "")


def strike(scene: BatScene, score: Score, target: Miniature | None) -> str:
    """A miniature's roll, and what it does in words."""
    show_score(scene, score, target)
    if target:
        return outcome(score, target)
    wounds = "" if score.defence is None else f": {count(score.wounds, 'wound')}"
    return f"rolls {_successes(score)}{wounds}"


def designates_itself(game: Batmobile, accessory: Level) -> bool:
    return accessory == DESIGNATOR and game.rule(DESIGNATOR_SELF) == "yes"


def _finish(scene: BatScene, car: Car | None, weapon: Attack, shot: Shot) -> str:
    designated = bool(car and designates_itself(scene.game, car.build["accessory"]))
    score = Score(sum(shot.faces), designated, shot.defence, weapon.electricity)
    target = scene.game.miniature(shot.target)
    shot.wounds, shot.absorbs = score.wounds, target.left if target else 0
    show_score(scene, score, None if shot.may_reroll else target, scene.game.car)
    scene.record(burst=weapon.burst)
    shot.spare = score.wounds if weapon.burst else 0
    if weapon.burst and score.defence is None:
        scene.note("Any wounds to spare burst on to the next target. I count them given a defence.")
    if car:
        car.shot = shot if shot.may_reroll or shot.spare > max(shot.absorbs, 1) else None
    pending = " so far: reroll or keep?" if shot.may_reroll else ""
    return f"The {weapon.name} {outcome(score, target)}{pending}"


class Fire(CarAction, frozen=True):
    """Fire the Batmobile's weapon, for one action"""

    slash = "batmobile fire"
    example = "target:Bane"
    role = "fire"
    quick = True
    form = ("target", "defence")
    form_needs = ("target",)
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "bat-weapons"

    defence: Annotated[int | None, DEFENCE] = None
    rerolls: Annotated[
        Literal["ask", "blanks", "none"], Option("The rifle's free rerolls; ask unless you say")
    ] = "ask"
    weapon: Annotated[
        Level | None,
        Option(
            "For a quick roll with no Batmobile", labels={n: w.name for n, w in WEAPONS.items()}
        ),
    ] = None
    target: Annotated[int | None, a_villain("Whom it fires at")] = None

    def resolve(self, scene: BatScene) -> str:
        game = scene.game
        car = None if self.weapon and not game.car else self._car(scene)
        weapon = WEAPONS[car.build["weapon"] if car else self.weapon or 1]
        defence = defence_of(aim(scene, self.target), self.defence)
        ask_for_defence(self.target, self.defence)
        shot = Shot(
            roll_pool(game, scene.dice, weapon.pool), defence, target=self.target or UNSTORED
        )
        show_dice(scene, "Dice", weapon.pool, shot.faces)
        if self.rerolls == "ask" and car and weapon.rerolls:
            best = die_of(game, weapon.pool[0]).faces[-1][0]
            shot.may_reroll = [place for place in (0, 1) if shot.faces[place] < best]
        elif self.rerolls != "none" and (places := blanks(weapon, shot.faces)):
            shot.faces = reroll(game, scene.dice, weapon, shot.faces, places)
            show_dice(scene, "Blanks rerolled", weapon.pool, shot.faces)
        return _finish(scene, car, weapon, shot)

    def _car(self, scene: BatScene) -> Car:
        if not scene.game.car:
            raise Refusal("There is no Batmobile yet. Use /batmobile assemble, or add weapon.")
        car = working_car(scene)
        if self.weapon not in (None, car.build["weapon"]):
            raise Refusal(
                f"It carries the {WEAPONS[car.build['weapon']].name}, so leave out weapon."
            )
        self._pay(car)
        return car

    def _pay(self, car: Car) -> None:
        spend_action(car, "fire")

    def for_odds(self) -> tuple[Move, str]:
        if self.rerolls != "ask":
            return _UnpaidFire(self.defence, self.rerolls, self.weapon, self.target), ""
        blind = _UnpaidFire(self.defence, "blanks", self.weapon, self.target)
        return blind, "A rifle is taken to reroll its blanks."


class _UnpaidFire(Fire, frozen=True):
    """A player weighs the shot before paying to activate."""

    def _pay(self, car: Car) -> None:
        pass


class Reroll(CarAction, frozen=True):
    """Take the rifle's free reroll of either die, or keep the shot"""

    slash = "batmobile reroll"
    example = "which:first"
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "bat-weapons"

    which: Annotated[Literal["first", "second", "both", "keep"], Option("Which dice to reroll")]

    def resolve(self, scene: BatScene) -> str:
        car = the_car(scene)
        shot, weapon = car.shot, WEAPONS[car.build["weapon"]]
        if not shot or not shot.may_reroll:
            raise Refusal("No free reroll is open, and the Batmobile cannot pay for one.")
        places = {"first": [0], "second": [1], "both": [0, 1], "keep": []}[self.which]
        if not set(places) <= set(shot.may_reroll):
            left = ("first", "second")[shot.may_reroll[0]]
            raise Refusal(
                f"Only the {left} die is left to reroll: each gets one, and none is paid."
            )
        if places:
            scene.step("Was", shown(shot.faces))
        shot.faces = reroll(scene.game, scene.dice, weapon, shot.faces, places)
        shot.may_reroll = [place for place in shot.may_reroll if places and place not in places]
        show_dice(scene, "Dice", weapon.pool, shot.faces)
        return _finish(scene, car, weapon, shot)


def _lives(caller: BatCaller, typed: Typed) -> range:
    """Those that would leave something to carry on. A stored target's is known."""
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

    def resolve(self, scene: BatScene) -> str:
        car = the_car(scene)
        if not car.shot or not car.shot.spare:
            raise Refusal("No burst is open. It follows a machine gun shot with wounds to spare.")
        dealt, life, car.shot = car.shot.spare, car.shot.absorbs or self.life, None
        if not life:
            raise Refusal("The first target is not stored, so add the life that it had.")
        if self.life not in (None, life):
            raise Refusal(f"The first target is stored, and had life {life}. Leave out life.")
        if dealt <= life:
            raise Refusal(f"The first target took all {dealt}, so nothing is left to carry on.")
        target = aim(scene, self.target)
        ask_for_defence(self.target, self.defence)
        scene.step("Spare", f"{dealt} − {life} to neutralise the first = {dealt - life}")
        score = Score(dealt - life, False, defence_of(target, self.defence))
        show_score(scene, score, target, scene.game.car)
        return f"The burst {outcome(score, target)}"
