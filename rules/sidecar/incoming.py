"""Attacks that any player declares on a group: fire, ordnance and minefields."""

import re
from typing import Annotated, Literal

from rules.common.options import SMALL_NUMBERS
from rules.core.formulas import terms
from rules.core.options import Option, parsed, usually
from rules.referee.commands import Restricted
from rules.sidecar import values
from rules.sidecar.action import CycleAction, CycleScene
from rules.sidecar.deck import draw
from rules.sidecar.display import report_abilities
from rules.sidecar.effects import attack_man, final_strength, note_hits, tally
from rules.sidecar.options import Player
from rules.sidecar.state import CycleGroup, Group
from rules.sidecar.targets import (
    AttackedGroup,
    Source,
    declared_targets,
    engage,
    modifiers_for,
    need_right,
)
from rules.text.lines import minus
from rules.text.refusals import Question, Refusal

Attacker = Literal["infantry", "flamethrower", "ordnance", "boxed", "minefield"]
_NUMBERS = range(len(values.CARD_COUNTS))
_TO_HIT = (*(f"0-{n}" for n in _NUMBERS[:0:-1]), *_NUMBERS)  # easiest first


def _strike(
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
    results: list[str] = []
    for place, man in enumerate(group.men, 1):
        scene.subjects[f"Man {place}"] = group.title(man)
        label = f"the {group.seat(man)}" if isinstance(group, CycleGroup) else f"defender {place}"
        results.append(attack_man(scene, group, man, strength, draw(scene, label)))
    note_hits(scene, group, results, by=source)
    scene.record(destroyed=destroyed)
    report_abilities(scene, group)
    if not destroyed:
        return tally(results)
    unhurt = set(results) == {"none"}
    return f"the cycle is destroyed, with {'nobody hurt' if unhurt else tally(results)}"


class Attacked(CycleAction, Restricted, frozen=True):
    """Resolve fire, an ordnance hit or a minefield against a group, yours or another's"""

    slash = "sidecar attacked"
    example = "by:infantry strength:4"
    form = ("vehicle", "by", "strength", "modifier")
    form_needs = ("vehicle",)
    title = "Attack on a group"
    rolls = "cards"
    odds = {"results": "Man"}
    topic = "incoming"

    by: Annotated[
        Attacker,
        Option(
            "What attacks it",
            label="Attacker",
            labels={"ordnance": "ordnance, an unboxed hit", "boxed": "ordnance, a boxed hit"},
        ),
    ]
    strength: Annotated[
        int,
        Option(
            "Its strength, without the target's terrain or movement", low=-20, menu=SMALL_NUMBERS
        ),
    ]
    vehicle: AttackedGroup = None
    modifier: Annotated[
        int,
        Option(
            "The target's terrain, movement and Concealment; they count only on foot",
            low=-20,
            high=20,
            menu=modifiers_for(declared_targets),
        ),
    ] = 0
    source: Source = None
    once: bool = False  # its button is for one hit or one minefield

    def permit(self, caller: Player) -> None:
        need_right(caller, self.vehicle, self.once)

    def resolve(self, scene: CycleScene) -> str:
        source, group = engage(scene, self.source, self.vehicle)
        outcome = _strike(scene, source, group, self.by, self.strength, self.modifier)
        attack = f"{source.name} fires at {group.name}" if source else f"{group.name} is attacked"
        return f"{attack}: {outcome}"


def _read_to_hit(typed: str) -> int:
    """As a step: each one down narrows 0-2 to 0-1, to 0, and then to 1 alone, 2 alone and so on."""
    found = re.fullmatch(r"(0 ?(?:[-–—−]|to) ?)?([0-6])", typed)
    if not found:
        raise Refusal("Give to_hit as on the weapon's card, such as 0-2, 0 or 1.")
    return int(found[2]) if found[1] else -int(found[2])


def _hitting_numbers(step: int) -> range:
    """Only those that a card can show, which may be none."""
    return _NUMBERS[: step + 1] if step >= 0 else _NUMBERS[-step : 1 - step]


def _as_printed(numbers: range) -> str:
    return f"0-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0])


class Ordnance(CycleAction, Restricted, frozen=True):
    """Draw for whether ordnance hits a group, and with a strength resolve the hit"""

    slash = "sidecar ordnance"
    example = "to_hit:0-2"
    form = ("vehicle", "to_hit", "modifier", "strength", "boxed")
    form_needs = ("vehicle", "strength")
    title = "Ordnance at a group"
    rolls = "cards"
    odds = {"hit": "Hits"}
    topic = "incoming"

    to_hit: Annotated[
        int,
        Option(
            "The numbers that hit at this range, such as 0-2, 0 or 1",
            read=parsed(_read_to_hit),
            menu=usually(*_TO_HIT),
        ),
    ]
    modifier: Annotated[
        int, Option("Other to-hit modifiers; the cycle's own is added for you", low=-9, high=9)
    ] = 0
    vehicle: AttackedGroup = None
    strength: Annotated[
        int | None,
        Option("The strength of a hit, with terrain only on foot", low=-20, menu=SMALL_NUMBERS),
    ] = None
    boxed: Annotated[bool, Option("Whether that is a boxed value, which destroys a cycle")] = False
    source: Source = None
    moving: Annotated[
        bool | None, Option("On foot only: whether the target is moving, so that red misses")
    ] = None

    def permit(self, caller: Player) -> None:
        need_right(caller, self.vehicle)

    def resolve(self, scene: CycleScene) -> str:
        source, group = engage(scene, self.source, self.vehicle)
        if self.boxed and self.strength is None:
            raise Refusal("Add strength: the boxed value that a hit attacks with.")
        hit = self._hits(scene, group, self._is_moving(group))
        scene.record(hit=hit)
        weapon = f"Ordnance from {source.name}" if source else "The ordnance"
        shot = f"{weapon} {'hits' if hit else 'misses'} {group.name}"
        if not hit or self.strength is None:
            return shot
        by: Attacker = "boxed" if self.boxed else "ordnance"
        return f"{shot}: {_strike(scene, source, group, by, self.strength, 0)}"

    def _is_moving(self, group: Group) -> bool:
        """Men on foot move on the players' own table, so they have to say."""
        if isinstance(group, CycleGroup) and group.riding:
            if self.moving not in (None, group.moving):
                raise Refusal(f"{group.name}'s cycle is {group.motion}, so leave out moving.")
            return group.moving
        if self.moving is None:
            raise Question(
                f"Is {group.name} moving? A red card misses a moving target. Add moving.",
                "moving",
                {"Moving": True, "Not moving": False},
            )
        return self.moving

    def _hits(self, scene: CycleScene, group: Group, moving: bool) -> bool:
        modifiers = [
            (values.ORDNANCE_TO_HIT if group.riding else 0, "for the cycle"),
            (self.modifier, ""),
        ]
        numbers = _hitting_numbers(self.to_hit + sum(amount for amount, _ in modifiers))
        working = f"printed ({_as_printed(_hitting_numbers(self.to_hit))}){terms(modifiers)}"
        if numbers:
            scene.step(f"Hits on {_as_printed(numbers)}", working)
        else:
            scene.step("Cannot hit", f"{working} leaves no number")
        card = draw(scene, "the hit")
        outrun = card.red and moving
        scene.step("Card", f"{card}, and red misses a moving target" if outrun else card)
        return card.number in numbers and not outrun
