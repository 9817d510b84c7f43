"""Showing that a change to the code leaves seeded fights as they were.

    python -m benchmarks.facts record FOLDER [GAME ...]     before the change
    python -m benchmarks.facts compare FOLDER [GAME ...]    after it

Each command's facts, dice and damage are compared, and each fight's first difference is printed.
"""

import argparse
import json
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks import matches
from rules.core.options import values_of
from rules.core.views import View
from rules.referee.play import play
from rules.referee.requests import Call
from rules.text.refusals import Refusal
from tests.support.commands import split_command
from tests.support.openings import MAPS, OPENINGS
from tests.support.random_play import random_line
from tests.support.tabletop import LIBRARY, PEOPLE, Tabletop

FIGHTS, COMMANDS, BETWEEN_COMPUTERS = 60, 120, 10
_SALTED = {"next_key", "sealed", "also_sealed", "revealed"}


@contextmanager
def _seeded(seed):
    with patch("secrets.SystemRandom", lambda: Random(seed)):
        yield Tabletop(seed=seed.to_bytes(32))


def _outcome(facts, game):
    damage = [[track.damage for track in each.tracks.values()] for each in game.vehicles]
    return {name: value for name, value in facts.items() if name not in _SALTED} | {"": damage}


def _send(top, path, typed):
    """None for a command that is refused."""
    people = {name: PEOPLE[typed[name]] for name in ("player", "controller") if name in typed}
    try:
        call = Call.of(LIBRARY.commands[path], {**typed, **people, "confirmed": True})
        if call.kind.slash != path:
            return None
        facts = top.keep(play(top.context(), call))
    except Refusal:
        return None
    return _outcome({**facts, "faces": top.entries[-1].faces}, top.table.game)


def _owed_move(top, chance):
    game = top.table.game
    duty = top.rules.owed(game)[0]
    moves = list(duty.moves(View(game, top.table.snapshot.secrets)))
    if not moves:
        return "next", {}
    move = chance.choice(moves)
    return move.slash, {name: str(value) for name, value in values_of(move).items()}


def _commands(top, game, seed):
    """Half of the fights are on a map, and those mostly make the moves that are owed."""
    chance, on_a_map = Random(seed), seed % 2 and game in MAPS
    yield from map(split_command, [*OPENINGS[game].lines, *(MAPS[game] if on_a_map else ())])
    for _ in range(COMMANDS):
        is_owed = chance.random() < (0.7 if on_a_map else 0.2) and top.rules.owed(top.table.game)
        yield _owed_move(top, chance) if is_owed else split_command(random_line(game, chance))


def _typed_fight(game, seed, recorded):
    with _seeded(seed) as top:
        commands = [step[0] for step in recorded] if recorded else _commands(top, game, seed)
        return [[command, _send(top, *command)] for command in commands]


def _computers_fight(game, seed):
    steps, apply = [], matches.apply

    def watched(rules, view, move, dice):
        scene = apply(rules, view, move, dice)
        steps.append([move.slash, _outcome(scene.facts, scene.game)])
        return scene

    with patch.object(matches, "apply", watched):
        matches.fight(game, ("rookie", "rookie"), seed)
    return steps


def _fights(game, recorded):
    for seed in range(FIGHTS):
        yield f"typed {seed}", _typed_fight(game, seed, recorded.get(f"typed {seed}"))
    for seed in range(BETWEEN_COMPUTERS) if game in matches.RULES else ():
        yield f"computers {seed}", _computers_fight(game, 2 * seed)


def _difference(was, now):
    for place, ((command, old), (_, new)) in enumerate(zip(was, now, strict=False)):
        if old != new:
            if old and new:
                names = [name for name in old | new if old.get(name, ...) != new.get(name, ...)]
                old, new = (
                    {name: each.get(name, "absent") for name in names} for each in (old, new)
                )
            return f"step {place}, {command}: {old} became {new}"
    return "" if len(was) == len(now) else f"{len(was)} steps became {len(now)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", default=list(OPENINGS))
    asked, changed = parser.parse_args(), 0
    for game in asked.games:
        file = asked.folder / f"{game}.json"
        recorded = json.loads(file.read_bytes()) if asked.action == "compare" else {}
        played = json.loads(json.dumps(dict(_fights(game, recorded))))
        if asked.action == "record":
            file.write_text(json.dumps(played))
        differences = {name: _difference(recorded[name], played[name]) for name in recorded}
        for name, difference in differences.items():
            if difference:
                changed += 1
                print(f"{game}, {name}: {difference}")
        made = sum(outcome is not None for steps in played.values() for _, outcome in steps)
        print(f"{game}: {len(played)} fights, {made} moves", flush=True)
    print(f"{changed} fights differ.")
    return bool(changed)


if __name__ == "__main__":
    sys.exit(main())
