"""What fire does to each man, and the attacks that any player declares on a group."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from rules.core.events import Hit
from rules.core.formulas import terms
from rules.core.vehicles import Ref
from rules.sidecar.data import CARD_NUMBERS, INFANTRY_FIRE, ORDNANCE_TO_HIT, SEATS
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.crew import mark_loss
from rules.sidecar.mechanics.deck import Card, draw
from rules.sidecar.mechanics.limits import need, report_abilities
from rules.sidecar.state import CycleGroup, CycleScene, Group, Man
from rules.text.lines import minus
from rules.text.names import listed

Attacker = Literal["infantry", "flamethrower", "ordnance", "boxed", "minefield"]


def final_strength(
    scene: CycleScene, target: Group | None, base: int, modifier: int, *, small_arms: bool, how: str
) -> int:
    """`how` says where the base came from. Against a cycle, its own rule replaces the modifier."""
    term = (modifier, "")
    if target and target.riding:
        term = (INFANTRY_FIRE if small_arms else 0, "for the cycle")
        if modifier:
            scene.hint("Terrain and Movement cards do not change fire at a cycle.")
    strength = base + term[0]
    scene.step("Strength", f"{how}{terms([term])} = {minus(strength)}" if term[0] else how)
    scene.record(strength=strength)
    return strength


def attack_man(scene: CycleScene, group: Group, man: Man, strength: int, card: Card) -> str:
    total, shaken = strength + card.signed, group.shaken(man)
    nerve, lethal = ("panic", "pinned_kia") if man.pinned else ("morale", "kia")
    printed, kia = getattr(man, nerve), getattr(man, lethal)
    limit = printed - shaken
    breaks_at = f"{nerve.capitalize()} {minus(limit)}"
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
    if nerve in man.stand_ins:
        scene.stand_in("Panic of Morale + 1" if nerve == "panic" else f"{man.name}'s Morale")
    if lethal in man.stand_ins and total >= limit:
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


def engage(scene: CycleScene, source: Ref | None, target: Ref | None) -> tuple[Group | None, Group]:
    """Find the attacking group, if it is stored, and the one that is attacked."""
    attackers = scene.vehicle(source) if source else None
    if attackers:
        need(attackers, "attack on foot", limits.cannot_attack_on_foot(attackers))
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
