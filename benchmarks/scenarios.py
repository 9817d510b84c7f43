"""Computer fights across the ready scenarios: that each ends, is fair and rewards good play.

    python -m benchmarks.scenarios [--fights 1000] [--first 0] [--processes N] [SCENARIO ...]

Each fight goes through the referee and SQLite, and is then recapped, exported, verified and
imported. Most have two seats, which show whether a starting place is favoured. For every two of
them, an ace also meets random legal moves, straight through the engine.
"""

import argparse
import asyncio
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from benchmarks.matches import BEATS, RULES, play_out
from benchmarks.melees import a_referee, fight_to_the_end, sender
from rules.chance.branches import SampleDice
from rules.chance.preview import Trial
from rules.common.scenarios.laying_out import full_field, lay_out, playable
from rules.common.scenarios.lobby import StartFight, set_the_table
from rules.core.engine import apply
from rules.core.events import Decided, Won
from rules.core.views import View
from rules.ldb.state import League
from tests.support.scenarios import READY
from tests.support.tabletop import events_in

FAIR = 0.65  # the most of its two-seat fights that a starting place may win
_MOST_ROUNDS = 100  # each scenario has a limit of its own
_CROWDED = 5  # one fight in so many has three or four seats


def _are_alike(scenario):
    return not scenario.goals.side


def _opening(name, seats, chance):
    """The first starting places, entered in any order. Sides that are alike drive one model."""
    rules = RULES[READY[name].game]
    scenario = playable(rules, READY[name], {}, {})
    if _are_alike(scenario):
        scenario = replace(scenario, vehicles=(chance.choice(scenario.vehicles),))
    opening = full_field(rules, scenario, seats)
    return rules, replace(opening, entrants=tuple(chance.sample(opening.entrants, seats)))


def _is_over(rules, game):
    """A league is over only after its last run."""
    return game.is_finished if isinstance(game, League) else rules.is_over(game)


async def among_computers(name, seed):
    """Which starting place won, "draw" or "unfinished". With more than two seats it is "crowd"."""
    chance, seated = Random(f"{name} {seed}"), []
    seats = chance.randint(3, 4) if seed % _CROWDED == _CROWDED - 1 else 2
    (rules, opening), level = _opening(name, seats, chance), chance.choice(["ace", "rookie"])
    entrants = tuple(replace(each, level=level) for each in opening.entrants)

    class Start(StartFight, frozen=True):
        """The lobby itself has no choice of level or of model for the computer."""

        def carry_out(self, transaction):
            set_the_table(transaction, replace(opening, entrants=entrants))
            seated.extend(transaction.opening.entrants)
            return name

    async with a_referee(chance) as referee:
        send = sender(referee)
        await send("game start", game=READY[name].game)
        await send(Start)
        await fight_to_the_end(referee, send, rules, _MOST_ROUNDS, partial(_is_over, rules))
        archive, last = referee.store.archive(1), (await referee.store.load(1)).last
        entries = await archive.entries_after(0, limit=last)
    endings = [each for entry in entries for each in events_in(entry.events, Decided)]
    if not endings:
        return "unfinished"
    if seats > 2:
        return "crowd"
    won = endings[-1].seats if isinstance(endings[-1], Won) else ()
    winners = [f"place {each.start + 1}" for each in seated if each.seat in won]
    return winners[0] if len(winners) == 1 else "draw"


def against_random(name, seed):
    """Whether the ace won. An odd seed gives it the second starting place.

    Of a league it plays the first run.
    """
    chance, dice = Random(f"{name} {seed}"), SampleDice(Random(seed))
    rules, opening = _opening(name, 2, chance)
    trial = Trial(lambda scene: lay_out(rules, scene, opening))
    with patch("secrets.SystemRandom", lambda: chance):  # LDB's deal
        view = apply(rules, View(rules.state()), trial, dice).view
        levels = {e.seat: "ace" if e.start == seed % 2 else "random" for e in trial.result}
        winners = play_out(rules, view, levels, chance, dice, most_rounds=_MOST_ROUNDS)
    return "ace" if [levels[seat] for seat in winners or ()] == ["ace"] else "not the ace"


def _tried(job):
    name, seed, is_against_random = job
    try:
        if is_against_random:
            return against_random(name, seed)
        return asyncio.run(among_computers(name, seed))
    except Exception:
        print(f"{name}, seed {seed}: {traceback.format_exc()}", flush=True)
        return "FAULT"


def _report(name, ends):
    """Print a scenario's line, and return whether it missed a target."""
    places = ends["place 1"], ends["place 2"]
    duels, tries = sum(places) + ends["draw"], ends["ace"] + ends["not the ace"]
    is_unfair = _are_alike(READY[name]) and max(places) > FAIR * duels
    is_miss = (
        ends["FAULT"] or ends["unfinished"] or is_unfair or ends["ace"] < BEATS["random"] * tries
    )
    print(
        f"{name}: {duels + ends['crowd']} end with a result, {ends['unfinished']} do not, "
        f"{ends['FAULT']} faults · of {duels} with two seats the places win {places[0]} and "
        f"{places[1]} · the ace beats random moves in {ends['ace']} of {tries}"
        f"{' MISS' if is_miss else ''}",
        flush=True,
    )
    return bool(is_miss)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(READY))
    parser.add_argument("--fights", type=int, default=1000, help="shared among the scenarios")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--processes", type=int, help="one for each core, unless given")
    asked, missed = parser.parse_args(), False
    if unknown := set(asked.scenarios) - set(READY):
        parser.error(f"{', '.join(unknown)} is not one of {', '.join(READY)}")
    with ProcessPoolExecutor(asked.processes) as pool:
        for place, name in enumerate(asked.scenarios):
            share = len(range(place, asked.fights, len(asked.scenarios)))
            seeds = range(asked.first, asked.first + share)
            jobs = [(name, seed, False) for seed in seeds]
            jobs += [(name, seed, True) for seed in seeds[: (share + 1) // 2]]
            missed |= _report(name, Counter(pool.map(_tried, jobs)))
    return missed


if __name__ == "__main__":
    sys.exit(main())
