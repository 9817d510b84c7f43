"""What the commands share: options that name a group or a man, and the right to attack."""

from collections.abc import Callable, Iterable
from typing import Annotated

from rules.common.options import MODIFIERS, acting, only_own
from rules.common.sheets.declared_attacks import anyone_declares, need_right_to_attack
from rules.core.commands import Action
from rules.core.options import Option, Typed
from rules.core.pages import THE_CLOCK
from rules.core.vehicles import Ref, which_of
from rules.referee.buttons import pressed_for
from rules.referee.caller import AnyCaller, Caller
from rules.sidecar.mechanics.limits import report_abilities
from rules.sidecar.screens.sheets import men_in_brief
from rules.sidecar.state import CycleGroup, CycleScene, Group, Man, Sidecar
from rules.text.names import pick, whole_number

Player = Caller[Sidecar, Group]
Targets = Callable[[Player, Typed], list[Group]]


class CycleAction(Action, frozen=True):
    belongs_to = Sidecar


class GroupStep(CycleAction, frozen=True):
    """A step that a group takes by itself. Its result says what a cycle can do afterwards."""

    def conclude(self, scene: CycleScene, done: str) -> str:
        assert scene.actor
        report_abilities(scene, scene.actor)
        return done


def only_cycle(caller: Player, typed: Typed) -> Ref:
    """A command that names no group means a cycle, and means infantry only if there is none."""
    own = caller.own_vehicles()
    cycles = [group for group in own if isinstance(group, CycleGroup)]
    if caller.is_gm and not cycles:
        cycles = [group for group in caller.game.vehicles if isinstance(group, CycleGroup)]
    if not cycles or cycles == own:
        return only_own(caller, typed)
    if cycles[1:]:
        raise which_of("Which vehicle", "vehicle", cycles)
    if (press := caller.request.press) and press.about == THE_CLOCK:
        caller.need_fresh(cycles[0].id)  # A shared button could not name its cycle.
    return caller.controlled(cycles[0].ref).ref


OwnCycle = Annotated[Ref | None, acting(only_cycle)]


def able_cycle(why_not: Callable[[CycleGroup], str]) -> Option[AnyCaller]:
    """A button that several cycles share means the presser's cycle that can take the step."""

    def can(group: Group) -> bool:
        return isinstance(group, CycleGroup) and not why_not(group)

    return acting(lambda caller, typed: pressed_for(caller, can) or only_cycle(caller, typed))


def read_position(group: Group, text: str) -> int:
    """A man can be given by his name, his seat or his position."""
    if text.isdigit():
        return whole_number(text, f"A position in {group.name}", 1, len(group.roster))
    names = {man.name: man for man in group.roster} | {group.title(m): m for m in group.roster}
    if isinstance(group, CycleGroup):
        names |= {"Driver": group.driver, "Gunner": group.gunner}
    return group.position(names[pick(text, names, f"man in {group.name}")])


def names_in(option: str) -> Callable[[Player, Typed], list[str]]:
    def names(caller: Player, typed: Typed) -> list[str]:
        group = caller.find(typed.get(option))
        return [group.title(man) for man in group.roster]

    return names


def man_of_the_group(
    help: str, menu: Callable[[Player, Typed], dict[int, str]] | None = None
) -> Option[Player]:
    """A man of the group that the vehicle option names."""
    return Option(
        help,
        length=40,
        read=lambda caller, text, typed: read_position(caller.find(typed["vehicle"]), text),
        suggest=names_in("vehicle"),
        menu=menu,
    )


def men_menu(group: Group, men: Iterable[Man]) -> dict[int, str]:
    return {group.position(man): f"{group.title(man)}: Morale {man.in_brief}" for man in men}


def enemies(game: Sidecar, group: Group) -> list[Group]:
    """List the groups that this one's player may attack with it."""
    others = [each for each in game.in_play if each.side != group.side]
    if anyone_declares(game):
        return others
    return [each for each in others if group.riding and not isinstance(each, CycleGroup)]


def comrades(game: Sidecar, attacker: Ref | None, target: object) -> list[str]:
    """Name a target that is on the attacker's side. With one side in play, sides mean nothing."""
    source, group = game.by_id(attacker), game.by_id(target) if isinstance(target, Ref) else None
    if not (game.opposed and source and group) or source is group:
        return []
    return [group.name] if group.side == source.side else []


def need_right(caller: Player, target: Ref | None, once: bool = False) -> None:
    """A change to its target makes a button stale, but a form only if it is for use once."""
    need_right_to_attack(caller, group := caller.find(target))
    if (press := caller.request.press) and (once or not press.form):
        caller.need_fresh(group.id)


def target_menu(groups: Iterable[Group]) -> dict[Ref, str]:
    return {group.ref: f"{group.name}: {men_in_brief(group)}" for group in groups}


def only_cycles(groups: list[Group]) -> bool:
    return bool(groups) and all(each.riding for each in groups)


def modifiers_for(targets: Targets) -> Callable[[Player, Typed], Iterable[object]]:
    """A form does not ask for terrain where only cycles can be hit."""

    def menu(caller: Player, typed: Typed) -> Iterable[object]:
        return () if only_cycles(targets(caller, typed)) else MODIFIERS(caller, typed)

    return menu
