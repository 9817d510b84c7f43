"""The plain verbs, such as /fire, and how a game says what each one means in it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic

from rules.core.commands import Command
from rules.core.options import Asker, Typed

# Each has the options of the command of that name, and this description in Discord.
VERBS = {
    "speed": "Set a vehicle's speed, in this channel's game",
    "move": "Move or steer, or plan that in private, in this channel's game",
    "plan": "Say in private what your vehicle does until you are next asked",
    "skid": "Resolve a skid in this channel's game, or give cause for a Battlebikes roll",
    "hazard": "Drive into smoke, oil or another hazard, in this channel's game",
    "fire": "Fire a weapon, in this channel's game",
    "ram": "Ram another vehicle, in this channel's game",
    "drop": "Drop smoke, oil, spikes or mines, in this channel's game",
}


@dataclass(frozen=True)
class Verb(Generic[Asker]):
    """One meaning of a plain verb. Of those that hold, the first to take all that was typed wins.

    It takes each of the verb's options that its command has under the same name.
    """

    word: str
    command: type[Command] | None = None  # None where the game has no such action
    when: Callable[[Asker], object] = lambda caller: True
    unless: Callable[[Asker, Typed], object] = lambda caller, typed: False  # given what was typed
    says: str = ""  # what it does, for /help; with no command, what the game has in its place
    leads_to: tuple[type[Command], ...] = ()  # with no command, whose buttons to offer
    renames: Mapping[str, str] = field(default_factory=dict)  # the command's name for an option
    without: tuple[str, ...] = ()  # options that it does not take, though it has their names
    # It makes the command's options of the renamed ones, where they are not the same.
    adapt: Callable[[Asker, Typed], Typed] = lambda caller, typed: typed
    suggests: Mapping[str, Callable[[Asker, Typed], Iterable[str]]] = field(default_factory=dict)
    needs: tuple[str, ...] = ()  # its form opens without one of these, as without a required one
    has_form: bool = True  # its form also opens when no more than a vehicle is typed
    in_help: bool = True
