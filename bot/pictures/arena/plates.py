"""Beside a vehicle go its side's letter, and its number if it is too small to carry that."""

from collections.abc import Iterator, Sequence, Set
from itertools import product
from math import dist

from bot.pictures import symbols
from bot.pictures.arena import art
from bot.pictures.arena.window import Window
from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.palette import FAINT_INK, Colour
from bot.pictures.toolkit.shapes import Edges, Spot
from rules.space.arena_sketch import Piece
from rules.space.plane import XY

# In pixels:
_SHOWS_ITS_NUMBER = 56  # the length of the smallest vehicle that does
_PLATE, _CROWDED_PLATE = 34, 24


def needs_a_plate(piece: Piece, window: Window) -> bool:
    return window.scale * min(piece.box.length, 1) < _SHOWS_ITS_NUMBER


def _rows_beside(piece: Piece, plates: int, size: float) -> Iterator[list[XY]]:
    """Each row leads away from one of its flanks, or from its tail."""
    box = piece.box
    for gap, way in product((0.55, 0.8), (270, 90, 180, 225, 135)):
        away = box.pose._replace(heading=box.pose.heading + way)
        first = (box.width if way in (90, 270) else box.length) / 2 + size * gap
        yield [away.ahead(first + size * 0.85 * place).xy for place in range(plates)]


def _under(spot: Spot) -> Edges:
    x, y, half = round(spot[0]), round(spot[1]), _PLATE // 3
    return x - half, y - half, x + half, y + half


def draw_plates(canvas: Canvas, window: Window, pieces: Sequence[Piece], bare: Set[Colour]) -> None:
    """They go on `bare` ground if they can, and never where they could be taken for another's.

    In a crush they are small, and lie on their own vehicle.
    """
    badges, size = symbols.side_badges(each.allies for each in pieces), _PLATE / window.scale
    shown, taken = [each for each in pieces if window.shows(each.box.pose.xy)], list[XY]()
    for piece in shown:
        plates, own = [], piece.box.pose.xy
        if needs_a_plate(piece, window):
            colour = FAINT_INK if piece.out else symbols.colour_of(piece)
            plates.append(art.plate(colour)._replace(label=str(piece.number)))
        if piece.allies and not piece.out:
            plates.append(badges[piece.allies]._replace(scale=1.8))
        if not plates:
            continue
        others = [each.box.pose.xy for each in shown if each is not piece]
        others = [at for at in others if dist(at, own) < 2 * piece.box.length + 4 * size]
        fallback, chosen = None, None
        near = [at for at in taken if dist(at, own) < piece.box.length + 4 * size]
        for row in _rows_beside(piece, len(plates), size):
            is_its_own = all(dist(row[0], own) < dist(a, b) for a, b in product(row, others))
            is_free = all(dist(a, b) > size * 0.9 for a, b in product(row, near))
            if is_its_own and is_free and window.shows(row[-1], -size / 2):
                fallback = fallback or row
                if all(canvas.has_only(bare, _under(spot)) for spot in window.spots(row)):
                    chosen = row
                    break
        places = chosen or fallback
        pixels = _PLATE if places else _CROWDED_PLATE
        if not places:
            back = 0 if needs_a_plate(piece, window) else piece.box.length / 2
            step = 0.85 * pixels / window.scale
            places = [piece.box.pose.ahead(-back - step * n).xy for n in range(len(plates))]
        taken += places
        for figure, spot in zip(plates, window.spots(places), strict=True):
            canvas.stamp(figure, spot, pixels)
