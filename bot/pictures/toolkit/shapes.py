"""Art as data. x runs east and y south, and degrees run clockwise from north."""

from collections.abc import Callable, Iterable, Sequence
from math import cos, radians, sin
from typing import NamedTuple

from bot.pictures.toolkit.palette import INK, Colour

Spot = tuple[float, float]
Edges = tuple[int, int, int, int]  # left, top, right and bottom, in pixels

MIDDLE = ((0, 0),)


class Shape(NamedTuple):
    """All that lies within `radius` of its points: one is a circle, two a line, more a polygon."""

    points: tuple[Spot, ...]
    fill: Colour | None  # None cuts a hole, also in its figure's earlier shapes
    radius: float = 0
    edge: float = 0  # the width of an outline, which lies outside it
    edge_colour: Colour = INK


class Figure(NamedTuple):
    """Shapes about the origin, the last on top, under a label that stays upright.

    Its lengths are shares of the size at which it is drawn.
    """

    shapes: tuple[Shape, ...]
    degrees: float = 0
    label: str = ""
    label_colour: Colour = INK
    label_size: float = 0.5
    label_width: float = 0.6  # a longer label is lettered smaller
    scale: float = 1
    shift: Spot = (0, 0)
    label_at: Spot = (0, 0)  # this turns with the shapes
    opacity: float = 1


def turn(spot: Spot, degrees: float) -> Spot:
    (x, y), angle = spot, radians(degrees)
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def star(radii: Sequence[float], degrees: float = 0) -> tuple[Spot, ...]:
    """Place one point at each radius, at even angles round the origin."""
    return tuple(turn((0, -r), degrees + 360 * n / len(radii)) for n, r in enumerate(radii))


def mirrored(*right_half: Spot) -> tuple[Spot, ...]:
    return (*right_half, *((-x, y) for x, y in reversed(right_half)))


def oblong(length: float, width: float) -> tuple[Spot, ...]:
    return mirrored((width / 2, -length / 2), (width / 2, length / 2))


def warped(shapes: Iterable[Shape], to: Callable[[float, float], Spot]) -> tuple[Shape, ...]:
    return tuple(each._replace(points=tuple(to(*at) for at in each.points)) for each in shapes)


def moved(shapes: Iterable[Shape], by: Spot) -> tuple[Shape, ...]:
    return warped(shapes, lambda x, y: (x + by[0], y + by[1]))


def merged(*shapes: Shape) -> tuple[Shape, ...]:
    """Give these shapes one outline between them."""
    return (*shapes, *(shape._replace(edge=0) for shape in shapes))


def middle_of(box: Edges) -> Spot:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
