"""The Batmobile's weapon, with its rerolls and burst."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from rules.batmobile.data import DESIGNATOR, WEAPONS, Level, Weapon
from rules.batmobile.mechanics.dice import Score, blanks, die_of, rerolled, roll_pool, show_dice
from rules.batmobile.mechanics.wounds import aim, apply_score, ask_for_defence, defence_of, outcome
from rules.batmobile.state import DESIGNATOR_SELF, UNSTORED, Batmobile, BatScene, Car, Shot
from rules.chance.branches import mean_of
from rules.core.dice import Dice
from rules.core.formulas import shown
from rules.text.refusals import Refusal

Rerolls = Literal["ask", "blanks", "none"]


def designates_itself(game: Batmobile, accessory: Level) -> bool:
    return accessory == DESIGNATOR and game.rule(DESIGNATOR_SELF) == "yes"


def expected_wounds(game: Batmobile, weapon: Weapon, defence: int, designated: bool) -> Fraction:
    def wounds(dice: Dice) -> int:
        faces = roll_pool(game, dice, weapon.pool)
        faces = rerolled(game, dice, weapon, faces, blanks(weapon, faces))
        return Score(sum(faces), designated, defence, weapon.electricity).wounds

    return mean_of(wounds)


def fire(
    scene: BatScene, weapon: Weapon, target: int | None, total: int | None, rerolls: Rerolls
) -> str:
    """`total` is the target's defence, if a player gave it."""
    game = scene.game
    defence = defence_of(aim(scene, target), total)
    ask_for_defence(target, total)
    shot = Shot(roll_pool(game, scene.dice, weapon.pool), defence, target=target or UNSTORED)
    show_dice(scene, "Dice", weapon.pool, shot.faces)
    if rerolls == "ask" and game.car and weapon.rerolls:
        best = die_of(game, weapon.pool[0]).faces[-1][0]
        shot.may_reroll = [place for place in (0, 1) if shot.faces[place] < best]
    elif rerolls != "none" and (places := blanks(weapon, shot.faces)):
        shot.faces = rerolled(game, scene.dice, weapon, shot.faces, places)
        show_dice(scene, "Blanks rerolled", weapon.pool, shot.faces)
    return _finish(scene, weapon, shot)


def reroll(scene: BatScene, car: Car, places: Sequence[int]) -> str:
    shot, weapon = car.shot, WEAPONS[car.build["weapon"]]
    if not shot or not shot.may_reroll:
        raise Refusal("No free reroll is open, and the Batmobile cannot pay for one.")
    if not set(places) <= set(shot.may_reroll):
        left = ("first", "second")[shot.may_reroll[0]]
        raise Refusal(f"Only the {left} die is left to reroll: each gets one, and none is paid.")
    if places:
        scene.step("Was", shown(shot.faces))
    shot.faces = rerolled(scene.game, scene.dice, weapon, shot.faces, places)
    shot.may_reroll = [place for place in shot.may_reroll if places and place not in places]
    show_dice(scene, "Dice", weapon.pool, shot.faces)
    return _finish(scene, weapon, shot)


def _finish(scene: BatScene, weapon: Weapon, shot: Shot) -> str:
    car, target = scene.game.car, scene.game.miniature(shot.target)
    designated = bool(car and designates_itself(scene.game, car.build["accessory"]))
    score = Score(sum(shot.faces), designated, shot.defence, weapon.electricity)
    shot.wounds, shot.absorbs = score.wounds, target.left if target else 0
    apply_score(scene, score, None if shot.may_reroll else target, car)
    scene.record(burst=weapon.burst)
    shot.spare = score.wounds if weapon.burst else 0
    if weapon.burst and score.defence is None:
        scene.hint("Any wounds to spare burst on to the next target. I count them given a defence.")
    if car:
        car.shot = shot if shot.may_reroll or shot.spare > max(shot.absorbs, 1) else None
    pending = " so far: reroll or keep?" if shot.may_reroll else ""
    return f"The {weapon.name} {outcome(score, target)}{pending}"


def burst(
    scene: BatScene, car: Car, first_life: int | None, next_id: int | None, total: int | None
) -> str:
    if not car.shot or not car.shot.spare:
        raise Refusal("No burst is open. It follows a machine gun shot with wounds to spare.")
    dealt, life, car.shot = car.shot.spare, car.shot.absorbs or first_life, None
    if not life:
        raise Refusal("The first target is not stored, so add the life that it had.")
    if first_life not in (None, life):
        raise Refusal(f"The first target is stored, and had life {life}. Leave out life.")
    if dealt <= life:
        raise Refusal(f"The first target took all {dealt}, so nothing is left to carry on.")
    target = aim(scene, next_id)
    ask_for_defence(next_id, total)
    scene.step("Spare", f"{dealt} − {life} to neutralise the first = {dealt - life}")
    score = Score(dealt - life, False, defence_of(target, total))
    apply_score(scene, score, target, car)
    return f"The burst {outcome(score, target)}"
