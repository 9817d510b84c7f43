"""The cycle's gun: firing it, and repairing it."""

from copy import deepcopy
from typing import Annotated

from rules.common.options import SMALL_NUMBERS, acting
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.referee.commands import Restricted
from rules.sidecar import limits, values
from rules.sidecar.action import CycleAction, CycleScene, cycle_group, need
from rules.sidecar.deck import draw
from rules.sidecar.display import SHAKEN, report_abilities
from rules.sidecar.effects import attack_man, final_strength, note_hits, tally
from rules.sidecar.men import Man
from rules.sidecar.mustering import new_man
from rules.sidecar.options import Player, able_cycle, only_cycle
from rules.sidecar.state import CycleGroup, Group, Infantry
from rules.sidecar.targets import DEFENDERS, cycles_targets, modifiers_for, permit_cycles_attack
from rules.sidecar.values import Colour
from rules.text.lines import count, minus
from rules.text.refusals import Refusal

Modifier = Annotated[
    int,
    Option(
        "The sum of terrain, Concealment and other modifiers, such as -2",
        low=-20,
        high=20,
        menu=modifiers_for(cycles_targets),
    ),
]


def defending(scene: CycleScene, group: CycleGroup, defenders: list[Man] | Ref) -> Group:
    """The stored group, or a throwaway one of the men who were typed."""
    if isinstance(defenders, list):
        return Infantry(id=0, name="", soldiers=deepcopy(defenders))
    target = scene.target(defenders, group)
    need(target, "be attacked", "" if target.men else "nobody is left")
    return target


def shoot(
    scene: CycleScene, group: CycleGroup, target: Group, strength: int, cover: bool = False
) -> list[str]:
    """One card a defender, until the gun jams or, in an overrun, the cycle is wrecked."""
    results: list[str] = []
    for man in (men := target.men):
        card, can_wreck = draw(scene, f"defender {len(results) + 1}"), cover and not man.pinned
        results.append(attack_man(scene, target, man, strength, card))
        if target.stored:
            scene.subjects[f"Man {len(results)}"] = target.title(man)
        if can_wreck and card.face in values.OVERRUN_WRECKS:
            group.leave_cycle("destroyed")
            scene.step("Wrecked", f"{card} against an unpinned man in cover")
        if card.face == values.MALFUNCTION:
            group.gun = "malfunctioned"
            shaken = f". The gunner's {SHAKEN}." if group.riding else ""
            scene.step("Malfunction", f"{card} jams the gun{shaken}")
        if group.gun != "working" or not group.riding:
            break
    if spared := len(men) - len(results):
        scene.step("", f"{count(spared, 'man is', 'men are')} not attacked")
    note_hits(scene, target, results, by=group)
    report_abilities(scene, target, as_facts=False)
    scene.record(malfunction=group.gun != "working")
    scene.record(effect=any(result != "none" for result in results))
    return results


def jams(group: CycleGroup) -> str:
    return "" if group.gun == "working" else ", and jams"


def _firepower(group: CycleGroup, range: int, hero: Colour | None) -> tuple[int, str]:
    """With the reason, where it is not what the cycle's card prints."""
    full = values.FIREPOWER[range]
    if group.gunner.wounded and hero:
        return full, ", as the Hero ignores his wound"
    if group.gunner.wounded:
        return full // 2, f", which is {full} halved for the wound"
    if hero == "black":
        return full * 2, f", which is {full} doubled by a black Hero"
    return full, "; only a black Hero doubles it" if hero else ""


def _firepowers(caller: Player, typed: Typed) -> list[int]:
    group = caller.find(typed.get("vehicle"))
    assert isinstance(group, CycleGroup)  # no other has this form on its panel
    need(group, "fire", limits.cannot_fire(group, hero="hero" in typed))
    return [_firepower(group, at, typed.get("hero"))[0] for at in range(len(values.FIREPOWER))]


def _range_menu(caller: Player, typed: Typed) -> dict[int, str]:
    return {at: f"Range {at}: firepower {n}" for at, n in enumerate(_firepowers(caller, typed))}


def _needs_menu(caller: Player, typed: Typed) -> dict[int, str]:
    most = max(_firepowers(caller, typed))
    return {needs: str(needs or "Not checked") for needs in range(most + 1)}


