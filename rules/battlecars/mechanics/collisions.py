"""Crashes, rams and riding through trees."""

from typing import Literal

from rules.battlecars.data import charts
from rules.battlecars.data.charts import D8, Side, d8
from rules.battlecars.data.house_rules import HALF_DAMAGE, OBSTACLE_DAMAGE, RV3
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.damage import Blow, hit, skid_culprit
from rules.battlecars.state import BikeScene
from rules.core.events import Collided
from rules.core.formulas import shown
from rules.text.lines import capital

RamType = Literal["head-on", "side", "shunt"]
RAM_TYPES: dict[Side, RamType] = {
    "front": "head-on",
    "rear": "shunt",
    "left": "side",
    "right": "side",
}


def _impact(scene: BikeScene, rv: int, *machines: Machine) -> int:
    """Roll the damage for a relative velocity. Everyone in it stops."""
    stunned = rv >= charts.STUNS_FROM
    scene.record(rv=rv, stunned=stunned)
    for machine in machines:
        machine.stop()
        machine.stunned |= stunned
    if not rv:
        scene.step("Damage", "none at RV 0")
        return 0
    throw = charts.IMPACT[rv].amount(scene.dice, "damage")
    damage, working = throw.total, str(throw)
    if rv == charts.DOUBTFUL_RV and scene.game.rule(RV3) == "half-die":
        damage = (damage + 1) // 2
        working += f", halved = {damage}"
    scene.step("Damage", working)
    if stunned:
        who = "both drivers are" if len(machines) > 1 else "the driver is"
        scene.step(
            "Stunned", f"{who} stunned, at RV {charts.STUNS_FROM} or more. A GM rules on the effect"
        )
    return damage


def crash(
    scene: BikeScene, machine: Machine, speed: int, into: str = "obstacle", at: str = ""
) -> int:
    scene.step("Impact speed (RV)", f"{speed}, its speed")
    damage = _impact(scene, speed, machine)
    obstacle = 0 if not speed else 1 if scene.game.rule(OBSTACLE_DAMAGE) == "one" else 0.5
    scene.record(obstacle_damage=obstacle)
    if into == "obstacle":  # Nothing on the bot's own board can be worn down.
        scene.step("What it hit", f"takes {'½' if obstacle == 0.5 else obstacle}")
    scene.happens(Collided(machine.id, damage, into, at=at))
    hit(scene, machine, Blow(damage, "collision", skid_culprit(scene, machine)), "front")
    return damage


def ram(
    scene: BikeScene, rammer: Machine, speed: int, target: Machine, target_speed: int, side: Side
) -> Collided:
    kind = RAM_TYPES[side]
    rv, working = speed, f"{speed}, the rammer's speed"
    if kind == "head-on":
        rv = speed + target_speed
        working = f"{speed} + {target_speed} = {rv}"
    elif kind == "shunt":
        rv = abs(speed - target_speed)
        working = f"{max(speed, target_speed)} − {min(speed, target_speed)} = {rv}"
    scene.step("Impact speed (RV)", working)
    damage = _impact(scene, rv, rammer, target)
    own_damage = damage
    if kind != "head-on":
        rounding = scene.game.rule(HALF_DAMAGE)
        own_damage = (damage + 1) // 2 if rounding == "up" else damage // 2
        scene.step("Rammer", f"half, rounded {rounding} = {own_damage}")
    scene.record(rammer_damage=own_damage, target_damage=damage, location=None)
    section = None
    if kind == "side" and target.kind == "car" and rv:
        throw = d8().roll(scene.dice, "location")
        section = charts.CAR_SECTION[throw.total]
        scene.record(location=f"side-{section}")
        scene.step("Location", f"{throw} side-{section}")
    if kind == "side" and target.kind == "bike":
        target.locked = True
        scene.step("", f"{capital(target.name)} slides over: no firing this round")
    collided = Collided(rammer.id, own_damage, kind, target.id, damage, target.at)
    scene.events += [Collided(target.id, damage, kind, rammer.id, own_damage, target.at), collided]
    culprit = skid_culprit(scene, rammer)
    hit(scene, target, Blow(damage, "collision", rammer.id or None), side, section)
    hit(scene, rammer, Blow(own_damage, "collision", culprit), "front")
    scene.record(wrecked=bool(rammer.out), target_wrecked=bool(target.out))
    return collided


def through_trees(scene: BikeScene, machine: Machine, speed: int, points: int) -> bool:
    """Roll a die for each point until one is a crash, and say whether it got through."""

    def clears(face: int) -> bool:
        return face > speed

    faces: list[int] = []
    while len(faces) < points and all(map(clears, faces)):
        faces.append(scene.dice.risk(charts.TREES_ROLL, D8, clears, machine.id))
    scene.step("Trees", f"d8 {shown(faces)}, each must beat speed {speed}")
    if not clears(faces[-1]):
        crash(scene, machine, speed, "tree", machine.at)
    scene.record(cleared=sum(map(clears, faces)))
    return clears(faces[-1])
