"""Rewriting the database's file after an erasure, so that no trace of the erased text is left.

secure_delete alone is not enough: SQLite leaves copies behind when it moves rows between pages.
"""

import asyncio
import sqlite3
from pathlib import Path

import aiosqlite

from bot.storage.connections import BUSY_SECONDS
from bot.storage.database import NO_TEMPORARY_FILES, create_privately

OWE_SCRUB = "REPLACE INTO scrub_owed VALUES (1)"


async def empty_log(db: aiosqlite.Connection) -> bool:
    """Move SQLite's write-ahead log into the file. False if another program is reading it."""
    ((busy, *_),) = await db.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    return not busy


async def scrub(db: aiosqlite.Connection, path: Path) -> bool:
    """Rewrite the file if an erasure calls for it, and say whether it is clean now.

    Nothing else may write meanwhile, so `db` must be the one connection that writes.
    """
    if await db.execute_fetchall("SELECT 1 FROM scrub_owed"):
        await _rewrite(await asyncio.to_thread(path.resolve))
        if not await empty_log(db):
            return False
        await db.executescript("DELETE FROM scrub_owed")  # which commits
    return True


async def _rewrite(path: Path) -> None:
    """Copy the live rows to a file beside the database, and write that back in one transaction.

    A plain VACUUM would keep that copy in the system's temporary folder, or else whole in memory.
    """
    copy = Path(f"{path}.scrub")
    await asyncio.to_thread(_remove, copy)  # a crash may have left one
    try:
        create_privately(copy)
        async with aiosqlite.connect(path, timeout=BUSY_SECONDS) as original:
            await original.execute(NO_TEMPORARY_FILES)
            await original.execute("VACUUM INTO ?", (str(copy),))
            async with aiosqlite.connect(copy) as clean:
                await clean.backup(original, progress=_give_up_if_locked)
    finally:
        await asyncio.to_thread(_remove, copy)


def _remove(copy: Path) -> None:
    for file in (copy, Path(f"{copy}-journal")):
        file.unlink(missing_ok=True)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Left to itself, a backup waits for ever for another program's lock."""
    if status == sqlite3.SQLITE_BUSY:
        raise sqlite3.OperationalError("database is locked")
