"""The referee's store, in SQLite."""

import asyncio
from pathlib import Path

import aiosqlite
from msgspec import json

from bot.archive import SqliteArchive, vehicle_key
from bot.database import prepare
from rules.core.commands import Undoing
from rules.core.errors import AlreadyDone
from rules.core.log import Entry
from rules.core.luck import tallies_of
from rules.core.store import UNDO_DEPTH, Commit, UndoPoint
from rules.core.table import Person, Seating, Snapshot, Table

# One statement, so that it sees one moment of the database.
_LOAD = """
SELECT seed, last, last_hash, seating, snapshot,
       (SELECT json_group_array(json_array(number, user, name)) FROM players WHERE channel = id),
       EXISTS (SELECT 1 FROM entries WHERE nonce = ?)
FROM channels WHERE id = ?
"""
_SAVE_CHANNEL = """
INSERT INTO channels VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET seed = excluded.seed, last = excluded.last,
    last_hash = excluded.last_hash, seating = excluded.seating, snapshot = excluded.snapshot
"""
_ADD_LUCK = """
INSERT INTO luck VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (channel, player, die, face)
DO UPDATE SET seen = seen + excluded.seen, expected = expected + excluded.expected
"""
_TRIM_UNDO = """
DELETE FROM undo_points WHERE channel = :channel AND n <= (
    SELECT n FROM undo_points WHERE channel = :channel ORDER BY n DESC LIMIT 1 OFFSET :keep)
"""
_POP_UNDO = """
DELETE FROM undo_points WHERE channel = :channel
    AND n = (SELECT max(n) FROM undo_points WHERE channel = :channel)
"""
_UNDO_POINT = """
SELECT body, snapshot FROM undo_points JOIN entries USING (channel, n)
WHERE channel = ? ORDER BY n DESC LIMIT 1
"""


class SqliteStore:
    """Three connections, because coroutines that share one share its transaction.

    Writes take turns on the first. Actions load from the second, which sees only what is
    committed. The third reads history, so that a long search keeps no action waiting.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connections: list[aiosqlite.Connection] = []
        self._write_turn = asyncio.Lock()

    async def open(self) -> None:
        if self._connections:
            return
        await asyncio.to_thread(prepare, self._path)
        for _ in range(3):
            self._connections.append(await aiosqlite.connect(self._path, isolation_level=None))
        self._writer, self._reader, self._historian = self._connections
        await self._writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")

    async def close(self) -> None:
        async with self._write_turn:
            while self._connections:
                await self._connections.pop().close()

    def archive(self, channel: int) -> SqliteArchive:
        return SqliteArchive(self._historian, channel)

    async def load(self, channel: int, nonce: str) -> Table | None:
        for row in await self._reader.execute_fetchall(_LOAD, (nonce, channel)):
            seed, last, last_hash, seating, snapshot, players, done = row
            if done:
                raise AlreadyDone
            return Table(
                seed,
                last,
                last_hash,
                [Person(user, name) for _, user, name in sorted(json.decode(players))],
                json.decode(seating, type=Seating),
                json.decode(snapshot, type=Snapshot),
            )
        return None

    async def undo_point(self, channel: int) -> UndoPoint | None:
        for body, snapshot in await self._reader.execute_fetchall(_UNDO_POINT, (channel,)):
            return UndoPoint(json.decode(body, type=Entry), json.decode(snapshot, type=Snapshot))
        return None

    async def templates(self, server: int, game: str) -> dict[str, str]:
        query = "SELECT name, sheet FROM templates WHERE server = ? AND game = ? ORDER BY name"
        rows = await self._reader.execute_fetchall(query, (server, game))
        return {row[0]: row[1] for row in rows}

    async def commit(self, server: int, channel: int, commit: Commit) -> None:
        async with self._write_turn:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                await self._save_table(server, channel, commit)
                await self._save_entry(channel, commit.entry)
                await self._save_undo(channel, commit)
                await self._save_templates(server, commit)
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def _save_table(self, server: int, channel: int, commit: Commit) -> None:
        before, after, db = commit.before, commit.after, self._writer
        blobs = json.encode(after.seating), json.encode(after.snapshot)
        await db.execute(
            _SAVE_CHANNEL, (channel, server, after.seed, after.last, after.last_hash, *blobs)
        )
        for place, person in enumerate(after.players):
            if [person] != before.players[place : place + 1]:
                row = (channel, place + 1, person.id, person.name)
                await db.execute("REPLACE INTO players VALUES (?, ?, ?, ?)", row)
        if after.seed != before.seed:
            revealed = (channel, after.last, before.seed)
            await db.execute("INSERT INTO revealed_seeds VALUES (?, ?, ?)", revealed)

    async def _save_entry(self, channel: int, entry: Entry) -> None:
        vehicles = "".join(map(vehicle_key, entry.text.vehicles))
        row = (channel, entry.n, entry.nonce, entry.player, vehicles, json.encode(entry))
        await self._writer.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
        if tallies := tallies_of(entry):
            await self._writer.executemany(_ADD_LUCK, [(channel, *tally) for tally in tallies])

    async def _save_undo(self, channel: int, commit: Commit) -> None:
        db = self._writer
        match commit.undoing:
            case Undoing.STEP:
                row = (channel, commit.entry.n, json.encode(commit.before.snapshot))
                await db.execute("INSERT INTO undo_points VALUES (?, ?, ?)", row)
                await db.execute(_TRIM_UNDO, {"channel": channel, "keep": UNDO_DEPTH})
            case Undoing.BARRIER:
                await db.execute(_TRIM_UNDO, {"channel": channel, "keep": 0})
            case Undoing.REVERT:
                await db.execute(_POP_UNDO, {"channel": channel})

    async def _save_templates(self, server: int, commit: Commit) -> None:
        for (game, name), sheet in commit.templates.items():
            key = (server, game, name)
            if sheet is None:
                query = "DELETE FROM templates WHERE (server, game, name) = (?, ?, ?)"
                await self._writer.execute(query, key)
            else:
                query = "REPLACE INTO templates VALUES (?, ?, ?, ?)"
                await self._writer.execute(query, (*key, sheet))
