"""The board's art. A point is 1 across, and whatever has a heading faces north."""

from functools import cache

from bot.pictures.toolkit import palette
from bot.pictures.toolkit.palette import ASH, DANGER, INK, PAPER, Colour, legible_on
from bot.pictures.toolkit.shapes import (
    MIDDLE,
    Figure,
    Shape,
    Spot,
    merged,
    mirrored,
    oblong,
    star,
    turn,
)
from rules.space import sketch
from rules.space.board import Terrain

_EDGE = 0.045


def _numbered(shapes: tuple[Shape, ...], ink: Colour, size: float, width: float = 0.46) -> Figure:
    return Figure(shapes, label_colour=ink, label_size=size, label_width=width)


def _tile(ground: Colour, lines: Colour, *art: Shape) -> Figure:
    return Figure((Shape(oblong(0.97, 0.97), ground, 0, 0.03, lines), *art))


_TUFT = [((x / 2, 0.08), (x, y)) for x, y in [(-0.13, -0.04), (0, -0.1), (0.13, -0.04)]]
_FIR = mirrored((0, -0.42), (0.23, -0.08), (0.13, -0.08), (0.34, 0.25))

TERRAIN: dict[Terrain, Figure] = {
    "road": _tile(palette.ROAD, palette.ROAD_LINES),
    "grass": _tile(
        palette.GRASS,
        palette.GRASS_LINES,
        *(Shape(blade, palette.GRASS_LINES, 0.02) for blade in _TUFT),
    ),
    "trees": _tile(
        palette.WOOD,
        palette.WOOD,
        Shape(((0, 0.2), (0, 0.38)), palette.SHADED_ROOF, 0.06),
        Shape(_FIR, palette.LEAVES, 0.02),
    ),
    "building": _tile(
        palette.ROOF,
        palette.FAINT_INK,
        Shape(((-0.485, 0.485), (0.485, 0.485), (0.485, -0.485)), palette.SHADED_ROOF),
        Shape(oblong(0.72, 0.72), palette.ROOF),
    ),
}


# Every vehicle has an arrow, since a small outline alone does not show a diagonal heading.
ARROW = Figure(
    (Shape(mirrored((0, -0.92), (0.2, -0.53), (0.06, -0.56), (0.06, -0.4)), INK, 0, 0.03, PAPER),)
)
SHORT_ARROW = Figure((Shape(mirrored((0, -0.72), (0.18, -0.38), (0, -0.42)), INK, 0, 0.03, PAPER),))


def _body(shape: sketch.Shape, fill: Colour, trim: Colour) -> tuple[Shape, ...]:
    def painted(points: tuple[Spot, ...], radius: float = 0) -> Shape:
        return Shape(points, fill, radius, _EDGE, trim)

    match shape:
        case "bike":
            wheels = Shape(((0, -0.42), (0, 0.47)), trim, 0.08)
            handlebar = [Shape(((0, -0.34), (x, -0.28)), trim, 0.04) for x in (-0.3, 0.3)]
            return (wheels, *handlebar, painted(((0, 0), (0, 0.04)), 0.25))
        case "car":
            tyres = [((x, y - 0.05), (x, y + 0.05)) for x in (-0.35, 0.35) for y in (-0.17, 0.3)]
            hull = painted(mirrored((0.14, -0.32), (0.22, -0.22), (0.22, 0.42)), 0.06)
            return (*(Shape(tyre, trim, 0.085) for tyre in tyres), hull)
        case "pedestrian":
            return (painted(((-0.34, 0.02), (0.34, 0.02)), 0.12), painted(MIDDLE, 0.25))
        case "counter":
            return (painted(oblong(0.54, 0.54), 0.04),)


@cache
def vehicle(shape: sketch.Shape, colour: Colour) -> Figure:
    return _numbered(_body(shape, colour, INK), legible_on(colour), 0.48)


