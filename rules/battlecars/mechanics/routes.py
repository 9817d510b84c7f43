"""Where a vehicle can get to on the board without a skid, for the computer to choose among."""

from collections import deque
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from rules.battlecars.data.charts import PASSIVES
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.skids import safe_headings
from rules.battlecars.mechanics.travel import barrier
from rules.battlecars.state import Battlecars
from rules.space.grid import HEADINGS, Heading, Point

_MOST_CORNERS = 2
_PERIL = {"mines": 8, "spikes": 5, "oil": 5, "smoke": 2}
_TREES = 1.2  # of peril, for each point of speed
_CRASH = 2.5


class Route(NamedTuple):
    path: tuple[Heading, ...]
    end: Point
    heading: Heading
    peril: float  # in points of damage
    rams: bool = False


class Lie:
    """The lie of the land, as one vehicle must take it."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        self._game, self._machine, self._board = game, machine, game.need_board()
        self._others = {each.point: each for each in game.vehicles if each is not machine}
        self._hazards = {
            Point.named(m.at): _PERIL[m.kind] for m in game.markers if m.kind in PASSIVES
        }
        self.is_solid = cache(lambda point: bool(barrier(game, machine, point)))
        self._headings = cache(partial(safe_headings, machine))

    def _peril(self, point: Point, speed: int) -> float:
        in_trees = self._board[point] == "trees" and self._machine.kind == "bike"
        return self._hazards.get(point, 0) + _TREES * speed * in_trees

    def routes(self, speed: int, points: int) -> Iterator[Route]:
        """One to each end and heading. Where it cannot help crashing, that is the last resort."""
        start, facing = self._machine.point, self._machine.heading
        assert start
        reached = [(Route((), start, facing, 0), 0)]
        for _ in range(points):
            best: dict[tuple[Point, Heading], tuple[Route, int]] = {}
            for (path, at, was, peril, _), corners in reached:
                ways = self._headings(was, speed, self._board[at] != "road")
                for heading in ways if corners < _MOST_CORNERS else ways[:1]:
                    to, further = at.step(heading), (*path, heading)
                    if to in self._others:
                        yield Route(further, at, heading, peril, rams=True)
                    elif not self.is_solid(to):
                        step = Route(further, to, heading, peril + self._peril(to, speed))
                        new, old = (step, corners + (heading != was)), best.get((to, heading))
                        if not old or (step.peril, new[1]) < (old[0].peril, old[1]):
                            best[to, heading] = new
                    elif not corners and heading == was:
                        yield Route(further, at, heading, peril + _CRASH * speed + 5)
            reached = list(best.values())
        yield from (route for route, _ in reached)

    def peril_ahead(self, at: Point, heading: Heading, speed: int) -> float:
        """Of the next turn, if it can brake to this speed and no lower."""
        ways = self._headings(heading, speed, self._board[at] != "road")
        has_room = any(
            not any(self.is_solid(at.step(way, n)) for n in range(1, speed + 1)) for way in ways
        )
        return 0 if has_room else _CRASH * speed

    def steps_to(self, goals: list[Point]) -> dict[Point, int]:
        """From each point that leads to one of them, round buildings."""
        steps, queue = dict.fromkeys(goals, 0), deque(goals)
        while queue:
            at = queue.popleft()
            for to in map(at.step, HEADINGS):
                if to not in steps and not self.is_solid(to):
                    steps[to] = steps[at] + 1
                    queue.append(to)
        return steps
