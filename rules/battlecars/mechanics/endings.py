"""How a vehicle's skid or drive ended, read from the events once they are all in."""

from rules.battlecars.events import Blasted
from rules.battlecars.machine import Machine
from rules.battlecars.state import BikeScene
from rules.core.events import Befell, Collided, Moved, Skidded
from rules.text.lines import count

_RAMS = {"head-on": "rams {} head-on", "side": "side-rams {}", "shunt": "shunts {}"}
_OBSTACLES = {
    "edge": "the board's edge",
    "building": "the building",
    "trees": "the trees",
    "tree": "a tree",
}


def obstacle_words(obstacle: str, at: str = "") -> str:
    name = _OBSTACLES[obstacle]
    return f"{name} at {at}" if at else name


def ram_words(ram: Collided, target: str) -> str:
    return f"{_RAMS[ram.how].format(target)} for {ram.dealt} and takes {ram.damage}; both stop"


def _drift(scene: BikeScene, machine: Machine) -> int:
    """Its whole drift. A skid that leads into another hands on what is left of its own."""
    drift = slid = 0
    for event in scene.befell(machine, Befell):
        if isinstance(event, Skidded):
            drift = slid + int(event.distance)
        elif isinstance(event, Moved) and event.drifting:
            slid += len(event.through) - 1
    return drift


def record_ending(scene: BikeScene, machine: Machine) -> str:
    """Record the facts of how it ended, and put any mines, collision or skid into words."""
    skids, drift = scene.befell(machine, Skidded), _drift(scene, machine)
    blasts, collisions = scene.befell(machine, Blasted), scene.befell(machine, Collided)
    crashes = [each for each in collisions if each.other is None]
    spun = any(skid.spun for skid in skids)
    knocked_out = machine.out and (skids or blasts)
    scene.record(
        total_drift=drift,
        stopped=bool(collisions or knocked_out or spun),
        tree_crash=any(crash.how in ("tree", "trees") for crash in crashes),
        crash_damage=sum(crash.damage for crash in crashes),
    )
    blows = [blast.words() for blast in blasts[-2:]]
    for collision in collisions[-1:]:
        if target := scene.game.by_id(collision.other):
            blows.append(ram_words(collision, target.name))
        else:
            obstacle = obstacle_words(collision.how, collision.at)
            blows.append(f"crashes into {obstacle} for {collision.damage}")
    if blows:
        return ", then ".join(blows)
    if not skids:
        return ""
    drifts = f"drifts {count(drift, 'point')}" if drift else "does not drift"
    if spun or knocked_out:
        return f"{drifts} and {'spins' if spun else 'comes'} to a stop"
    return f"{drifts} and carries on" if skids[-1].speed else drifts
