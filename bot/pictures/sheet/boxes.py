"""Boxes to cross off. A whole one is dark, a lost one pale, and a fresh loss boldly crossed."""

from functools import lru_cache
from typing import Literal

from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.palette import ASH, CHECKPOINT, DANGER, INK, PAPER, SPOTLIGHT, Colour
from bot.pictures.toolkit.shapes import Edges, Figure, Shape, star
from rules.core.record_sheets import Part

Mark = Literal["intact", "lost", "lost just now"]

WHOLE = CHECKPOINT
_PITCHES = (34, 30, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6)  # pixels from one box to the next
_BURST = Figure(
    (Shape(tuple((x, y * 0.56) for x, y in star([0.5, 0.41] * 10)), DANGER, 0, 0.035, PAPER),),
    label_colour=PAPER,
    label_size=0.38,
    label_width=0.66,
)


def cross(colour: Colour, width: float) -> Figure:
    return Figure(tuple(Shape(((-0.4, y), (0.4, -y)), colour, width / 2) for y in (-0.4, 0.4)))


def burst(part: Part) -> Figure:
    return _BURST._replace(label=f"−{part.fresh}" if part.lost else "new")


@lru_cache(maxsize=48)
def box(mark: Mark, side: int) -> Canvas:
    tile, whole, inside = Canvas(side, side), (0, 0, side, side), (2, 2, side - 2, side - 2)
    if mark == "intact":
        tile.fill(whole, WHOLE)
    elif mark == "lost":
        tile.fill(whole, ASH)
        tile.fill((1, 1, side - 1, side - 1), PAPER)
        tile.stamp(cross(ASH, 0.1), (side / 2, side / 2), side)
    else:
        tile.fill(whole, DANGER)
        tile.fill(inside, SPOTLIGHT)
        tile.stamp(cross(INK, 0.17), (side / 2, side / 2), side * 0.8)
    return tile


def grid(boxes: int, width: int, most_height: int) -> tuple[int, int, int]:
    """Return the pitch, columns and rows of the largest boxes that fit."""
    for pitch in _PITCHES:
        rows = -(-boxes // max(width // pitch, 1))
        if rows * pitch <= most_height:
            break
    return pitch, -(-boxes // max(rows, 1)), rows


def draw_boxes(canvas: Canvas, part: Part, room: Edges, *, centred: bool = False) -> None:
    left, top, right, bottom = room
    pitch, columns, _ = grid(part.boxes or 0, right - left, bottom - top)
    side = pitch - (3 if pitch > 14 else 2)
    left += (right - left - columns * pitch + pitch - side) // 2 if centred else 0
    marks: list[Mark] = ["intact"] * part.left
    marks += ["lost just now"] * part.fresh
    marks += ["lost"] * (part.lost - part.fresh)
    for place, mark in enumerate(marks):
        row, column = divmod(place, columns)
        canvas.paste(box(mark, side), left + column * pitch, top + row * pitch)
