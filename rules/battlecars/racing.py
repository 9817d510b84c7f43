"""The computer's way round a course on the board, from a cached field of distances."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from heapq import heapify, heappop, heappush
from math import dist

from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.travel import barrier
from rules.battlecars.state import Battlecars
from rules.core.goals import Place
from rules.core.scoring import crosses
from rules.core.tactics import places_ahead
from rules.space.board import Board
from rules.space.grid import HEADINGS, Heading, Point, eighths

Field = dict[tuple[Point, Heading], float]  # the steps that are left, from a point and a heading

_FORESIGHT = 3  # places
# What a step counts as on each terrain, and a corner of so many eighths for the speed it costs.
_GOING = {"road": 1, "grass": 1.3, "trees": 4}
_CORNERS = (0, 0.1, 2, 5, 8)
_USUAL_SPEED = 6
_NO_WAY, _FINISHED = 10_000, -100
_LONGEST_TRAIL = 60


def _points_of(place: Place) -> set[Point]:
    start, end = (Point(round(x), round(y)) for x, y in (place.start, place.end))
    heading, steps = start.line_to(end) or ("N", 0)
    return {start.step(heading, n) for n in range(steps + 1)}


@lru_cache(maxsize=16)
def _field(rows: tuple[str, ...], solid: frozenset[Point], places: tuple[Place, ...]) -> Field:
    """Search backwards from the first place, where each way in costs what it leaves of the rest."""
    board, line = Board(list(rows)), _points_of(places[0])
    rest = _field(rows, solid, places[1:]) if places[1:] else {}
    queue = [(rest.get((at, way), 0.0), at, way, True) for at in line - solid for way in HEADINGS]
    heapify(queue)
    field: Field = {}
    while queue:
        steps, at, way, is_passing = heappop(queue)
        if not is_passing and steps > field[at, way]:
            continue
        before = at.step(way, -1)
        if before not in board or before in solid or (is_passing and before in line):
            continue
        for was in HEADINGS:
            total = steps + _GOING[board[at]] + _CORNERS[abs(eighths(was, way))]
            if total < field.get((before, was), _NO_WAY):
                field[before, was] = total
                heappush(queue, (total, before, was, False))
    return field


class Course:
    """The next few places, as one vehicle has them. `passes` counts those that a route passes."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        goals, board = game.contest.goals, game.need_board()
        self._machine, self._rows = machine, tuple(board.rows)
        passed = game.contest.of(machine.id).passed
        self._places = places_ahead(goals, passed, _FORESIGHT)
        self._finishes = not goals.next_place(passed + len(self._places))
        points = (Point(x, y) for x in range(board.width) for y in range(board.height))
        self._solid = frozenset(at for at in points if self._places and barrier(game, machine, at))
        ends = [place.middle for place in goals.course]
        self.rounds_a_lap = sum(map(dist, ends, ends[1:] + ends[:1])) / _USUAL_SPEED
        self.is_passed, self._field = cache(self._is_passed), cache(self._field_after)

    def _field_after(self, passes: int) -> Field:
        return _field(self._rows, self._solid, self._places[passes:])

    def _is_passed(self, passes: int, at: Point, to: Point) -> bool:
        return passes < len(self._places) and crosses(self._places[passes], at, to)

    def steps_left(self, passes: int, at: Point, heading: Heading) -> float:
        if passes == len(self._places):
            return _FINISHED if self._finishes else 0
        return self._field(passes).get((at, heading), _NO_WAY)

    @property
    def steps_from_here(self) -> float:
        at = self._machine.point
        return self.steps_left(0, at, self._machine.heading) if at and self._places else _NO_WAY

    @property
    def is_open(self) -> bool:
        """Whether any way leads on. A car cannot pass trees, as a bike can."""
        return self.steps_from_here < _NO_WAY

    def trail(self) -> Iterator[Point]:
        """Yield the points of its best way on."""
        at, heading, passes = self._machine.point, self._machine.heading, 0
        for _ in range(_LONGEST_TRAIL):
            if not (at and self.is_open and passes < len(self._places)):
                return
            steps = []
            for way in HEADINGS:
                to = at.step(way)
                passed = passes + self.is_passed(passes, at, to)
                left = self.steps_left(passed, to, way) + _CORNERS[abs(eighths(heading, way))]
                steps.append((left, to, way, passed))
            _, at, heading, passes = min(steps)
            yield at


def cut_off(game: Battlecars, quarry: Machine, steps: Mapping[Point, int]) -> list[Point]:
    """The first point of the quarry's way that a hunter so many steps off reaches no later."""
    trail = [at for at in Course(game, quarry).trail() if at in steps]
    in_time = [at for ahead, at in enumerate(trail, 1) if steps[at] <= ahead >= quarry.speed]
    return in_time[:1] or trail[-1:]
