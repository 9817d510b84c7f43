"""Lines of fire on the board."""

from dataclasses import dataclass
from itertools import pairwise

from rules.battlecars.data.charts import Facing, Section, Side
from rules.battlecars.machine import Machine
from rules.battlecars.state import Battlecars
from rules.space.board import Board
from rules.space.grid import Heading, Point, eighths, turned

POD_BEARINGS: dict[Facing, int] = {"front": 0, "right": 2, "rear": 4, "left": -2}
# These two go by the eighths of a turn, clockwise from a vehicle's nose.
_SIDES: tuple[Side, ...] = ("front", "right", "right", "right", "rear", "left", "left", "left")
_SECTIONS: tuple[Section, ...] = ("front", "front", "centre", "rear", "rear")


@dataclass(frozen=True)
class Sight:
    heading: Heading
    range: int
    side: Side
    section: Section
    smoke: bool
    cover: bool
    blocked: str  # by what, if anything


def side_facing(heading: Heading, incoming: Heading) -> tuple[Side, Section]:
    """Where a vehicle with this heading is struck by something that travels the incoming way."""
    bearing = eighths(heading, turned(incoming, 4))
    return _SIDES[bearing], _SECTIONS[abs(bearing)]


def _obstacle(board: Board, line: list[Point]) -> str:
    diagonals = [(a, b) for a, b in pairwise(line) if a.x != b.x and a.y != b.y]
    corners = [point for a, b in diagonals for point in (Point(a.x, b.y), Point(b.x, a.y))]
    for point in [*line[1:-1], *corners]:
        if board[point] in ("building", "trees"):
            return f"the {board[point]} at {point}"
    return ""


def sight(game: Battlecars, firer: Machine, target: Machine) -> Sight | None:
    """The line of fire, or None unless both are on the board and on one of its lines."""
    start, end = firer.point, target.point
    if not (game.board and start and end and (found := start.line_to(end))):
        return None
    heading, steps = found
    line = [start.step(heading, n) for n in range(steps + 1)]
    nearer = next(filter(None, map(game.vehicle_at, line[1:-1])), None)
    return Sight(
        heading,
        steps - 1,
        *side_facing(target.heading, heading),
        smoke=any(m.kind == "smoke" and Point.named(m.at) in line for m in game.markers),
        cover=game.board[start] == game.board[end] == "trees",
        blocked=_obstacle(game.board, line)
        or (f"{nearer.name}, which is nearer" if nearer else ""),
    )


def arcs_towards(machine: Machine, heading: Heading) -> tuple[Facing, ...]:
    """The ways that a pod can face and still fire along this line."""
    off = eighths(machine.heading, heading)
    near = (facing for facing, at in POD_BEARINGS.items() if (off - at) % 8 in (7, 0, 1))
    return (*near, "turret")
