"""Gunfire at an arena's inner walls, and the gaps that it makes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.carwars.arena.mechanics.lines_of_fire import BREACH, wall_faced
from rules.carwars.arena.mechanics.sight import Sighting
from rules.carwars.car import Car
from rules.carwars.data.arenas import Wall
from rules.carwars.data.weapons import Weapon
from rules.carwars.events import Volleyed
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.gunnery import Gun, chance_to_hit, out_of_reach, roll_to_hit
from rules.carwars.mechanics.walls import batter_wall, can_breach, wall_modifiers
from rules.carwars.state import Duel, DuelScene
from rules.chance.branches import chance_of
from rules.core.formulas import Formula
from rules.space.plane import XY


class WallProspect(NamedTuple):
    mount: str
    wall: Wall
    seen: Sighting
    chance: Fraction  # that one hit breaches it


def strike_wall(scene: DuelScene, firer: Car, weapon: Weapon, wall: Wall, point: XY) -> int:
    """Return the damage. No die is rolled where it could do nothing, or for a breach just made."""
    if not (can_breach(weapon, wall.dp) and wall in scene.game.floor.walls):
        return 0
    shot = batter_wall(scene, firer, weapon, wall.dp)
    if shot.breached:
        scene.game.arena = scene.game.floor.breached(wall, point, BREACH)
    return shot.damage


def shoot_wall(scene: DuelScene, car: Car, firer: Car, guns: Sequence[Gun]) -> None:
    """Each roll is for the part of the wall that is then left in front of its gun."""
    for gun in (each for each in guns for _ in range(each.weapon.rolls)):
        if faced := wall_faced(scene.game, car, gun.face):
            wall, seen = faced
            helps = [*wall_modifiers(scene.game, firer, seen.shot), *gun.bonuses]
            total, hit = roll_to_hit(scene, firer, gun.weapon.to_hit, helps)
            damage = strike_wall(scene, firer, gun.weapon, wall, seen.point) if hit else 0
            scene.happens(Volleyed(firer.id, (total,), int(hit), damage))
            scene.game.trace(seen.tracer(hit))


@cache
def _chance_of_doing(damage: Formula, dp: int) -> Fraction:
    return chance_of(lambda dice: damage.amount(dice, "damage").total >= dp)


def wall_prospects(game: Duel, car: Car) -> Iterator[WallProspect]:
    """Yield each gun that could breach the wall that it faces."""
    firer = game.as_it_fires(car)
    hands = triggers.free_hands(firer) if firer.can_aim and game.floor.walls else []
    weakest = min((wall.dp for wall in game.floor.walls), default=0)
    for name in firer.guns if hands else ():
        weapon, mount = firer.weapon(name), firer.weapons[name]
        is_ready = can_breach(weapon, weakest) and triggers.can_fire(firer, name, game.round)
        if is_ready and (faced := wall_faced(game, car, mount.face)):
            (wall, seen), person = faced, triggers.best_shot(firer, name, hands)
            gun = Gun(mount.weapon, weapon, mount.face, triggers.bonuses(firer, person, name))
            chance = chance_to_hit(gun, wall_modifiers(game, firer, seen.shot))
            chance *= _chance_of_doing(weapon.damage, wall.dp)
            if chance and not out_of_reach(gun, seen.shot):
                yield WallProspect(name, wall, seen, chance)


def best_at_a_wall(game: Duel, car: Car) -> list[WallProspect]:
    """The shot that is likeliest to make a breach, if there is any."""
    return sorted(wall_prospects(game, car), key=lambda each: -each.chance)[:1]
