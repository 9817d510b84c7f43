"""What looks the same on a board and in an arena."""

from collections.abc import Iterable

from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.palette import (
    AMBER,
    ASH,
    DANGER,
    NIGHT,
    PAPER,
    ROAD,
    SPOTLIGHT,
    TWELVE,
    Colour,
    legible_on,
)
from bot.pictures.toolkit.shapes import MIDDLE, Edges, Figure, Shape, oblong, star
from rules.core.game import MOST_VEHICLES
from rules.space.arena_sketch import UNPAINTED, Piece
from rules.space.grid import column_name
from rules.space.sketch import Token

CRASH = Figure(
    (Shape(star([0.37, 0.21] * 8), DANGER, 0, 0.04, PAPER),),
    label="!",
    label_colour=PAPER,
    label_size=0.42,
    label_width=0.46,
)
BURST = Figure(
    (
        Shape(star([0.5, 0.2, 0.36, 0.2] * 4, 10), DANGER, 0, 0.03),
        Shape(star([0.32, 0.14] * 6), AMBER),
        Shape(MIDDLE, SPOTLIGHT, 0.11),
    )
)
_ALLIES = Figure((Shape(oblong(0.32, 0.32), PAPER, 0.03, 0.035),), label_size=0.4, label_width=0.34)
RULER = ROAD  # the colour of the letters and numbers round a map
GAP, _EDGE = 8, 4  # pixels: above the legend, and round the whole picture


def side_badges(sides: Iterable[str]) -> dict[str, Figure]:
    """Give each side a badge, lettered with its initial if that is free."""
    free, badges = [column_name(place) for place in range(MOST_VEHICLES)], {}
    for side in dict.fromkeys(filter(None, sides)):
        letter = side[0].upper() if side[0].upper() in free else free[0]
        free.remove(letter)
        badges[side] = _ALLIES._replace(label=letter)
    return badges


def mount(canvas: Canvas, edges: Edges, legend_height: int) -> None:
    """Cut the map off at its edges, with a dark border round it and paper for the legend."""
    foot = canvas.height - legend_height - GAP
    canvas.frame(edges, (0, 0, canvas.width, foot), NIGHT)
    canvas.fill((0, foot, canvas.width, canvas.height), PAPER)


def edge(canvas: Canvas) -> None:
    """A grey edge sets the picture off from a light background and from a dark one."""
    inside = _EDGE, _EDGE, canvas.width - _EDGE, canvas.height - _EDGE
    canvas.frame(inside, (0, 0, canvas.width, canvas.height), ASH)


def colour_of(token: Token | Piece | None) -> Colour:
    """A vehicle outside a close-up is grey, and an unpainted one is white."""
    if not token:
        return ASH
    number = token.paint if isinstance(token, Piece) and token.paint is not None else token.number
    return paint_of(number)


def paint_of(number: int) -> Colour:
    return PAPER if number == UNPAINTED else TWELVE[(number - 1) % len(TWELVE)]


def badge(number: int, colour: Colour) -> Figure:
    disc = Shape(MIDDLE, colour, 0.45, 0.05)
    return Figure((disc,), 0, str(number), legible_on(colour), label_size=0.66, label_width=0.72)


def dot(colour: Colour, radius: float) -> Figure:
    return Figure((Shape(MIDDLE, colour, radius, 0.035),))


def stroke(colour: Colour, width: float, *, dashed: bool = False) -> Figure:
    """Make a short length of line, for the legend."""
    spans = [(-0.45, -0.35), (-0.05, 0.05), (0.35, 0.45)] if dashed else [(-0.45, 0.45)]
    return Figure(tuple(Shape(((a, 0), (b, 0)), colour, width / 2) for a, b in spans))
