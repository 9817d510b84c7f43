"""Marking and rallying a group's men, changing their seats and leaving the cycle."""

from typing import Annotated, Literal

from rules.common.options import acting, only_own
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.referee.buttons import pressed_for
from rules.sidecar.commands import options
from rules.sidecar.commands.options import GroupStep, OwnCycle, Player
from rules.sidecar.data import Seat
from rules.sidecar.mechanics import crew
from rules.sidecar.mechanics.limits import cycle_group
from rules.sidecar.state import MOST_MEN, CycleGroup, CycleScene, Group
from rules.text.names import name_list
from rules.text.refusals import Question, Refusal, require

State = Literal["ready", "pinned", "wounded", "pinned and wounded", "killed"]
_ALL = "all"


def _own_group(caller: Player, typed: Typed) -> Ref:
    return options.only_cycle(caller, typed) if "seat" in typed else only_own(caller, typed)


def _everyone(caller: Player, typed: Typed) -> dict[int, str]:
    group = caller.find(typed.get("vehicle"))
    return options.men_menu(group, group.roster)


def _choices_to_rally(group: Group) -> dict[object, str]:
    return dict([(_ALL, "Every pinned man"), *options.men_menu(group, group.pinned_men).items()])


def _read_rallied(caller: Player, text: str, typed: Typed) -> list[int]:
    group = caller.find(typed.get("vehicle"))
    if text.lower() == _ALL:
        return []
    if text.replace(" ", "").isdigit():
        text = text.replace(" ", ",")
    names = name_list(text, [man.name for man in group.roster], MOST_MEN)
    require(names, "Name the men who rally, or say all.")
    return [options.read_position(group, name) for name in names]


class Crew(GroupStep, frozen=True):
    """Mark a man as pinned, wounded or killed, or take that back"""

    slash = "sidecar crew"
    example = "seat:gunner pinned:True"
    form = form_needs = ("man", "state")
    title = "Mark a man"
    topic = "crew"

    seat: Annotated[Seat | None, Option("Which man of a cycle")] = None
    pinned: Annotated[bool | None, Option("Whether he is pinned")] = None
    wounded: Annotated[bool | None, Option("Whether he is wounded")] = None
    killed: Annotated[bool | None, Option("Whether he is killed")] = None
    vehicle: Annotated[Ref | None, acting(_own_group)] = None
    man: Annotated[
        int | None, options.man_of_the_group("Which man, by name or position", _everyone)
    ] = None
    state: Annotated[State | None, Option("All that he is from now on")] = None

    def resolve(self, scene: CycleScene) -> str:
        group = scene.vehicle(self.vehicle)
        require(bool(self.seat) != bool(self.man), "Which man? Give either seat or man.")
        if self.seat:
            man = cycle_group(scene, self.vehicle).man(self.seat)
        else:
            man = group.at_position(self.man or 0)
        if not self.state and self.pinned is self.wounded is self.killed is None:
            raise Refusal("What happened to him? Add pinned, wounded or killed.")
        if man.gone and not self.state and self.killed is None:
            raise Refusal(f"{man.name} is out of play ({man.gone}). Add killed:False to undo that.")
        was_in_play = not man.gone
        if self.state:
            man.pinned, man.wounded = "pinned" in self.state, "wounded" in self.state
            man.gone = "killed" if self.state == "killed" else ""
        if self.killed is not None:
            man.gone = "killed" if self.killed else ""
        if self.pinned is not None:
            man.pinned = self.pinned
        if self.wounded is not None:
            man.wounded = self.wounded
        if was_in_play and man.gone:
            crew.mark_loss(scene, group, man, "a ruling")
        who = group.seat(man) if isinstance(group, CycleGroup) else man.name
        return f"{group.name}'s {who} is {man.condition}"


def _rallying_group(caller: Player, typed: Typed) -> Ref:
    """A button that groups share names one pinned man, by his seat or his position."""

    def has_him_pinned(group: Group) -> bool:
        if isinstance(group, CycleGroup):
            return typed.get("seat") in [group.seat(man) for man in group.pinned_men]
        return typed.get("men") in [str(group.position(man)) for man in group.pinned_men]

    return pressed_for(caller, has_him_pinned) or _own_group(caller, typed)


class Rally(GroupStep, frozen=True):
    """Play a Rally card: unpin some of a group's men, or all"""

    slash = "sidecar rally"
    form = form_needs = ("men",)
    topic = "crew"

    seat: Annotated[Seat | None, Option("Only this man of a cycle")] = None
    vehicle: Annotated[Ref | None, acting(_rallying_group)] = None
    men: Annotated[
        list[int] | None,
        Option(
            "Who rallies, by name or position, or all",
            length=200,
            read=_read_rallied,
            suggest=options.names_in("vehicle"),
            comma_list=True,
            menu=lambda caller, typed: _choices_to_rally(caller.find(typed.get("vehicle"))),
        ),
    ] = None

    def resolve(self, scene: CycleScene) -> str:
        group = scene.vehicle(self.vehicle)
        named = [group.at_position(position) for position in dict.fromkeys(self.men or ())]
        if self.seat:
            named.append(cycle_group(scene, self.vehicle).man(self.seat))
        elif self.men is None and len(group.pinned_men) > 1:
            answers = {label: value for value, label in _choices_to_rally(group).items()}
            raise Question("Who rallies? Add men: their names, or all.", "men", answers)
        return crew.rally(group, named or group.pinned_men)


class Swap(GroupStep, frozen=True):
    """Have the driver and gunner change seats, while stopped"""

    slash = "sidecar swap"
    topic = "crew"

    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        return crew.swap_seats(scene, cycle_group(scene, self.vehicle))


class TakeOver(GroupStep, frozen=True):
    """Have the gunner take the place of a lost driver"""

    slash = "sidecar take-over"
    topic = "crew"

    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        return crew.take_over(scene, cycle_group(scene, self.vehicle))


class Abandon(GroupStep, frozen=True):
    """Leave the cycle for good, while stopped, and go on as infantry"""

    slash = "sidecar abandon"
    topic = "crew"

    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        return crew.abandon(scene, cycle_group(scene, self.vehicle))
