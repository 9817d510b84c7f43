"""How well the computer plays: seeded one-on-one fights, straight through the engine.

python -m benchmarks.matches [--fights 200] [--processes N] [battlecars carwars ldb]
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from unittest.mock import patch

from rules.battlecars.commands.turns import RollOrder
from rules.battlecars.commands.vehicles import AddVehicle
from rules.carwars.arena.commands.construction import NewArena
from rules.carwars.commands.vehicles import AddCar
from rules.carwars.data.blueprints import ready_layouts
from rules.chance.branches import SampleDice
from rules.chance.computer import choose
from rules.common.board.maps import NewMap
from rules.core.engine import apply
from rules.core.events import Decided, Won
from rules.core.views import View
from rules.games import RULESETS
from rules.ldb.commands.runs import OpenArena
from rules.ldb.commands.teams import AddTeam
from rules.text.refusals import Refusal

RULES = {rules.state.key(): rules for rules in RULESETS if rules.computer}
MOST_ROUNDS = 60
BEATS = {"random": 0.9, "rookie": 0.65}  # the least share of its fights that the ace must win
ENDS = 0.95  # and of those between computers that must end in a win


def _opening(game, chance):
    """Two alike, on a board or in an arena that the seed picks."""
    sheets, layout = RULES[game].sheets, ready_layouts()[chance.choice(sorted(ready_layouts()))]
    if game == "battlecars":
        model = sheets.sample(chance.choice(["bike", "bruiser", "scout"]))
        board = NewMap(layout=chance.choice(["crossroads", "town", "woods", "open"]))
        return [*(AddVehicle(name, template=model) for name in "AB"), board, RollOrder()]
    # Not the armoured truck: all the ammunition that it carries rarely gets through its twin.
    model = sheets.sample(chance.choice(sorted(sheets.samples.keys() - {"bullock"})))
    if game == "carwars":
        return [*(AddCar(name, template=model, speed=20) for name in "AB"), NewArena(layout)]
    teams = [AddTeam(name, f"{name}1", f"{name}2") for name in "AB"]
    return [*teams, OpenArena(model, 20, None, ready_layouts()["bowl"])]


def thought_out(thinking):
    try:
        while True:
            next(thinking)
    except StopIteration as finished:
        return finished.value


def _moves(rules, view, duty, level, chance, think):
    """The default comes last, and is worked out only if it is needed, as that can be slow."""
    if duty.seat is not None:
        view = rules.seen_from(view, [duty.seat])
        if level == "random":
            legal = list(duty.moves(view))
            yield from chance.sample(legal, min(len(legal), 20))
        else:
            yield from think(choose(rules, view, duty, level))
    yield duty.default(view)


def fight(game, levels, seed, think=thought_out):
    """The level that won, or "draw" or "unfinished". An odd seed swaps the sides."""
    rules, chance = RULES[game], Random(seed // 2)
    view, dice = View(rules.state()), SampleDice(Random(seed))
    with patch("secrets.SystemRandom", lambda: chance):  # LDB's deal
        for move in _opening(game, chance):
            view = apply(rules, view, move, dice).view
    level_of = dict(zip(rules.seats(view.game), levels[:: -1 if seed % 2 else 1], strict=True))
    winners = play_out(rules, view, level_of, chance, dice, think)
    if winners is None:
        return "unfinished"
    return level_of[winners[0]] if len(winners) == 1 else "draw"


def play_out(rules, view, level_of, chance, dice, think=thought_out, most_rounds=MOST_ROUNDS):
    """The seats that won, or None if the fight is unfinished."""
    while view.game.round <= most_rounds:
        duty = rules.owed(view.game)[0]
        for move in _moves(rules, view, duty, level_of.get(duty.seat), chance, think):
            try:
                scene = apply(rules, view, move, dice)
                break
            except Refusal:
                continue
        else:
            raise AssertionError(f"No legal move for {duty} in round {view.game.round}")
        view = scene.view
        if scene.events_of(Decided) or not rules.computer.seats_left(view.game):
            return [seat for won in scene.events_of(Won) for seat in won.seats]
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(RULES))
    parser.add_argument("--fights", type=int, default=200)
    parser.add_argument("--processes", type=int, help="one for each core, unless given")
    asked, missed = parser.parse_args(), False
    with ProcessPoolExecutor(asked.processes) as pool:
        for game in asked.games:
            for other, least in BEATS.items():
                ends = Counter(pool.map(partial(fight, game, ("ace", other)), range(asked.fights)))
                wins, won = ends["ace"] / asked.fights, (ends["ace"] + ends[other]) / asked.fights
                is_miss = wins < least or (other != "random" and won < ENDS)
                tally = ", ".join(f"{end} {n}" for end, n in sorted(ends.items()))
                print(
                    f"{game}, ace against {other}: wins {wins:.1%} (≥ {least:.0%}), "
                    f"{won:.1%} end in a win · {tally}{' MISS' if is_miss else ''}",
                    flush=True,
                )
                missed |= is_miss
    return missed


if __name__ == "__main__":
    sys.exit(main())
