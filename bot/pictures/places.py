"""A course's finish and checkpoints, which look the same on a board and in an arena."""

from collections.abc import Callable, Iterator
from math import dist

import shapely

from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.legend import Entry
from bot.pictures.toolkit.palette import CHECKPOINT, INK, PAPER
from bot.pictures.toolkit.shapes import MIDDLE, Edges, Figure, Shape, Spot, oblong
from rules.core.goals import Goals

_POST, _CHEQUER, _DASH = 46, 13, 24  # pixels


def _square(x: float, y: float, side: float) -> tuple[Spot, ...]:
    return tuple((x + a, y + b) for a, b in oblong(side, side))


_FLAG = Figure(
    (
        Shape(_square(0, 0, 0.84), PAPER, 0, 0.05),
        *(
            Shape(_square(0.28 * x, 0.28 * y, 0.28), INK)
            for x in (-1, 0, 1)
            for y in (-1, 0, 1)
            if (x + y) % 2 == 0
        ),
    )
)


def _post(number: int) -> Figure:
    """It is pale, so that a vehicle shows on top of it and nobody takes it for one."""
    disc = Shape(MIDDLE, PAPER, 0.42, 0.08, CHECKPOINT)
    return Figure(
        (disc,), label=str(number), label_colour=CHECKPOINT, label_size=0.74, label_width=0.68
    )


def _along(start: Spot, end: Spot, pixels: float, aside: float = 0) -> Spot:
    length = dist(start, end)
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    return start[0] + across * pixels - down * aside, start[1] + down * pixels + across * aside


def _chequer(canvas: Canvas, start: Spot, end: Spot, side: float) -> None:
    squares = max(round(dist(start, end) / side), 1)
    step = dist(start, end) / squares
    for place in range(squares):
        for row in (-1, 0):
            corners = [(place + a, row + b) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
            spots = [_along(start, end, along * step, aside * side) for along, aside in corners]
            canvas.polygon(spots, INK if (place + row) % 2 else PAPER)


def draw_lines(canvas: Canvas, goals: Goals, spot: Callable[[Spot], Spot], size: float = 1) -> None:
    """`spot` gives the pixel of a point on the map."""
    for place in goals.checkpoints:
        canvas.line(spot(place.start), spot(place.end), 8 * size, CHECKPOINT, _DASH * size)
    if goals.finish and goals.finish.start != goals.finish.end:
        _chequer(canvas, spot(goals.finish.start), spot(goals.finish.end), _CHEQUER * size)


def _in_view(start: Spot, end: Spot, edges: Edges, margin: float) -> list[Spot]:
    """The ends of the part of a line that lies so far inside the picture, if any does."""
    line = shapely.Point(start) if start == end else shapely.LineString([start, end])
    for inside in (margin, 0):  # one that runs along the very edge is still marked
        if part := line.intersection(shapely.box(*edges).buffer(-inside)):
            return [(x, y) for x, y in part.coords]
    return []


def draw_posts(
    canvas: Canvas,
    goals: Goals,
    spot: Callable[[Spot], Spot],
    edges: Edges,
    size: float = 1,
    at_the_ends: bool = False,
) -> None:
    """Number each checkpoint on the part of it that shows: in the middle, or else at both ends.

    A line that is passed twice in a lap has its second number next to its first.
    """
    pixels = _POST * size
    for index, place in enumerate(goals.course if at_the_ends else goals.checkpoints):
        figure = _post(index + 1) if index < len(goals.checkpoints) else _FLAG
        ends = _in_view(spot(place.start), spot(place.end), edges, pixels / 3)
        if ends[1:] and not at_the_ends:
            ends = [_along(ends[0], ends[1], dist(*ends) / 2)]
        for x, y in ends:
            canvas.stamp(figure, (x + goals.course[:index].count(place) * pixels, y), pixels)


def keys(goals: Goals) -> Iterator[Entry]:
    if goals.finish:
        yield Entry([_FLAG], "finish", goals.finish.name)
    if goals.checkpoints:
        name = "checkpoints" if goals.checkpoints[1:] else "checkpoint"
        yield Entry([_post(1)], name, "; ".join(map(str, goals.checkpoints)))
