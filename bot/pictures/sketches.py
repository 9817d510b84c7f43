"""A sketch of any kind as a picture. It is slow work, so callers keep it off the event loop."""

from bot.pictures import arena, board
from bot.pictures.toolkit.canvas import Canvas
from rules.core.pages import Picture
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch


def paint(sketch: Picture) -> Canvas:
    if isinstance(sketch, Sketch):
        return board.paint(sketch)
    assert isinstance(sketch, ArenaSketch)
    return arena.paint(sketch)


def draw(sketch: Picture) -> bytes:
    """A PNG. The same sketch gives the same bytes."""
    return paint(sketch).png()
