"""Skids: difficulty, drift, tyres and final facing."""

from rules.battlecars.box import DIAGRAM
from rules.battlecars.data import charts
from rules.battlecars.data.charts import D8, Angle, Surface
from rules.battlecars.data.house_rules import FINAL_FACING, TREE_DRIFT
from rules.battlecars.machine import TYRES, Figure, Machine
from rules.battlecars.mechanics.collisions import crash
from rules.battlecars.mechanics.damage import hit_tyres, skid_culprit
from rules.battlecars.mechanics.legality import note_figures
from rules.battlecars.state import BikeScene
from rules.core.events import Skidded
from rules.core.formulas import Throw
from rules.space.grid import Heading, eighths, turned


def _roll_facing(scene: BikeScene, machine: Machine, speed: int) -> tuple[Throw, bool]:
    """Roll the final facing, and say whether that is a stop."""
    plus = charts.FACING_MODIFIER[speed]

    def carries_on(face: int) -> bool:
        return face + plus < charts.STOPS_FROM

    face = scene.dice.risk(charts.FACING_ROLL, D8, carries_on, machine.id, score=int)
    return Throw(D8.name, [face], [(plus, "speed")], never_negative=False), not carries_on(face)


def _spin(scene: BikeScene, facing: int) -> int:
    """The degrees clockwise by which this final facing turns a vehicle."""
    if scene.game.rule(FINAL_FACING) == "choose":
        return 0
    DIAGRAM.rely_on(scene)
    return 45 * eighths("N", (scene.game.diagram or charts.SPINS)[facing - charts.STOPS_FROM])


def _where_it_faces(scene: BikeScene, facing: int) -> str:
    """For players who turn the counter themselves. Our stand-in would only mislead them."""
    if DIAGRAM.is_lacking(scene.game) or scene.game.rule(FINAL_FACING) == "choose":
        return ""
    turn = _spin(scene, facing)
    aside = f"{abs(turn)}° {'right' if turn > 0 else 'left'} of its travel"
    return {0: "the way it was going", 180: "back the way it came"}.get(turn, aside)


def skid(
    scene: BikeScene, machine: Machine, sd: int, speed: int, surface: Surface, carried: int = 0
) -> None:
    """Roll a skid of difficulty 1 or more. On a board, its slide follows."""
    formula, tyre_damage = charts.DRIFT[sd]
    throw = formula.amount(scene.dice, "drift")
    drift = throw.total + carried
    scene.step("Drift", f"{throw} + {carried} carried = {drift}" if carried else throw)
    if tyre_damage:
        scene.step("Tyres", f"{tyre_damage} damage to each")
        wear = [tyre_damage] * len(TYRES[machine.kind])
        hit_tyres(scene, machine, wear, "skid", skid_culprit(scene, machine))
    facing, spins_out = _roll_facing(scene, machine, speed)
    result = "stops, turn over, no firing this round" if spins_out else "under 5, so no spin"
    turn = _spin(scene, facing.total) if spins_out and machine.at else 0
    spin = f"spins {abs(turn)}° {'right' if turn > 0 else 'left'}, " if turn else ""
    scene.step("Facing", f"{facing}: {spin}{result}")
    if spins_out and not machine.at and (way := _where_it_faces(scene, facing.total)):
        scene.step("Now faces", way)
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
    usual = charts.SAFE_SPEEDS[off_road, machine.has("auto-steer") if steered is None else steered]
    return machine.figures.get(_corners(off_road), usual)[charts.ANGLES.index(angle)]


def safe_headings(machine: Machine, heading: Heading, speed: int, off_road: bool) -> list[Heading]:
    """The ways that it can go without a skid: straight on, and then the gentlest corner first."""
    sizes = (
        size
        for size, angle in enumerate(charts.ANGLES, 1)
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
    least = charts.LEAST_DIFFICULTY[cause]
    why = f"{least} for {cause}" + (f", but speed {speed} is higher" if speed > least else "")
    scene.step(f"Skid difficulty {max(least, speed)}", why)
    return max(least, speed)


def skid_if_killed(scene: BikeScene, machine: Machine, surface: Surface | None = None) -> None:
    if machine.owes_skid:
        speed = machine.speed
        scene.step(f"Skid difficulty {speed}", f"{machine.name}'s driver is killed at that speed")
        skid(scene, machine, speed, speed, surface or scene.game.surface_under(machine))
