"""Sharing a SQLite connection between coroutines, and the wait for the disk between channels."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Self

import aiosqlite

BUSY_SECONDS = 5.0  # how long to wait for another program's lock

Values = Sequence[object] | Mapping[str, object]
Statements = Mapping[str, Sequence[Values]]  # each with the rows to run it for


class Connection:
    """Coroutines that share a connection share its transaction, so here they take turns."""

    def __init__(self, db: aiosqlite.Connection) -> None:
        self._db, self._turn = db, asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        return cls(await aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE"))

    async def close(self) -> None:
        async with self._turn:
            await self._db.close()

    async def rows(self, query: str, values: Values = ()) -> list[sqlite3.Row]:
        async with self._turn:
            return list(await self._db.execute_fetchall(query, values))

    async def rows_of_each(self, queries: Sequence[str], values: Values) -> list[list[sqlite3.Row]]:
        """Run the queries so that all of them see the same commit."""
        async with self.transaction() as db:
            await db.execute("BEGIN")
            return [list(await db.execute_fetchall(query, values)) for query in queries]

    async def commit(self, statements: Statements) -> None:
        # A cursor that is left open could keep the file open after the connection closes.
        async with self.transaction() as db, db.cursor() as cursor:
            for statement, rows in statements.items():
                if rows:
                    await cursor.executemany(statement, rows)

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            yield self._db

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """The transaction begins with its first write."""
        async with self._turn:
            try:
                yield self._db
                await self._db.commit()
            except BaseException:
                await self._db.rollback()
                raise


class Writer:
    """Writes that arrive while one is on its way to the disk go together in the next commit.

    They must be independent, and those of one kind must list the same statements in the same
    order. Each lands whole or not at all, and none returns before its commit is durable.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: list[tuple[Statements, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def write(self, statements: Statements) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def drain(self) -> None:
        if self._flushing:
            await asyncio.shield(self._flushing)

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)
        self._flushing = None

    async def _commit(self, batch: list[tuple[Statements, asyncio.Future[None]]]) -> None:
        merged: dict[str, list[Values]] = defaultdict(list)
        for statements, _ in batch:
            for statement, rows in statements.items():
                merged[statement] += rows
        try:
            await self._connection.commit(merged)
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, aiosqlite.OperationalError):
                for write in batch:  # the fault is one write's own, so find out whose
                    await self._commit([write])
                return
            for _, done in batch:
                done.set_exception(error)
        else:
            for _, done in batch:
                done.set_result(None)
