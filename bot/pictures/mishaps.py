"""What a fight does to a vehicle's picture: it tips, overturns, burns and is wrecked."""

from functools import lru_cache
from math import sin

from bot.pictures import vehicles
from bot.pictures.toolkit import palette
from bot.pictures.toolkit.palette import FAINT_INK, INK, NIGHT, PAPER, RUST, Colour, shaded
from bot.pictures.toolkit.shapes import Figure, Shape, Spot, moved, star, turn, warped
from rules.space.appearance import Appearance

SHADE = 1 / 3  # the opacity of a shadow


def _on_two_wheels(car: Figure, length: float, colour: Colour) -> Figure:
    """Its right side is up, and shows its flank and both its wheels."""
    end = length / 2 - 0.05
    flank = Shape(
        ((0, -end), (0.17, 0.03 - end), (0.17, end - 0.02), (0, end)), shaded(colour), 0, 0.022
    )
    axles = ((0.19, 0.19 - end), (0.19, end - 0.19))
    wheels = [
        Shape(((x, y - 0.045), (x, y + 0.045)), fill, radius)
        for x, y in axles
        for fill, radius in ((INK, 0.06), (PAPER, 0.022))
    ]
    top = warped(car.shapes, lambda x, y: (x * 0.74 - 0.065, y))
    return car._replace(shapes=(flank, *top, *wheels), label_at=(-0.065, car.label_at[1]))


def _in_a_wheelie(cycle: Figure) -> Figure:
    """It is foreshortened, and its front wheel looms large."""
    shapes = warped(cycle.shapes, lambda x, y: (x, y * 0.72 + 0.13))
    wheel = ((0, -0.39), (0, -0.18))
    raised = Shape(wheel, INK, 0.11), Shape(wheel, PAPER, 0.025)
    x, y = cycle.label_at
    return cycle._replace(shapes=(*shapes, *raised), label_at=(x, y * 0.72 + 0.13))


def _flipped(figure: Figure) -> Figure:
    x, y = figure.label_at
    return figure._replace(shapes=warped(figure.shapes, lambda x, y: (-x, y)), label_at=(-x, y))


def _posed(body: str, length: float, colour: Colour, seen: Appearance) -> Figure:
    posture = seen.posture
    if posture == "top" and body not in vehicles.CYCLES:
        return vehicles.upside_down(length, colour)
    if posture in ("left", "right", "top"):
        side = vehicles.in_profile(body, length, colour)
        return _flipped(side) if posture == "right" else side
    figure = vehicles.upright(body, length, colour, seen.guns)
    if posture == "right-up":
        return _on_two_wheels(figure, length, colour)
    if posture == "left-up":
        return _flipped(_on_two_wheels(_flipped(figure), length, colour))
    return _in_a_wheelie(figure) if posture else figure


def _wrecked(body: str, length: float, seen: Appearance) -> Figure:
    """It is burnt out and buckled, and a cycle has fallen over."""
    posture = "left" if body in vehicles.CYCLES else seen.posture
    whole = _posed(body, length, FAINT_INK, Appearance(posture=posture))
    burnt = {palette.GLASS: NIGHT, vehicles.LAMP: INK, palette.DANGER: INK, PAPER: RUST}
    shapes = [each._replace(fill=burnt.get(each.fill or INK, each.fill)) for each in whole.shapes]
    if body not in (*vehicles.CYCLES, "pedestrian"):
        for x, y, size in ((0.05, -0.33, 0.13), (-0.06, 0.35, 0.1)):
            rent = Shape(
                star([size, size * 0.45, size * 0.8, size * 0.5] * 3, 20), INK, 0, 0.02, RUST
            )
            shapes += moved([rent], (x, y * length))

    def buckled(x: float, y: float) -> Spot:
        return x * 0.88 + 0.03 * sin(11 * y + 9 * x), y * 0.93 + 0.03 * sin(14 * x + 1)

    return whole._replace(shapes=warped(shapes, buckled), label_colour=PAPER)


@lru_cache(maxsize=256)
def vehicle(body: str, length: float, colour: Colour, seen: Appearance, wrecked: bool) -> Figure:
    """Draw a vehicle as it is now, without its fire or its shadow. A cycle's `length` is 1."""
    return _wrecked(body, length, seen) if wrecked else _posed(body, length, colour, seen)


@lru_cache(maxsize=32)
def shadow(length: float, half_width: float) -> Figure:
    return Figure((vehicles.hull(-length / 2, length / 2, half_width, 0.08, INK),), opacity=SHADE)


_BLAST = star([0.62, 0.4, 0.5, 0.36, 0.7, 0.42, 0.47, 0.35, 0.58, 0.4, 0.66, 0.38, 0.5] * 2)
SCORCH = Figure(warped([Shape(_BLAST, INK)], lambda x, y: (x * 0.8, y * 1.08)), opacity=SHADE)


_FLAME = (
    *((-0.2, 0.3), (-0.38, 0.17), (-0.45, -0.04), (-0.38, -0.24), (-0.41, -0.44), (-0.26, -0.33)),
    *((-0.2, -0.2), (-0.19, -0.44), (-0.08, -0.62), (0.08, -0.74), (0.14, -0.9), (0.22, -0.66)),
    *((0.17, -0.44), (0.22, -0.26), (0.31, -0.38), (0.42, -0.52), (0.42, -0.28), (0.47, -0.06)),
    *((0.39, 0.17), (0.2, 0.3), (0, 0.34)),
)


def _flame(size: float, colour: Colour, edge: float = 0) -> Shape:
    points = tuple((x * size, (y - 0.25) * size + 0.25) for x, y in _FLAME)
    return Shape(points, colour, 0, edge, shaded(palette.DANGER))


# Flames and smoke rise up the picture, whichever way their vehicle points.
_FLAMES = Figure(
    (_flame(1, palette.FLAME, 0.035), _flame(0.76, palette.AMBER), _flame(0.46, palette.SPOTLIGHT))
)
_PUFFS = (
    (0.05, -0.62, 0.3),
    (0.32, -0.84, 0.26),
    (0.1, -1, 0.2),
    (0.52, -1.16, 0.2),
    (0.8, -1.36, 0.12),
)
_SMOKE = Figure(tuple(Shape(((x, y),), NIGHT, radius) for x, y, radius in _PUFFS), opacity=0.5)


def blaze(size: float) -> list[Figure]:
    """These go behind a burning vehicle, so that its number and its nose still show."""
    return [_SMOKE._replace(scale=size), _FLAMES._replace(scale=size)]


def flame_on(body: Figure, length: float) -> Figure:
    """This goes on top of it, at its tail."""
    shift = turn((0, (length / 2 - 0.05) * body.scale), body.degrees)
    return _FLAMES._replace(scale=0.3 * body.scale, shift=shift)
