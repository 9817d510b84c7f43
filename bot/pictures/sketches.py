"""A sketch of any kind as a picture. It is slow work, so callers keep it off the event loop."""

from bot.pictures.arena import painter as arena_painter
from bot.pictures.board import painter as board_painter
from bot.pictures.toolkit.canvas import Canvas
from rules.core.pages import Picture
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch


def paint(sketch: Picture) -> Canvas:
    if isinstance(sketch, Sketch):
        return board_painter.paint(sketch)
    assert isinstance(sketch, ArenaSketch)
    return arena_painter.paint(sketch)


def draw(sketch: Picture) -> bytes:
    """Return a PNG. The same sketch gives the same bytes."""
    return paint(sketch).png()
