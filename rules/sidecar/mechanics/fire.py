"""What fire does to each man, and the cycle's own gun."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy

from rules.core.events import Hit
from rules.core.formulas import terms
from rules.core.vehicles import Ref
from rules.sidecar.data import (
    FIREPOWER,
    INFANTRY_FIRE,
    MALFUNCTION,
    OVERRUN_WRECKS,
    REMOVES,
    REPAIRS,
    SEATS,
    SHAKEN,
    Colour,
)
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.crew import mark_loss
from rules.sidecar.mechanics.deck import Card, draw
from rules.sidecar.mechanics.limits import need, report_abilities
from rules.sidecar.state import CycleGroup, CycleScene, Group, Infantry, Man
from rules.text.lines import count, minus
from rules.text.names import listed
from rules.text.refusals import Refusal


def final_strength(
    scene: CycleScene, target: Group | None, base: int, modifier: int, *, small_arms: bool, how: str
) -> int:
    """`how` says where the base came from. Against a cycle, its own rule replaces the modifier."""
    term = (modifier, "")
    if target and target.riding:
        term = (INFANTRY_FIRE if small_arms else 0, "for the cycle")
        if modifier:
            scene.note("Terrain and Movement cards do not change fire at a cycle.")
    strength = base + term[0]
    scene.step("Strength", f"{how}{terms([term])} = {minus(strength)}" if term[0] else how)
    scene.record(strength=strength)
    return strength


def attack_man(scene: CycleScene, group: Group, man: Man, strength: int, card: Card) -> str:
    total, shaken = strength + card.signed, group.shaken(man)
    if man.pinned:
        values, kia, printed = ("panic", "pinned_kia"), man.pinned_kia, man.panic
    else:
        values, kia, printed = ("morale", "kia"), man.kia, man.morale
    limit = printed - shaken
    breaks_at = f"{values[0].capitalize()} {minus(limit)}"
    if shaken:
        breaks_at += f" ({printed} − 1 while his gun is out)"
    if total >= kia:
        man.gone, result, why = "killed", "killed", f"KIA {kia}: killed"
    elif total < limit:
        result, why = "none", f"under {breaks_at}"
    elif man.pinned:
        man.gone, result, why = "panicked", "panicked", f"{breaks_at}: panics"
        scene.note("The card's 0r number says whether a man who panics routs or dies.")
    else:
        man.pinned, result, why = True, "pinned", f"{breaks_at}: pinned"
    scene.step(group.title(man), f"{card.added_to(strength)}, {why}")
    if values[0] in man.stand_ins:
        scene.stand_in("Panic of Morale + 1" if values[0] == "panic" else f"{man.name}'s Morale")
    if values[1] in man.stand_ins and total >= limit:
        scene.stand_in(f"KIA {kia}")
    return result


def record_results(
    scene: CycleScene, group: Group, results: Mapping[int, str], cause: str, source: Group | None
) -> None:
    """`results` says what came of the attack on the man in each position."""
    scene.record(results=list(results.values()))
    if not group.stored:
        return
    by, men = source.id if source else None, [group.at_position(place) for place in results]
    for place, man in enumerate(men, 1):
        scene.subjects[f"Man {place}"] = group.title(man)
        if man.gone:
            mark_loss(scene, group, man, cause, by)
    if any(result != "none" for result in results.values()):
        scene.happens(Hit(group.id, sum(bool(man.gone) for man in men), by))
    scene.unreported |= {*SEATS, *(man.name for man in group.roster)}  # Each has a line already.


def tally(results: Mapping[int, str]) -> str:
    counts = Counter(result for result in results.values() if result != "none")
    return listed(f"{number} {result}" for result, number in counts.items()) or "no effect"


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
        if can_wreck and card.face in OVERRUN_WRECKS:
            group.leave_cycle("destroyed")
            scene.step("Wrecked", f"{card} against an unpinned man in cover")
        if card.face == MALFUNCTION:
            group.gun = "malfunctioned"
            shaken = f". The gunner's {SHAKEN}." if group.riding else ""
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
    full = FIREPOWER[range]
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
        if not card.red and card.number in REPAIRS:
            group.gun = "working"
        elif card.red and card.number in REMOVES:
            group.gun = "removed"
        scene.step("Repair", f"{card}: black 1-6 repairs it, red 4-6 removes it")
    scene.record(weapon=group.gun)
    ending = {"working": "works again", "malfunctioned": "is still jammed", "removed": "is lost"}
    return f"{group.name}'s gun {ending[group.gun]}"
