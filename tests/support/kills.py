"""Kills the real process at random moments under load. `python -m tests.support.kills 100`."""

import asyncio
import contextlib
import itertools
import random
import re
import sqlite3
import sys
import tempfile
from pathlib import Path

from bot.storage.store import SqliteStore
from rules.core.pages import Page
from rules.record import savefile
from rules.record.verify import verify
from rules.referee.caller import load
from rules.referee.export import attach_export
from tests.support.loopback import TOKEN, FakeDiscord
from tests.support.process import rollcage
from tests.support.tabletop import LIBRARY

CHANNELS = range(101, 107)
RIVALS, LATE = 201, 202  # where computers fight, and where a deadline is always about to pass
_UNTIL_THE_CLOCK_STARTS = 1.97  # discord.py waits two seconds for servers
_STAMP = re.compile("#[0-9]+ · [0-9a-f]{6}")  # in a result's small print
SET_UP = {
    RIVALS: [
        ("game start", {"game": "carwars"}),
        *[("rival add", {"template": "bullock"})] * 2,
        ("arena new", {"width": 96, "height": 96}),
    ],
    LATE: [
        ("game start", {"game": "battlecars"}),
        *(("vehicle add", {"name": name}) for name in "AB"),
        ("game pace", {"mode": "auto", "deadline": "1h"}),
    ],
}
_OVERDUE = """
UPDATE channels SET seating = CAST(json_set(
    CAST(seating AS TEXT), '$.pace.missed', 0, '$.pace.dues', json(
    (SELECT json_group_object(key, ?2) FROM json_each(CAST(seating AS TEXT), '$.pace.dues'))
)) AS BLOB) WHERE id = ?1
"""  # fmt: skip


def _bring_the_deadline_forward(folder):
    """So that it passes as the clock starts, while commands are arriving."""
    with contextlib.closing(sqlite3.connect(Path(folder, "rollcage.db"))) as db, db:
        db.execute(_OVERDUE, (LATE, 1))
        db.execute("REPLACE INTO alarms VALUES (?, 1)", (LATE,))


async def _play_until_killed(folder, discord, ids, sent, seconds, time):
    first = not time
    discord.ready.clear()
    Path(folder, "rollcage.db.starts").unlink(missing_ok=True)  # or it would rightly back off
    async with rollcage(folder, port=discord.port, DISCORD_TOKEN=TOKEN):
        await asyncio.wait_for(discord.ready.wait(), 60)
        for channel in CHANNELS if first else ():
            await discord.deliver(next(ids), channel, "game start", game="battlecars")
            await discord.replies.get()
        for channel, steps in SET_UP.items() if first else ():
            for command, options in steps:
                await discord.deliver(next(ids), channel, command, **options)
                await discord.replies.get()
        if time % 4 == 1:
            await asyncio.sleep(_UNTIL_THE_CLOCK_STARTS)
        for _ in range(3):
            await discord.deliver(next(ids), RIVALS, "next")
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                for channel in itertools.cycle(CHANNELS):
                    for command, options in (("next", {}), ("marker add", {"kind": "smoke"})):
                        sent[str(id := next(ids))] = channel
                        await discord.deliver(id, channel, command, **options)
                    await asyncio.sleep(0.003)


async def _check(folder, announced, unasked):
    store = SqliteStore(Path(folder, "rollcage.db"))
    await store.open()
    try:
        for channel in CHANNELS:
            table, archive = await store.load(channel), store.archive(channel)
            entries = await archive.entries(upto=table.last, limit=table.last)
            assert announced[channel] <= {entry.stamp for entry in entries}, "a result is lost"
            await attach_export(page := Page(""), table, archive, LIBRARY, 2**30)
            save = savefile.read(page.files[0].content)
            assert not verify(save).fault
            # The game is exactly what its log says, so nothing is half applied.
            rounds = [entry for entry in entries if entry.action == "next"]
            cleared = sum(entry.facts["smoke_cleared"] for entry in rounds)
            assert save.state["round"] == 1 + len(rounds)
            assert len(save.state["markers"]) == len(entries) - 1 - len(rounds) - cleared
        for channel in SET_UP:
            table = await store.load(channel)
            await attach_export(page := Page(""), table, store.archive(channel), LIBRARY, 2**30)
            assert not verify(savefile.read(page.files[0].content)).fault
            # A run is saved whole, so the table never stands where the bot itself is to move.
            rules = LIBRARY.rulesets[table.snapshot.game]
            seats = {duty.seat for duty in rules.owed(load(rules, table.snapshot))}
            assert seats - {None} == (set() if channel == RIVALS else {1, 2}), "half a run is saved"
            unasked[channel] = len(
                await store.archive(channel).entries(upto=table.last, limit=10**6, player=0)
            )
    finally:
        await store.close()


async def kill_repeatedly(folder, times):
    """Returns how many results were announced, all of which were there afterwards."""
    ids, sent, chance = itertools.count(1 << 60), {}, random.Random(1)
    announced, unasked = {channel: set() for channel in CHANNELS}, {}
    async with FakeDiscord().serving() as discord:
        for time in range(times):
            await _play_until_killed(folder, discord, ids, sent, chance.uniform(0.1, 0.6), time)
            while not discord.replies.empty():
                id, reply = discord.replies.get_nowait()
                if id in sent:
                    announced[sent[id]].update(_STAMP.findall(str(reply)))
            await _check(folder, announced, unasked)
            _bring_the_deadline_forward(folder)
    # A few kills may all miss the deadline.
    assert all(unasked.values()) or times < 20, f"the bot made no move of its own: {unasked}"
    return sum(map(len, announced.values()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = asyncio.run(kill_repeatedly(scratch, int(sys.argv[1])))
    print(
        f"{sys.argv[1]} kills: all {results} announced results were kept, and every log verifies."
    )
