"""Close combat. A crew fights at once, and a man on foot once his player gives his value."""

from typing import Annotated

from rules.common.options import SMALL_NUMBERS, acting, only_own
from rules.core.events import Hit
from rules.core.formulas import terms
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.referee.commands import Restricted
from rules.sidecar import values
from rules.sidecar.action import CycleAction, CycleScene, need
from rules.sidecar.deck import draw
from rules.sidecar.display import report_abilities
from rules.sidecar.men import Man
from rules.sidecar.options import Player, man_of, men_menu, names_in, read_position
from rules.sidecar.state import CycleGroup, Group, Melee, Sidecar
from rules.sidecar.targets import Source, attacked, declared_targets, engage, need_right, sources
from rules.sidecar.values import SEATS, Seat
from rules.text.lines import count
from rules.text.refusals import Question, Refusal, require

_ODDS = {"attacker_killed": "Attacker dies", "crew_killed": "Defenders killed"}


def free_men(game: Sidecar, group: Group) -> list[Man]:
    """Those who could attack: unpinned, and in no close combat that is still open."""
    busy = {m.attacker for each in game.vehicles if (m := each.melee) and m.source == group.id}
    busy |= {group.melee.defender} if group.melee else set()
    return [man for man in group.men if not man.pinned and group.position(man) not in busy]


def _targets(caller: Player, typed: Typed) -> list[Group]:
    return [group for group in declared_targets(caller, typed) if not group.melee]


def _seat_menu(caller: Player, typed: Typed) -> tuple[Seat, ...]:
    cycles = [group for group in _targets(caller, typed) if isinstance(group, CycleGroup)]
    return SEATS if any(group.men[1:] for group in cycles) else ()


def _attackers_menu(caller: Player, typed: Typed) -> dict[int, str]:
    groups = sources(caller, typed)
    return men_menu(groups[0], free_men(caller.game, groups[0])) if len(groups) == 1 else {}


def _read_attacker(caller: Player, text: str, typed: Typed) -> int:
    require(typed["source"], "man is one of a stored group on foot. Name that as the source.")
    return read_position(caller.find(typed["source"]), text)


def _chosen(group: Group, men: list[Man], position: int | None, option: str, to: str) -> int:
    """The position that was named, or that of the only man there is."""
    answers = {label: place for place, label in men_menu(group, men).items()}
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
            suggest=names_in("source"),
            menu=_attackers_menu,
            assumed=True,
        ),
    ] = None
    defender: Annotated[
        int | None,
        Option(
            "Whom of an infantry group he attacks",
            length=40,
            read=man_of("vehicle"),
            suggest=names_in("vehicle"),
        ),
    ] = None

    def permit(self, caller: Player) -> None:
        need_right(caller, self.vehicle)
        group = caller.find(self.vehicle)
        if self.value is not None and not group.riding:
            try:
                caller.need_control(group)
            except Refusal:
                raise Refusal(f"Leave out value: {group.name}'s own player gives it.") from None

    def resolve(self, scene: CycleScene) -> str:
        source, group = engage(scene, self.source, self.vehicle)
        need(group, "be attacked", "its last close combat is still open" if group.melee else "")
        if group.riding and self.value is not None:
            raise Refusal("On the cycle both men count as unarmed, so leave out value.")
        man = 1
        if source:
            man = _chosen(source, free_men(scene.game, source), self.man, "man", "attack")
        melee = Melee(self.attacker, self._defender(group), source.id if source else None, man)
        if group.riding or self.value is not None:
            return _fight(scene, group, melee, self.value)
        group.melee = melee
        scene.step(_attacker_title(scene.game, melee), f"value {self.attacker}")
        scene.step("Against", group.title(group.at_position(melee.defender)))
        who = source.name if source else "An infiltrator"
        return f"{who} attacks {group.name} in close combat"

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
    defender: int | None = None  # the man whom its button was made for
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
        return _fight(scene, group, melee, self.value)


def call_off_melees(scene: CycleScene) -> None:
    """Those that have lost one of their two men while they waited."""
    for group in scene.game.vehicles:
        if melee := group.melee:
            attacker = scene.game.attacker_in(melee)
            no_attacker = melee.source and (not attacker or attacker.gone)
            if no_attacker or group.at_position(melee.defender).gone:
                group.melee = None
                scene.note(f"The close combat against {group.name} is off.")


def _attacker_title(game: Sidecar, melee: Melee) -> str:
    source = game.by_id(melee.source)
    return (
        f"Attacker ({source.title(source.at_position(melee.attacker))})" if source else "Attacker"
    )


def _fight(scene: CycleScene, group: Group, melee: Melee, value: int | None) -> str:
    source, attacker = scene.game.by_id(melee.source), scene.game.attacker_in(melee)
    first = group.at_position(melee.defender)
    next_men = [man for man in group.men if group.riding and man is not first]
    killed, attacker_killed = 0, False
    for man in (first, *next_men):
        own = _unarmed_value(scene, group, man) if value is None else value
        attack = _total(scene, _attacker_title(scene.game, melee), "the attacker", melee.value)
        defence = _total(scene, group.title(man), "the defender", own)
        if attack >= defence:
            man.gone, killed = "killed", killed + 1
        if attacker_killed := attack <= defence:
            break
    if killed:
        scene.happens(Hit(group.id, killed, melee.source))
    if attacker_killed and source and attacker:
        attacker.gone = "killed"
        scene.happens(Hit(source.id, 1, group.id))
    scene.record(attacker_killed=attacker_killed, crew_killed=killed)
    report_abilities(scene, group)
    fate = "dies" if attacker_killed else "survives"
    lost = count(killed, "man", "men") if killed else "nobody"
    return f"{group.name} loses {lost} in close combat, and the attacker {fate}"


def _unarmed_value(scene: CycleScene, group: Group, man: Man) -> int:
    helped = any(other is not man and other.condition == "ready" for other in group.men)
    modifiers = [
        (-group.shaken(man), "while his gun is out"),
        (values.PINNED_IN_CLOSE_COMBAT if man.pinned else 0, "pinned"),
        (values.CREWMATE_IN_CLOSE_COMBAT if group.riding and helped else 0, "crewmate"),
    ]
    scene.step(f"{group.title(man)}, unarmed", f"Morale {man.morale}{terms(modifiers)}")
    if "morale" in man.stand_ins:
        scene.stand_in(f"{man.name}'s Morale")
    return man.morale + sum(amount for amount, _ in modifiers)


def _total(scene: CycleScene, name: str, label: str, value: int) -> int:
    card = draw(scene, label)
    scene.step(name, card.added_to(value))
    return value + card.signed
