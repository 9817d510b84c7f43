"""Crashes and rams."""

from typing import Annotated, Literal

from rules.battlecars.commands.options import (
    BikeAction,
    BikeCaller,
    BikeScene,
    OwnOrQuick,
    Speed,
    TargetKind,
    need_in_fight,
    need_turn,
    need_wheels,
    only_target,
    own_or_paper,
    target_of,
    target_option,
)
from rules.battlecars.data.charts import CAR_SECTION, DOUBTFUL_RV, IMPACT, STUNS_FROM, Side, d8
from rules.battlecars.data.house_rules import HALF_DAMAGE, OBSTACLE_DAMAGE, RV3
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.damage import hit
from rules.battlecars.mechanics.endings import ram_words
from rules.common.options import which_side
from rules.core.events import Collided, Gravity
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.text.lines import capital
from rules.text.refusals import Question, Refusal

RamType = Literal["head-on", "side", "shunt"]
RAM_TYPES: dict[Side, RamType] = {
    "front": "head-on",
    "rear": "shunt",
    "left": "side",
    "right": "side",
}


def impact(scene: BikeScene, rv: int, *machines: Machine) -> int:
    """Roll the damage for a relative velocity. Everyone in it stops."""
    stunned = rv >= STUNS_FROM
    scene.record(rv=rv, stunned=stunned)
    for machine in machines:
        machine.stop()
        machine.stunned |= stunned
    if not rv:
        scene.step("Damage", "none at RV 0")
        return 0
    throw = IMPACT[rv].amount(scene.dice, "damage")
    damage, working = throw.total, str(throw)
    if rv == DOUBTFUL_RV and scene.game.rule(RV3) == "half-die":
        damage = (damage + 1) // 2
        working += f", halved = {damage}"
    scene.step("Damage", working)
    if stunned:
        who = "both drivers are" if len(machines) > 1 else "the driver is"
        scene.step(
            "Stunned",
            f"{who} stunned, at RV {STUNS_FROM} or more. A GM rules on the effect",
        )
    return damage


def crash(
    scene: BikeScene, machine: Machine, speed: int, into: str = "obstacle", at: str = ""
) -> int:
    scene.step("Impact speed (RV)", f"{speed}, its speed")
    damage = impact(scene, speed, machine)
    obstacle = 0 if not speed else 1 if scene.game.rule(OBSTACLE_DAMAGE) == "one" else 0.5
    scene.record(obstacle_damage=obstacle)
    scene.step("Obstacle", f"takes {'½' if obstacle == 0.5 else obstacle}")
    scene.happens(Collided(machine.id, damage, into, at=at))
    hit(scene, machine, damage, "front")
    return damage


def relative_velocity(kind: RamType, speed: int, other: int) -> tuple[int, str]:
    """With its working."""
    return {
        "side": (speed, f"{speed}, the rammer's speed"),
        "head-on": (speed + other, f"{speed} + {other} = {speed + other}"),
        "shunt": (
            abs(speed - other),
            f"{max(speed, other)} − {min(speed, other)} = {abs(speed - other)}",
        ),
    }[kind]


def ram(
    scene: BikeScene,
    kind: RamType,
    rammer: Machine,
    speed: int,
    target: Machine,
    target_speed: int,
    side: Side,
) -> Collided:
    rv, working = relative_velocity(kind, speed, target_speed)
    scene.step("Impact speed (RV)", working)
    damage = impact(scene, rv, rammer, target)
    own_damage = damage
    if kind != "head-on":
        rounding = scene.game.rule(HALF_DAMAGE)
        own_damage = (damage + 1) // 2 if rounding == "up" else damage // 2
        scene.step("Rammer", f"half, rounded {rounding} = {own_damage}")
    scene.record(rammer_damage=own_damage, target_damage=damage, location=None)
    section = None
    if kind == "side" and target.kind == "car" and rv:
        throw = d8().roll(scene.dice, "location")
        section = CAR_SECTION[throw.total]
        scene.record(location=f"side-{section}")
        scene.step("Location", f"{throw} side-{section}")
    if kind == "side" and target.kind == "bike":
        target.locked = True
        scene.step("", f"{capital(target.name)} slides over: no firing this round")
    collided = Collided(rammer.id, own_damage, kind, target.id, damage, target.at)
    scene.events += [Collided(target.id, damage, kind, rammer.id, own_damage, target.at), collided]
    hit(scene, target, damage, side, section)
    hit(scene, rammer, own_damage, "front")
    scene.record(wrecked=bool(rammer.out), target_wrecked=bool(target.out))
    return collided


