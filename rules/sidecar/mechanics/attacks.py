"""Attacks that any player declares on a group: fire, ordnance and minefields."""

from typing import Literal

from rules.core.events import Hit
from rules.core.formulas import terms
from rules.core.vehicles import Ref
from rules.sidecar.data import CARD_NUMBERS, ORDNANCE_TO_HIT
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.deck import draw
from rules.sidecar.mechanics.fire import attack_man, final_strength, record_results, tally
from rules.sidecar.mechanics.limits import cannot_attack_on_foot, need, report_abilities
from rules.sidecar.state import CycleGroup, CycleScene, Group
from rules.text.lines import minus

Attacker = Literal["infantry", "flamethrower", "ordnance", "boxed", "minefield"]


def engage(scene: CycleScene, source: Ref | None, target: Ref | None) -> tuple[Group | None, Group]:
    """Find the attacking group, if it is stored, and the one that is attacked."""
    attackers = scene.vehicle(source) if source else None
    if attackers:
        need(attackers, "attack on foot", cannot_attack_on_foot(attackers))
    group = scene.target(target or 0, attackers) if attackers else scene.vehicle(target)
    need(group, "be attacked", limits.nobody(group))
    return attackers, group


def strike(
    scene: CycleScene, source: Group | None, group: Group, by: Attacker, base: int, modifier: int
) -> str:
    """Attack each man, and say what came of it."""
    small_arms = by in ("infantry", "flamethrower")
    strength = final_strength(scene, group, base, modifier, small_arms=small_arms, how=minus(base))
    destroyed = group.riding and by in ("boxed", "minefield")
    if destroyed and isinstance(group, CycleGroup):
        group.leave_cycle("destroyed")
        scene.unreported |= {"cycle", "motion"}
        scene.note("Discard the group's Movement cards.")
    results: dict[int, str] = {}
    for place, man in enumerate(group.men, 1):
        label = f"the {group.seat(man)}" if isinstance(group, CycleGroup) else f"defender {place}"
        results[group.position(man)] = attack_man(scene, group, man, strength, draw(scene, label))
    record_results(scene, group, results, "mines" if by == "minefield" else "shot", source)
    scene.record(destroyed=destroyed)
    report_abilities(scene, group)
    if not destroyed:
        return tally(results)
    unhurt = set(results.values()) == {"none"}
    return f"the cycle is destroyed, with {'nobody hurt' if unhurt else tally(results)}"


def _hitting_numbers(step: int) -> range:
    """Only numbers that a card can show will hit, so there may be none."""
    return CARD_NUMBERS[: step + 1] if step >= 0 else CARD_NUMBERS[-step : 1 - step]


def _as_printed(numbers: range) -> str:
    return f"0-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


def ordnance_hits(
    scene: CycleScene, group: Group, to_hit: int, modifier: int, moving: bool
) -> bool:
    modifiers = [(ORDNANCE_TO_HIT if group.riding else 0, "for the cycle"), (modifier, "")]
    numbers = _hitting_numbers(to_hit + sum(amount for amount, _ in modifiers))
    working = f"printed ({_as_printed(_hitting_numbers(to_hit))}){terms(modifiers)}"
    if numbers:
        scene.step(f"Hits on {_as_printed(numbers)}", working)
    else:
        scene.step("Cannot hit", f"{working} leaves no number")
    card = draw(scene, "the hit")
    outrun = card.red and moving
    scene.step("Card", f"{card}, and red misses a moving target" if outrun else card)
    hit = card.number in numbers and not outrun
    scene.record(hit=hit)
    if hit:
        scene.happens(Hit(group.id, 0))
    return hit
