"""A sketch as a picture, or a fight as an animation. Callers keep this off the event loop."""

import io
from collections.abc import Generator, Sequence
from typing import NamedTuple

from PIL import Image

from bot.pictures import overview
from bot.pictures.arena import painter as arena_painter
from bot.pictures.board import painter as board_painter
from bot.pictures.sheet import painter as sheet_painter
from bot.pictures.toolkit.canvas import Canvas, indexed
from bot.pictures.toolkit.letters import lettered, shortened
from bot.pictures.toolkit.palette import INK, PAPER
from rules.core.pages import Picture
from rules.core.record_sheets import Overview, RecordSheet
from rules.core.reels import Film, Frame
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch

_STRIP, _LETTERS, _INDENT = 36, 18, 8  # pixels, of the caption
_SHRUNK_TO = 500  # pixels across, about, which is still more than a phone shows
_QUIET, _EVENTFUL, _LAST = 500, 1300, 4000  # milliseconds


def _paint(sketch: Picture) -> Canvas:
    if isinstance(sketch, Sketch):
        return board_painter.paint(sketch)
    if isinstance(sketch, RecordSheet):
        return sheet_painter.paint(sketch)
    if isinstance(sketch, Overview):
        return overview.paint(sketch)
    assert isinstance(sketch, ArenaSketch)
    return arena_painter.paint(sketch)


def draw(sketch: Picture) -> bytes:
    """Return a PNG. The same sketch gives the same bytes."""
    return _paint(sketch).png()


class _Still(NamedTuple):
    png: bytes  # a tenth of the picture's size in memory
    size: tuple[int, int]
    milliseconds: int


def _still(frame: Frame) -> _Still:
    picture = _paint(frame.picture)
    picture.shrink(round(picture.width / _SHRUNK_TO))
    canvas = Canvas(picture.width, _STRIP + picture.height)
    canvas.fill((0, 0, canvas.width, _STRIP), INK)
    if caption := lettered(frame.caption[:150]):
        caption = shortened(caption, _LETTERS, canvas.width - 2 * _INDENT)
        canvas.write(caption, (_INDENT, _STRIP / 2), _LETTERS, PAPER)
    canvas.paste(picture, 0, _STRIP)
    shown = _EVENTFUL if frame.is_eventful else _QUIET
    return _Still(canvas.png(), (canvas.width, canvas.height), shown)


def _gif(stills: Sequence[_Still]) -> bytes:
    """A legend grows as things are dropped, so every frame is made as tall as the tallest."""
    size = max((still.size for still in stills), key=lambda size: size[1])
    blank, file = indexed(Image.new("RGB", size, INK)), io.BytesIO()

    def page(still: _Still) -> Image.Image:
        (padded := blank.copy()).paste(Image.open(io.BytesIO(still.png)))
        return padded

    pages, times = map(page, stills), [*(still.milliseconds for still in stills[:-1]), _LAST]
    next(pages).save(
        file, "GIF", save_all=True, append_images=pages, duration=times, loop=0, optimize=False
    )
    return file.getvalue()


def animate(film: Film) -> Generator[None, None, bytes | None]:
    """Return a GIF with as many frames as fit, or None if not even the last one does.

    It yields after each frame, so that other tables' pictures are drawn meanwhile.
    """
    stills = []
    for frame in film.frames:
        stills.append(_still(frame))
        yield
    while len(gif := _gif(stills)) > film.most_bytes:
        if len(stills) == 1:
            return None
        stills = stills[::-2][::-1]
        yield
    return gif
