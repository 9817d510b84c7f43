"""A fight as an animation."""

import io
import time
from collections.abc import Sequence

from PIL import Image

from bot.pictures import arena, board
from bot.pictures.drawing.canvas import Canvas, indexed
from bot.pictures.drawing.lettering import lettered, shortened
from bot.pictures.drawing.palette import INK, PAPER
from rules.core.reels import Film, Frame
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch
from rules.workers import PAUSE_SECONDS

_STRIP, _LETTERS, _INDENT = 72, 36, 16  # pixels, of the caption before the frame is shrunk
_SHRUNK_TO = 500  # pixels across, about, which is still more than a phone shows
_QUIET, _EVENTFUL, _LAST = 500, 1300, 4000  # milliseconds


def _still(frame: Frame) -> Image.Image:
    sketch = frame.picture
    assert isinstance(sketch, Sketch | ArenaSketch)
    picture = board.paint(sketch) if isinstance(sketch, Sketch) else arena.paint(sketch)
    canvas = Canvas(picture.width, _STRIP + picture.height)
    canvas.fill((0, 0, canvas.width, _STRIP), INK)
    if caption := lettered(frame.caption[:150]):
        caption = shortened(caption, _LETTERS, canvas.width - 2 * _INDENT)
        canvas.write(caption, (_INDENT, _STRIP / 2), _LETTERS, PAPER)
    canvas.paste(picture, 0, _STRIP)
    time.sleep(PAUSE_SECONDS)
    return indexed(canvas.shrunk(round(canvas.width / _SHRUNK_TO)))


def _gif(stills: Sequence[tuple[Image.Image, int]]) -> bytes:
    """A legend grows as things are dropped, so every frame is made as tall as the tallest."""
    size = stills[0][0].width, max(still.height for still, _ in stills)
    blank, file = indexed(Image.new("RGB", size, PAPER)), io.BytesIO()

    def page(still: Image.Image) -> Image.Image:
        (padded := blank.copy()).paste(still)
        return padded

    pages, times = (page(still) for still, _ in stills), [shown for _, shown in stills]
    next(pages).save(
        file, "GIF", save_all=True, append_images=pages, duration=times, loop=0, optimize=False
    )
    return file.getvalue()


def draw(film: Film) -> bytes | None:
    """A GIF, with as many of its frames as fit. None if not even the last one does."""
    stills = [(_still(each), _EVENTFUL if each.is_eventful else _QUIET) for each in film.frames]
    stills[-1] = stills[-1][0], _LAST
    while len(gif := _gif(stills)) > film.most_bytes:
        if len(stills) == 1:
            return None
        stills = stills[::-2][::-1]
    return gif
