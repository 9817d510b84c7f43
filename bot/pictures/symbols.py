"""What looks the same on a board and in an arena."""

from bot.pictures.toolkit.palette import ASH, DANGER, PAPER, TWELVE, Colour, legible_on
from bot.pictures.toolkit.shapes import MIDDLE, Figure, Shape, star
from rules.space.arena_sketch import UNPAINTED, Piece
from rules.space.sketch import Token

CRASH = Figure(
    (Shape(star([0.37, 0.21] * 8), DANGER, 0, 0.04, PAPER),),
    label="!",
    label_colour=PAPER,
    label_size=0.42,
    label_width=0.46,
)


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
