"""The arena's art. Lengths are inches, and whatever has a heading faces north."""

from functools import cache

from bot.pictures.toolkit import palette
from bot.pictures.toolkit.palette import ASH, INK, PAPER, Colour, legible_on
from bot.pictures.toolkit.shapes import MIDDLE, Figure, Shape, Spot, merged, mirrored, oblong, star

_EDGE = 0.035

# Each surface has its own colour, and one for the grid on it.
SURFACES: dict[str, tuple[Colour, Colour]] = {
    "dry": (palette.ROAD, palette.ROAD_LINES),
    "gravel": (palette.SAND, palette.ROOF),
    "debris": (palette.ROOF, palette.SHADED_ROOF),
    "oil": (palette.ASH, palette.FAINT_INK),
    "snow": (PAPER, palette.ROAD_LINES),
    "heavy-snow": (palette.PASTELS[2], palette.ASH),
    "ice": (palette.PASTELS[0], PAPER),
    "light-rain": (palette.PASTELS[3], palette.ROAD_LINES),
    "heavy-rain": (palette.PASTELS[4], PAPER),
    "off-road": (palette.GRASS, palette.GRASS_LINES),
}
WALLS = {"high": INK, "low": palette.ROOF}
OUTSIDE, RAMP, GATE = palette.SLATE, palette.LEMON, palette.GOLD


POINTER = Figure((Shape(mirrored((0, -1), (0.3, -0.4), (0.07, -0.45), (0.07, 0)), INK),))


def swatch(colour: Colour, height: float = 0.8) -> Figure:
    return Figure((Shape(oblong(height, 0.9), colour, 0, 0.04),))


def chevron(size: float) -> Figure:
    arms = [
        Shape(((0, -size / 3), (x * size / 2, size / 4)), palette.GOLD, size / 9) for x in (-1, 1)
    ]
    return Figure(tuple(arms))


def _hull(length: float) -> tuple[Spot, ...]:
    """With its outline, a hull is the counter's true size, but for the corners of its nose."""
    front, side = _EDGE - length / 2, 0.25 - _EDGE
    return mirrored((0.06, front), (side, front + 0.17), (side, -front))


@cache
def vehicle(length: float, colour: Colour) -> Figure:
    shapes = [Shape(_hull(length), colour, 0, _EDGE)]
    if length >= 1:
        nose = 0.1 - length / 2
        shapes.append(Shape(mirrored((0, nose), (0.13, nose + 0.17)), legible_on(colour)))
    return Figure(tuple(shapes), label_colour=legible_on(colour), label_size=0.42, label_width=0.4)


@cache
def ghost(length: float, colour: Colour) -> Figure:
    rim = Shape(_hull(length), colour, 0, _EDGE)
    inside = tuple((x * 0.68, y * (1 - 0.16 / length)) for x, y in _hull(length))
    return Figure((rim, Shape(inside, PAPER)), label_size=0.3, label_width=0.28)


@cache
def wreck(length: float) -> Figure:
    cross = [Shape(((-0.2, y * length), (0.2, -y * length)), INK, 0.025) for y in (-0.42, 0.42)]
    return Figure((Shape(oblong(length - 2 * _EDGE, 0.5 - 2 * _EDGE), ASH, 0, _EDGE), *cross))


@cache
def shadow(length: float) -> Figure:
    return Figure((Shape(_hull(length), palette.FAINT_INK, 0.03),), shift=(0.16, 0.2))


@cache
def halo(radius: float) -> Figure:
    return Figure((Shape(MIDDLE, palette.SPOTLIGHT, radius, 0.03, palette.GOLD),))


def _blobs(colour: Colour, edge: Colour = INK) -> tuple[Shape, ...]:
    puffs = (
        Shape(((x, y),), colour, 0.21, 0.025, edge)
        for x, y in [(0.02, -0.27), (-0.02, 0), (0.02, 0.27)]
    )
    return merged(*puffs)


def _dotted(colour: Colour, mark: tuple[Spot, ...], radius: float) -> Figure:
    places = [(x, y) for x in (-0.11, 0.11) for y in (-0.11, 0.11)]
    marks = (Shape(tuple((x + a, y + b) for a, b in mark), INK, radius) for x, y in places)
    return Figure((Shape(oblong(0.46, 0.46), colour, 0, 0.02), *marks))


_SPIKE = mirrored((0, -0.08), (0.06, 0.06))
_SHARD = ((0, -0.24), (0.11, -0.08), (0.05, 0.02), (0.1, 0.23), (-0.11, 0.12), (-0.08, -0.1))
LITTER = {
    "smoke": Figure(_blobs(PAPER, palette.FAINT_INK)),
    "paint": Figure(_blobs(palette.PASTELS[1])),
    "oil": Figure((Shape(((0, -0.25), (0, 0.25)), palette.SLATE, 0.25),)),
    "flaming-oil": Figure(
        (
            Shape(((0, -0.25), (0, 0.25)), palette.DANGER, 0.25),
            Shape(tuple((x, 1.9 * y) for x, y in star([0.22, 0.11] * 6)), palette.AMBER),
        )
    ),
    "spikes": _dotted(palette.LEMON, _SPIKE, 0),
    "explosive-spikes": _dotted(palette.AMBER, _SPIKE, 0),
    "mines": _dotted(palette.SALMON, MIDDLE, 0.06),
    "debris": Figure((Shape(_SHARD, palette.SAND, 0, 0.02),)),
    "obstacle": Figure((Shape(oblong(0.46, 0.21), palette.SHADED_ROOF, 0, 0.025),)),
}
OTHER_LITTER = Figure((Shape(star([0.25] * 6, 30), palette.PASTELS[2], 0, 0.025),))
