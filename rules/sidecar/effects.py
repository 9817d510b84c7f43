"""What a fire strength and a card do to one man."""

from collections import Counter
from collections.abc import Sequence

from rules.core.events import Hit
from rules.core.formulas import terms
from rules.sidecar.action import CycleScene
from rules.sidecar.deck import Card
from rules.sidecar.men import Man
from rules.sidecar.state import Group
from rules.sidecar.values import INFANTRY_FIRE, SEATS
from rules.text.lines import minus
from rules.text.names import listed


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


def note_hits(scene: CycleScene, group: Group, results: Sequence[str], by: Group | None) -> None:
    scene.record(results=list(results))
    if group.stored and (hurt := sum(result != "none" for result in results)):
        scene.happens(Hit(group.id, hurt, by.id if by else None))
    if group.stored:  # the working has a line for each man
        scene.unreported |= {*SEATS, *(man.name for man in group.roster)}


def tally(results: Sequence[str]) -> str:
    counts = Counter(result for result in results if result != "none")
    return listed(f"{number} {result}" for result, number in counts.items()) or "no effect"
