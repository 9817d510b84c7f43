"""What lies flat or stands still in an arena: its floor, stands, ramps, walls and skid marks."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from math import ceil, cos, dist, sin, tau
from random import Random

from bot.pictures.arena import art
from bot.pictures.arena.window import Window
from bot.pictures.mishaps import SHADE
from bot.pictures.toolkit import palette
from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.palette import ASH, FAINT_INK, INK, PAPER, Colour, shaded
from bot.pictures.toolkit.shapes import MIDDLE, Figure, Shape
from rules.space.arena_sketch import Area, ArenaSketch
from rules.space.plane import XY, Box, Pose, SkidMark, veer

# In pixels:
_TILE, _SEAT = 162, 18
# For each surface: how many flecks a tile has, how far each runs east and south, and how wide.
_FLECKS = {
    "dry": (26, 3, 0, 3),
    "gravel": (110, 3, 1, 4),
    "debris": (50, 7, 4, 4),
    "oil": (10, 22, 0, 5),
    "snow": (24, 10, 0, 3),
    "heavy-snow": (50, 10, 0, 5),
    "ice": (9, 20, -20, 3),
    "light-rain": (16, -4, 12, 2),
    "heavy-rain": (50, -5, 15, 2),
    "off-road": (50, 2, -8, 3),
}
_CROWD = [*map(shaded, (palette.SAND, palette.SALMON, ASH, palette.PASTELS[4])), FAINT_INK]
# In inches:
_BARRIER, _SHADOWS = 0.24, {"high": 0.2, "low": 0.08}
_ROUND_IN = 72  # straight pieces


@cache
def _floor(surface: str) -> Canvas:
    (ground, lines), (flecks, east, south, width) = art.SURFACES[surface], _FLECKS[surface]
    tile, chance = Canvas(_TILE, _TILE), Random(surface)
    tile.fill((0, 0, _TILE, _TILE), ground)
    for _ in range(flecks):
        x, y = chance.randrange(_TILE), chance.randrange(_TILE)
        colour = palette.GRIT if surface == "dry" else lines
        tile.stroke([(x, y), (x + east, y + south)], width, colour)
    return tile


@cache
def _stands() -> Canvas:
    tile, chance = Canvas(_TILE, _TILE), Random(0)
    tile.fill((0, 0, _TILE, _TILE), art.OUTSIDE)
    for x, y in product(range(_SEAT // 2, _TILE, _SEAT), repeat=2):
        if chance.random() < 0.8:
            head = Figure((Shape(MIDDLE, chance.choice(_CROWD), 4.5),))
            tile.stamp(head, (x + chance.randint(-3, 3), y + chance.randint(-3, 3)), 1)
    return tile


def bare_colours(sketch: ArenaSketch) -> set[Colour]:
    """The colours of the open floor, which a label may cover."""
    bare = {palette.GRIT, *(colour for pair in art.SURFACES.values() for colour in pair)}
    bare -= {ASH, FAINT_INK, PAPER}  # wrecks and smoke have these colours too
    return bare | set(art.SURFACES[sketch.surface])


def _tyre_tracks(mark: SkidMark) -> Iterator[list[XY]]:
    (start, end, length), turn = mark, veer(mark.start.heading, mark.end.heading)
    steps = ceil(abs(turn) / 12) or 1
    across, down = end.x - start.x, end.y - start.y
    shares = (step / steps for step in range(steps + 1))
    poses = [
        Pose(start.x + across * s, start.y + down * s, start.heading + turn * s) for s in shares
    ]
    for axle, side in product((-0.3, 0.3), (-0.18, 0.18) if length >= 1 else (0,)):
        yield [pose.ahead(axle * length, side).xy for pose in poses]


class Ground:
    def __init__(self, sketch: ArenaSketch, window: Window, canvas: Canvas) -> None:
        self.sketch, self.window, self.canvas = sketch, window, canvas

    def _pixels(self, inches: float) -> int:
        return max(round(inches * self.window.scale), 2)

    def block(self, box: Box, colour: Colour) -> None:
        if self.window.shows_box(box):
            self.canvas.polygon(self.window.spots(box.corners), colour)

    def path(self, points: Sequence[XY], pixels: int, colour: Colour, opacity: float = 1) -> None:
        self.canvas.stroke(self.window.spots(points), pixels, colour, opacity)

    def outline(self, beyond: float = 0) -> list[XY]:
        """Go round the outer wall, so far outside it."""
        width, height = self.sketch.width, self.sketch.height
        middle = Pose(width / 2, height / 2)
        if not self.sketch.round:
            return list(Box(middle, height + 2 * beyond, width + 2 * beyond).corners)
        radius, turns = width / 2 + beyond, (tau * n / _ROUND_IN for n in range(_ROUND_IN))
        return [(middle.x + radius * sin(each), middle.y - radius * cos(each)) for each in turns]

    def floor(self, columns: range, rows: range) -> None:
        """The grid has a line at each of these inches."""
        sketch, window = self.sketch, self.window
        self.canvas.pave(_floor(sketch.surface), window.edges)
        for patch in sketch.patches:
            self.canvas.pave(_floor(patch.kind), window.edges, window.spots(patch.box.corners))
        lines, (left, top, right, bottom) = art.SURFACES[sketch.surface][1], window.edges
        for x in (round(window.spot((each, 0))[0]) for each in columns):
            self.canvas.fill((x - 1, top, x + 1, bottom), lines)
        for y in (round(window.spot((0, each))[1]) for each in rows):
            self.canvas.fill((left, y - 1, right, y + 1), lines)

    def skid_marks(self) -> None:
        for mark in self.sketch.skid_marks:
            if self.window.shows(mark.end.xy, 3):
                for track in _tyre_tracks(mark):
                    self.path(track, self._pixels(0.085), INK, 0.42)

    def stands(self) -> None:
        """A striped barrier runs round the floor, with the crowd behind it."""
        if all(map(self._is_on_the_floor, self.window.corners)):
            return
        window, pen = self.window, self._pixels(0.04)
        inner, outer = (window.spots(self.outline(beyond)) for beyond in (0, _BARRIER))
        self.canvas.pave(_stands(), window.edges, inner, outside=True)
        stripes = 0
        for (a, far_a), (b, far_b) in pairwise(
            zip([*inner, inner[0]], [*outer, outer[0]], strict=True)
        ):
            pieces = max(round(dist(a, b) / window.scale), 1)
            near, far = _divided(a, b, pieces), _divided(far_a, far_b, pieces)
            for at in range(pieces):
                stripes += 1
                colour = palette.BRICK if stripes % 2 else palette.ROAD
                self.canvas.polygon([*near[at : at + 2], far[at + 1], far[at]], colour)
        self.canvas.stroke([*inner, inner[0]], pen, INK)

    def _is_on_the_floor(self, point: XY) -> bool:
        width, height = self.sketch.width, self.sketch.height
        if self.sketch.round:
            return dist(point, (width / 2, height / 2)) < width / 2
        return 0 < point[0] < width and 0 < point[1] < height

    def _shadow(self, foot: Sequence[XY], inches: float) -> None:
        """The sun is in the north-west."""
        for a, b in pairwise(foot):
            cast = [(x + inches, y + inches) for x, y in (b, a)]
            self.canvas.polygon(self.window.spots([a, b, *cast]), INK, SHADE)

    def _raised(self, box: Box, colour: Colour, shadow: float) -> None:
        corners = list(box.corners)
        ring = [*corners, corners[0]]
        middle = sum(box.pose.xy)
        for a, b in pairwise(ring):
            if (sum(a) + sum(b)) / 2 > middle:  # this side faces away from the sun
                self._shadow([a, b], shadow)
        self.block(box, colour)
        self.path(ring, self._pixels(0.03), INK)

    def ramp(self, ramp: Box) -> None:
        self._raised(ramp, art.RAMP, _SHADOWS["low"])
        planks = max(round(ramp.length / 0.25), 2)
        for plank in range(1, planks):
            middle = ramp.pose.ahead(ramp.length * (plank / planks - 0.5))
            ends = [middle.ahead(0, side * (ramp.width / 2 - 0.03)).xy for side in (-1, 1)]
            self.path(ends, 2, palette.SAND)
        lip = Box(ramp.pose.ahead(ramp.length / 2 - 0.09), 0.18, ramp.width)
        self.block(lip, INK)
        stripes = max(round(ramp.width / 0.36), 1)
        for stripe in range(stripes):
            at = lip.pose.ahead(0, ramp.width * ((stripe + 0.5) / stripes - 0.5))
            self.block(Box(at, 0.12, 0.18), palette.AMBER)

    def wall(self, wall: Area) -> None:
        box = wall.box
        self._raised(box, art.WALLS[wall.kind], _SHADOWS[wall.kind])
        if wall.kind == "high":
            self.block(Box(box.pose, box.length - box.width / 2, box.width / 3), FAINT_INK)


def _divided(start: XY, end: XY, pieces: int) -> list[XY]:
    across, down = (end[0] - start[0]) / pieces, (end[1] - start[1]) / pieces
    return [(start[0] + across * n, start[1] + down * n) for n in range(pieces + 1)]
