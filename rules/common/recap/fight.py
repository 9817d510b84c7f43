"""Reading the present fight back from the log."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.common.turns.clock import Next
from rules.core.dice import Drawn
from rules.core.events import Event, Gravity, read_events
from rules.core.report import E
from rules.record.log import BOT_PLAYER, Entry
from rules.referee.store import Archive
from rules.referee.table import Table

MOST_ENTRIES = 20_000
_BATCH = 50  # Decoding so few entries at a time keeps no other channel waiting.
STARTS = ("game start", "game import")

Roller = tuple[int, int]  # This is a player, or the bot and the vehicle that it drives.


class Beat(NamedTuple):
    """An entry in which something happened."""

    verdict: str
    events: list[Event]

    @property
    def gravity(self) -> Gravity:
        return max(event.gravity for event in self.events)

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


@dataclass
class Luck:
    dice: int = 0
    rolled: float = 0
    expected: float = 0

    def add(self, die: Drawn) -> None:
        """Only the bot's own dice count, and only those that show numbers."""
        faces = [(face, sides) for face, sides in die.faces if isinstance(face, int)]
        if die.roll is not None and isinstance(die.value, int) and len(faces) == len(die.faces):
            mean = sum(face * sides for face, sides in faces) / die.sides
            self.dice, self.rolled = self.dice + 1, self.rolled + die.value
            self.expected += mean if faces else (die.sides + 1) / 2

    def __str__(self) -> str:
        mean, fair = self.rolled / self.dice, self.expected / self.dice
        return f"{self.dice} dice averaged {mean:.1f}, against a fair {fair:.1f}"


@dataclass
class Fight:
    beats: list[Beat] = field(default_factory=list)
    luck: dict[Roller, Luck] = field(default_factory=lambda: defaultdict(Luck))
    is_cut: bool = False


def _roller(entry: Entry, owners: Mapping[int, int]) -> Roller:
    """What the bot rolls for a vehicle is its owner's luck. The clock's dice are nobody's."""
    if entry.player != BOT_PLAYER and entry.action != Next.slash:
        return entry.player, 0
    vehicle = entry.options.get("vehicle")
    if not isinstance(vehicle, int):
        return BOT_PLAYER, 0
    return (owners[vehicle], 0) if vehicle in owners else (BOT_PLAYER, vehicle)


async def read_fight(archive: Archive, table: Table, opened_by: str) -> Fight:
    """Read back to the game's start or the last `opened_by`, and leave out what was undone."""
    fight, upto, is_whole = Fight(), table.last, False
    while upto and not is_whole:
        if table.last - upto >= MOST_ENTRIES:
            fight.is_cut = True
            break
        entries = await archive.entries(upto=upto, limit=_BATCH)
        if not entries:
            break
        undone = await archive.undone(first=entries[-1].n, last=upto)
        for entry in (entry for entry in entries if entry.n not in undone):
            is_whole = entry.action in (*STARTS, opened_by)
            if is_whole:
                break
            if events := read_events(entry.events):
                fight.beats.append(Beat(entry.text.verdict, events))
            for die in entry.dice:
                fight.luck[_roller(entry, table.snapshot.owners)].add(die)
        upto = entries[-1].n - 1
    fight.beats.reverse()
    return fight
