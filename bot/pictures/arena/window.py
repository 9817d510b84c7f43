"""Which part of an arena a picture shows, and where that puts a place."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from bot.pictures.toolkit.shapes import Edges, Spot
from rules.space.arena_sketch import ArenaSketch
from rules.space.plane import XY, Box, Pose

# In inches:
_NARROWEST, _WIDEST = 9, 32  # past that, a phone cannot show which way a counter points
_AROUND, _RIM = 2, 0.5  # what is kept in view round the action, and round the outer wall
_NEARBY = 7  # a planned move is shown with whoever is this close
_FLATTEST, _TALLEST = 0.7, 1.1  # of its width


class Window(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    scale: float  # pixels to an inch
    inset: int = 0  # pixels above it and to its left

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.width * self.scale), round(self.height * self.scale)

    def spot(self, point: XY) -> Spot:
        x, y = point[0] - self.left, point[1] - self.top
        return self.inset + x * self.scale, self.inset + y * self.scale

    def spots(self, points: Sequence[XY]) -> list[Spot]:
        return list(map(self.spot, points))

    def box(self, beyond: float = 0) -> Box:
        middle = Pose(self.left + self.width / 2, self.top + self.height / 2)
        return Box(middle, self.height + 2 * beyond, self.width + 2 * beyond)

    @property
    def corners(self) -> tuple[XY, ...]:
        return tuple(self.box().corners)

    @property
    def edges(self) -> Edges:
        width, height = self.pixels
        return self.inset, self.inset, self.inset + width, self.inset + height

    def shows_all_of(self, sketch: ArenaSketch) -> bool:
        return self.shows((0, 0)) and self.shows((sketch.width, sketch.height))

    def shows_box(self, box: Box, beyond: float = 0) -> bool:
        return self.shows(box.pose.xy, beyond) or box.overlaps(self.box(beyond))

    def shows(self, point: XY, beyond: float = 0) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        return -beyond <= x <= self.width + beyond and -beyond <= y <= self.height + beyond


def whole(sketch: ArenaSketch, pixels: int, rim: float = _RIM) -> Window:
    height = sketch.height + 2 * rim
    width = max(sketch.width + 2 * rim, height / _TALLEST)
    return Window((sketch.width - width) / 2, -rim, width, height, pixels / width)


def _spans(points: Sequence[XY]) -> tuple[float, float]:
    across, down = (max(each) - min(each) + 2 * _AROUND for each in zip(*points, strict=True))
    return across, down


def _action(sketch: ArenaSketch) -> list[XY]:
    """List what must be in view, and then whoever else fits, the nearest first."""
    pieces = [each for each in sketch.pieces if not each.out] or sketch.pieces
    places = [each.box.pose.xy for each in pieces]
    first = sketch.focus or next((each.box.pose.xy for each in pieces if each.up), places[0])
    shown = [first]
    if ghost := sketch.ghost:
        onwards = ghost.poses[-1].ahead(_AROUND)
        shown += [pose.xy for pose in (*ghost.poses, onwards)]
        places = [at for at in places if dist(at, first) <= _NEARBY]
        places += [aim.end for aim in ghost.aims]
    else:
        places += [end for shot in sketch.shots for end in (shot.start, shot.end)]
        places += [end for line in sketch.goals.course for end in (line.start, line.end)]
    for place in sorted(places, key=lambda at: dist(at, first)):
        if max(_spans([*shown, place])) <= _WIDEST:
            shown.append(place)
    return shown


def _within(middle: float, span: float, whole: float) -> float:
    """Where a span starts, if it keeps to the arena as far as it can."""
    if span >= whole + 2 * _RIM:
        return (whole - span) / 2
    return min(max(middle - span / 2, -_RIM), whole + _RIM - span)


def window_on(sketch: ArenaSketch, pixels: int) -> Window:
    everything = whole(sketch, pixels)
    if sketch.frame == "whole" or not (sketch.pieces or sketch.focus):
        return everything
    points = [sketch.focus] if sketch.frame == "close" and sketch.focus else _action(sketch)
    others = (each for each in sketch.pieces if not (each.out or each.up))
    if sketch.ghost and all(dist(each.box.pose.xy, points[0]) > _NEARBY for each in others):
        points = [*points, (sketch.width / 2, sketch.height / 2)]  # where the others will be
    across, down = _spans(points)
    width = max(across, down / (_FLATTEST if sketch.is_brief else _TALLEST), _NARROWEST)
    is_most = width >= 0.75 * everything.width  # so an overview would hide more than it showed
    if is_most and not sketch.is_brief:
        return everything
    height = min(max(down, _FLATTEST * width), everything.height)
    x, y = ((max(each) + min(each)) / 2 for each in zip(*points, strict=True))
    left, top = _within(x, width, sketch.width), _within(y, height, sketch.height)
    return Window(left, top, width, height, pixels / width)
