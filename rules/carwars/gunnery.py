"""A volley: each roll to hit, its damage, and the heat that it leaves."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from rules.carwars.aiming import Shot, modifiers
from rules.carwars.arming import bonuses, spend
from rules.carwars.bodies import Face
from rules.carwars.burning import heat
from rules.carwars.car import Car
from rules.carwars.charts import d6
from rules.carwars.collisions import Blow
from rules.carwars.combat_charts import MOST_SUSTAINED
from rules.carwars.crashes import DuelScene
from rules.carwars.damage import Harm, damage_hazard, strike
from rules.carwars.locations import Aim, path_of_a_shot
from rules.carwars.weapons import Weapon
from rules.core.events import Hit
from rules.core.formulas import Modifier
from rules.text.lines import count, several, spoken
from rules.text.measures import inches
from rules.text.names import listed
from rules.text.refusals import Refusal


class Gun(NamedTuple):
    kind: str
    weapon: Weapon
    face: Face = "front"
    bonuses: Sequence[Modifier] = ()


def can_aim_at(aim: Aim, target: Car) -> bool:
    return aim != "turret" or bool(target.mounts_on("top"))


def aims_at(targets: Sequence[Car]) -> list[Aim]:
    """What can be aimed at on one or more of these."""
    return [aim for aim in get_args(Aim) if any(can_aim_at(aim, each) for each in targets)]


def out_of_reach(gun: Gun, shot: Shot) -> str:
    if gun.weapon.laser and shot.smoke:
        return "Smoke or paint stops a laser."
    if 0 < gun.weapon.reach < shot.range:
        return f"A {spoken(gun.kind)} reaches {inches(gun.weapon.reach)}."
    return ""


def aim_gun(scene: DuelScene, car: Car, name: str, person: str, target: Car, salvo: int = 1) -> Gun:
    """This uses its ammunition."""
    mount, weapon = car.weapons[name], car.weapon(name)
    if salvo > 1 and salvo > mount.shots:
        raise Refusal(f"{car.name}'s {spoken(name)} has {count(mount.shots, 'shot')} left.")
    kept_on = target.stored and (mount.target, mount.fired_in + 1) == (target.id, scene.game.round)
    sustained = kept_on and scene.game.sustained_fire
    mount.streak = min(mount.streak + 1, MOST_SUSTAINED) if sustained else 0
    mount.target = target.id
    spend(scene, car, name, salvo)
    helps = [*bonuses(car, person, name), (mount.streak, "sustained")]
    return Gun(mount.weapon, weapon, mount.face, helps)


def _is_reflected(weapon: Weapon, target: Car, shot: Shot) -> bool:
    face = "top" if shot.aim == "turret" else shot.face
    armoured = shot.aim != "tyre" and target.is_armoured(face)
    return weapon.laser and target.fittings.reflective and armoured


def _damage_in_all(car: Car) -> int:
    return sum(track.damage for track in car.tracks.values())


def _land(scene: DuelScene, weapon: Weapon, target: Car, shot: Shot) -> Blow:
    throw = weapon.damage.amount(scene.dice, "damage")
    if _is_reflected(weapon, target, shot):
        damage = throw.total // 2
        scene.step("Damage", f"{throw}, halved to {damage} by reflective armour")
    else:
        damage = throw.total
        scene.step("Damage", throw)
        heat(scene, target, weapon)
    before, path = (
        _damage_in_all(target),
        path_of_a_shot(scene, target, shot.face, shot.aim, shot.corner),
    )
    wounds = strike(scene, target, Harm(damage, throw.faces, weapon), path)
    if weapon.soft and target.stored:
        damage = _damage_in_all(target) - before
    return Blow(target, damage, wounds)


def _roll_to_hit(scene: DuelScene, needs: int, helps: Sequence[Modifier]) -> tuple[int, bool]:
    throw = d6(2).roll(scene.dice, "the hit", *helps)
    fumbled = sum(throw.faces) == 2
    scene.step("To hit", f"{throw}, needs {needs}" + ("; a natural 2 misses" if fumbled else ""))
    return throw.total, throw.total >= needs and not fumbled


def shoot(
    scene: DuelScene, firer: Car, guns: Sequence[Gun], target: Car, shot: Shot
) -> Blow | None:
    """None if all miss. Each gun's damage is a hazard of its own, for the caller to take."""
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
                blows.append(_land(scene, gun.weapon, target, shot))
        damage = sum(blow.damage for blow in blows)
        whole.hazards += damage_hazard(damage) + [h for blow in blows for h in blow.hazards][:1]
        whole.damage += damage
        hits += len(blows)
    scene.record(hit=bool(hits), to_hit=totals[0], damage=whole.damage)
    if totals[1:]:
        scene.record(hits=hits, to_hits=list(totals))
    if not hits:
        return None
    scene.happens(Hit(target.id, whole.damage, by=firer.id))
    return whole


def shot_verdict(firer: Car, guns: Sequence[Gun], target: Car, blow: Blow | None) -> str:
    what = several(len(guns), spoken(guns[0].kind))
    hits, misses = ("hit", "miss") if guns[1:] else ("hits", "misses")
    did = f"{hits} {target.name} for {blow.damage}" if blow else f"{misses} {target.name}"
    return f"{firer.name}'s {what} {did}"
