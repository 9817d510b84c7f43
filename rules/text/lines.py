"""Plain text with a role. Whoever displays it adds the markup and does the escaping."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct


class Asked(Struct, frozen=True):
    """Someone for whom the table waits."""

    name: str
    part: str = ""  # such as the vehicles that they act for
    user: int = 0  # their id on Discord

    def __str__(self) -> str:
        return f"{self.name} ({self.part})" if self.part else self.name


class Line(Struct, frozen=True, omit_defaults=True):
    text: str
    label: str = ""
    style: Literal["plain", "heading", "note", "small", "code", "command"] = "plain"
    until: int = 0  # a time to end with, in seconds since 1970, which each reader sees in their own
    channel: int = 0  # a channel to begin with, as a link
    asks: tuple[Asked, ...] = ()  # those who are to do what it says, in place of a label

    def __str__(self) -> str:
        label = self.label or ", ".join(map(str, self.asks))
        return f"{label}: {self.text}" if label else self.text


def heading(text: str) -> Line:
    return Line(text, style="heading")


def note(text: str) -> Line:
    return Line(text, style="note")


def small(text: str) -> Line:
    return Line(text, style="small")


def code(text: str) -> Line:
    return Line(text, style="code")


def in_reading_order(lines: Iterable[Line]) -> list[Line]:
    """A reply ends with who is to do what, and then its small print."""
    return sorted(lines, key=lambda line: (line.style == "small", bool(line.asks)))


def columns(rows: Iterable[Sequence[object]]) -> list[Line]:
    """Rows of cells, aligned for a fixed-width font."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [code(" ".join(map(str.ljust, row, widths)).rstrip()) for row in cells]


def bar(share: float, width: int) -> str:
    """A bar that is empty only at 0 and full only at 1."""
    filled = round(share * width)
    if 0 < share < 1:
        filled = min(max(filled, 1), width - 1)
    return "█" * filled + "░" * (width - filled)


def gauge_rows(gauges: Iterable[tuple[str, int, int]]) -> list[Line]:
    """Bars of (name, left, out of), two to a row, which is what a phone can show."""
    cells = [(name, bar(left / (full or 1), 4), f"{left:<2}") for name, left, full in gauges]
    cells += [("", "", "")] * (len(cells) % 2)
    return columns(left + right for left, right in zip(cells[::2], cells[1::2], strict=True))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def several(number: int, noun: str) -> str:
    """Count as `count` does, but leave out a number of one."""
    return noun if number == 1 else count(number, noun)


def minus(number: float) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@lru_cache(maxsize=512)
def spoken(key: str) -> str:
    """Turn a key such as `front-tyre` into the words that a sentence would use."""
    words = key.replace("-", " ").replace("_", " ")
    return words[:-1] + words[-1].upper() if words[-2:-1] == " " else words  # pod A


def clipped(name: str, most: int = 12) -> str:
    """Shorten a name for a button. Its end stays, since like names tend to differ there."""
    return name if len(name) <= most else f"{name[: most - 4].rstrip()}…{name[-3:].lstrip()}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def mention(player: int) -> str:
    """A mention stands for a player's name, so that the log itself never holds one."""
    return f"<player {player}>"
