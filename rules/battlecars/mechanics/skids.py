"""Skids: difficulty, drift, tyres and final facing."""

from typing import Annotated, Literal

from rules.battlecars.commands.options import (
    BikeAction,
    BikeScene,
    OnSurface,
    OwnOrQuick,
    Speed,
    need_in_fight,
    need_wheels,
    note_figures,
    own_or_paper,
    surface_for,
)
from rules.battlecars.data.charts import (
    ANGLES,
    DRIFT,
    FACING_MODIFIER,
    LEAST_DIFFICULTY,
    SAFE_SPEEDS,
    SPINS,
    STOPS_FROM,
    Angle,
    Surface,
    d8,
)
from rules.battlecars.data.house_rules import FINAL_FACING, TREE_DRIFT
from rules.battlecars.machine import TYRES, Figure, Machine
from rules.battlecars.mechanics.collisions import crash
from rules.battlecars.mechanics.damage import hit_tyres
from rules.battlecars.mechanics.endings import ending, record_ending
from rules.battlecars.mechanics.sight import surface_under
from rules.battlecars.mechanics.trees import through_trees
from rules.core.dice import Dice
from rules.core.events import Gravity, Skidded
from rules.core.formulas import Throw
from rules.core.options import Option
from rules.space.grid import Heading, eighths, turned
from rules.text.refusals import Question

CarriedDrift = Annotated[
    int, Option("If it was already skidding: the points of drift that it had left")
]
SKID_ODDS = {"stopped": "Stops", "tree_crash": "Hits a tree", "total_drift": "Drift"}


def roll_facing(dice: Dice, speed: int) -> tuple[Throw, bool]:
    """The final facing, and whether that is a stop."""
    throw = d8().roll(dice, "facing", (FACING_MODIFIER[speed], "speed"))
    return throw, throw.total >= STOPS_FROM


def _spin(scene: BikeScene, facing: int) -> int:
    """In degrees clockwise."""
    if scene.game.rule(FINAL_FACING) == "choose":
        return 0
    if not scene.game.diagram:
        scene.stand_in("the facing diagram")
    return 45 * eighths("N", (scene.game.diagram or SPINS)[facing - STOPS_FROM])


def skid(
    scene: BikeScene, machine: Machine, sd: int, speed: int, surface: Surface, carried: int = 0
) -> None:
    """Roll a skid of difficulty 1 or more. On a board, its slide follows."""
    formula, tyre_damage = DRIFT[sd]
    throw = formula.amount(scene.dice, "drift")
    drift = throw.total + carried
    scene.step("Drift", f"{throw} + {carried} carried = {drift}" if carried else throw)
    if tyre_damage:
        scene.step("Tyres", f"{tyre_damage} damage to each")
        hit_tyres(scene, machine, [tyre_damage] * len(TYRES[machine.kind]))
    facing, spins_out = roll_facing(scene.dice, speed)
    result = "stops, turn over, no firing this round" if spins_out else "under 5, so no spin"
    turn = _spin(scene, facing.total) if spins_out and machine.at else 0
    spin = f"spins {abs(turn)}° {'right' if turn > 0 else 'left'}, " if turn else ""
    scene.step("Facing", f"{facing}: {spin}{result}")
    if spins_out:
        machine.stop()
        machine.locked = machine.done = True
    scene.happens(Skidded(machine.id, drift, speed, spins_out, tyre_damage, turn))
    scene.record(sd=sd, drift=drift, tyre_damage=tyre_damage, facing=facing.total)
    crashes_from = 1 if scene.game.rule(TREE_DRIFT) == "any" else 5
    if surface == "trees" and (spins_out or drift >= crashes_from):
        crash(scene, machine, speed, "tree")
    if machine.dead:
        machine.stop()


def safe_speed(machine: Machine, angle: Angle, off_road: bool, steered: bool | None = None) -> int:
    usual = SAFE_SPEEDS[off_road, machine.has("auto-steer") if steered is None else steered]
    return machine.figures.get(_corners(off_road), usual)[ANGLES.index(angle)]


def safe_headings(machine: Machine, heading: Heading, speed: int, off_road: bool) -> list[Heading]:
    """The ways that it can go without a skid: straight on, and then the gentlest corner first."""
    sizes = (
        size
        for size, angle in enumerate(ANGLES, 1)
        if machine.kind == "pedestrian" or speed <= safe_speed(machine, angle, off_road)
    )
    corners = (turned(heading, size * way) for size in sizes for way in (1, -1))
    return list(dict.fromkeys([heading, *corners]))


