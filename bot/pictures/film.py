"""A fight as an animation."""

import io
from collections.abc import Generator, Sequence
from typing import NamedTuple

from PIL import Image

from bot.pictures.sketches import paint
from bot.pictures.toolkit.canvas import Canvas, indexed
from bot.pictures.toolkit.letters import lettered, shortened
from bot.pictures.toolkit.palette import INK, PAPER
from rules.core.reels import Film, Frame

_STRIP, _LETTERS, _INDENT = 36, 18, 8  # pixels, of the caption
_SHRUNK_TO = 500  # pixels across, about, which is still more than a phone shows
_QUIET, _EVENTFUL, _LAST = 500, 1300, 4000  # milliseconds


class _Still(NamedTuple):
    png: bytes  # a tenth of the picture's size in memory
    size: tuple[int, int]
    milliseconds: int


def _still(frame: Frame) -> _Still:
    picture = paint(frame.picture)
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
    blank, file = indexed(Image.new("RGB", size, PAPER)), io.BytesIO()

    def page(still: _Still) -> Image.Image:
        (padded := blank.copy()).paste(Image.open(io.BytesIO(still.png)))
        return padded

    pages, times = map(page, stills), [*(still.milliseconds for still in stills[:-1]), _LAST]
    next(pages).save(
        file, "GIF", save_all=True, append_images=pages, duration=times, loop=0, optimize=False
    )
    return file.getvalue()


def draw(film: Film) -> Generator[None, None, bytes | None]:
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
