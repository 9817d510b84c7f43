"""How much a fight asks of people who only press buttons, through the real bot in simcord.

    python -m benchmarks.evenings [--fights 20] [duel solo league]

Each player presses Same again where it is offered and works, and otherwise Chase. Where
neither is offered, as for a wreck's last shot, they press the first button that is theirs.
"""

import argparse
import asyncio
import sys
import tempfile
from collections import Counter
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.matches import MOST_ROUNDS
from rules.referee.caller import load
from rules.referee.waits import waits_at
from tests.support.seating import quick_table, solo
from tests.support.simulator import Post, running
from tests.support.tabletop import LIBRARY

MOST_MESSAGES, MOST_TAPS = 2, 9  # a turn, in the duel
MOST_ASKED = 15  # times in a fight, at the median


class Evening(NamedTuple):
    turns: int
    is_over: bool
    messages: int  # public ones, after the set-up
    taps: int
    asked: Counter[str]  # how often each player was


async def _duel(table):
    await quick_table(table, "carwars")
    await table.do("/carwars add name:Gnat template:gadfly speed:40", "gm")


SET_UPS = {
    "duel": _duel,
    "solo": lambda table: solo(table, "carwars"),
    "league": lambda table: quick_table(table, "ldb"),
}


def _public(table):
    messages = table.server.env.backend.messages[table.channel.id].values()
    return [Post(table, each) for each in messages if not (each.is_ephemeral or each.type)]


async def _waited_for(table):
    """The rules, the game, and the players that it waits for."""
    stored = await table.stored()
    rules = LIBRARY.rulesets[stored.snapshot.game]
    game = load(rules, stored.snapshot)
    waits = [wait for wait in waits_at(stored, rules, game) if wait.duty.seat is not None]
    return rules, game, [stored.players[each - 1].name for wait in waits for each in wait.players]


async def _answer(table, player):
    """Press until the table stops waiting for this player or moves on, and count the taps."""
    post = next(each for each in reversed(_public(table)) if each.buttons)
    _, before, _ = await _waited_for(table)
    ways = [each for each in post.buttons if each.startswith(("Same again", "Chase"))]
    for taps, label in enumerate(ways or post.buttons, 1):
        answer = await post.press(label, player)
        _, game, up = await _waited_for(table)
        if not answer.refused and (player not in up or game != before):
            return taps
    raise AssertionError(f"No button answers for {player}: {post.text} {post.buttons}")


async def _play(table):
    before, taps, asked = len(_public(table)), 0, Counter[str]()
    while True:
        rules, game, up = await _waited_for(table)
        if rules.is_over(game) or game.round > MOST_ROUNDS:
            break
        if up:
            asked[up[0]] += 1
            taps += await _answer(table, up[0])
        else:
            assert (await table.stored()).seating.pace.resumes, "the table has stalled"
            await table.server.wait(2)
    is_over, messages = rules.is_over(game), len(_public(table)) - before
    return Evening(game.round if is_over else game.round - 1, is_over, messages, taps, asked)


async def evening(kind, seed):
    chance = Random(seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("secrets.token_bytes", chance.randbytes),
        patch("secrets.SystemRandom", lambda: chance),
    ):
        async with running(Path(folder, "evening.db")) as server:
            server.env.bot.rate_limit.allows = lambda *_: True  # nobody stops to think
            await SET_UPS[kind](table := server.table())
            return await _play(table)


def _per_turn(evenings):
    """The worst fight is held to the targets."""
    messages = [each.messages / each.turns for each in evenings]
    taps = [each.taps / each.turns for each in evenings]
    words = (
        f"{median(messages):.2f} public messages and {median(taps):.2f} taps a turn at the median, "
        f"and at worst {max(messages):.2f} (≤ {MOST_MESSAGES}) and {max(taps):.2f} (≤ {MOST_TAPS})"
    )
    return words, max(messages) > MOST_MESSAGES or max(taps) > MOST_TAPS


def _per_fight(evenings):
    """A fight that did not end counts as asking for ever."""
    times = [n if each.is_over else inf for each in evenings for n in each.asked.values()]
    words = f"asked {median(times):g} times at the median (≤ {MOST_ASKED})"
    return words, median(times) > MOST_ASKED


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=list(SET_UPS))
    parser.add_argument("--fights", type=int, default=20)
    asked, missed = parser.parse_args(), False
    for kind in asked.kinds:
        evenings = [asyncio.run(evening(kind, seed)) for seed in range(asked.fights)]
        words, is_miss = (_per_turn if kind == "duel" else _per_fight)(evenings)
        turns = median(each.turns for each in evenings)
        unfinished = sum(not each.is_over for each in evenings)
        print(
            f"{kind}: {words} · {turns:g} turns at the median, {unfinished} of {asked.fights} "
            f"unfinished after {MOST_ROUNDS}{' MISS' if is_miss else ''}",
            flush=True,
        )
        missed |= is_miss
    return missed


if __name__ == "__main__":
    sys.exit(main())
