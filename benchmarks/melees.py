"""Varied fights between computers, through the referee and SQLite, to find faults in the rules.

    python -m benchmarks.melees [--fights 1000] [--first 0] [--processes N]

Every move passes the checks of an import. Each fight is then recapped, exported, verified and
imported.
"""

import argparse
import asyncio
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.matches import MOST_ROUNDS, RULES
from bot.storage.store import SqliteStore
from rules.carwars.data.blueprints import ready_layouts
from rules.common.game.save_files import read_saved
from rules.common.results.answers import answer
from rules.common.results.page import result_page
from rules.ldb.commands.next_run import NextRun
from rules.record import savefile
from rules.record.verify import verify
from rules.referee.caller import load
from rules.referee.referee import Referee
from rules.referee.requests import Call, Request
from rules.referee.table import THE_BOT, Person
from tests.support.tabletop import LIBRARY

_HOUSE_RULES = {
    "battlecars": {"sealed-speeds": "on", "final-facing": "diagram"},
    "carwars": {"crash-tables": "older"},
    "ldb": {"advanced-maneuvers": "on"},
}


def _set_up(game, chance):
    """As commands and their options."""
    models, layout = sorted(RULES[game].sheets.samples), chance.choice(sorted(ready_layouts()))
    yield "game start", {"game": game}
    for name, value in _HOUSE_RULES[game].items():
        if chance.random() < 0.3:
            yield "game rule", {"name": name, "value": value}
    for _ in range(chance.randint(2, 3 if game == "ldb" else 4)):
        model = {} if game == "ldb" else {"template": chance.choice(models)}
        yield "rival add", {"level": chance.choice(["rookie", "ace"]), **model}
    if game == "battlecars":
        size = {side: chance.randint(8, 24) for side in ("width", "height")}
        yield "map new", {"layout": chance.choice(["crossroads", "town", "woods", "open"]), **size}
        if chance.random() < 0.8:
            yield "turn order", {}
    elif game == "carwars":
        yield "arena new", {"layout": layout, "width": chance.randint(16, 32)}
    else:
        speed = str(chance.choice([0, 20, 40, 60]))
        yield "ldb arena", {"template": chance.choice(models), "layout": layout, "speed": speed}


@asynccontextmanager
async def a_referee(chance):
    """A referee on a new database. `chance` settles everything, the table's dice too."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("secrets.token_bytes", chance.randbytes),
        patch("secrets.SystemRandom", lambda: chance),
    ):
        await (store := SqliteStore(Path(folder, "melee.db"))).open()
        try:
            yield Referee(store, LIBRARY)
        finally:
            await store.close()


def sender(referee):
    """A function that sends a GM's command, by its name or its class."""
    nonces = count(1)

    async def send(command, channel=1, **typed):
        time = "2026-01-01T00:00:00+00:00"
        request = Request(channel, 1, Person(7, "GM"), str(next(nonces)), time)
        kind = LIBRARY.commands[command] if isinstance(command, str) else command
        call = Call(kind, typed) if "file" in typed else Call.of(kind, typed)
        return await answer(referee, request, call)

    return send


async def fight_to_the_end(referee, send, rules, most_rounds, is_over):
    """Play the rivals' fight and check its recap and its export. Return the game as it ended."""

    async def game_in(channel):
        return load(rules, (await referee.store.load(channel)).snapshot)

    while not is_over(state := await game_in(1)) and state.round <= most_rounds:
        if resumes := (await referee.store.load(1)).seating.pace.resumes:
            time = datetime.fromtimestamp(resumes, UTC).isoformat()
            await referee.keep_time(Request(1, 0, THE_BOT, str(resumes), time), result_page)
            continue
        assert all(duty.seat is None for duty in rules.owed(state)), "a rival did not move"
        await send(NextRun if rules.is_over(state) else "next")  # only a league goes on
    assert (await send("game recap")).picture, "there is no animation"
    file = (await send("game end", confirmed=True)).files[0].content
    assert not verify(savefile.read(file)).fault
    await send("game import", channel=2, file=read_saved(file))
    (resumed,) = await referee.store.archive(2).entries(upto=1, limit=1)
    assert resumed.facts["verified"]
    if is_over(state):  # or else its rivals have played on
        assert await game_in(2) == await game_in(1)
    return state


async def melee(seed, most_rounds=MOST_ROUNDS):
    """The game, and how it ended. The seed settles everything."""
    game, chance = list(RULES)[seed % len(RULES)], Random(seed)
    async with a_referee(chance) as referee:
        rules, send = RULES[game], sender(referee)
        for command, typed in _set_up(game, chance):
            await send(command, **typed)
        state = await fight_to_the_end(referee, send, rules, most_rounds, rules.is_over)
    return game, "over" if rules.is_over(state) else "unfinished"


def _tried(seed):
    try:
        return asyncio.run(melee(seed))
    except Exception:
        print(f"Seed {seed}: {traceback.format_exc()}", flush=True)
        return "any", "FAULT"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--processes", type=int, help="one for each core, unless given")
    asked = parser.parse_args()
    with ProcessPoolExecutor(asked.processes) as pool:
        ends = Counter(pool.map(_tried, range(asked.first, asked.first + asked.fights)))
    for (game, end), times in sorted(ends.items()):
        print(f"{game}: {times} {end}")
    return ("any", "FAULT") in ends


if __name__ == "__main__":
    sys.exit(main())
