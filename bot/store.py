"""The referee's store, in SQLite."""

import asyncio
import sqlite3
from collections.abc import Collection
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec import json

from bot import erasing
from bot.archive import SqliteArchive
from bot.connections import Connection, Writer
from bot.database import prepare
from bot.saving import save
from rules.core.errors import AlreadyDone
from rules.core.log import Entry
from rules.core.store import Commit, UndoPoint
from rules.core.table import Person, Seating, Snapshot, Table

_CACHE_BYTES = 3 * 2**20
_TABLE_BYTES = 2**11  # roughly, besides its game
# One statement, so that it sees one moment of the database.
_LOAD = """
SELECT seed, last, last_hash, seating,
       (SELECT body FROM snapshots WHERE channel = id ORDER BY n DESC LIMIT 1),
       (SELECT json_group_array(json_array(number, user, name)) FROM players WHERE channel = id)
FROM channels WHERE id = ?
"""
_UNDO_POINT = """
SELECT entries.body, snapshots.body FROM snapshots JOIN entries USING (channel, n)
WHERE channel = ? ORDER BY n DESC LIMIT 2
"""


def _weight(table: Table) -> int:
    return len(table.snapshot.state) + _TABLE_BYTES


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
        if table := self._recent.get(channel):
            return table
        for (
            seed,
            last,
            last_hash,
            seating,
            snapshot,
            players,
        ) in await self._reader.execute_fetchall(_LOAD, (channel,)):
            return Table(
                seed,
                last,
                last_hash,
                [Person(user, name) for _, user, name in sorted(json.decode(players))],
                json.decode(seating, type=Seating),
                json.decode(snapshot or b"{}", type=Snapshot),
            )
        return None

    async def refuse_repeat(self, nonce: str) -> None:
        if await self._reader.execute_fetchall("SELECT 1 FROM entries WHERE nonce = ?", (nonce,)):
            raise AlreadyDone

    async def undo_point(self, channel: int) -> UndoPoint | None:
        rows = list(await self._reader.execute_fetchall(_UNDO_POINT, (channel,)))
        if len(rows) < 2:
            return None
        return UndoPoint(
            json.decode(rows[0][0], type=Entry), json.decode(rows[1][1], type=Snapshot)
        )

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
