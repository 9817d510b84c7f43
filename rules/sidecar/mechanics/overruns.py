"""An overrun, which can bog the cycle or wreck it."""

from rules.sidecar.data import OVERRUN, Terrain
from rules.sidecar.mechanics.deck import draw
from rules.sidecar.mechanics.fire import final_strength, shoot
from rules.sidecar.mechanics.movement import where
from rules.sidecar.state import CycleGroup, CycleScene, Group, Man


def bogs_down(scene: CycleScene, group: CycleGroup, terrain: Terrain | None) -> str:
    group.bogged, group.moving, group.terrain = True, False, terrain or "open"
    scene.record(bogged=True, results=[], destroyed=False, malfunction=False)
    there = f" {where(terrain)}" if terrain else ""
    return f"{group.name} bogs down{there} before it can overrun"


def overrun(scene: CycleScene, group: CycleGroup, target: Group, modifier: int, cover: bool) -> str:
    card = draw(scene, "the strength")
    half = (OVERRUN + card.number) // 2
    how = f"{card} halved is {half}"
    strength = final_strength(scene, target, half, modifier, small_arms=False, how=how)
    group.moving, group.terrain = True, "open"
    outcome = shoot(scene, group, target, strength, cover)
    scene.record(destroyed=not group.riding)
    overruns = f"{group.name} overruns {target.name}".rstrip()
    if group.riding:
        return f"{overruns}: {outcome}"
    for man in group.men:
        _check_morale(scene, group, man)
    scene.unreported |= {"cycle", "motion"}
    scene.note("Discard the group's Movement cards. The men are infantry now.")
    return f"{overruns} and is wrecked: {outcome}"


def _check_morale(scene: CycleScene, group: CycleGroup, man: Man) -> None:
    card = draw(scene, f"the {group.seat(man)}'s morale")
    man.pinned = card.number >= man.morale
    ending = "pinned" if man.pinned else "passes"
    scene.step(f"Morale check, {group.seat(man)}", f"{card} must be under {man.morale}: {ending}")