@cache
def ghost(shape: sketch.Shape, colour: Colour) -> Figure:
    parts = _body(shape, PAPER, colour)
    rim = [part._replace(edge=part.edge + 0.025, edge_colour=INK) for part in parts]
    return _numbered((*rim, *parts), palette.FAINT_INK, 0.48)


@cache
def wreck(shape: sketch.Shape) -> Figure:
    return Figure(_body(shape, ASH, ASH))


CROSSED_OUT = _numbered(
    (
        *(Shape(star([0.5] * 2, degrees), INK, 0.055) for degrees in (45, 135)),
        Shape(MIDDLE, INK, 0.24),
    ),
    PAPER,
    0.4,
)


def _marker(colour: Colour, *parts: tuple[tuple[Spot, ...], float]) -> Figure:
    shapes = merged(*(Shape(points, colour, radius, 0.035) for points, radius in parts))
    return _numbered(shapes, legible_on(colour), 0.42)


MARKERS = {
    "smoke": _marker(PAPER, (MIDDLE, 0.25), *(((puff,), 0.16) for puff in star([0.26] * 7))),
    "oil": _marker(
        palette.SLATE,
        (((-0.17, 0.04), (0.12, -0.04)), 0.24),
        (((0.24, 0.17),), 0.14),
        (((-0.18, -0.2),), 0.12),
    ),
    "spikes": _marker(palette.LEMON, (star([0.44, 0.26] * 8), 0)),
    "mines": _marker(palette.SALMON, (star([0.41] * 4), 0.02)),
    "debris": _marker(
        palette.SAND, (star([0.4, 0.25, 0.42, 0.36, 0.24, 0.42, 0.33, 0.4, 0.24], 20), 0)
    ),
    "fire": _marker(
        palette.AMBER,
        (((0, 0.08),), 0.3),
        (
            (
                (-0.3, 0.05),
                (-0.27, -0.3),
                (-0.13, -0.17),
                (0.03, -0.45),
                (0.15, -0.17),
                (0.29, -0.28),
                (0.3, 0.05),
            ),
            0,
        ),
    ),
}
# Players' own kinds take these in turn, and any further kinds share the last.
CUSTOM_MARKERS = (
    _marker(palette.PASTELS[0], (star([0.37] * 6, 30), 0.02)),
    _marker(palette.PASTELS[1], (star([0.44, 0.26] * 5), 0)),
    _marker(palette.PASTELS[2], (mirrored((0.2, -0.3), (0.38, 0.3)), 0.02)),
    _marker(palette.PASTELS[3], (((-0.17, 0), (0.17, 0)), 0.24)),
    _marker(palette.PASTELS[4], (mirrored((0.3, -0.32), (0.3, 0.14), (0, 0.4)), 0.02)),
    _marker(palette.ROAD_LINES, (MIDDLE, 0.33)),
)

IS_UP = Figure(
    (Shape(MIDDLE, palette.SPOTLIGHT, 0.71, 0.04), Shape(MIDDLE, None, 0.5, 0.02, palette.GOLD))
)
COUNT = _numbered((Shape(((-0.07, 0), (0.07, 0)), INK, 0.23, 0.03, PAPER),), PAPER, 0.44, 0.52)
ALLIES = _numbered((Shape(oblong(0.32, 0.32), PAPER, 0.03, 0.035),), INK, 0.4, 0.34)
TARGET = Figure(
    (
        Shape(MIDDLE, None, 0.56, 0.07, DANGER),
        *(
            Shape((turn((0, 0.48), a), turn((0, 0.72), a)), DANGER, 0.04)
            for a in range(45, 360, 90)
        ),
    )
)
STEER_FROM = Figure(
    merged(
        *(
            Shape((turn((0.54, 0.54), degrees), turn(arm, degrees)), INK, 0.05, 0.03, PAPER)
            for degrees in range(0, 360, 90)
            for arm in ((0.54, 0.28), (0.28, 0.54))
        )
    )
)
