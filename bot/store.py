"""The referee's store, in SQLite."""

import asyncio
import sqlite3
from collections.abc import Collection
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from bot import erasing
from bot.archive import SqliteArchive
from bot.connections import Connection, Writer
from bot.database import prepare
from bot.saving import AS_NOW, save
from rules.core.errors import AlreadyDone
from rules.core.log import Entry
from rules.core.store import Commit, UndoPoint
from rules.core.table import Person, Seating, Snapshot, Table

_CACHE_BYTES = 3 * 2**20
_TABLE_BYTES = 2**11  # roughly, besides its game
_UNDO_POINT = """
SELECT entries.body, undo_steps.body FROM undo_steps JOIN entries USING (channel, n)
WHERE channel = ? ORDER BY n DESC LIMIT 1
"""


def _weight(table: Table) -> int:
    return sum(map(len, table.snapshot.parts)) + _TABLE_BYTES


def _load(channel: int, db: sqlite3.Connection) -> Table | None:
    def rows(query: str) -> list[Any]:
        return db.execute(query, (channel,)).fetchall()

    with db:
        db.execute("BEGIN")  # so that it sees one moment of the database
        found = rows("SELECT seed, last, last_hash, seating, snapshot FROM channels WHERE id = ?")
        players = rows("SELECT user, name FROM players WHERE channel = ? ORDER BY number")
        parts = rows("SELECT body FROM parts WHERE channel = ? ORDER BY place")
    if not found:
        return None
    seed, last, last_hash, seating, rest = found[0]
    snapshot = replace(json.decode(rest, type=Snapshot), parts=[Raw(part) for (part,) in parts])
    people = [Person(*player) for player in players]
    return Table(seed, last, last_hash, people, json.decode(seating, type=Seating), snapshot)


class SqliteStore:
    """Three connections, because coroutines that share one share its transaction.

    The first writes. Actions load from the second, which sees only what is committed. The third
    reads history, so that a long search keeps no action waiting.

    The tables that were last saved stay in memory, which is safe while one process has the file.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connections: list[Connection] = []
        self._recent: dict[int, Table] = {}
        self._recent_bytes = 0

    async def open(self) -> None:
        if self._connections:
            return
        await asyncio.to_thread(prepare, self._path)
        for _ in range(3):
            self._connections.append(connection := Connection(self._path))
            await connection
        writing, self._reader, self._historian = self._connections
        await writing.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST;"
        )
        self._writer = Writer(writing)

    async def close(self) -> None:
        if self._connections:
            await self._writer.drain()
        while self._connections:
            await self._connections.pop().close()

    def archive(self, channel: int) -> SqliteArchive:
        return SqliteArchive(self._historian, channel)

    async def load(self, channel: int) -> Table | None:
        return self._recent.get(channel) or await self._reader.run(partial(_load, channel))

    async def refuse_repeat(self, nonce: str) -> None:
        if await self._reader.execute_fetchall("SELECT 1 FROM entries WHERE nonce = ?", (nonce,)):
            raise AlreadyDone

    async def undo_point(self, channel: int, now: Snapshot) -> UndoPoint | None:
        for entry, step in await self._reader.execute_fetchall(_UNDO_POINT, (channel,)):
            before = json.decode(step, type=Snapshot)
            before.parts = [
                now.parts[place] if part == AS_NOW else part.copy()
                for place, part in enumerate(before.parts)
            ]
            return UndoPoint(json.decode(entry, type=Entry), before)
        return None

    async def templates(self, server: int, game: str) -> dict[str, str]:
        query = "SELECT name, sheet FROM templates WHERE server = ? AND game = ? ORDER BY name"
        rows = await self._reader.execute_fetchall(query, (server, game))
        return {row[0]: row[1] for row in rows}

    async def commit(self, server: int, channel: int, commit: Commit) -> None:
        self.forget(channel)  # if the write fails, the file alone knows what stands
        try:
            await self._writer.write(partial(save, server, channel, commit))
        except sqlite3.IntegrityError:
            await self.refuse_repeat(commit.entry.nonce)
            raise
        self._recent[channel] = commit.after
        self._recent_bytes += _weight(commit.after)
        while self._recent_bytes > _CACHE_BYTES:
            self.forget(next(iter(self._recent)))

    async def channels_of(self, user: int) -> list[int]:
        query = "SELECT DISTINCT channel FROM players WHERE user = ?"
        return [row[0] for row in await self._reader.execute_fetchall(query, (user,))]

    async def erase_person(self, channel: int, user: int) -> None:
        self.forget(channel)
        await self._writer.write(partial(erasing.erase_person, channel, user))

    async def erase_channel(self, channel: int) -> None:
        self.forget(channel)
        await self._writer.write(partial(erasing.erase_channel, channel))

    async def note_departure(self, id: int, now: datetime) -> None:
        await self._writer.write(partial(erasing.note_departure, id, now))

    async def purge(self, present: Collection[int], now: datetime) -> None:
        await self._writer.write(partial(erasing.purge, present, now))
        self._recent, self._recent_bytes = {}, 0

    def forget(self, channel: int) -> None:
        if table := self._recent.pop(channel, None):
            self._recent_bytes -= _weight(table)
