"""Servers with many finished games, all in public threads of the first channel."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import discord

from benchmarks.games import copy_channel
from benchmarks.harness import send

PARENT = 1
_FIRST_THREAD = 2


async def _play_one(client: discord.Client, channel: int) -> None:
    await send(client, channel, "game start", game="battlecars")
    await send(client, channel, "vehicle add", name="Viper")
    await send(client, channel, "rival add", name="Hog")
    await send(client, channel, "damage", vehicle="Hog", part="engine", amount=9)


def _repeat_log(db: sqlite3.Connection, channel: int, times: int) -> None:
    (length,) = db.execute("SELECT last FROM channels WHERE id = ?", (channel,)).fetchone()
    db.executemany(
        "INSERT INTO entries SELECT channel, n + ?1, nonce || '-' || ?1, player, vehicles, "
        "CAST(json_set(CAST(body AS TEXT), '$.n', n + ?1) AS BLOB) FROM entries "
        "WHERE channel = ?2 AND n <= ?3",
        ((length * time, channel, length) for time in range(1, times)),
    )
    db.execute("UPDATE channels SET last = last * ? WHERE id = ?", (times, channel))
    db.execute(
        "INSERT INTO results_owed SELECT id, server, 1, last_hash FROM channels WHERE id = ?",
        (channel,),
    )


def _copy_results(db: sqlite3.Connection, source: int, copies: Sequence[int]) -> None:
    db.executemany(
        "INSERT INTO results SELECT ?, began, entry, room, time, body, recap FROM results "
        "WHERE channel = ?",
        ((copy, source) for copy in copies),
    )


async def fill(client: discord.Client, database: Path, games: int, threads: int) -> None:
    """The bot reads one thread's results from its log, and the other threads are copies."""
    await _play_one(client, _FIRST_THREAD)
    client.store.forget(_FIRST_THREAD)
    with closing(sqlite3.connect(database)) as db, db:
        _repeat_log(db, _FIRST_THREAD, games // threads)
        db.execute("UPDATE results SET room = ?", (PARENT,))
    await send(client, PARENT, "record")
    copies = range(_FIRST_THREAD + 1, _FIRST_THREAD + threads)
    copy_channel(database, _FIRST_THREAD, copies)
    with closing(sqlite3.connect(database)) as db, db:
        _copy_results(db, _FIRST_THREAD, copies)
        assert db.execute("SELECT sum(wins) FROM tallies").fetchone() == (games,)
