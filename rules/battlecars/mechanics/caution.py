"""The least harmful way to drive a turn, for a vehicle whose player has not chosen one."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from rules.battlecars.events import Met
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.previews import Steps
from rules.battlecars.mechanics.speeds import speeds_in_reach
from rules.battlecars.state import Battlecars
from rules.space.grid import Heading, Point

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


class Caution:
    """A driver who avoids harm, by weighing the same previews that the planner shows."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        self._game, self._machine, self._steps = game, machine, Steps(game, machine)

    def _straight_on(
        self, at: Point, heading: Heading, speed: int, points: int
    ) -> Iterator[tuple[Point, int, float]]:
        """Each step's start, speed and harm: so many points, and then braking to a stop."""
        while speed:
            for _ in range(points):
                step = self._steps.step(at, heading, heading, speed)
                yield at, speed, step.harm
                if step.collides:
                    return
                at = at.step(heading)
            if self._machine.kind == "pedestrian":  # It can turn on the spot.
                return
            later = replace(self._machine, at=str(at), start_speed=speed)
            points = speed = speeds_in_reach(self._game, later)[-1]

    def in_its_way(self) -> str:
        """What it would meet by holding its course and speed, or could then not stop short of."""
        machine, heading = self._machine, self._machine.heading
        assert machine.point
        ahead = self._straight_on(machine.point, heading, machine.speed, machine.points_left)
        for at, speed, harm in ahead:
            if harm:
                seen = self._steps.foresee(at, heading, heading, speed)
                hazards = (event.label for event in seen.events if isinstance(event, Met))
                return seen.obstacle or next(hazards, f"the trees at {at.step(heading)}")
        return ""

    def safest(self, speeds: Sequence[int]) -> Course:
        """The safest course. Among equals, it is the one whose speed is listed first."""
        courses = []
        for speed in speeds:
            courses.append(self._safest_at(speed))
            if not any(courses[-1].rank):
                break
        return min(courses, key=lambda course: course.rank)

    def _steps_from(self, course: Course) -> Iterator[Course]:
        speed, at, was = course.speed, course.end, course.heading
        for heading in self._steps.safe_headings(at, was, speed):
            harm, stops, _ = self._steps.step(at, was, heading, speed)
            if not (stops and self._machine.kind == "pedestrian"):
                path, harm = (*course.path, heading), course.harm + harm
                corners = course.corners + (heading != was)
                yield Course(speed, path, at.step(heading), heading, harm, 0, corners, stops)

    def _safest_at(self, speed: int) -> Course:
        """A search that tries the least harmful first, and among those goes straight on longest."""
        assert self._machine.point
        start = Course(speed, (), self._machine.point, self._machine.heading)
        points, order = self._machine.points_at(speed), count()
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
            if len(course.path) == points and not course.is_over:
                braking = self._straight_on(course.end, course.heading, speed, 0)
                later = sum(harm for *_, harm in braking)
                course = course._replace(harm_later=later, is_over=True)
            if course.is_over:
                best = min(best, course, key=lambda each: each.rank)
            else:
                for step in self._steps_from(course):
                    heappush(queue, (step.harm, -len(step.path), next(order), step))
        return best
