"""Reading the present fight back from the log."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.common.turns.clock import Next
from rules.core.dice import Drawn
from rules.core.events import Event, Gravity, read_events
from rules.record.log import BOT_PLAYER, Entry
from rules.referee.store import Archive

MOST_ENTRIES = 20_000
_BATCH = 50  # so few that decoding them keeps no other channel waiting
_STARTS = ("game start", "game import")

Roller = tuple[int, int]  # a player, and a vehicle


class Beat(NamedTuple):
    """An entry in which something happened."""

    verdict: str
    events: list[Event]

    @property
    def gravity(self) -> Gravity:
        return max(event.gravity for event in self.events)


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


@dataclass
class Fight:
    beats: list[Beat] = field(default_factory=list)
    luck: dict[Roller, Luck] = field(default_factory=lambda: defaultdict(Luck))
    is_cut: bool = False


def _roller(entry: Entry) -> Roller:
    """A player, or else the vehicle that the bot moved. The clock's dice are nobody's."""
    if entry.player != BOT_PLAYER and entry.action != Next.slash:
        return entry.player, 0
    vehicle = entry.options.get("vehicle")
    return BOT_PLAYER, vehicle if isinstance(vehicle, int) else 0


async def read_fight(archive: Archive, last: int, opened_by: str) -> Fight:
    """Back to the game's start or the last `opened_by`, without what was undone."""
    fight, upto, is_whole = Fight(), last, False
    while upto and not is_whole:
        if last - upto >= MOST_ENTRIES:
            fight.is_cut = True
            break
        entries = await archive.entries(upto=upto, limit=_BATCH)
        if not entries:
            break
        undone = await archive.undone(first=entries[-1].n, last=upto)
        for entry in (entry for entry in entries if entry.n not in undone):
            if is_whole := entry.action in (*_STARTS, opened_by):
                break
            if events := read_events(entry.events):
                fight.beats.append(Beat(entry.text.verdict, events))
            for die in entry.dice:
                fight.luck[_roller(entry)].add(die)
        upto = entries[-1].n - 1
    fight.beats.reverse()
    return fight
