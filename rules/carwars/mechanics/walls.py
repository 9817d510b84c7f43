"""Gunfire at a wall: one hit of its DP or more breaches it, and a lesser does nothing (p36)."""

from collections.abc import Sequence

from rules.carwars.car import Car
from rules.carwars.data.combat_charts import TO_HIT
from rules.carwars.data.weapons import Weapon
from rules.carwars.events import Volleyed, WallShot
from rules.carwars.mechanics.gunnery import Gun, roll_to_hit
from rules.carwars.mechanics.to_hit import Shot, of_the_firer
from rules.carwars.state import Duel, DuelScene
from rules.core.formulas import Modifier
from rules.text.lines import spoken
from rules.text.refusals import Refusal


def can_breach(weapon: Weapon, dp: int) -> bool:
    return weapon.most_damage >= dp and not weapon.soft


def need_strength(gun: Gun, dp: int) -> None:
    if not can_breach(gun.weapon, dp):
        raise Refusal(f"That wall takes {dp} damage in one hit, past any {spoken(gun.kind)}.")


def wall_modifiers(game: Duel, firer: Car, shot: Shot) -> list[Modifier]:
    return [(TO_HIT["wall"], "wall"), *of_the_firer(game, firer, shot)]


def batter_wall(scene: DuelScene, firer: Car, weapon: Weapon, dp: int) -> WallShot:
    throw = weapon.damage.amount(scene.dice, "damage")
    shot = WallShot(firer.id, throw.total, breached=throw.total >= dp)
    ending = "breached" if shot.breached else "it stands"
    scene.step("The wall", f"{throw} against {dp} DP: {ending}")
    scene.happens(shot)
    return shot


def shoot_a_typed_wall(
    scene: DuelScene, firer: Car, guns: Sequence[Gun], shot: Shot, dp: int
) -> None:
    """Fire at a wall on the players' own map, where they mark any breach themselves."""
    for gun in (each for each in guns for _ in range(each.weapon.rolls * shot.salvo)):
        helps = [*wall_modifiers(scene.game, firer, shot), *gun.bonuses]
        total, hit = roll_to_hit(scene, firer, gun.weapon.to_hit, helps)
        damage = batter_wall(scene, firer, gun.weapon, dp).damage if hit else 0
        scene.happens(Volleyed(firer.id, (total,), int(hit), damage))


def wall_verdict(scene: DuelScene, car: Car) -> str:
    broke = any(each.breached for each in scene.befell(car, WallShot))
    return f"{car.name} {'breaches' if broke else 'fails to breach'} the wall"
