"""What a picture's figures mean: a roster in columns, and then keys that run on like words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.letters import shortened, width_of
from bot.pictures.toolkit.palette import FAINT_INK, INK, SPOTLIGHT
from bot.pictures.toolkit.shapes import Figure

# In heights of a letter:
_ROW, _ICON, _INDENT, _GAP, _LEAST_COLUMN = 1.85, 1.3, 2.2, 0.5, 15
_SMALL = 0.87
_MOST_IN_ONE_COLUMN, _MOST_IN_LARGE_TYPE = 4, 16


class Entry(NamedTuple):
    icon: Sequence[Figure]
    name: str
    details: str = ""
    lit: bool = False


class _Place(NamedTuple):
    entry: Entry
    left: int
    row: int
    width: int


class Legend:
    def __init__(self, roster: Sequence[Entry], keys: Sequence[Entry], width: int) -> None:
        size = width // (32 if len(roster) <= _MOST_IN_LARGE_TYPE else 47)
        self.tag_size = round(size * 0.93)
        self.size, self._small, self._row = size, round(size * _SMALL), round(size * _ROW)
        self._gap, self._indent = round(size * _GAP), round(size * _INDENT)
        room = width - 2 * self._gap
        columns = 1 if len(roster) <= _MOST_IN_ONE_COLUMN else room // (size * _LEAST_COLUMN)
        self._places = [
            _Place(entry, place % columns * (room // columns), place // columns, room // columns)
            for place, entry in enumerate(roster)
        ]
        left, row = 0, -(-len(roster) // columns)
        for key in keys:
            wide = min(self._indent + self._width(key.name, key.details), room)
            if left + wide > room:
                left, row = 0, row + 1
            self._places.append(_Place(key, left, row, wide))
            left += wide
        self.height = (row + 1) * self._row + self._gap

    def _width(self, name: str, details: str = "") -> int:
        sizes = ((name, self.size), (details, self._small))
        return sum(width_of(text, size) + self._gap for text, size in sizes if text)

    def draw(self, canvas: Canvas) -> None:
        size, gap, top = self.size, self._gap, canvas.height - self.height
        for entry, left, row, width in self._places:
            x, y = left + gap, top + row * self._row
            if entry.lit:
                canvas.fill((x, y + 1, x + width - gap // 2, y + self._row - 1), SPOTLIGHT)
            y += self._row // 2
            for figure in entry.icon:
                canvas.stamp(figure, (x + size, y), size * _ICON)
            x, room = x + self._indent, width - self._indent
            for_name = max(room - self._width("", entry.details), room // 3)
            name = shortened(entry.name, size, for_name - gap)
            canvas.write(name, (x, y), size, INK)
            if entry.details:
                details = shortened(entry.details, self._small, room - self._width(name) - gap)
                canvas.write(details, (x + self._width(name), y + 1), self._small, FAINT_INK)
