"""Each kind of vehicle from above, facing north. A car is 1 long and half as wide."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from bot.pictures.toolkit import palette
from bot.pictures.toolkit.palette import (
    ASH,
    DANGER,
    GLASS,
    INK,
    PAPER,
    SLATE,
    Colour,
    legible_on,
    shaded,
)
from bot.pictures.toolkit.shapes import Figure, Shape, Spot, mirrored, moved, warped

LAMP, CHROME = palette.SPOTLIGHT, palette.ROAD
CYCLES = ("cycle", "cycle-sidecar")
_LINE = 0.022


class _Coachwork(NamedTuple):
    """Where each part of a car begins, from its nose back. The number goes on the roof."""

    nose: float
    screen: float
    roof: float
    rear_window: float
    boot: float
    tail: float
    half_width: float = 0.195
    rounding: float = 0.08  # of the nose's corners


_CARS = {
    "subcompact": _Coachwork(-0.39, -0.17, -0.04, 0.28, 0.35, 0.39, 0.18, 0.11),
    "compact": _Coachwork(-0.43, -0.19, -0.06, 0.26, 0.37, 0.43, 0.19, 0.1),
    "mid-sized": _Coachwork(-0.45, -0.22, -0.1, 0.22, 0.31, 0.45),
    "sedan": _Coachwork(-0.46, -0.24, -0.12, 0.2, 0.28, 0.47),
    "luxury": _Coachwork(-0.475, -0.17, -0.06, 0.26, 0.32, 0.475, 0.205, 0.04),
    "station-wagon": _Coachwork(-0.46, -0.25, -0.13, 0.41, 0.46, 0.475, 0.2, 0.06),
    "pickup": _Coachwork(-0.47, -0.28, -0.18, 0.13, 0.13, 0.475, 0.205, 0.05),
    "camper": _Coachwork(-0.47, -0.28, -0.18, 0.13, 0.13, 0.475, 0.205, 0.05),
    "van": _Coachwork(-0.47, -0.34, -0.22, 0.46, 0.46, 0.475, 0.21, 0.06),
}


def block(x: float, half_width: float, front: float, rear: float, colour: Colour) -> Shape:
    left, right = x - half_width, x + half_width
    return Shape(((left, front), (right, front), (right, rear), (left, rear)), colour)


def pair(x: float, half_width: float, front: float, rear: float, colour: Colour) -> list[Shape]:
    return [block(side * x, half_width, front, rear, colour) for side in (-1, 1)]


def hull(front: float, rear: float, half: float, rounding: float, colour: Colour) -> Shape:
    nose = (half - rounding, front), (half - rounding / 4, front + rounding * 0.6)
    flank = (half, front + rounding * 2), (half, rear - 0.04), (half - 0.03, rear)
    return Shape(mirrored(*nose, *flank), colour)


def _panel(front: float, rear: float, half: float, rounding: float, colour: Colour) -> list[Shape]:
    """A painted hull has an outline, and flanks that fall away into shade."""
    return [
        hull(front - _LINE, rear + _LINE, half + _LINE, rounding, INK),
        hull(front, rear, half, rounding, shaded(colour)),
        hull(front + 0.008, rear - 0.02, half - 0.025, rounding, colour),
    ]


def _chevron(tip: float, depth: float, colour: Colour) -> Shape:
    points = mirrored((0, tip), (0.085, tip + depth), (0, tip + depth * 0.7))
    return Shape(points, legible_on(colour))


def _barrel(breech: Spot, muzzle: Spot) -> list[Shape]:
    return [Shape((breech, muzzle), CHROME, 0.011, 0.015), Shape((breech,), SLATE, 0.028, 0.012)]


def _guns(
    faces: Set[str], front: float, rear: float, apart: float, flank: float
) -> Iterator[Shape]:
    """`flank` is how far back the side guns are."""
    for side in (-1, 1):
        if "front" in faces:
            yield from _barrel((side * apart, front + 0.17), (side * apart, front + 0.026))
        if "rear" in faces:
            yield from _barrel((side * apart, rear - 0.12), (side * apart, rear - 0.026))
        if ("left" if side < 0 else "right") in faces:
            yield from _barrel((side * 0.13, flank), (side * 0.224, flank))


def _turret(y: float, colour: Colour, radius: float = 0.17) -> list[Shape]:
    barrel = Shape(((0, y), (0, y - radius - 0.15)), CHROME, 0.016, 0.018)
    return [barrel, Shape(((0, y),), colour, radius, _LINE)]


def _trimmings(body: str, colour: Colour) -> list[Shape]:
    """What tells one body from another of much the same outline."""
    dark = shaded(colour)
    match body:
        case "luxury":
            fins = pair(0.165, 0.018, 0.28, 0.49, CHROME)
            return [block(0, 0.09, -0.49, -0.44, CHROME), *fins, Shape(((0, 0.41),), dark, 0.06)]
        case "station-wagon":
            rack = (block(0, 0.14, y, y + 0.022, INK) for y in (0.21, 0.28, 0.35))
            return [*rack, *pair(0.135, 0.012, 0.19, 0.39, CHROME)]
        case "pickup":
            ribs = (block(x, 0.012, 0.18, 0.42, ASH) for x in (-0.1, 0, 0.1))
            return [block(0, 0.17, 0.14, 0.45, INK), block(0, 0.15, 0.17, 0.43, SLATE), *ribs]
        case "camper":
            shell = block(0, 0.23, 0.12, 0.5, INK), block(0, 0.208, 0.14, 0.478, CHROME)
            return [*shell, block(0, 0.08, 0.22, 0.36, SLATE)]
        case "van":
            return [block(0, 0.14, y, y + 0.025, dark) for y in (0.22, 0.3, 0.38)]
        case "mid-sized":
            return [block(0, 0.2, 0.39, 0.44, INK)]
    return []


def _numbered(shapes: list[Shape], colour: Colour, y: float, size: float) -> Figure:
    ink = legible_on(colour)
    return Figure(tuple(shapes), 0, "", ink, size, size * 0.86, label_at=(0, y))


def _car(body: str, colour: Colour, guns: Set[str]) -> Figure:
    nose, screen, roof, window, boot, tail, half, rounding = _CARS.get(body, _CARS["sedan"])
    number, cabin = roof + 0.16, half - 0.018
    glazed = (cabin - 0.05, screen - 0.02), (cabin, screen + 0.01), (cabin, boot - 0.02)
    pane = (cabin - 0.06, screen), (cabin - 0.018, screen + 0.022), (cabin - 0.04, roof - 0.018)
    shapes = [
        *(tyre for y in (nose + 0.12, tail - 0.28) for tyre in pair(0.2, 0.05, y, y + 0.18, INK)),
        *_panel(nose, tail, half, rounding, colour),
        *pair(half - rounding / 2 - 0.04, 0.034, nose + 0.012, nose + 0.05, LAMP),
        *pair(half - 0.07, 0.04, tail - 0.026, tail, DANGER),
        Shape(mirrored(*glazed, (cabin - 0.04, boot + 0.01)), INK),
        Shape(mirrored(*pane), GLASS),
        block(0, cabin - 0.04, window, boot - 0.008, palette.FAINT_INK if boot > window else INK),
        hull(roof, window - 0.012, cabin - 0.022, 0.02, colour),
        _chevron(nose + 0.03, min(screen - nose - 0.06, 0.16), colour),
        *_trimmings(body, colour),
        *_guns(guns, -0.5, 0.5, 0.125, number + 0.2),
        *(_turret(number, colour) if "top" in guns else ()),
    ]
    return _numbered(shapes, colour, number, 0.37)


def _lorry(length: float, colour: Colour, guns: Set[str]) -> Figure:
    nose, tail = -length / 2, length / 2
    box = nose + 0.4
    number, ribs = (box + tail) / 2, (box + 0.12 * n for n in range(1, int((tail - box) / 0.12)))
    axles = nose + 0.1, tail - 0.44, tail - 0.24
    shapes = [
        *(tyre for y in axles for tyre in pair(0.2, 0.05, y, y + 0.17, INK)),
        *_panel(nose + 0.03, box, 0.195, 0.04, colour),
        _chevron(nose + 0.04, 0.1, colour),
        block(0, 0.18, nose + 0.15, nose + 0.26, INK),
        block(0, 0.16, nose + 0.17, nose + 0.24, GLASS),
        *_panel(box, tail - _LINE, 0.21, 0.01, colour),
        *(block(0, 0.17, y, y + 0.02, shaded(colour)) for y in ribs if abs(y - number) > 0.19),
        *_guns(guns, nose, tail, 0.125, box + 0.06),
        *(_turret(number, colour) if "top" in guns else ()),
    ]
    return _numbered(shapes, colour, number, 0.4)


def _trike(colour: Colour, guns: Set[str]) -> Figure:
    def wedge(out: float, fill: Colour) -> Shape:
        side = (0.05 + out, -0.33 - out), (0.16 + out, 0.05), (0.17 + out, 0.42 + out)
        return Shape(mirrored(*side), fill)

    shapes = [
        Shape(((0, -0.45), (0, -0.3)), INK, 0.05),
        *pair(0.195, 0.055, 0.2, 0.48, INK),
        wedge(_LINE, INK),
        wedge(0, colour),
        Shape(mirrored((0.045, -0.16), (0.11, 0.03)), GLASS, 0, _LINE),
        *_guns(guns, -0.36, 0.5, 0.125, 0.03),
        *(_turret(0.23, colour, 0.16) if "top" in guns else ()),
    ]
    return _numbered(shapes, colour, 0.23, 0.36)


def _cycle(colour: Colour, guns: Set[str]) -> Figure:
    """This is as long as a car, and its rider wears its number."""
    arms = [((side * 0.15, 0.03), (side * 0.19, -0.19)) for side in (-1, 1)]
    shapes = [
        Shape(((0, -0.44), (0, 0.425)), INK, 0.06),
        Shape(((0, 0.3), (0, 0.42)), INK, 0.08),
        *_guns(guns - {"left", "right"}, -0.48, 0.5, 0.125, 0),
        *warped(_guns(guns & {"left", "right"}, 0, 0, 0, 0.14), lambda x, y: (x * 1.45, y)),
        Shape(mirrored((0.035, -0.38), (0.1, -0.24), (0.08, 0.1), (0.05, 0.38)), colour, 0, 0.028),
        Shape(((0, -0.35),), LAMP, 0.03),
        Shape(((-0.24, -0.19), (0, -0.24), (0.24, -0.19), (0, -0.24)), INK, 0.026),
        *(Shape(arm, shaded(colour), 0.035, 0.022) for arm in arms),
        Shape(((0, 0.09), (0, 0.12)), colour, 0.175, 0.028),
        *([Shape(((0.12, -0.02), (0.12, -0.3)), CHROME, 0.014, 0.018)] if "top" in guns else ()),
        Shape(((0, -0.14),), PAPER, 0.082, 0.026),
        Shape(((-0.04, -0.185), (0.04, -0.185)), SLATE, 0.024),
    ]
    return _numbered(shapes, colour, 0.12, 0.42)


def _with_a_sidecar(colour: Colour, guns: Set[str]) -> Figure:
    cycle = _cycle(colour, guns - {"right"})
    shapes = [
        *(block(0.1, 0.25, y, y + 0.04, INK) for y in (-0.08, 0.26)),
        block(0.44, 0.05, 0.06, 0.36, INK),
        Shape(mirrored((0.04, -0.26), (0.1, -0.06), (0.09, 0.34)), colour, 0.03, 0.028),
        Shape(((0, 0.06), (0, 0.2)), INK, 0.085),
        Shape(((0, 0.12),), PAPER, 0.07),
    ]
    shapes[3:] = moved(shapes[3:], (0.28, 0))
    shapes += moved(cycle.shapes, (-0.15, 0))
    return cycle._replace(shapes=tuple(shapes), label_at=(-0.15, cycle.label_at[1]))


def _pedestrian(colour: Colour) -> Figure:
    shapes = [
        Shape(((-0.12, -0.3), (-0.12, 0)), INK, 0.07),
        Shape(((0.12, 0.1), (0.12, 0.36)), INK, 0.07),
        Shape(((0.22, -0.16), (0.2, -0.44)), CHROME, 0.016, 0.024),
        Shape(((0.31, 0.04), (0.23, -0.2)), shaded(colour), 0.06, 0.028),
        Shape(((-0.29, 0.06), (0.29, 0.06)), colour, 0.11, 0.028),
        Shape(((0, 0.02),), colour, 0.2, 0.028),
    ]
    return _numbered(shapes, colour, 0.02, 0.42)


def upright(body: str, length: float, colour: Colour, guns: Set[str]) -> Figure:
    """Only an oversized body heeds `length`. One that is not known is drawn as a sedan."""
    match body:
        case "cycle":
            return _cycle(colour, guns)
        case "cycle-sidecar":
            return _with_a_sidecar(colour, guns)
        case "trike":
            return _trike(colour, guns)
        case "oversized":
            return _lorry(length, colour, guns)
        case "pedestrian":
            return _pedestrian(colour)
    return _car(body, colour, guns)


def in_profile(body: str, length: float, colour: Colour) -> Figure:
    """A vehicle that lies on its side, with its wheels to the east."""
    end = length / 2 - _LINE
    wheels = (-0.31, 0.31) if body in CYCLES else (0.22 - end, end - 0.22)
    radius = 0.17 if body in CYCLES else 0.1

    def wheel(y: float) -> list[Shape]:
        at = ((0.25 - radius, y),)
        return [Shape(at, INK, radius), Shape(at, ASH, radius * 0.55), Shape(at, INK, 0.025)]

    round_wheels = [part for y in wheels for part in wheel(y)]
    if body in CYCLES:
        fork = Shape(((0.08, -0.31), (-0.26, -0.17)), CHROME, 0.016, _LINE)
        frame = (-0.17, -0.2), (-0.2, 0), (-0.14, 0.18), (-0.17, 0.42), (0.02, 0.2), (0.1, -0.08)
        bike = [Shape(frame, colour, 0, 0.028), Shape(((-0.04, 0.02),), colour, 0.18, 0.028)]
        return _numbered([*round_wheels, fork, *bike], colour, 0, 0.4)._replace(
            label_at=(-0.04, 0.02)
        )
    car = _CARS.get(body, _CARS["van" if body == "oversized" else "sedan"])
    screen, roof, window, boot = (y * length for y in car[1:5])
    front = (0.15, -end), (0.01, -end), (-0.08, screen), (-0.225, roof)
    back = (-0.225, window), (-0.08, boot), (-0.07, end), (0.15, end)
    glass = (-0.1, screen + 0.04), (-0.2, roof + 0.02), (-0.2, window - 0.03), (-0.1, boot - 0.05)
    shapes = [Shape((*front, *back), colour, 0, _LINE), Shape(glass, GLASS, 0, 0.012)]
    return _numbered([*shapes, *round_wheels], colour, 0, 0.31)._replace(label_at=(0.035, 0))


def upside_down(length: float, colour: Colour) -> Figure:
    end = length / 2 - _LINE
    axles = 0.19 - end, end - 0.19
    shapes = [
        *_panel(-end, end, 0.21, 0.08, colour),
        hull(0.05 - end, end - 0.04, 0.15, 0.07, palette.FAINT_INK),
        block(0, 0.018, axles[0], axles[1], CHROME),
        *(block(0, 0.2, y - 0.02, y + 0.02, CHROME) for y in axles),
        *(tyre for y in axles for tyre in pair(0.185, 0.065, y - 0.11, y + 0.11, INK)),
        *(tread for y in axles for tread in pair(0.185, 0.012, y - 0.08, y + 0.08, ASH)),
        Shape(((0, 0),), colour, 0.165, _LINE),
    ]
    return _numbered(shapes, colour, 0, 0.35)
