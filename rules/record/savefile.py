"""The export format: writing it, and reading it back however an editor has re-saved it."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from rules.core.computer import Level
from rules.text.calendars import Calendar
from rules.text.refusals import Refusal
from rules.text.uploads import file_text

FORMAT = 1
MOST_IMPORT_BYTES = 8 * 2**20
_MOST_VALUES = 1_250_000  # more than any export holds; decoding more would stall every channel

_EntryNumber = Annotated[int, Meta(ge=0, le=10**12)]


class Extent(Struct):
    """Which part of the channel's log a file holds, so that a cut at either end shows."""

    first: _EntryNumber
    last: _EntryNumber
    previous: str  # the hash of the entry before the first
    hash: str  # the hash of the last


class SavedPace(Struct, frozen=True):
    mode: Literal["gm", "auto"] = "gm"
    deadline: Annotated[int, Meta(ge=0)] = 0  # in seconds; 0 is none
    paused: bool = False
    calendar: Calendar | None = None
    is_set: bool = False


class SaveFile(Struct, kw_only=True):
    format: int
    state: dict[str, Any] | None
    state_version: Annotated[int, Meta(ge=1, le=10**6)] = 1
    state_at: _EntryNumber | None = None  # the entry that left the game so, where the file says
    running: bool = True
    resumable: bool = True
    players: dict[str, str] = {}
    rivals: dict[int, Level] = {}  # by seat
    owners: dict[int, int] = {}  # each seat's player number
    standing: dict[int, list[str]] = {}  # each seat's standing orders, in an earlier release's file
    pace: SavedPace | None = None
    known: list[str] = []  # the salted text of each secret that anyone could work out
    log: Extent
    seeds: dict[str, str] = {}
    entries: list[Any]  # as parsed, for the verifier to judge


def written(save: SaveFile) -> bytes:
    """Compact JSON, with each entry on a line of its own."""
    head = msgspec.json.encode(msgspec.structs.replace(save, entries=[])).removesuffix(b"]}")
    return head + b"\n" + b",\n".join(map(msgspec.json.encode, save.entries)) + b"\n]}\n"


def read(data: bytes) -> SaveFile:
    text = file_text(data).strip()
    foreign = "That file is not a Rollcage export. /game export makes one"
    if not text:
        raise Refusal("That file is empty.")
    if not text.startswith("{"):
        raise Refusal(f"{foreign}.")
    if sum(map(text.count, ",[{")) > _MOST_VALUES:
        raise Refusal("That file is damaged: it holds more values than any export.")
    try:
        content = msgspec.json.decode(text)
    except RecursionError:
        raise Refusal("That file is damaged: it is nested too deeply.") from None
    except msgspec.DecodeError as error:
        raise Refusal(f"That file is damaged or cut off ({error}). Download it again.") from None
    if type(content.get("format")) is not int or content["format"] < 1:
        raise Refusal(f"{foreign}. (It has no whole number as its format.)")
    if content["format"] > FORMAT:
        raise Refusal(
            f"That file is in a newer format than this Rollcage reads (it reads format {FORMAT}). "
            "Ask whoever hosts the bot to update it."
        )
    try:
        return msgspec.convert(content, SaveFile, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"{foreign}. ({error})") from None
