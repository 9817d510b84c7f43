"""A vehicle's record sheet as shapes: what it is made of, where each part sits, and what is left.

A game describes one from what the whole table knows. Drawing it is for the bot.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.game import Marker
from rules.core.vehicles import Vehicle
from rules.text.lines import capital, spoken

Outline = Literal["car", "van", "cycle", "trike", "sidecar", "batmobile", "walker", "none"]
Role = Literal["armour", "tyre", "weapon", "person", "works"]
Place = Literal[
    "front", "rear", "left", "right", "front-left", "front-right", "rear-left", "rear-right",
    "inside", "sidecar", "apart",
]  # fmt: skip


class Load(NamedTuple):
    """The rounds of one kind that a weapon has."""

    left: int
    full: int
    name: str = ""


class Dial(NamedTuple):
    value: str
    label: str
    is_unit: bool = False  # so in words the label follows the value

    def __str__(self) -> str:
        return f"{self.value} {self.label}" if self.is_unit else f"{self.label} {self.value}"


class Part(Struct, frozen=True):
    """A part has boxes to cross off, or else a state in words, or neither."""

    key: str  # its track's or its gauge's, by which the log tells of its losses
    name: str  # enough to know it by, wherever it is drawn
    label: str  # enough in its own place
    role: Role
    place: Place
    left: int = 0
    boxes: int | None = None
    figure: str = ""  # what stands in place of the count of its boxes
    state: str = ""  # what is wrong with it
    is_gone: bool = False
    loads: Sequence[Load] = ()
    details: Sequence[str] = ()
    short: str = ""  # for where its label does not fit
    fresh: int = 0  # the boxes that it lost just now, or 1 for a state that is new

    @property
    def lost(self) -> int:
        return (self.boxes or 0) - self.left

    @property
    def is_hurt(self) -> bool:
        return bool(self.lost or self.state)

    @property
    def count(self) -> str:
        return "" if self.boxes is None else f"{self.left}/{self.boxes}"

    def __str__(self) -> str:
        rounds = (f"{each.left}/{each.full} {each.name or 'shots'}" for each in self.loads)
        fresh = self.fresh and (f"{self.fresh} lost just now" if self.lost else "just now")
        more = ", ".join(filter(None, [self.state, fresh or "", *rounds, *self.details]))
        return " ".join(filter(None, [self.name, self.count or self.figure, more and f"({more})"]))


def tracked(
    vehicle: Vehicle,
    key: str,
    role: Role,
    place: Place,
    label: str = "",
    loads: Sequence[Load] = (),
    short: str = "",
) -> Part:
    """Make the part that one of a vehicle's damage tracks stands for."""
    track, name = vehicle.tracks[key], spoken(key)
    left, label = track.remaining, capital(label or name)
    is_gone = bool(track.boxes) and not left
    return Part(key, name, label, role, place, left, track.boxes, "", "", is_gone, loads, (), short)


class RecordSheet(Struct, frozen=True, kw_only=True):
    vehicle: int  # its id
    name: str
    kind: str
    outline: Outline
    parts: Sequence[Part]
    number: int = 0  # as on the map
    paint: int = 0  # the number of its colour, if it has one
    dials: Sequence[Dial] = ()
    fate: str = ""  # why it is out of the fight
    alarms: Sequence[str] = ()  # the worst that ails it, which even a small sheet shows
    notes: Sequence[str] = ()  # the rest

    def small(self) -> "RecordSheet":
        """Keep only what a map's legend shows, so that nothing else counts as a change to it."""
        parts = [
            replace(p, loads=(), details=()) if p.loads or p.details else p for p in self.parts
        ]
        return replace(self, parts=parts, dials=(), notes=())

    @property
    def sheets(self) -> Sequence["RecordSheet"]:
        return [self]

    def with_sheets(self, change: "Change") -> "RecordSheet":
        return change(self)

    @property
    def readings(self) -> list[str]:
        return list(map(str, self.dials))

    @property
    def harm(self) -> list[str]:
        """What a small sheet shows to be wrong, in words."""
        hurt = (f"{p.name} {p.count or p.state}" for p in self.parts if p.is_hurt)
        return [*self.alarms, *hurt]

    @property
    def description(self) -> str:
        state = [self.kind, self.fate, *self.readings, *self.alarms, *self.notes]
        parts = capital("; ".join(map(str, self.parts)))
        return f"The record sheet of {self.name}: {', '.join(filter(None, state))}. {parts}."


Change = Callable[[RecordSheet], RecordSheet]


class Overview(Struct, frozen=True):
    """Every small sheet and marker of a game that has no map."""

    sheets: Sequence[RecordSheet]
    markers: Sequence[Marker]

    def with_sheets(self, change: Change) -> "Overview":
        return replace(self, sheets=list(map(change, self.sheets)))

    @property
    def description(self) -> str:
        states = (
            f"{each.name}: {', '.join(filter(None, [each.fate, *each.readings, *harm]))}."
            for each in self.sheets
            for harm in [each.harm or ["unharmed"]]
        )
        return " ".join([*states, *(f"{marker.label}." for marker in self.markers)])
