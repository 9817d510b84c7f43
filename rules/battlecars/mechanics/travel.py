"""Driving and drifting across the board, meeting whatever is there in order."""

from msgspec.structs import replace

from rules.battlecars.data.charts import ANGLES, PASSIVES, Angle
from rules.battlecars.data.house_rules import FINAL_FACING
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.collisions import RAM_TYPES, crash, ram, through_trees
from rules.battlecars.mechanics.endings import obstacle_words
from rules.battlecars.mechanics.hazards import meet
from rules.battlecars.mechanics.sight import side_facing
from rules.battlecars.mechanics.skids import corner_difficulty, skid
from rules.battlecars.state import (
    LONGEST_SKID_MARK,
    LONGEST_TRAIL,
    MOST_SKID_MARKS,
    Battlecars,
    BikeScene,
)
from rules.core.events import Befell, Collided, Moved, Remapped, Skidded
from rules.space.grid import Heading, Point, eighths, turned

_MOST_MOVED = 99


def barrier(game: Battlecars, machine: Machine, point: Point, drifting: bool = False) -> str:
    """The kind of obstacle that it would crash into, on trying to enter this point."""
    board = game.need_board()
    if point not in board:
        return "edge"
    solid = ("building", "trees") if drifting or machine.kind == "car" else ("building",)
    return board[point] if board[point] in solid else ""


def obstacle_ahead(game: Battlecars, machine: Machine, heading: Heading, points: int = 1) -> str:
    """The name of whatever it would run into, so many points this way."""
    assert machine.point
    point = machine.point.step(heading, points)
    if obstacle := barrier(game, machine, point):
        return obstacle_words(obstacle, "" if obstacle == "edge" else str(point))
    other = game.vehicle_at(point)
    return f"{other.name} at {point}" if other else ""


def owed_slide(scene: BikeScene, machine: Machine) -> Skidded | None:
    """Its last skid, if that has yet to carry it across the board."""
    crashed = False
    for event in reversed(scene.befell(machine, Befell)) if machine.at else ():
        if isinstance(event, Moved) and event.drifting:
            break
        if isinstance(event, Skidded):
            return replace(event, distance=0) if crashed else event
        crashed |= isinstance(event, Collided)
    return None


def _hits_a_tree(scene: BikeScene, machine: Machine, speed: int) -> bool:
    among_trees = machine.kind == "bike" and scene.game.surface_under(machine) == "trees"
    return among_trees and not through_trees(scene, machine, speed, 1)


def _step_to(scene: BikeScene, machine: Machine, point: Point, drifting: bool) -> None:
    last = scene.events[-1] if scene.events else None
    if isinstance(last, Moved) and (last.vehicle, last.drifting) == (machine.id, drifting):
        scene.events[-1] = replace(last, through=(*last.through, str(point)))
    else:
        scene.happens(Moved(machine.id, (machine.at, str(point)), drifting=drifting))
    machine.at, machine.moved = str(point), min(machine.moved + 1, _MOST_MOVED)


def _goes_on(scene: BikeScene, machine: Machine, speed: int, drift: int | None = None) -> bool:
    """Go one point ahead, with `drift` still to come if it is skidding."""
    assert machine.point
    game, ahead = scene.game, machine.point.step(machine.heading)
    if obstacle := barrier(game, machine, ahead, drifting=drift is not None):
        at = str(ahead) if ahead in game.need_board() else ""
        scene.step("Crash", f"into {obstacle_words(obstacle, at)}")
        crash(scene, machine, speed, obstacle, at)
        return False
    if other := game.vehicle_at(ahead):
        side, _ = side_facing(other.heading, machine.heading)
        scene.step("Ram", f"{RAM_TYPES[side]}, on {other.name}'s {side}")
        ram(scene, machine, speed, scene.involve(other), other.speed, side)
        return False
    _step_to(scene, machine, ahead, drifting=drift is not None)
    if _hits_a_tree(scene, machine, speed):
        return False
    hazards = [m for m in game.markers if m.kind in PASSIVES and Point.named(m.at) == ahead]
    for marker in hazards:
        scene.step(f"At {ahead}", marker.label)
        skidding = owed_slide(scene, machine)
        carried = int(skidding.distance) if skidding else drift or 0
        meet(scene, machine, marker, speed, game.surface_under(machine), carried)
    return not (owed_slide(scene, machine) or (machine.out and hazards))


def slide(scene: BikeScene, machine: Machine) -> None:
    """Move it by the drift of its last skid, and of any that this leads to. Then it spins."""
    if not owed_slide(scene, machine):
        return
    while skidded := owed_slide(scene, machine):
        scene.happens(Moved(machine.id, (machine.at,), drifting=True))
        for left in reversed(range(int(skidded.distance))):
            if not _goes_on(scene, machine, max(int(skidded.speed), 1), left):
                break
    turns = [each.turn for each in scene.befell(machine, Skidded) if each.turn]
    machine.heading = turned(machine.heading, turns[-1] // 45 if turns else 0)
    machine.may_face = scene.game.rule(FINAL_FACING) == "choose" and not machine.out


def leave_trail(scene: BikeScene) -> None:
    """Keep the points of the latest move. A move that was paused adds to its earlier trail."""
    if not (moves := [each for each in scene.events_of(Moved) if each.through[1:]]):
        return
    first, game = moves[0], scene.game
    was = scene.before.by_id(first.vehicle)
    goes_on = was and was.moved and game.trail[-1:] == [was.at]
    points = [at for each in moves if each.vehicle == first.vehicle for at in each.through[1:]]
    game.trail = [*(game.trail if goes_on else first.through[:1]), *points][-LONGEST_TRAIL:]


def leave_skid_marks(scene: BikeScene) -> None:
    """The latest skids stay on the board for as long as that is in use."""
    game = scene.game
    if game.skids and (not game.board or scene.events_of(Remapped)):
        game.skids = []
    if slides := [each.through for each in scene.events_of(Moved) if each.drifting]:
        marks = (" ".join(points[:LONGEST_SKID_MARK]) for points in slides)
        game.skids = [*game.skids, *marks][-MOST_SKID_MARKS:]


def corner_angle(was: Heading, now: Heading) -> Angle:
    return ANGLES[abs(eighths(was, now)) - 1]


def _takes_corner(scene: BikeScene, machine: Machine, heading: Heading) -> bool:
    angle, speed = corner_angle(machine.heading, heading), machine.speed
    surface = scene.game.surface_under(machine)
    if machine.kind != "pedestrian":
        if (sd := corner_difficulty(scene, machine, speed, angle, surface, says_if_safe=False)) > 0:
            skid(scene, machine, sd, speed, surface)
            return False
        if _hits_a_tree(scene, machine, speed):
            return False
    machine.heading = heading
    return True


def travel(scene: BikeScene, machine: Machine, heading: Heading) -> None:
    """Drive one point this way, or wherever a skid takes it instead."""
    if heading == machine.heading or _takes_corner(scene, machine, heading):
        _goes_on(scene, machine, machine.speed)
    slide(scene, machine)
    machine.halted |= not machine.speed
