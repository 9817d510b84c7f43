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


def _stopped(scene: BikeScene, machine: Machine) -> bool:
    skids = scene.befell(machine, Skidded)
    blasts, collisions = scene.befell(machine, Blasted), scene.befell(machine, Collided)
    knocked_out = machine.out and (skids or blasts)
    return bool(collisions or knocked_out or any(skid.spun for skid in skids))


def _drift(scene: BikeScene, machine: Machine) -> int:
    """Its whole drift. A skid that leads into another hands on what is left of its own."""
    drift = slid = 0
    for event in scene.befell(machine, Befell):
        if isinstance(event, Skidded):
            drift = slid + int(event.distance)
        elif isinstance(event, Moved) and event.drifting:
            slid += len(event.through) - 1
    return drift


def record_ending(scene: BikeScene, machine: Machine) -> None:
    crashes = [each for each in scene.befell(machine, Collided) if each.other is None]
    scene.record(
        total_drift=_drift(scene, machine),
        stopped=_stopped(scene, machine),
        tree_crash=any(crash.how in ("tree", "trees") for crash in crashes),
        crash_damage=sum(crash.damage for crash in crashes),
    )


def ending(scene: BikeScene, machine: Machine) -> str:
    """Its mines and collision in words, or else its skids. Empty if it had none."""
    blows = [blast.words() for blast in scene.befell(machine, Blasted)[-2:]]
    for collision in scene.befell(machine, Collided)[-1:]:
        if target := scene.game.by_id(collision.other):
            blows.append(ram_words(collision, target.name))
        else:
            obstacle = obstacle_words(collision.how, collision.at)
            blows.append(f"crashes into {obstacle} for {collision.damage}")
    if blows:
        return ", then ".join(blows)
    if not (skids := scene.befell(machine, Skidded)):
        return ""
    drift = _drift(scene, machine)
    drifts = f"drifts {count(drift, 'point')}" if drift else "does not drift"
    if _stopped(scene, machine):
        return f"{drifts} and {'spins' if any(each.spun for each in skids) else 'comes'} to a stop"
    return f"{drifts} and carries on" if skids[-1].speed else drifts
