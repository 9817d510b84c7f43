"""What a picture's figures mean: a roster in columns, and then keys that run on like words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.letters import fitted, shortened, width_of
from bot.pictures.toolkit.palette import DANGER, FAINT_INK, INK, ROAD_LINES, SPOTLIGHT
from bot.pictures.toolkit.shapes import Edges, Figure

# In heights of a letter:
_ROW, _ICON, _INDENT, _GAP, _LEAST_COLUMN = 1.85, 1.3, 2.2, 0.5, 15
_CARD, _DIAGRAM, _LEAST_CARD = 3.4, 3.9, 10.3  # for an entry with a diagram
_SMALL = 0.87
_MOST_IN_ONE_COLUMN, _MOST_IN_LARGE_TYPE = 4, 16
_DOT = " · "


class Entry(NamedTuple):
    icon: Sequence[Figure]
    name: str
    details: str = ""
    lit: bool = False
    diagram: Callable[[Canvas, Edges], None] | None = None  # it draws in the box that it is given
    ills: Sequence[str] = ()  # the gravest first


class _Place(NamedTuple):
    entry: Entry
    left: int
    top: int
    width: int


def _line_of(phrases: Sequence[str], size: int, room: int) -> tuple[str, int]:
    """Return as many of the phrases as fit, and how many that is."""
    count = len(phrases)
    while count > 1 and width_of(_DOT.join(phrases[:count]), size) > room:
        count -= 1
    return _DOT.join(phrases[:count]), count


class Legend:
    def __init__(
        self, roster: Sequence[Entry], keys: Sequence[Entry], width: int, is_alone: bool = False
    ) -> None:
        """A legend that is alone in its picture has room to be larger."""
        is_few, is_many = len(roster) <= _MOST_IN_ONE_COLUMN, len(roster) > _MOST_IN_LARGE_TYPE
        size = width // (47 if is_many else 32)
        self.tag_size = round(size * 0.93)
        has_cards = any(entry.diagram for entry in roster)
        if is_alone:
            size = width // (23 if is_few else 32)
        elif has_cards and is_many:
            size = width // 53
        self._card = round(size * _CARD)
        self.size, self._small, self._row = size, round(size * _SMALL), round(size * _ROW)
        self._gap, self._indent = round(size * _GAP), round(size * _INDENT)
        room, tall = width - 2 * self._gap, self._row
        columns = 1 if is_few else room // (size * _LEAST_COLUMN)
        if has_cards:
            tall = self._card
            if not is_alone or is_many:
                columns = min(len(roster), 2) if is_few else int(room / (size * _LEAST_CARD))
        wide = room // columns
        self._places = [
            _Place(entry, place % columns * wide, place // columns * tall, wide)
            for place, entry in enumerate(roster)
        ]
        left, top = 0, -(-len(roster) // columns) * tall
        for key in keys:
            wide = min(self._indent + self._width(key.name, key.details), room)
            if left + wide > room:
                left, top = 0, top + self._row
            self._places.append(_Place(key, left, top, wide))
            left += wide
        self.height = top + (self._row if keys else 0) + self._gap

    def _width(self, name: str, details: str = "") -> int:
        sizes = ((name, self.size), (details, self._small))
        return sum(width_of(text, size) + self._gap for text, size in sizes if text)

    def leave_out(self) -> None:
        """Take no room and draw nothing. The sizes of its letters still serve the picture."""
        self._places, self.height = [], 0

    def draw(self, canvas: Canvas) -> None:
        for entry, left, top, width in self._places:
            x, y = left + self._gap, canvas.height - self.height + top
            if entry.lit:
                tall = self._card if entry.diagram else self._row
                canvas.fill((x, y + 1, x + width - self._gap // 2, y + tall - 1), SPOTLIGHT)
            (self._draw_card if entry.diagram else self._draw_row)(canvas, entry, x, y, width)

    def _draw_row(self, canvas: Canvas, entry: Entry, x: int, y: int, width: int) -> None:
        size, gap, y = self.size, self._gap, y + self._row // 2
        for figure in entry.icon:
            canvas.stamp(figure, (x + size, y), size * _ICON)
        x, room = x + self._indent, width - self._indent
        for_name = max(room - self._width("", entry.details), room // 3)
        name = shortened(entry.name, size, for_name - gap)
        canvas.write(name, (x, y), size, INK)
        if entry.details:
            details = shortened(entry.details, self._small, room - self._width(name) - gap)
            canvas.write(details, (x + self._width(name), y + 1), self._small, FAINT_INK)

    def _draw_card(self, canvas: Canvas, entry: Entry, x: int, y: int, width: int) -> None:
        """Beside its diagram are its name, its details, and its ills or else more details."""
        assert entry.diagram
        canvas.fill((x, y - 1, x + width - self._gap // 2, y + 1), ROAD_LINES)
        size, small, pad, diagram = (
            self.size,
            self._small,
            self.size // 5,
            round(self.size * _DIAGRAM),
        )
        entry.diagram(canvas, (x + pad, y + pad, x + diagram, y + self._card - pad - 1))
        left, right = x + diagram + pad + 2, x + width - pad - 2
        first, second, third = (y + self._card * share for share in (0.23, 0.55, 0.82))
        for figure in entry.icon:
            canvas.stamp(figure, (left + size * 0.56, first), size * 1.14)
        indent = round(size * 1.3) if entry.icon else 0
        name, letters = fitted(entry.name, size, small, right - left - indent)
        canvas.write(name, (left + indent, first), letters, INK)
        details, least = entry.details.split(_DOT), round(small * 0.88)
        line, count = _line_of(details, least, right - left)
        lines = [(line, second, FAINT_INK)]
        if entry.ills:
            line, count = _line_of(entry.ills, small, right - left - size)
            more = len(entry.ills) - count
            lines.append((f"{line} +{more}" if more else line, third, DANGER))
        else:
            lines.append((_line_of(details[count:], small, right - left)[0], third, FAINT_INK))
        for line, middle, ink in lines:
            if line:
                line, letters = fitted(line, small, least, right - left)
                canvas.write(line, (left, middle), letters, ink)
