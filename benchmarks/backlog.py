"""Starts on 10,000 overdue deadlines, while one table plays. It takes some twenty minutes.

Run it as `python -m benchmarks.backlog`, with a smaller number of tables if you like.
"""

import asyncio
import sqlite3
import sys
import tempfile
from bisect import bisect_left
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import discord
from discord.http import Route

from benchmarks import games
from benchmarks.harness import POSTED, rollcage, send

DISCORDS_LIMIT = 50  # requests a second
LIVE, PLAIN, WITH_BOARD = 1, 2, 3


async def fill(database: Path, tables: int) -> None:
    """The interactions' ids date from years ago, so every deadline that they set is overdue."""
    async with rollcage(database) as client:
        await client.scheduler.stop()
        for channel in (LIVE, PLAIN, WITH_BOARD):
            await games.set_up(client, channel)
        await send(client, WITH_BOARD, "map new")
        for channel in (PLAIN, WITH_BOARD):
            await send(client, channel, "turn order")
            await send(client, channel, "game pace", mode="auto", deadline="24h")
    copies = range(WITH_BOARD + 1, tables + 2)
    games.copy_channel(database, PLAIN, [each for each in copies if each % 3])
    games.copy_channel(database, WITH_BOARD, [each for each in copies if not each % 3])
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE channels SET last_hash = printf('%064d', id)")
        db.execute("INSERT OR IGNORE INTO alarms SELECT id, 0 FROM channels WHERE id != ?", (LIVE,))


async def main(database: Path, tables: int) -> bool:
    await fill(database, tables)
    posts: list[tuple[float, int]] = []

    async def request(_: object, route: Route, **__: object) -> object:
        posts.append((perf_counter(), route.channel_id))
        return POSTED

    discord.http.HTTPClient.request = request
    async with rollcage(database) as client:

        async def play() -> float:
            await asyncio.sleep(0.1)
            return 1000 * await send(client, LIVE, "skid", cause="oil", vehicle="Rider 0", speed=5)

        during = []
        while len(posts) < tables:
            during.append(await play())
        after = [await play() for _ in range(200)]
    times = [time for time, _ in posts]
    busiest = max(bisect_left(times, time + 1) - place for place, time in enumerate(times))
    once_each = len(posts) == len({channel for _, channel in posts}) == tables
    print(f"{len(posts)} posts for {tables} tables in {times[-1] - times[0]:.0f} s")
    print(f"At most {busiest} in any second, of Discord's {DISCORDS_LIMIT}")
    for name, of in (("median", median), ("p99", lambda each: quantiles(each, n=100)[-1])):
        print(f"The live table's {name}: {of(during):.1f} ms, {of(during) / of(after):.1f}× idle")
    return once_each and busiest <= DISCORDS_LIMIT


with tempfile.TemporaryDirectory() as folder:
    size = int(sys.argv[1]) if sys.argv[1:] else 10_000
    sys.exit(not asyncio.run(main(Path(folder, "backlog.db"), size)))
