"""The cycle's gun: fire, repairs, and overruns, which can bog the cycle or wreck it."""

from copy import deepcopy

from rules.core.vehicles import Ref
from rules.sidecar import data
from rules.sidecar.data import Colour, Terrain
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.attacks import attack_man, final_strength, record_results, tally
from rules.sidecar.mechanics.deck import draw
from rules.sidecar.mechanics.limits import need, report_abilities
from rules.sidecar.mechanics.movement import where
from rules.sidecar.state import CycleGroup, CycleScene, Group, Infantry, Man
from rules.text.lines import count, minus
from rules.text.refusals import Refusal


def defending(scene: CycleScene, group: CycleGroup, defenders: list[Man] | Ref) -> Group:
    """Find the stored group, or make a throwaway one of the men who were typed."""
    if isinstance(defenders, list):
        return Infantry(id=0, name="", soldiers=deepcopy(defenders))
    target = scene.target(defenders, group)
    need(target, "be attacked", limits.nobody(target))
    return target


def shoot(
    scene: CycleScene, group: CycleGroup, target: Group, strength: int, cover: bool = False
) -> str:
    """Draw for each defender, until the gun jams or, in an overrun, the cycle is wrecked."""
    men, results = target.men, dict[int, str]()
    for place, man in enumerate(men, 1):
        card, can_wreck = draw(scene, f"defender {place}"), cover and not man.pinned
        results[target.position(man)] = attack_man(scene, target, man, strength, card)
        if can_wreck and card.face in data.OVERRUN_WRECKS:
            group.leave_cycle("destroyed")
            scene.step("Wrecked", f"{card} against an unpinned man in cover")
        if card.face == data.MALFUNCTION:
            group.gun = "malfunctioned"
            shaken = f". The gunner's {data.SHAKEN}." if group.riding else ""
            scene.step("Malfunction", f"{card} jams the gun{shaken}")
        if group.gun != "working" or not group.riding:
            break
    if spared := len(men) - len(results):
        scene.step("", f"{count(spared, 'man is', 'men are')} not attacked")
    record_results(scene, target, results, "shot", group)
    report_abilities(scene, target, as_facts=False)
    jammed = group.gun != "working"
    scene.record(malfunction=jammed, effect=any(each != "none" for each in results.values()))
    return tally(results) + (", and jams" if jammed and group.riding else "")


def firepower_at(group: CycleGroup, range: int, hero: Colour | None) -> tuple[int, str]:
    """A reason comes with any firepower that is not what the cycle's card prints."""
    full = data.FIREPOWER[range]
    if group.gunner.wounded and hero:
        return full, ", as the Hero ignores his wound"
    if group.gunner.wounded:
        return full // 2, f", which is {full} halved for the wound"
    if hero == "black":
        return full * 2, f", which is {full} doubled by a black Hero"
    return full, "; only a black Hero doubles it" if hero else ""


def check_firepower(
    scene: CycleScene, group: CycleGroup, range: int, hero: Colour | None, needs: int
) -> str:
    need(group, "fire", limits.cannot_fire(group, hero=bool(hero)))
    firepower, why = firepower_at(group, range, hero)
    has = f"{group.name} has firepower {firepower} at range {range}"
    if firepower < needs:
        raise Refusal(f"{has}, and the cards need {needs}. Nothing was drawn.")
    scene.step("Firepower", f"{firepower} at range {range}{why}")
    scene.record(firepower=firepower, malfunction=False, results=[])
    return has


def fire_gun(
    scene: CycleScene, group: CycleGroup, target: Group | None, played: int, modifier: int
) -> str:
    """`played` is the total strength of the Fire cards."""
    base = played // 2 if group.moving else played
    how = f"{played} halved for moving is {base}" if group.moving else str(base)
    strength = final_strength(scene, target, base, modifier, small_arms=True, how=how)
    if not target:
        scene.note("Add defenders to draw a card for each.")
        return f"{group.name} fires at strength {minus(strength)}"
    at = f" at {target.name}" if target.stored else ""
    return f"{group.name} fires{at}: {shoot(scene, group, target, strength)}"


def repair_gun(scene: CycleScene, group: CycleGroup) -> str:
    need(group, "repair", limits.cannot_repair(group))
    may_try = True
    if group.gunner.wounded:
        card = draw(scene, "the wounded gunner")
        scene.step("Wounded", f"{card}: he needs a black card to try")
        may_try = not card.red
    if may_try:
        card = draw(scene, "the repair")
        if not card.red and card.number in data.REPAIRS:
            group.gun = "working"
        elif card.red and card.number in data.REMOVES:
            group.gun = "removed"
        scene.step("Repair", f"{card}: black 1-6 repairs it, red 4-6 removes it")
    scene.record(weapon=group.gun)
    ending = {"working": "works again", "malfunctioned": "is still jammed", "removed": "is lost"}
    return f"{group.name}'s gun {ending[group.gun]}"


def bogs_down(scene: CycleScene, group: CycleGroup, terrain: Terrain | None) -> str:
    group.bogged, group.moving, group.terrain = True, False, terrain or "open"
    scene.record(bogged=True, results=[], destroyed=False, malfunction=False)
    there = f" {where(terrain)}" if terrain else ""
    return f"{group.name} bogs down{there} before it can overrun"


def overrun(scene: CycleScene, group: CycleGroup, target: Group, modifier: int, cover: bool) -> str:
    card = draw(scene, "the strength")
    half = (data.OVERRUN + card.number) // 2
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
