"""Getting work to SQLite's thread in one trip, and sharing the wait for the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import aiosqlite

BUSY_SECONDS = 5.0  # how long to wait for another program's lock

Result = TypeVar("Result")
Write = Callable[[sqlite3.Connection], None]


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda: sqlite3.connect(path, BUSY_SECONDS, isolation_level=None), 64)

    async def run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Many statements for one change of thread, which costs more than most of them do."""
        result: Result = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


def _write_all(db: sqlite3.Connection, writes: list[Write]) -> list[Exception | None]:
    results: list[Exception | None] = []
    db.execute("BEGIN IMMEDIATE")
    try:
        for write in writes:
            db.execute("SAVEPOINT one")
            try:
                write(db)
                results.append(None)
            except Exception as error:
                if not db.in_transaction:  # a full disk can undo the others too
                    raise
                db.execute("ROLLBACK TO one")
                results.append(error)
            db.execute("RELEASE one")
        db.commit()
    except BaseException:
        db.rollback()
        raise
    return results


class Writer:
    """Writes that arrive while one is on its way to the disk go together in the next commit.

    Each has a savepoint, so it lands whole or not at all, whatever becomes of the others.
    None returns before its commit is durable.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def write(self, work: Write) -> None:
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((work, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def drain(self) -> None:
        if self._flushing:
            await asyncio.shield(self._flushing)

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                work = partial(_write_all, writes=[write for write, _ in batch])
                results = await self._connection.run(work)
            except Exception as error:
                results = [error] * len(batch)
            for (_, done), result in zip(batch, results, strict=True):
                if result:
                    done.set_exception(result)
                else:
                    done.set_result(None)
        self._flushing = None
