"""A game as JSON in parts, so that an action need only check and save the parts that it changed.

The first part is the game without its markers and vehicles, the second is its markers, and each
of the others is one vehicle.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw, json, structs

from rules.core.game import G, Game

Parts = Sequence[Raw]


def split(game: Game[Any]) -> Parts:
    rest = structs.replace(game, vehicles=[], markers=[])
    return [Raw(json.encode(part)) for part in (rest, game.markers, *game.vehicles)]


def joined(parts: Parts) -> bytes:
    """JSON to decode. The lists follow the empty ones of the first part, and so replace them."""
    if not parts:
        return b"null"
    rest, markers, *vehicles = parts
    return b'%b,"markers":%b,"vehicles":[%b]}' % (bytes(rest)[:-1], markers, b",".join(vehicles))


def changed(parts: Parts, since: Parts) -> list[int]:
    """The places of the parts that `since` lacks, or has otherwise."""
    return [at for at, part in enumerate(parts) if at >= len(since) or part != since[at]]


def decode_beside(parts: Parts, game: G, its_parts: Parts) -> G:
    """Decode only what differs from a game at hand. The result shares the rest with that game."""
    places = changed(parts, its_parts)
    markers = parts[1] if 1 in places else Raw(b"[]")
    vehicles = [parts[at] for at in places if at > 1]
    decoded: G = json.decode(joined([parts[0], markers, *vehicles]), type=type(game))
    fresh = iter(decoded.vehicles)
    decoded.vehicles = [
        next(fresh) if at in places else game.vehicles[at - 2] for at in range(2, len(parts))
    ]
    if 1 not in places:
        decoded.markers = game.markers
    return decoded