def _corners(off_road: bool) -> Figure:
    return "corners-grass" if off_road else "corners-road"


def corner_difficulty(
    scene: BikeScene,
    machine: Machine,
    speed: int,
    angle: Angle,
    surface: Surface,
    steered: bool | None = None,
    says_if_safe: bool = True,
) -> int:
    safe = safe_speed(machine, angle, surface != "road", steered)
    note_figures(scene, machine, _corners(surface != "road"))
    helped = machine.has("auto-steer") if steered is None else steered
    corner = f"{angle}° on {surface}{' with auto-steer' if helped else ''}"
    if speed > safe:
        scene.step(f"Skid difficulty {speed - safe}", f"speed {speed} − {safe} safe for {corner}")
    elif says_if_safe:
        scene.step(f"Speed {speed}", f"up to {safe} is safe for {corner}")
    return speed - safe


def hazard_difficulty(scene: BikeScene, cause: str, speed: int) -> int:
    least = LEAST_DIFFICULTY[cause]
    why = f"{least} for {cause}" + (f", but speed {speed} is higher" if speed > least else "")
    scene.step(f"Skid difficulty {max(least, speed)}", why)
    return max(least, speed)


def skid_if_killed(scene: BikeScene, machine: Machine, surface: Surface | None = None) -> None:
    if machine.owes_skid:
        speed = machine.speed
        scene.step(f"Skid difficulty {speed}", f"{machine.name}'s driver is killed at that speed")
        skid(scene, machine, speed, speed, surface or surface_under(scene.game, machine))


class Skid(BikeAction, frozen=True):
    """Take a corner or resolve a skid: drift, tyre damage and final facing"""

    slash = "skid"
    example = "cause:corner angle:90"
    role = "skid"
    quick = True
    form = ("cause", "angle", "surface")
    form_needs = ("angle",)
    title = "Corner"
    rolls = "dice"
    odds = SKID_ODDS
    overridable = True
    topic = "skids"
    tells = Gravity.COLLISION

    cause: Annotated[
        Literal["corner", "oil", "smoke", "spikes", "driver-killed"], Option("What makes it skid")
    ]
    vehicle: OwnOrQuick = None
    angle: Annotated[Angle | None, Option("For a corner: how many degrees it turns")] = None
    speed: Speed = None
    surface: OnSurface = None
    auto_steer: Annotated[
        bool | None, Option("Whether it has auto-steer, if not as on the sheet")
    ] = None
    carried_drift: CarriedDrift = 0

    def resolve(self, scene: BikeScene) -> str:
        machine, speed = own_or_paper(scene, self.vehicle, self.speed)
        need_wheels(machine, "skid")
        if self.cause != "driver-killed":
            need_in_fight(scene, machine)
        surface = surface_for(scene, machine, self.surface)
        sd = self._difficulty(scene, machine, speed, surface)
        if sd <= 0:
            scene.record(sd=0, drift=0, tyre_damage=0, facing=None)
            if self.cause == "corner" and surface == "trees" and machine.kind == "bike":
                through_trees(scene, machine, speed, 1)
            return f"{machine.name} does not skid"
        skid(scene, machine, sd, speed, surface, self.carried_drift)
        where = {"corner": "in the corner", "smoke": "in smoke", "driver-killed": "driverless"}
        return f"{machine.name} skids {where.get(self.cause, f'on {self.cause}')}"

    def conclude(self, scene: BikeScene, done: str) -> str:
        assert scene.actor
        record_ending(scene, scene.actor)
        joint = ", " if scene.befell(scene.actor, Skidded) else ", but "
        return joint.join(filter(None, [done, ending(scene, scene.actor)]))

    def _difficulty(self, scene: BikeScene, machine: Machine, speed: int, surface: Surface) -> int:
        if self.cause == "driver-killed":
            scene.step(f"Skid difficulty {speed}", "its speed when the driver died")
            if machine.stored and not machine.dead:
                scene.note("The driver is alive on the sheet: /damage marks the death.")
            return speed
        if self.cause != "corner":
            return hazard_difficulty(scene, self.cause, speed)
        if machine.stored:
            scene.game.need_speeds_known()
        if self.angle is None:
            answers = {f"{angle}°": angle for angle in ANGLES}
            raise Question(
                "How sharp is the corner? Add angle: 45, 90, 135 or 180.", "angle", answers
            )
        sd = corner_difficulty(scene, machine, speed, self.angle, surface, self.auto_steer)
        scene.topic = "skids" if sd > 0 else "cornering"
        return sd
