"""Geometry on a grid of points with diagonals. Row 1 is north."""

import re
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal, NamedTuple, get_args

Heading = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

HEADINGS: tuple[Heading, ...] = get_args(Heading)
ARROWS = dict(zip(HEADINGS, "↑↗→↘↓↙←↖", strict=True))
VECTORS: dict[Heading, tuple[int, int]] = {
    heading: (("E" in heading) - ("W" in heading), ("S" in heading) - ("N" in heading))
    for heading in HEADINGS
}


def turned(heading: Heading, eighths: int) -> Heading:
    return HEADINGS[(HEADINGS.index(heading) + eighths) % 8]


def eighths(start: Heading, end: Heading) -> int:
    """How far `end` is clockwise of `start`, from −3 to 4."""
    return (HEADINGS.index(end) - HEADINGS.index(start) + 3) % 8 - 3


def column_name(x: int) -> str:
    return (ascii_uppercase[x // 26 - 1] if x >= 26 else "") + ascii_uppercase[x % 26]


class Point(NamedTuple):
    x: int
    y: int

    @classmethod
    @lru_cache(maxsize=1024)  # each line of fire asks where every marker lies
    def named(cls, text: str) -> "Point | None":
        if not (found := re.fullmatch(r"([A-Z]?)([A-Z]) ?([0-9]{1,9})", text.strip().upper())):
            return None
        tens = ascii_uppercase.index(found[1]) + 1 if found[1] else 0
        return cls(26 * tens + ascii_uppercase.index(found[2]), int(found[3]) - 1)

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"

    def step(self, heading: Heading, points: int = 1) -> "Point":
        across, down = VECTORS[heading]
        return Point(self.x + across * points, self.y + down * points)

    def line_to(self, other: "Point") -> tuple[Heading, int] | None:
        """The heading and the steps to a point, if one of the eight lines leads there."""
        steps = max(abs(other.x - self.x), abs(other.y - self.y))
        lines = ((heading, steps) for heading in HEADINGS if self.step(heading, steps) == other)
        return next(lines, None) if steps else None
