"""A game's JSON in chunks, so that an action and its undo step store only the chunks that changed.

The first chunk is the game without its markers and vehicles, the second is its markers, and each
of the others is one vehicle.
"""

from collections.abc import Sequence

from msgspec import Raw, Struct, field, json
from msgspec.structs import asdict, replace

from rules.referee.table import NO_GAME, Snapshot

Chunks = Sequence[Raw]

_EMPTY = Raw(b"[]")
_AS_NOW = Raw(b"null")  # in an undo step, a chunk that the action left alone


class _Step(Struct):
    chunks: list[Raw] = field(name="parts")


def split(state: bytes) -> Chunks:
    if state == NO_GAME:
        return []
    game = json.decode(state, type=dict[str, Raw])
    rest = Raw(json.encode(game | {"vehicles": _EMPTY, "markers": _EMPTY}))
    return [rest, game["markers"], *json.decode(game["vehicles"], type=list[Raw])]


def joined(chunks: Chunks) -> bytes:
    if not chunks:
        return NO_GAME
    rest, markers, *vehicles = chunks
    game = json.decode(rest, type=dict[str, Raw])
    return json.encode(game | {"markers": markers, "vehicles": vehicles})


def changed(chunks: Chunks, since: Chunks) -> list[int]:
    """The places of the chunks that `since` lacks, or has otherwise."""
    return [at for at, chunk in enumerate(chunks) if at >= len(since) or chunk != since[at]]


def without_state(snapshot: Snapshot) -> dict[str, object]:
    return {name: value for name, value in asdict(snapshot).items() if name != "state"}


def undo_step(before: Snapshot, old: Chunks, new: Chunks) -> bytes:
    places = changed(old, new)
    chunks = [chunk if place in places else _AS_NOW for place, chunk in enumerate(old)]
    return json.encode(without_state(before) | {"parts": chunks})


def stepped_back(now: Snapshot, step: bytes) -> Snapshot:
    current, earlier = split(now.state), json.decode(step, type=_Step).chunks
    chunks = [current[place] if chunk == _AS_NOW else chunk for place, chunk in enumerate(earlier)]
    return replace(json.decode(step, type=Snapshot), state=joined(chunks))
