"""What a rule writes as it goes: its working, its facts and its events."""

from typing import Literal, TypeVar

from rules.core.events import Befell, Event
from rules.core.vehicles import Vehicle
from rules.text.lines import Line, spoken

Fact = bool | int | float | str | list[int | float | str] | None
Facts = dict[str, Fact]

_SO = "So"
Audience = Literal["me", "gms"]  # who may see a secret roll
E = TypeVar("E", bound=Event)
B = TypeVar("B", bound=Befell)


class Report:
    def __init__(self) -> None:
        self.verdict = ""
        self.working: list[Line] = []
        self.brief: list[Line] | None = None  # what a reply shows, where the working is too long
        self.rolls: list[Line] = []  # the lines of the working that show dice
        self.notes: list[str] = []
        self.hints: list[str] = []  # help, which a table is given once
        self.small_print: list[str] = []  # what only someone who checks the dice will read
        self.aftermath = ""  # the part of the verdict that tells what followed, without the clock
        self.on_turns: set[str] = set()  # those notes that are about whose turn it is
        self.facts: Facts = {}
        self.events: list[Event] = []
        self.revealed: list[str] = []  # the salted text of each secret that was opened
        self.involved: list[Vehicle] = []
        self.topic = ""  # the rule that mattered most, if not the command's own
        self.stand_ins: dict[str, list[str]] = {}  # by the vehicle that they belong to, if any
        self.lacks: list[str] = []  # the keys of those that the channel's box can replace
        self.guessed: list[tuple[int, str]] = []  # those on a sheet, by vehicle and setting
        self.unreported: set[str] = set()  # gauges whose changes the working covers already
        self.aside = ""  # for the mover alone; set when the move's secret options stay secret
        self.audience: Audience | None = None  # set when the whole roll stays secret
        self.only_counts = False  # its verdict is a count of what is sealed, and replaces the last
        self.subjects: dict[str, str] = {}  # better names for the odds, such as for "Man 1"

    def step(self, label: str, text: object) -> None:
        self.working.append(Line(str(text), label))

    def go_on(self, text: str) -> None:
        """Add to the last step, since a cause and its roll read best as one line."""
        last = self.working.pop()
        self.step(last.label, f"{last.text} · {text}")

    def so(self, text: str) -> None:
        """Tell what follows from a result. Several such things share a line."""
        if self.working and self.working[-1].label == _SO:
            self.go_on(text)
        else:
            self.step(_SO, text)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def note_on_turns(self, text: str) -> None:
        """A note that a group is spared where it keeps its own turns."""
        self.note(text)
        self.on_turns.add(text)

    def hint(self, text: str) -> None:
        """Give help that the rule's topic also has, since a game shows it only the first time."""
        self.hints.append(text)

    def record(self, **facts: Fact) -> None:
        """Name the results. Facts are hashed, so they never hold players' text."""
        self.facts.update(facts)

    def happens(self, event: Event) -> None:
        self.events.append(event)

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def befell(self, vehicle: Vehicle, kind: type[B]) -> list[B]:
        return [event for event in self.events_of(kind) if event.vehicle == vehicle.id]

    def stand_in(self, what: str, of: Vehicle | None = None, key: str = "") -> None:
        """Note that the result rests on a value of ours that the GM has not replaced."""
        values = self.stand_ins.setdefault(f"{of.name}'s " if of else "", [])
        if what not in values:
            values.append(what)
            self.lacks += [key] if key else []

    def rests_on(self, vehicle: Vehicle, *values: str) -> None:
        for value in values:
            if value in vehicle.stand_ins:
                self.stand_in(spoken(value), vehicle)
                self.guessed.append((vehicle.id, value))
