"""The board's art. A point is 1 across, and whatever has a heading faces north."""

from functools import cache, lru_cache

from bot.pictures import mishaps
from bot.pictures.toolkit import palette
from bot.pictures.toolkit.palette import ASH, DANGER, INK, PAPER, Colour, legible_on, shaded
from bot.pictures.toolkit.shapes import (
    MIDDLE,
    Figure,
    Shape,
    Spot,
    merged,
    mirrored,
    moved,
    oblong,
    star,
    turn,
    warped,
)
from rules.space import sketch
from rules.space.appearance import Appearance
from rules.space.board import Terrain

_EDGE = 0.045


def _numbered(shapes: tuple[Shape, ...], ink: Colour, size: float, width: float = 0.46) -> Figure:
    return Figure(shapes, label_colour=ink, label_size=size, label_width=width)


def _tile(ground: Colour, lines: Colour, *art: Shape) -> Figure:
    return Figure((Shape(oblong(0.97, 0.97), ground, 0, 0.03, lines), *art))


def _tuft(x: float, y: float) -> list[Shape]:
    tips = (-0.07, -0.08), (0, -0.12), (0.07, -0.08)
    return [Shape(((x + a / 3, y), (x + a, y + b)), palette.GRASS_LINES, 0.014) for a, b in tips]


def _crown(colour: Colour, size: float, off: float, edge: float = 0) -> tuple[Shape, ...]:
    boughs = (Shape((at,), colour, size * 0.42, edge) for at in star([size * 0.6] * 7, 10))
    return moved(merged(Shape(MIDDLE, colour, size * 0.6), *boughs), (off, off))


_GRIT = (-0.3, -0.2), (0.12, -0.34), (0.3, 0.14), (-0.12, 0.3)
TERRAIN: dict[Terrain, Figure] = {
    "road": _tile(
        palette.TARMAC,
        ASH,
        *(Shape((at,), palette.TARMAC_LINES, 0.016) for at in _GRIT),
    ),
    "grass": _tile(palette.GRASS, palette.GRASS_LINES, *_tuft(-0.2, -0.12), *_tuft(0.2, 0.28)),
    "trees": _tile(
        palette.GRASS_LINES,
        palette.GRASS_LINES,
        *_crown(shaded(palette.GRASS_LINES), 0.42, 0.05),
        *_crown(shaded(palette.LEAVES), 0.42, -0.03, 0.018),
        *_crown(palette.LEAVES, 0.34, -0.07),
        *_crown(palette.WOOD, 0.17, -0.14),
    ),
    "building": _tile(palette.BRICK, palette.RUST),
}


# Every vehicle has an arrow, since a small outline alone does not show a diagonal heading.
ARROW = Figure((Shape(mirrored((0, -0.94), (0.19, -0.6), (0, -0.66)), INK, 0, 0.03, PAPER),))
SHORT_ARROW = Figure((Shape(mirrored((0, -0.72), (0.18, -0.38), (0, -0.42)), INK, 0, 0.03, PAPER),))


_BODIES = {"bike": "cycle", "car": "sedan", "pedestrian": "pedestrian"}
_CAR_WIDENED = 1.3  # to fill its point, and make room for its number


@lru_cache(maxsize=256)
def vehicle(shape: sketch.Shape, colour: Colour, seen: Appearance, wrecked: bool = False) -> Figure:
    if shape == "counter":
        colour = palette.FAINT_INK if wrecked else colour
        square = Shape(oblong(0.54, 0.54), colour, 0.04, _EDGE)
        return _numbered((square,), legible_on(colour), 0.48)
    figure = mishaps.vehicle(_BODIES[shape], 1, colour, seen, wrecked)
    if shape != "car":
        return figure._replace(scale=1.1)
    shapes, (x, y) = warped(figure.shapes, lambda x, y: (x * _CAR_WIDENED, y)), figure.label_at
    return figure._replace(
        shapes=shapes, scale=1.08, label_size=0.42, label_width=0.4, label_at=(x * _CAR_WIDENED, y)
    )


@cache
def ghost(shape: sketch.Shape, colour: Colour) -> Figure:
    """A vehicle's outline in its colour, with paper inside."""
    figure = vehicle(shape, colour, Appearance())
    layers = ((INK, 0.07), (colour, 0.045), (PAPER, -0.01))
    shapes = (
        Shape(each.points, fill, max(each.radius + each.edge + out, 0))
        for fill, out in layers
        for each in figure.shapes
    )
    return figure._replace(shapes=tuple(shapes), label_colour=palette.FAINT_INK, scale=0.95)


def shadow(shape: sketch.Shape) -> Figure:
    length, half_width = {"bike": (1.05, 0.17), "car": (1.05, 0.33)}.get(shape, (0.66, 0.33))
    return mishaps.shadow(length, half_width)._replace(shift=(0.05, 0.06))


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
    "mines": _numbered(
        (
            *(Shape((turn((0, -0.37), a), turn((0, 0.37), a)), INK, 0.075) for a in (45, 135)),
            Shape(MIDDLE, palette.SALMON, 0.29, 0.06),
        ),
        INK,
        0.42,
    ),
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
