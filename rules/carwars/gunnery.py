"""A shot: its modifiers, its damage, and the heat that it leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal, get_args

from rules.carwars.bodies import CREW, SMALL_TARGETS, Face
from rules.carwars.car import Car, Heat, Mount
from rules.carwars.charts import d6
from rules.carwars.collisions import Blow
from rules.carwars.combat_charts import (
    MOST_SUSTAINED,
    RANGE_STEP,
    TARGET_SPEED,
    TO_HIT,
)
from rules.carwars.crashes import DuelScene
from rules.carwars.damage import damage_hazard, either, raised_hit, strike
from rules.carwars.weapons import WEAPONS, WeaponName
from rules.core.events import Hit
from rules.core.formulas import Modifier
from rules.text.lines import spoken
from rules.text.names import fold, pick
from rules.text.refusals import Refusal

Aim = Literal["body", "tyre", "turret"]
_MOST_HEAT = 20


@dataclass(frozen=True)
class Shot:
    range: Fraction
    face: Face
    aim: Aim = "body"
    smoke: Fraction = Fraction(0)
    modifier: int = 0


def find_mount(car: Car, typed: str | None, turn: int) -> str:
    """By its own name or its weapon's; the first that is ready, unless one is named."""
    if not car.weapons:
        raise Refusal(f"{car.name} has no weapons.")
    names = [
        name for name, mount in car.weapons.items() if not typed or mount.weapon == fold(typed)
    ]
    names = names or [pick(typed or "", car.weapons, f"weapon on {car.name}")]
    return min(
        names, key=lambda name: (bool(unready(car, name)), car.weapons[name].fired_in == turn)
    )


def unready(car: Car, name: str) -> str:
    if not car.has(name):
        return "is destroyed"
    return "" if car.weapons[name].shots else "has no shots left"


def ready_mounts(car: Car, turn: int) -> list[str]:
    """Those that it can still fire in this turn."""
    if not (car.can_aim and any(map(car.has, CREW))):
        return []
    return [n for n, mount in car.weapons.items() if not unready(car, n) and mount.fired_in != turn]


def can_aim_at(aim: Aim, target: Car) -> bool:
    return aim != "turret" or any(mount.face == "top" for mount in target.weapons.values())


def aims_at(targets: Sequence[Car]) -> list[Aim]:
    """What can be aimed at on one or more of these."""
    return [aim for aim in get_args(Aim) if any(can_aim_at(aim, each) for each in targets)]


def spend(scene: DuelScene, mount: Mount, target: Car) -> int:
    """Use a shot, and return the bonus for sustained fire."""
    turn = scene.game.round
    kept_on = target.stored and (mount.target, mount.fired_in + 1) == (target.id, turn)
    mount.streak = (
        min(mount.streak + 1, MOST_SUSTAINED) if kept_on and scene.game.sustained_fire else 0
    )
    mount.shots, mount.fired_in, mount.target = max(mount.shots - 1, 0), turn, target.id
    return mount.streak


def _modifiers(scene: DuelScene, firer: Car, target: Car, shot: Shot) -> list[Modifier]:
    end_on, cycle = shot.face in ("front", "rear"), target.size == "cycle"
    applies = {
        "point blank": shot.range < 1,
        "still target": not target.speed,
        "still firer": not firer.speed,
        "small": target.body in SMALL_TARGETS,
        "car's end": end_on and not cycle,
        "cycle's side": cycle and not end_on,
        "cycle's end": cycle and end_on,
        "tyre": shot.aim == "tyre",
        "turret": shot.aim == "turret",
    }
    return [
        *((amount, reason) for reason, amount in TO_HIT.items() if applies[reason]),
        (-(shot.range // RANGE_STEP), "range"),
        (TARGET_SPEED[int(target.speed)], "target's speed"),
        (-ceil(shot.smoke * 2), "smoke"),
        scene.game.unsteadiness(firer),
        (firer.aim or 0, "crash"),
        (firer.gunner_skill, "skill"),
        (shot.modifier, "other"),
    ]


def _tyre(scene: DuelScene, car: Car, *words: str) -> str:
    """The tyre that these words describe, at random if they fit two."""
    tyres = list(car.tyres)
    for word in words:
        tyres = [tyre for tyre in tyres if word in tyre.split("-")] or tyres
    return tyres[0] if len(tyres) == 1 else either(scene, "which tyre", tyres[0], tyres[1])


def _land(scene: DuelScene, target: Car, shot: Shot, damage: int) -> list[Modifier]:
    if not target.stored or not damage:
        return []
    if shot.aim == "turret":
        turret = [name for name, mount in target.weapons.items() if mount.face == "top"]
        return strike(scene, target, damage, "top", only=["top", *turret])
    part = "tyre" if shot.aim == "tyre" else ""
    if not part and (target.stance, shot.face) == ("wheelie", "front"):
        part = raised_hit(scene, "wheelie")
    elif not part and target.raised_side == shot.face:
        part = raised_hit(scene, "two-wheel")
    if part.endswith("tyre"):
        tyre = _tyre(scene, target, part.partition("-")[0], shot.face)
        return strike(scene, target, damage, shot.face, only=[tyre])
    return strike(scene, target, damage, "underside" if part else shot.face)


def shoot(
    scene: DuelScene, firer: Car, name: WeaponName, target: Car, shot: Shot, sustained: int = 0
) -> Blow | None:
    """None for a miss."""
    if target.stored and not can_aim_at(shot.aim, target):
        raise Refusal(f"{target.name} has no turret to aim at.")
    weapon = WEAPONS[name]
    throw = d6(2).roll(
        scene.dice, "the hit", *_modifiers(scene, firer, target, shot), (sustained, "sustained")
    )
    fumbled = sum(throw.faces) == 2
    hit = throw.total >= weapon.to_hit and not fumbled
    scene.step(
        "To hit", f"{throw}, needs {weapon.to_hit}" + ("; a natural 2 misses" if fumbled else "")
    )
    scene.record(hit=hit, to_hit=throw.total, damage=0)
    if not hit:
        return None
    damage = weapon.damage.roll(scene.dice, "damage")
    scene.step("Damage", damage)
    scene.record(damage=damage.total)
    scene.happens(Hit(target.id, damage.total, by=firer.id))
    if weapon.fire_modifier:
        target.heat = [*target.heat, Heat(weapon.fire_modifier, weapon.burn_turns)][-_MOST_HEAT:]
        scene.step("Fire modifier", f"now {target.fire_modifier} in all")
    return Blow(
        target, damage.total, damage_hazard(damage.total) + _land(scene, target, shot, damage.total)
    )


def shot_verdict(firer: Car, weapon: WeaponName, target: Car, blow: Blow | None) -> str:
    did = f"hits {target.name} for {blow.damage}" if blow else f"misses {target.name}"
    return f"{firer.name}'s {spoken(weapon)} {did}"