def _own_if_any(caller: Player, typed: Typed) -> Ref | None:
    return only_cycle(caller, typed) if caller.game.vehicles else None


class Fire(CycleAction, Restricted, frozen=True):
    """Fire the cycle's gun. With range alone, it only reports the firepower"""

    slash = "sidecar fire"
    example = "range:3 strength:3 defenders:3,4,2"
    role = "fire"
    quick = True
    form = ("defenders", "range", "needs", "strength", "modifier")
    form_needs = ("strength", "defenders")
    rolls = "cards"
    odds = {"effect": "Any effect", "malfunction": "Gun jams", "results": "Man"}
    topic = "cycle-fire"

    range: Annotated[
        int,
        Option("Relative range, from 0 (farthest) to 5 (point blank)", high=5, menu=_range_menu),
    ]
    hero: Annotated[Colour | None, Option("The colour of a Hero card played on the gunner")] = None
    strength: Annotated[
        int | None, Option("The total strength of your Fire cards", menu=SMALL_NUMBERS)
    ] = None
    modifier: Modifier = 0
    defenders: Annotated[list[Man] | Ref | None, DEFENDERS] = None
    vehicle: Annotated[Ref | None, acting(_own_if_any)] = None
    needs: Annotated[
        int,
        Option(
            "The firepower that your Fire cards need. If the gun has less, no card is drawn",
            label="Firepower needed",
            menu=_needs_menu,
        ),
    ] = 0

    def permit(self, caller: Player) -> None:
        permit_cycles_attack(caller, self.defenders)

    def resolve(self, scene: CycleScene) -> str:
        if self.vehicle:
            group = cycle_group(scene, self.vehicle)
        else:
            group = CycleGroup(id=0, name="The cycle", driver=new_man(""), gunner=new_man(""))
        need(group, "fire", limits.cannot_fire(group, hero=bool(self.hero)))
        firepower, why = _firepower(group, self.range, self.hero)
        has = f"{group.name} has firepower {firepower} at range {self.range}"
        if firepower < self.needs:
            raise Refusal(f"{has}, and the cards need {self.needs}. Nothing was drawn.")
        scene.step("Firepower", f"{firepower} at range {self.range}{why}")
        scene.record(firepower=firepower, malfunction=False, results=[])
        if self.strength is None:
            if self.defenders:
                raise Refusal("Add strength: the total of the Fire cards that you play.")
            scene.note("It can play Fire cards that need this or less. No national bonus applies.")
            return has
        target = defending(scene, group, self.defenders) if self.defenders else None
        base = self.strength // 2 if group.moving else self.strength
        how = f"{self.strength} halved for moving is {base}" if group.moving else str(base)
        strength = final_strength(scene, target, base, self.modifier, small_arms=True, how=how)
        if not target:
            scene.note("Add defenders to draw a card for each.")
            return f"{group.name} fires at strength {minus(strength)}"
        results = shoot(scene, group, target, strength)
        at = f" at {target.name}" if target.stored else ""
        return f"{group.name} fires{at}: {tally(results)}{jams(group)}"


class RepairGun(CycleAction, frozen=True):
    """Try to repair the cycle's malfunctioned gun"""

    slash = "sidecar repair"
    rolls = "cards"
    odds = {"weapon": "The gun ends up"}
    topic = "malfunction"

    vehicle: Annotated[Ref | None, able_cycle(limits.cannot_repair)] = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "repair", limits.cannot_repair(group))
        if not group.gunner.wounded or self._manages(scene):
            card = draw(scene, "the repair")
            if not card.red and card.number in values.REPAIRS:
                group.gun = "working"
            elif card.red and card.number in values.REMOVES:
                group.gun = "removed"
            scene.step("Repair", f"{card}: black 1-6 repairs it, red 4-6 removes it")
        scene.record(weapon=group.gun)
        ending = {
            "working": "works again",
            "malfunctioned": "is still jammed",
            "removed": "is lost",
        }
        return f"{group.name}'s gun {ending[group.gun]}"

    def _manages(self, scene: CycleScene) -> bool:
        card = draw(scene, "the wounded gunner")
        scene.step("Wounded", f"{card}: he needs a black card to try")
        return not card.red
