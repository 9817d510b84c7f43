"""Where a vehicle can get to on the board without a skid, for the computer to choose among."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.previews import Steps
from rules.battlecars.mechanics.travel import barrier
from rules.battlecars.state import Battlecars
from rules.space.grid import HEADINGS, Heading, Point

_MOST_CORNERS = 2
_WARINESS = 1.5  # the peril of each point of harm that it can expect
_CRASH = 2.5


class Route(NamedTuple):
    path: tuple[Heading, ...]
    end: Point
    heading: Heading
    peril: float  # in points of damage
    rams: bool = False
    arrives: bool = True  # False where a skid or a crash is sure to cut it short


class Lie:
    """The lie of the land, as one vehicle must take it."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        self._machine, self._steps = machine, Steps(game, machine)
        self._others = {each.point for each in game.vehicles if each is not machine}
        self.is_solid = cache(lambda point: bool(barrier(game, machine, point)))

    def routes(self, speed: int, points: int) -> Iterator[Route]:
        """The best route to each end and heading, and a crash straight on as a last resort."""
        start, facing = self._machine.point, self._machine.heading
        assert start
        reached = [(Route((), start, facing, 0), 0)]
        for _ in range(points):
            best: dict[tuple[Point, Heading], tuple[Route, int]] = {}
            for (path, at, was, peril, _, arrives), corners in reached:
                ways = self._steps.safe_headings(at, was, speed)
                for heading in ways if corners < _MOST_CORNERS else ways[:1]:
                    to, further = at.step(heading), (*path, heading)
                    if to in self._others:
                        yield Route(further, at, heading, peril, rams=arrives, arrives=False)
                    elif not self.is_solid(to):
                        harm, _, goes_on = self._steps.step(at, was, heading, speed)
                        worse = peril + _WARINESS * harm
                        step = Route(further, to, heading, worse, arrives=arrives and goes_on)
                        new, old = (step, corners + (heading != was)), best.get((to, heading))
                        if not old or (step.peril, new[1]) < (old[0].peril, old[1]):
                            best[to, heading] = new
                    elif not corners and heading == was:
                        yield Route(further, at, heading, peril + _CRASH * speed + 5, arrives=False)
            reached = list(best.values())
        yield from (route for route, _ in reached)

    def peril_ahead(self, at: Point, heading: Heading, speed: int) -> float:
        """The peril of the next turn, if it can brake to this speed and no lower."""
        ways = self._steps.safe_headings(at, heading, speed)
        has_room = any(
            not any(self.is_solid(at.step(way, n)) for n in range(1, speed + 1)) for way in ways
        )
        return 0 if has_room else _CRASH * speed

    def steps_to(self, goals: list[Point]) -> dict[Point, int]:
        """The steps to the nearest goal from each point that leads to one, round buildings."""
        steps, queue = dict.fromkeys(goals, 0), deque(goals)
        while queue:
            at = queue.popleft()
            for to in map(at.step, HEADINGS):
                if to not in steps and not self.is_solid(to):
                    steps[to] = steps[at] + 1
                    queue.append(to)
        return steps
