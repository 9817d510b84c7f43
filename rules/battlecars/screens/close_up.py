"""The planner's picture: a strip of the board, low enough to share a phone with the keys."""

from dataclasses import replace
from math import dist
from typing import Any

from rules.battlecars.machine import Machine
from rules.battlecars.state import Battlecars
from rules.common.board.maps import sketch
from rules.core.ruleset import Ruleset
from rules.space.sketch import Plan, Sketch

_ROWS = 11  # unless the plan needs more


def _rows(game: Battlecars, machine: Machine, plan: Plan) -> range:
    """The rows of the path and its targets, and then those towards the nearest rival."""
    height, end = game.need_board().height, plan.path[-1]
    ahead = end.step(plan.heading)
    needed = [at.y for at in (*plan.path, ahead, *plan.targets, *(at for at, _ in plan.drops))]
    top, bottom = min(needed), max(needed) + 1
    size = min(max(_ROWS, bottom - top), height)
    rivals = [at for rival in game.rivals_of(machine) if (at := rival.point)]
    nearest = min(rivals, key=lambda at: dist(at, end), default=end)
    wanted = (min(top, nearest.y) + max(bottom, nearest.y + 1) - size) // 2
    start = min(max(wanted, bottom - size), top)
    start = min(max(start, 0), height - size)
    return range(start, start + size)


def close_up(rules: Ruleset[Any, Any], game: Battlecars, machine: Machine, plan: Plan) -> Sketch:
    middle = plan.path[len(plan.path) // 2]
    picture = sketch(rules, game, middle, plan, _rows(game, machine, plan))
    assert picture
    return replace(picture, is_brief=True)


def out_of_sight(game: Battlecars, machine: Machine, picture: Sketch) -> list[str]:
    """The rivals that the picture leaves out, each with its place."""
    return [
        f"{rival.name} at {at} {rival.heading}"
        for rival in game.rivals_of(machine)
        if (at := rival.point) and not (at.x in picture.columns and at.y in picture.rows)
    ]
