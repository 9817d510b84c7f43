"""Each kind of vehicle from above, stretched to fit its parts.

Lengths are pixels. x runs from the middle line, and y from the nose.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.pictures.toolkit.palette import AMBER, DANGER, GLASS, INK, LEMON, SLATE, Colour
from bot.pictures.toolkit.shapes import Shape, Spot, mirrored
from rules.core.record_sheets import Outline, Place

_EDGE = 5

Draw = Callable[[float, float, Colour], Iterator[Shape]]  # from half its width, and its length


class Body(NamedTuple):
    draw: Draw
    wheels: tuple[Place, ...] = ()
    nose: int = 40  # what lies ahead of its parts
    tail: int = 34
    is_tapered: bool = False  # so its ends are no wider than what is inside it
    has_windscreen: bool = False
    least_middle: int = 250  # between its ends
    flare: int = 0  # how far it reaches past its sides


def _hull(colour: Colour, radius: float, *right_half: Spot) -> Shape:
    return Shape(mirrored(*right_half), colour, radius, _EDGE)


def _pair(colour: Colour, radius: float, *points: Spot, edge: float = 3) -> Iterator[Shape]:
    for side in (1, -1):
        yield Shape(tuple((side * x, y) for x, y in points), colour, radius, edge)


def _lamps(half: float, length: float, inset: float) -> Iterator[Shape]:
    yield from _pair(LEMON, 8, (half - inset - 56, 19), (half - inset, 22))
    yield from _pair(DANGER, 6, (half - inset - 50, length - 16), (half - inset, length - 17))


def _car(half: float, length: float, colour: Colour) -> Iterator[Shape]:
    side, back = half - 44, length - 44
    yield _hull(colour, 44, (side - 90, 44), (side - 8, 52), (side, 130), (side, back))
    yield from _lamps(half, length, 62)


def _van(half: float, length: float, colour: Colour) -> Iterator[Shape]:
    yield _hull(colour, 16, (half - 30, 16), (half - 16, 50), (half - 16, length - 16))
    yield from _lamps(half, length, 40)


def _handlebars(reach: float) -> Iterator[Shape]:
    yield from _pair(SLATE, 7, (0, 40), (reach - 30, 62))
    yield from _pair(INK, 12, (reach - 30, 62), (reach + 22, 84), edge=0)


def _cycle(half: float, length: float, colour: Colour) -> Iterator[Shape]:
    side, waist = half - 30, min(half - 30, 112)
    yield from _handlebars(200)
    front = (36, 30), (waist, 76), (waist, 120), (side, 176)
    yield _hull(colour, 30, *front, (side, length - 170), (waist, length - 70), (70, length - 30))
    yield Shape(((-24, 26), (24, 26)), LEMON, 12, 3)
    yield Shape(((-30, length - 20), (30, length - 20)), DANGER, 7, 3)


def _trike(half: float, length: float, colour: Colour) -> Iterator[Shape]:
    side = half - 30
    yield _hull(colour, 30, (36, 30), (112, 76), (side, 186), (side, length - 30))
    yield Shape(((-24, 26), (24, 26)), LEMON, 12, 3)
    yield from _pair(DANGER, 6, (half - 100, length - 16), (half - 50, length - 16))


def _batmobile(half: float, length: float, _: Colour) -> Iterator[Shape]:
    yield Shape(((0, length - 60), (0, length - 22)), AMBER, 26, _EDGE)
    nose = (16, 4), (70, 46), (half - 24, 14), (half - 4, 130), (half - 30, 200)
    fin = (half - 4, length - 170), (half + 26, length), (half - 44, length - 66)
    scallops = (half - 62, length - 26), (56, length - 78), (34, length - 50)
    yield _hull(SLATE, 4, *nose, *fin, *scallops)
    yield from _pair(LEMON, 4, (66, 78), (half - 34, 52), (half - 30, 72), edge=0)
    yield Shape(mirrored((18, 110), (62, 150), (72, 196)), GLASS, 8, 4)
    yield Shape(((0, 104), (0, 202)), INK, 3)


def _walker(half: float, length: float, colour: Colour) -> Iterator[Shape]:
    yield from _pair(SLATE, 36, (56, length - 130), (74, length - 42), edge=_EDGE)
    yield from _pair(colour, 24, (half - 24, 170), (half + 14, 290), edge=_EDGE)
    yield _hull(colour, 30, (half - 34, 156), (half - 30, length - 160))
    yield Shape(((0, 64),), colour, 58, _EDGE)
    yield Shape(((-26, 62), (26, 62)), GLASS, 16, 4)


def _nothing(*_: object) -> Iterator[Shape]:
    yield from ()


def sidecar(half: float, length: float, colour: Colour) -> Shape:
    return _hull(colour, 30, (20, 30), (half - 60, 50), (half - 30, 100), (half - 30, length - 30))


def windscreen(half: float, height: float) -> Shape:
    corners = (half - 70, 8), (half - 10, 16), (half - 26, height - 10)
    return Shape(mirrored(*corners), GLASS, 5, 3)


_FOUR: tuple[Place, ...] = ("front-left", "front-right", "rear-left", "rear-right")
_CYCLE = Body(_cycle, ("front", "rear"), 62, 50, is_tapered=True, least_middle=190)
BODIES: dict[Outline, Body] = {
    "car": Body(_car, _FOUR, has_windscreen=True),
    "van": Body(_van, _FOUR, has_windscreen=True, least_middle=330),
    "cycle": _CYCLE,
    "sidecar": _CYCLE,
    "trike": Body(_trike, ("front", *_FOUR[2:]), 62, is_tapered=True),
    "batmobile": Body(_batmobile, (), 220, 110, least_middle=130, flare=34),
    "walker": Body(_walker, (), 150, 130, least_middle=130, flare=44),
    "none": Body(_nothing),
}
