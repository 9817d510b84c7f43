"""Gunfire at an inner wall: one hit of its DP or more breaches it, and a lesser does nothing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.carwars.arena.mechanics.lines_of_fire import BREACH, wall_faced
from rules.carwars.arena.mechanics.sight import Sighting
from rules.carwars.car import Car
from rules.carwars.data.arenas import Wall
from rules.carwars.data.combat_charts import TO_HIT
from rules.carwars.data.weapons import Weapon
from rules.carwars.events import Volleyed, WallShot
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.gunnery import Gun, chance_to_hit, out_of_reach, roll_to_hit
from rules.carwars.mechanics.to_hit import of_the_firer
from rules.carwars.state import Duel, DuelScene
from rules.chance.branches import chance_of
from rules.core.formulas import Formula, Modifier
from rules.space.plane import XY


class WallProspect(NamedTuple):
    mount: str
    wall: Wall
    seen: Sighting
    chance: Fraction  # that one hit breaches it


def can_breach(weapon: Weapon, wall: Wall) -> bool:
    return weapon.most_damage >= wall.dp and not weapon.soft


def strike_wall(scene: DuelScene, firer: Car, weapon: Weapon, wall: Wall, point: XY) -> int:
    """Return the damage. No die is rolled where it could do nothing, or for a breach just made."""
    if not (can_breach(weapon, wall) and wall in scene.game.floor.walls):
        return 0
    throw = weapon.damage.amount(scene.dice, "damage")
    breached = throw.total >= wall.dp
    scene.step(
        "The wall", f"{throw} against {wall.dp} DP: {'breached' if breached else 'it stands'}"
    )
    if breached:
        scene.game.arena = scene.game.floor.breached(wall, point, BREACH)
    scene.happens(WallShot(firer.id, throw.total, breached))
    return throw.total


def _helps(game: Duel, firer: Car, seen: Sighting) -> list[Modifier]:
    return [(TO_HIT["wall"], "wall"), *of_the_firer(game, firer, seen.shot)]


def shoot_wall(scene: DuelScene, car: Car, firer: Car, guns: Sequence[Gun]) -> None:
    """Each roll is for the part of the wall that is then left in front of its gun."""
    for gun in (each for each in guns for _ in range(each.weapon.rolls)):
        if faced := wall_faced(scene.game, car, gun.face):
            wall, seen = faced
            helps = [*_helps(scene.game, firer, seen), *gun.bonuses]
            total, hit = roll_to_hit(scene, gun.weapon.to_hit, helps)
            damage = strike_wall(scene, firer, gun.weapon, wall, seen.point) if hit else 0
            scene.happens(Volleyed(firer.id, (total,), hit, damage))
            scene.game.trace(seen.tracer(hit))


@cache
def _chance_of_doing(damage: Formula, dp: int) -> Fraction:
    return chance_of(lambda dice: damage.amount(dice, "damage").total >= dp)


def wall_prospects(game: Duel, car: Car) -> Iterator[WallProspect]:
    """Yield each gun that could breach the wall that it faces."""
    firer = game.as_it_fires(car)
    hands = triggers.free_hands(firer) if firer.can_aim and game.floor.walls else []
    weakest = min(game.floor.walls, key=lambda wall: wall.dp) if hands else None
    for name in firer.guns:
        weapon, mount = firer.weapon(name), firer.weapons[name]
        is_ready = (
            weakest and can_breach(weapon, weakest) and triggers.can_fire(firer, name, game.round)
        )
        if is_ready and (faced := wall_faced(game, car, mount.face)):
            (wall, seen), person = faced, triggers.best_shot(firer, name, hands)
            gun = Gun(mount.weapon, weapon, mount.face, triggers.bonuses(firer, person, name))
            chance = chance_to_hit(gun, _helps(game, firer, seen))
            chance *= _chance_of_doing(weapon.damage, wall.dp)
            if chance and not out_of_reach(gun, seen.shot):
                yield WallProspect(name, wall, seen, chance)
