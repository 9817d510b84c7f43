"""Log entries, the hash that chains them, and their lines as the table reads them."""

import hashlib
import json
from collections.abc import Mapping
from itertools import groupby

from msgspec import Struct, to_builtins

from rules.core.changes import change_in_words
from rules.core.dice import Drawn
from rules.core.report import Facts
from rules.text.lines import Line, note, small

FIRST_HASH = "0" * 64
BOT_PLAYER = 0  # marks an entry that nobody typed
HASHED = ("n", "nonce", "commitment", "player", "action", "options", "dice", "facts")
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


class Change(Struct, frozen=True):
    vehicle: str
    gauge: str
    before: str
    after: str


class EntryText(Struct, omit_defaults=True):
    """What the table was told. It holds players' text, so it stays outside the hash."""

    command: str = ""
    verdict: str = ""
    working: list[Line] = []
    changes: list[Change] = []
    notes: list[str] = []
    small_print: list[str] = []
    vehicles: list[str] = []
    topic: str = ""
    stand_ins: str = ""  # the values of ours that it rests on
    again: dict[str, str] = {}  # the options as typed, where a button can repeat it


class Entry(Struct, omit_defaults=True):
    n: int
    nonce: str
    commitment: str
    player: int
    action: str
    options: Facts
    dice: list[Drawn]
    facts: Facts
    time: str
    text: EntryText
    hash: str = ""
    events: list[dict[str, object]] = []  # as JSON, since each game has kinds of its own

    @property
    def stamp(self) -> str:
        return f"#{self.n} · {self.hash[:6]}"

    @property
    def faces(self) -> str:
        """The dice used, as they would be entered."""
        return ",".join(str(die.value) for die in self.dice)

    @property
    def has_entered_dice(self) -> bool:
        return any(die.roll is None for die in self.dice)

    def chain_to(self, previous: str) -> None:
        self.hash = chain_hash(previous, to_builtins({key: getattr(self, key) for key in HASHED}))


def chain_hash(previous: str, entry: Mapping[str, object]) -> str:
    hashed = {key: entry[key] for key in HASHED}
    return hashlib.sha256((previous + _CANONICAL.encode(hashed)).encode()).hexdigest()


def bot_nonce(previous: str) -> str:
    """The bot's nonce follows from the entry before, so that the host cannot choose its dice."""
    return hashlib.sha256(f"bot:{previous}".encode()).hexdigest()


def entry_lines(entry: Entry) -> list[Line]:
    """The whole of an entry's text, as the log shows it."""
    ours = entry.text.stand_ins
    return [*result_lines(entry), *([note(f"Stand-in values: {ours}.")] if ours else [])]


def result_lines(entry: Entry) -> list[Line]:
    """The working, then what changed, then any notes."""
    changes = [
        Line(" · ".join(change_in_words(e.gauge, e.before, e.after) for e in changed), vehicle)
        for vehicle, changed in groupby(entry.text.changes, lambda change: change.vehicle)
    ]
    return [*entry.text.working, *changes, *note_lines(entry)]


def note_lines(entry: Entry) -> list[Line]:
    return [*map(note, entry.text.notes), *map(small, entry.text.small_print)]
