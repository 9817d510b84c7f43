"""Declaring a close combat, and answering one."""

from typing import Annotated

from rules.common.options import SMALL_NUMBERS, acting, only_own
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.referee.commands import Restricted
from rules.sidecar.commands import options
from rules.sidecar.commands.attacks import Source, attacked, declared_targets, sources
from rules.sidecar.commands.options import CycleAction, Player
from rules.sidecar.data import SEATS, Seat
from rules.sidecar.mechanics.attacks import engage
from rules.sidecar.mechanics.close_combat import declare, fight, free_men
from rules.sidecar.mechanics.limits import need
from rules.sidecar.state import CycleGroup, CycleScene, Group, Man, Melee, Sidecar
from rules.text.refusals import Question, Refusal, require

_ODDS = {"attacker_killed": "Attacker dies", "crew_killed": "Defenders killed"}


def _targets(caller: Player, typed: Typed) -> list[Group]:
    return [group for group in declared_targets(caller, typed) if not group.melee]


def _seat_menu(caller: Player, typed: Typed) -> tuple[Seat, ...]:
    cycles = [group for group in _targets(caller, typed) if isinstance(group, CycleGroup)]
    return SEATS if any(group.men[1:] for group in cycles) else ()


def _attackers_menu(caller: Player, typed: Typed) -> dict[int, str]:
    groups = sources(caller, typed)
    return options.men_menu(groups[0], free_men(caller.game, groups[0])) if len(groups) == 1 else {}


def _read_attacker(caller: Player, text: str, typed: Typed) -> int:
    require(typed["source"], "man is one of a stored group on foot. Name that as the source.")
    return options.read_position(caller.find(typed["source"]), text)


def _chosen(group: Group, men: list[Man], position: int | None, option: str, to: str) -> int:
    """Give the position that was named, or that of the only man there is."""
    answers = {label: place for place, label in options.men_menu(group, men).items()}
    require(men, f"No man of {group.name} can {to} now.")
    if position is None and men[1:]:
        raise Question(f"Which man of {group.name} is to {to}?", option, answers)
    if position and position not in answers.values():
        man = group.at_position(position)
        why = "in a close combat already" if man.condition == "ready" else man.condition
        raise Refusal(f"{group.title(man)} cannot {to}: he is {why}.")
    return position or group.position(men[0])


class CloseCombat(CycleAction, Restricted, frozen=True):
    """Resolve an infiltrator's close combat against a group, yours or another's"""

    slash = "sidecar close-combat"
    example = "attacker:6"
    form = ("vehicle", "man", "attacker", "seat")
    form_needs = ("vehicle", "man")
    rolls = "cards"
    odds = _ODDS
    topic = "close-combat"

    attacker: Annotated[
        int,
        Option(
            "The attacker's close combat value",
            low=-20,
            label="Attacker's value",
            menu=SMALL_NUMBERS,
        ),
    ]
    seat: Annotated[
        Seat,
        Option(
            "Whom of a cycle's crew he attacks first; the driver unless you say",
            label="Against",
            menu=_seat_menu,
        ),
    ] = "driver"
    vehicle: Annotated[Ref | None, attacked(_targets)] = None
    value: Annotated[
        int | None, Option("On foot only: your defending man's value with his weapon", low=-20)
    ] = None
    source: Source = None
    man: Annotated[
        int | None,
        Option(
            "Your man who attacks",
            length=40,
            label="Attacker",
            read=_read_attacker,
            suggest=options.names_in("source"),
            menu=_attackers_menu,
            assumed=True,
        ),
    ] = None
    defender: Annotated[
        int | None, options.man_of_the_group("Whom of an infantry group he attacks")
    ] = None

    def permit(self, caller: Player) -> None:
        options.need_right(caller, self.vehicle)
        group = caller.find(self.vehicle)
        if self.value is not None and not group.riding:
            try:
                caller.need_control(group)
            except Refusal:
                raise Refusal(f"Leave out value: {group.name}'s own player gives it.") from None

    def friends_aimed_at(self, view: View[Sidecar]) -> list[str]:
        return options.comrades(view.game, self.source, self.vehicle)

    def resolve(self, scene: CycleScene) -> str:
        source, group = engage(scene, self.source, self.vehicle)
        need(group, "be attacked", "its last close combat is still open" if group.melee else "")
        if group.riding and self.value is not None:
            raise Refusal("On the cycle both men count as unarmed, so leave out value.")
        man = 1
        if source:
            man = _chosen(source, free_men(scene.game, source), self.man, "man", "attack")
        melee = Melee(self.attacker, self._defender(group), source.id if source else None, man)
        return declare(scene, group, melee, self.value)

    def _defender(self, group: Group) -> int:
        if isinstance(group, CycleGroup) and not self.defender:
            man = group.man(self.seat)
            return group.position(group.men[0] if man.gone else man)
        return _chosen(group, group.men, self.defender, "defender", "be attacked")


def _attacked_group(caller: Player, typed: Typed) -> Ref:
    waiting = [group for group in caller.game.vehicles if group.melee]
    waiting = [group for group in waiting if group in caller.own_vehicles()] or waiting
    return caller.controlled(waiting[0].ref).ref if len(waiting) == 1 else only_own(caller, typed)


class Defend(CycleAction, frozen=True):
    """Give your man's close combat value, when he is attacked on foot"""

    slash = "sidecar defend"
    example = "value:5"
    form = form_needs = ("value",)
    rolls = "cards"
    odds = _ODDS
    topic = "close-combat"

    value: Annotated[
        int | None,
        Option(
            "His close combat value with his weapon and every modifier",
            low=-20,
            menu=usually(*range(-4, 21)),
        ),
    ] = None
    vehicle: Annotated[Ref | None, acting(_attacked_group)] = None
    defender: int | None = None  # A button names the man whom it was made for.
    unarmed: Annotated[bool, Option("He has no weapon, so I work out his value")] = False

    def resolve(self, scene: CycleScene) -> str:
        group = scene.vehicle(self.vehicle)
        melee, group.melee = group.melee, None
        if not melee or self.defender not in (None, melee.defender):
            raise Refusal(f"That close combat is not waiting for {group.name} any more.")
        if self.value is None and not self.unarmed:
            words = "Add value, for the man with his weapon, or unarmed:True."
            raise Question(words, "unarmed", {"He is unarmed": True})
        require(self.value is None or not self.unarmed, "Give either value or unarmed.")
        return fight(scene, group, melee, self.value)
