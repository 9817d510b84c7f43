"""Finished games as the record keeps them, and what it needs from storage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from rules.core.events import Reopened, Tied, Won
from rules.record.log import Entry
from rules.text.lines import Line

_TURNING_POINTS = {kind.__struct_config__.tag for kind in (Won, Tied, Reopened)}


def may_change_a_result(entry: Entry) -> bool:
    return any(event["event"] in _TURNING_POINTS for event in entry.events)


class Part(Struct, frozen=True, omit_defaults=True):
    """One seat's part in a game."""

    name: str  # An older log may not tell it.
    player: int | None  # The computer has the bot's number, and an unclaimed seat has none.
    won: bool = False
    kills: int = 0


class Finished(Struct, frozen=True):
    began: int  # This entry started the game, and so names it within its channel.
    entry: int  # This one decided it.
    time: str
    game: str
    verdict: str
    how: str
    is_a_draw: bool
    parts: list[Part]


class Owed(NamedTuple):
    """A channel whose log has to be read again."""

    channel: int
    since: int  # the first entry to read
    mark: str  # the hash of the last entry that made it so


class Sight(Struct, frozen=True):
    """Which of a server's channels can be seen. A public thread is seen with its parent."""

    channels: frozenset[int] = frozenset()
    parents: Mapping[int, int] = {}  # of the public threads that Discord has told of


class Listed(NamedTuple):
    channel: int
    game: Finished


class Standing(NamedTuple):
    user: int | None  # a Discord id, or None for the computer
    name: str
    games: int
    wins: int
    kills: int


class Beaten(NamedTuple):
    winner: int | None  # as a standing's user
    loser: int | None
    times: int


class Results(Protocol):
    """One server's finished games."""

    async def owed(self, channel: int | None = None) -> list[Owed]: ...

    async def standing_entries(self, channel: int, *, first: int, last: int) -> list[bytes]:
        """The entries in this range that were not undone, as JSON, oldest first."""

    async def keep(
        self, owed: Owed, games: Sequence[Finished], recap: Sequence[Line], parent: int
    ) -> None:
        """Replace the channel's results from `owed.since` on. The recap is of the last game.

        Nothing is kept if the channel has been marked again, or erased, since `owed` was read.
        """

    async def learn_parents(self, sight: Sight) -> None: ...

    async def games(self, sight: Sight, user: int | None, *, skip: int, most: int) -> list[Listed]:
        """Everyone's games or one user's, newest first."""

    async def recap(
        self, sight: Sight, channel: int, began: int
    ) -> tuple[Finished, list[Line]] | None: ...

    async def names(self, channels: Sequence[int]) -> dict[tuple[int, int], str]:
        """The players' names, by channel and number."""

    async def standings(self, sight: Sight) -> tuple[list[Standing], list[Beaten]]:
        """Most wins first, and most often beaten first. Erased players are in neither."""
