"""The least harmful way to drive a turn, for a vehicle whose player has not chosen one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.risks import Risk, risks_ahead
from rules.battlecars.mechanics.skids import safe_headings
from rules.battlecars.mechanics.speeds import speeds_in_reach
from rules.battlecars.state import Battlecars
from rules.core.game import Marker
from rules.space.grid import Heading, Point

_LEAST_HARM = 0.1  # so that even a mine that it is sure to dodge is worth avoiding
_ENOUGH_STEPS = 400  # tried at one speed, after which the best course so far will do


class Course(NamedTuple):
    speed: int
    path: tuple[Heading, ...]
    end: Point
    heading: Heading
    harm: float = 0  # in this turn
    harm_later: float = 0  # if it then brakes as hard as it can, straight on
    corners: int = 0
    is_over: bool = False

    @property
    def rank(self) -> tuple[float, float, int]:
        return self.harm, self.harm_later, self.corners


def _harm(risks: Sequence[Risk]) -> float:
    return sum(max(risk.harm, _LEAST_HARM) for risk in risks)


class Caution:
    """It weighs the risks that the planner shows, with every other vehicle where it now is."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        self._game, self._machine, self._board = game, machine, game.need_board()
        self._others = {each.point: [each] for each in game.vehicles if each.id != machine.id}
        self._markers: defaultdict[Point | None, list[Marker]] = defaultdict(list)
        for marker in game.markers:
            self._markers[Point.named(marker.at)].append(marker)
        self._headings = cache(partial(safe_headings, machine))
        self._risks = cache(self._risks_of_a_step)

    def _risks_of_a_step(self, at: Point, was: Heading, heading: Heading, speed: int) -> list[Risk]:
        """The rule is shown only what is on the next point, since it looks through all it has."""
        to = at.step(heading)
        game = replace(self._game, vehicles=self._others.get(to, []), markers=self._markers[to])
        ghost = replace(self._machine, at=str(at), heading=was, speed=speed)
        return list(risks_ahead(game, ghost, heading))

    def _points(self, speed: int) -> int:
        return replace(self._machine, speed=speed).points_left

    def _straight_on(self, at: Point, heading: Heading, speed: int, points: int) -> list[Risk]:
        """The risks of this many points, and then of braking to a stop in the turns after."""
        risks: list[Risk] = []
        while speed:
            for _ in range(points):
                risks += self._risks(at, heading, heading, speed)
                if risks and risks[-1].stops:
                    return risks
                at = at.step(heading)
            if self._machine.kind == "pedestrian":  # it can turn on the spot
                break
            later = replace(self._machine, at=str(at), start_speed=speed)
            points = speed = speeds_in_reach(self._game, later)[-1]
        return risks

    def in_its_way(self) -> str:
        """What it would meet by holding its course and speed, or could then not stop short of."""
        machine = self._machine
        assert machine.point
        risks = self._straight_on(
            machine.point, machine.heading, machine.speed, machine.points_left
        )
        return risks[0].what if risks else ""

    def safest(self, speeds: Sequence[int]) -> Course:
        """Of courses that are equally safe and straight, the one whose speed is listed first."""
        courses = []
        for speed in speeds:
            courses.append(self._safest_at(speed))
            if not any(courses[-1].rank):
                break
        return min(courses, key=lambda course: course.rank)

    def _steps_from(self, course: Course) -> Iterator[Course]:
        speed, at, was = course.speed, course.end, course.heading
        for heading in self._headings(was, speed, self._board[at] != "road"):
            risks = self._risks(at, was, heading, speed)
            stops = any(risk.stops for risk in risks)
            if not (stops and self._machine.kind == "pedestrian"):
                path, harm = (*course.path, heading), course.harm + _harm(risks)
                corners = course.corners + (heading != was)
                yield Course(speed, path, at.step(heading), heading, harm, 0, corners, stops)

    def _safest_at(self, speed: int) -> Course:
        """A search that tries the least harmful first, and among those goes straight on longest."""
        assert self._machine.point
        start = Course(speed, (), self._machine.point, self._machine.heading)
        points, order = self._points(speed), count()
        best = start._replace(harm=inf)  # only someone on foot can have nowhere to go
        queue = [(0.0, 0, 0, start)]
        tried: set[tuple[Point, Heading, int, bool]] = set()
        while queue and not (best.is_over and len(tried) > _ENOUGH_STEPS):
            *_, course = heappop(queue)
            if (course.harm, 0) >= (best.harm, best.harm_later):
                break
            state = course.end, course.heading, len(course.path), course.is_over
            if state in tried:
                continue
            tried.add(state)
            if course.is_over:
                best = min(best, course, key=lambda each: each.rank)
            elif len(course.path) == points:
                later = _harm(self._straight_on(course.end, course.heading, speed, 0))
                course = course._replace(harm_later=later, is_over=True)
                best = min(best, course, key=lambda each: each.rank)
            else:
                for step in self._steps_from(course):
                    heappush(queue, (step.harm, -len(step.path), next(order), step))
        return best
