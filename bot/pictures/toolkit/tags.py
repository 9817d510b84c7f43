"""Name tags, which go only where they hide nothing, and let the ground show through."""

from collections.abc import Iterator, Sequence, Set
from math import hypot
from typing import NamedTuple

from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.letters import shortened, width_of
from bot.pictures.toolkit.palette import INK, Colour
from bot.pictures.toolkit.shapes import Edges, Figure, Shape, Spot, middle_of

_LONGEST = 6  # in heights of a letter
_RIM, _CLEARANCE = 3, 2


class Tag(NamedTuple):
    name: str  # with none it is not drawn, but other tags still keep away from its owner
    colour: Colour
    owner: Spot
    ahead: Spot  # the way that its owner is going


def _gap(box: Edges, spot: Spot) -> float:
    x, y = spot
    return hypot(max(box[0] - x, 0, x - box[2]), max(box[1] - y, 0, y - box[3]))


def _places(tag: Tag, width: int, height: int, reach: float) -> Iterator[Edges]:
    """Places that are out of the owner's way come first, and of those the nearest."""
    aside, shifts = max(width / 2 - reach, 0), list[Spot]()
    for share in (0.66, 0.88, 1.08):
        dx, dy = width / 2 + share * reach, height / 2 + share * reach
        shifts += [(0, dy), (0, -dy), (dx, 0), (-dx, 0)]
        shifts += [(aside, dy), (-aside, dy), (aside, -dy), (-aside, -dy)]
    for x, y in sorted(shifts, key=lambda to: to[0] * tag.ahead[0] + to[1] * tag.ahead[1] > 0):
        left, top = round(tag.owner[0] + x - width / 2), round(tag.owner[1] + y - height / 2)
        yield left, top, left + width, top + height


def draw_tags(
    canvas: Canvas, tags: Sequence[Tag], size: int, reach: float, bare: Set[Colour]
) -> None:
    """A tag goes within about `reach` of its owner, on nothing but `bare` colours, or nowhere."""
    for tag in tags:
        if not (name := shortened(tag.name, size, size * _LONGEST)):
            continue
        height = size * 3 // 2
        width = max(width_of(name, size) + size * 7 // 8, height)
        for box in _places(tag, width, height, reach):
            if not canvas.has_only(bare, box):
                continue
            if any(_gap(box, t.owner) <= _gap(box, tag.owner) for t in tags if t is not tag):
                continue
            middle, half = middle_of(box), (width - height) / 2
            inside = height / 2 - _RIM - _CLEARANCE
            rim = Shape(((-half, 0), (half, 0)), None, inside, _RIM, tag.colour)
            canvas.stamp(Figure((rim,)), middle, 1)
            canvas.write(name, middle, size, INK, centred=True)
            break