class Crash(BikeAction, frozen=True):
    """Crash into a wall, tree or other obstacle"""

    slash = "crash"
    example = "speed:7"
    form = ("speed",)
    quick = True
    rolls = "dice"
    odds = {"wrecked": "Wrecked", "damage": "Damage"}
    overridable = True
    topic = "crashes"
    tells = Gravity.COLLISION

    vehicle: OwnOrQuick = None
    speed: Speed = None

    def resolve(self, scene: BikeScene) -> str:
        machine, speed = own_or_paper(scene, self.vehicle, self.speed)
        need_wheels(machine, "crash")
        need_in_fight(scene, machine)
        damage = crash(scene, machine, speed)
        scene.record(damage=damage, wrecked=bool(machine.out))
        return f"{machine.name} crashes, takes {damage} in front and stops"


def _type_by_side(caller: BikeCaller, typed: Typed) -> RamType:
    if "side" not in typed:
        answers = {capital(kind): kind for kind in RAM_TYPES.values()}
        raise Question("How do they meet? Add type: head-on, side or shunt.", "type", answers)
    return RAM_TYPES[typed["side"]]


def _target(caller: BikeCaller, typed: Typed) -> Ref | None:
    if not typed["vehicle"] or typed.keys() & {"target_kind", "target_speed"}:
        return None
    return only_target(caller.game.rivals_of(caller.find(typed["vehicle"])))


class Ram(BikeAction, frozen=True):
    """Ram another vehicle head-on, in the side or from behind"""

    slash = "ram"
    example = "type:side target:Hog side:left"
    role = "ram"
    quick = True
    form = ("target", "side")
    form_needs = form
    rolls = "dice"
    odds = {
        "target_wrecked": "Target wrecked",
        "wrecked": "Rammer wrecked",
        "target_damage": "Damage to the target",
        "rammer_damage": "Damage to the rammer",
    }
    overridable = True
    topic = "rams"
    tells = Gravity.COLLISION

    type: Annotated[
        RamType | None, Option("How they meet; a shunt is from behind", left_out=_type_by_side)
    ] = None
    target: Annotated[Ref | None, target_option(_target)] = None
    vehicle: OwnOrQuick = None
    speed: Speed = None
    target_speed: Annotated[int | None, Option("The target's speed, if not its sheet's")] = None
    target_kind: TargetKind = None
    side: Annotated[
        Side | None,
        Option(
            "The target's side that is hit; a side ram needs left or right",
            label="Where it hits",
            labels={side: f"its {side}: {kind}" for side, kind in RAM_TYPES.items()},
        ),
    ] = None

    def resolve(self, scene: BikeScene) -> str:
        rammer, speed = own_or_paper(scene, self.vehicle, self.speed, name="The rammer")
        target = target_of(scene, rammer, self.target, self.target_kind)
        need_wheels(rammer, "ram")
        need_turn(scene, rammer)
        if rammer.at and target.at:
            scene.forbid("On the board, a ram comes of driving into someone: use /move.")
        assert self.type
        side = self._side_hit(target)
        rammed = ram(
            scene, self.type, rammer, speed, target, self._target_speed(scene, target), side
        )
        return f"{rammer.name} {ram_words(rammed, target.name)}"

    def _target_speed(self, scene: BikeScene, target: Machine) -> int:
        if self.target_speed is not None or self.type == "side":
            return self.target_speed or 0
        if not target.stored:
            raise Question(
                f"A {self.type} ram needs both speeds: add target, or target_speed.",
                "target_speed",
                {f"Speed {speed}": speed for speed in range(11)},
            )
        if target.sealed:
            scene.forbid(f"{target.name}'s speed is still sealed: a GM can /turn reveal.")
        return target.speed

    def _side_hit(self, target: Machine) -> Side:
        if self.type != "side":
            side: Side = "front" if self.type == "head-on" else "rear"
            if self.side not in (None, side):
                raise Refusal(f"A {self.type} ram hits the target's {side}, so leave out side.")
            return side
        if self.side in ("left", "right"):
            return self.side
        if not self.side and (not target.stored or target.kind == "pedestrian"):
            return "left"  # there is no armour to mark, so it makes no difference
        raise which_side(target)
