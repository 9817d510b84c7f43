"""A volley: each roll to hit, its damage, and the heat that it leaves."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple, get_args

from rules.carwars.car import Car
from rules.carwars.data.bodies import Face
from rules.carwars.data.charts import Surface, d6
from rules.carwars.data.combat_charts import MOST_SUSTAINED
from rules.carwars.data.machine import Mount
from rules.carwars.data.weapons import Weapon
from rules.carwars.events import Volleyed
from rules.carwars.mechanics.collisions import Blow
from rules.carwars.mechanics.control import take_hazards
from rules.carwars.mechanics.damage import Harm, damage_hazard, strike
from rules.carwars.mechanics.drops import Dropper
from rules.carwars.mechanics.fire import heat
from rules.carwars.mechanics.hit_locations import Aim, path_of_a_shot
from rules.carwars.mechanics.to_hit import Shot, modifiers
from rules.carwars.mechanics.triggers import aimed_with, bonuses, fire_unaimed, spend
from rules.carwars.state import Duel, DuelScene
from rules.chance.branches import chance_of
from rules.core.dice import Dice
from rules.core.events import Hit
from rules.core.formulas import Modifier, Throw
from rules.text.lines import count, several, spoken
from rules.text.measures import inches
from rules.text.names import listed
from rules.text.refusals import Refusal

_FUMBLE = 2


class Gun(NamedTuple):
    kind: str
    weapon: Weapon
    face: Face = "front"
    bonuses: Sequence[Modifier] = ()


def can_aim_at(aim: Aim, target: Car) -> bool:
    return aim != "turret" or bool(target.mounts_on("top"))


def aims_at(targets: Sequence[Car]) -> list[Aim]:
    """What can be aimed at on one or more of these targets."""
    return [aim for aim in get_args(Aim) if any(can_aim_at(aim, each) for each in targets)]


def out_of_reach(gun: Gun, shot: Shot) -> str:
    if gun.weapon.laser and shot.smoke:
        return "Smoke or paint stops a laser."
    if 0 < gun.weapon.reach < shot.range:
        return f"A {spoken(gun.kind)} reaches {inches(gun.weapon.reach)}."
    return ""


def _streak(game: Duel, mount: Mount, target: Car) -> int:
    kept_on = target.stored and (mount.target, mount.fired_in + 1) == (target.id, game.round)
    return min(mount.streak + 1, MOST_SUSTAINED) if kept_on and game.sustained_fire else 0


def gun_at(game: Duel, car: Car, name: str, person: str, target: Car) -> Gun:
    mount = car.weapons[name]
    helps = [*bonuses(car, person, name), (_streak(game, mount, target), "sustained")]
    return Gun(mount.weapon, car.weapon(name), mount.face, helps)


def _is_fumbled(throw: Throw) -> bool:
    return sum(throw.faces) == _FUMBLE


def _hit_test(dice: Dice, needs: int, helps: Sequence[Modifier] = ()) -> tuple[Throw, bool]:
    throw = d6(2).roll(dice, "the hit", *helps)
    return throw, throw.total >= needs and not _is_fumbled(throw)


@cache
def chance_of_rolling(needs: int) -> Fraction:
    """The chance of a roll to hit that needs this much, found by making it in every way."""
    return chance_of(lambda dice: _hit_test(dice, needs)[1])


def chance_to_hit(gun: Gun, helps: Sequence[Modifier]) -> Fraction:
    """The chance that one roll hits, given the modifiers that the guns on a face share."""
    return chance_of_rolling(gun.weapon.to_hit - sum(each for each, _ in (*helps, *gun.bonuses)))


def aim_gun(scene: DuelScene, car: Car, name: str, person: str, target: Car, salvo: int = 1) -> Gun:
    """Bring a mounted gun to bear, and spend its ammunition."""
    mount = car.weapons[name]
    if salvo > 1 and salvo > mount.shots:
        raise Refusal(f"{car.name}'s {spoken(name)} has {count(mount.shots, 'shot')} left.")
    gun = gun_at(scene.game, car, name, person, target)
    mount.streak, mount.target = _streak(scene.game, mount, target), target.id
    spend(scene, car, name, salvo)
    return gun


def aim_guns(
    scene: DuelScene,
    car: Car,
    mounts: list[str],
    person: str,
    target: Car,
    salvo: int,
    lay: Dropper,
) -> list[Gun]:
    """Aim the weapons that are like the first. The rest of the link fires unaimed."""
    aimed = aimed_with(car, mounts[0], mounts)
    guns = [aim_gun(scene, car, name, person, target, salvo) for name in aimed]
    fire_unaimed(scene, car, [name for name in mounts if name not in aimed], lay)
    return guns


def _is_reflected(weapon: Weapon, target: Car, shot: Shot) -> bool:
    face = "top" if shot.aim == "turret" else shot.face
    armoured = shot.aim != "tyre" and target.is_armoured(face)
    return weapon.laser and target.fittings.reflective and armoured


def _land(scene: DuelScene, by: int | None, weapon: Weapon, target: Car, shot: Shot) -> Blow:
    throw = weapon.damage.amount(scene.dice, "damage")
    if _is_reflected(weapon, target, shot):
        damage = throw.total // 2
        scene.step("Damage", f"{throw}, halved to {damage} by reflective armour")
    else:
        damage = throw.total
        scene.step("Damage", throw)
        heat(scene, target, weapon, by)
    target.batter(shot.face, damage)
    before = target.damage_in_all
    path = path_of_a_shot(scene, target, shot.face, shot.aim, shot.corner)
    wounds = strike(scene, target, Harm(damage, "shot", by, throw.faces, weapon), path)
    if weapon.soft and target.stored:
        damage = target.damage_in_all - before
    return Blow(target, damage, wounds)


def _roll_to_hit(scene: DuelScene, needs: int, helps: Sequence[Modifier]) -> tuple[int, bool]:
    throw, hit = _hit_test(scene.dice, needs, helps)
    fumble = "; a natural 2 misses" if _is_fumbled(throw) else ""
    scene.step("To hit", f"{throw}, needs {needs}{fumble}")
    return throw.total, hit


def shoot(
    scene: DuelScene, firer: Car, guns: Sequence[Gun], target: Car, shot: Shot
) -> Blow | None:
    """Return None if all miss. Each gun's damage is a hazard, which the caller takes."""
    if target.stored and not can_aim_at(shot.aim, target):
        raise Refusal(f"{target.name} has no turret to aim at.")
    whole, totals, hits = Blow(target, 0), [], 0
    for gun in guns:
        if shot.salvo not in gun.weapon.salvos:
            sizes = listed(gun.weapon.salvos, "or")
            raise Refusal(f"A {spoken(gun.kind)} fires {sizes} at a time.")
        helps = [*modifiers(scene.game, firer, gun.face, target, shot), *gun.bonuses]
        blows = []
        for _ in range(gun.weapon.rolls * shot.salvo):
            total, hit = _roll_to_hit(scene, gun.weapon.to_hit, helps)
            totals.append(total)
            if hit:
                blows.append(_land(scene, firer.id or None, gun.weapon, target, shot))
        damage = sum(blow.damage for blow in blows)
        whole.hazards += damage_hazard(damage) + [h for blow in blows for h in blow.hazards][:1]
        whole.damage += damage
        hits += len(blows)
    scene.happens(Volleyed(firer.id, tuple(totals), hits, whole.damage))
    if not hits:
        return None
    scene.happens(Hit(target.id, whole.damage, by=firer.id))
    return whole


def shot_verdict(scene: DuelScene, firer: Car, guns: Sequence[Gun], target: Car) -> str:
    """Say what came of the volley that the firer has just fired."""
    volley = scene.befell(firer, Volleyed)[-1]
    what = f"{firer.name}'s {several(len(guns), spoken(guns[0].kind))}"
    if not volley.hits:
        return f"{what} {'miss' if guns[1:] else 'misses'} {target.name}"
    times = {1: " once", 2: " twice"}.get(volley.hits, f" {volley.hits} times")
    if volley.hits == len(guns):
        times = ""
    return f"{what} {'hit' if guns[1:] else 'hits'} {target.name}{times} for {volley.damage}"


def fire_at(
    scene: DuelScene, firer: Car, guns: list[Gun], target: Car, shot: Shot, road: Surface | None
) -> str:
    """Shoot, have the target take its hazards at once, and give the verdict."""
    if why := out_of_reach(guns[0], shot):
        scene.forbid(why)
    if blow := shoot(scene, firer, guns, target, shot):
        take_hazards(scene, blow, road)
    return shot_verdict(scene, firer, guns, target)
