"""Options that name one's own group, and a man in a group."""

from collections.abc import Callable, Iterable
from typing import Annotated

from rules.common.options import acting, only_own
from rules.core.options import Option, Typed
from rules.core.pages import THE_CLOCK
from rules.core.vehicles import Ref, which_of
from rules.referee.caller import AnyCaller, Caller
from rules.referee.pressers import pressed_for
from rules.sidecar.men import Man
from rules.sidecar.state import CycleGroup, Group, Sidecar
from rules.text.names import pick, whole_number

Player = Caller[Sidecar, Group]


def only_cycle(caller: Player, typed: Typed) -> Ref:
    """Infantry is never meant, while there is a cycle that could be."""
    own = caller.own_vehicles()
    cycles = [group for group in own if isinstance(group, CycleGroup)]
    if caller.is_gm and not cycles:
        cycles = [group for group in caller.game.vehicles if isinstance(group, CycleGroup)]
    if not cycles or cycles == own:
        return only_own(caller, typed)
    if cycles[1:]:
        raise which_of("Which vehicle", "vehicle", cycles)
    if (press := caller.request.press) and press.about == THE_CLOCK:
        caller.need_fresh(cycles[0].id)  # the button could not know whose it would be
    return caller.controlled(cycles[0].ref).ref


OwnCycle = Annotated[Ref | None, acting(only_cycle)]


def able_cycle(why_not: Callable[[CycleGroup], str]) -> Option[AnyCaller]:
    """For a step whose button several cycles can share."""

    def can(group: Group) -> bool:
        return isinstance(group, CycleGroup) and not why_not(group)

    return acting(lambda caller, typed: pressed_for(caller, can) or only_cycle(caller, typed))


def read_position(group: Group, text: str) -> int:
    """A man by his name, his seat or his position."""
    if text.isdigit():
        return whole_number(text, f"A position in {group.name}", 1, len(group.roster))
    names = {man.name: man for man in group.roster} | {group.title(m): m for m in group.roster}
    if isinstance(group, CycleGroup):
        names |= {"Driver": group.driver, "Gunner": group.gunner}
    return group.position(names[pick(text, names, f"man in {group.name}")])


def man_of(option: str) -> Callable[[Player, str, Typed], int]:
    """Reads a man of the group that another option names."""
    return lambda caller, text, typed: read_position(caller.find(typed[option]), text)


def names_in(option: str) -> Callable[[Player, Typed], list[str]]:
    def names(caller: Player, typed: Typed) -> list[str]:
        group = caller.find(typed.get(option))
        return [group.title(man) for man in group.roster]

    return names


def men_menu(group: Group, men: Iterable[Man]) -> dict[int, str]:
    return {group.position(man): f"{group.title(man)}: Morale {man.in_brief}" for man in men}
