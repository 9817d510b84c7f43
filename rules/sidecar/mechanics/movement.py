"""Moving, stopping and bogging."""

from rules.core.events import Moved
from rules.sidecar.data import BOG_COLUMN, Terrain
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.limits import need
from rules.sidecar.state import CycleGroup, CycleScene
from rules.text.names import listed
from rules.text.refusals import Refusal, require

_PLACES = {"open": "in the open", "hill": "on a hill", "wall": "at a wall"} | {
    terrain: f"in a {terrain}" for terrain in ("gully", "stream", "minefield", "pillbox")
}


def where(terrain: Terrain) -> str:
    return _PLACES.get(terrain, f"in {terrain}")


def bog_check(group: CycleGroup) -> str:
    return f"a bog check, in column {BOG_COLUMN.get(group.terrain, 4)}"


def move(scene: CycleScene, group: CycleGroup) -> str:
    need(group, "move", limits.cannot_move(group))
    if group.bog_due:
        scene.note(f"No bog check was reported for the {group.terrain}, so it counts as passed.")
    group.moving, group.bog_due, group.terrain = True, False, "open"
    scene.happens(Moved(group.id))
    return f"{group.name} is moving"


def stop(scene: CycleScene, group: CycleGroup, terrain: Terrain | None) -> str:
    need(group, "stop", limits.cannot_stop(group) or limits.mined(group))
    need(group, "stop again", limits.unchecked(group))
    require(group.moving or terrain, f"{group.name} is stopped already.")
    if terrain == "marsh":
        raise Refusal("A vehicle may not enter marsh. Stop on other terrain, or keep moving.")
    group.moving, group.terrain = False, terrain or "open"
    group.bog_due = group.terrain in BOG_COLUMN and not group.bogged
    if group.bog_due:
        column = BOG_COLUMN[group.terrain]
        scene.step("Bog check", f"draw a real card. Red in position column {column} bogs it.")
    return f"{group.name} stops {where(group.terrain)}"


def red_bogs(scene: CycleScene, terrain: Terrain | None) -> bool:
    """Where nobody has named the terrain, a player who made a bog check is believed."""
    soft = listed(BOG_COLUMN, "or")
    if terrain is None:
        scene.note(f"No terrain was given, so I take it to be {soft}.")
    elif terrain not in BOG_COLUMN:
        scene.note(f"Nothing bogs {where(terrain)}: a red card counts only in {soft}.")
    return terrain is None or terrain in BOG_COLUMN


def check_bog(scene: CycleScene, group: CycleGroup, red: bool) -> str:
    need(group, "bog", limits.cannot_bog(group))
    bogs = red and red_bogs(scene, None if group.moving else group.terrain)
    group.bog_due, group.bogged = False, bogs
    group.moving = group.moving and not bogs
    scene.record(bogged=bogs)
    return f"{group.name} {'bogs down' if bogs else 'does not bog'}"


def unbog(group: CycleGroup) -> str:
    need(group, "unbog", limits.cannot_unbog(group))
    group.bogged = False
    return f"{group.name} pulls free"
