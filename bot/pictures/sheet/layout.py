"""Where each part of a record sheet goes. A part for which its place has no room goes below."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.pictures.sheet.bodies import BODIES
from bot.pictures.sheet.cards import card_height
from bot.pictures.toolkit.canvas import WIDTH
from bot.pictures.toolkit.shapes import Edges
from rules.core.record_sheets import Part, Place, RecordSheet
from rules.text.lines import capital

# In pixels:
MARGIN, _GAP, _RIM = 20, 12, 16
_INSIDE, _PLATE, _SIDECAR, _WIDEST_MOUNT = 250, 88, 330, 320
_TYRE_WIDTH, _TYRE_LENGTH, _LEAST_PLATE, _WINDSCREEN, _BARREL = 104, 152, 124, 56, 20
_MOST = {"plate": 3, "end": 6, "side": 3, "corner": 2, "inside": 8, "sidecar": 5, "tyre": 2}
_ENDS: tuple[Place, ...] = ("front", "rear")
_SIDES: tuple[Place, ...] = ("left", "right")
_CORNERS: dict[Place, tuple[Place, Place]] = {
    "left": ("front-left", "rear-left"),
    "right": ("front-right", "rear-right"),
}


class Placed(NamedTuple):
    part: Part | None  # a wheel may have none
    box: Edges
    look: Literal["card", "plate", "tyre", "mount"]


def _zone(part: Part) -> str:
    if part.role == "tyre":
        return "tyre"
    if part.place in (*_ENDS, *_SIDES):
        return "plate" if part.role == "armour" else "end" if part.place in _ENDS else "side"
    return "corner" if "-" in part.place else part.place


def _height(parts: Sequence[Part], width: int) -> int:
    return sum(card_height(part, width) + _GAP for part in parts)


class Layout:
    """It lays the sheet out from the top down, as it is made."""

    def __init__(self, sheet: RecordSheet, top: int) -> None:
        self.body, self._has_sidecar = BODIES[sheet.outline], sheet.outline == "sidecar"
        self.placed: list[Placed] = []
        self.hull: Edges | None = None
        self.sidecar: Edges | None = None
        self.windscreen: Edges | None = None
        self._zones: dict[tuple[str, Place], list[Part]] = {}
        self._apart: list[Part] = []
        for part in sheet.parts:
            self._sort(part, is_drawn=sheet.outline != "none")
        has_plates = any(self._in("plate", side) for side in _SIDES)
        self._half = _INSIDE // 2 + _RIM + (_PLATE + _GAP if has_plates else 0)
        self._middle = WIDTH // 2
        if self._has_sidecar:
            self._middle -= (_SIDECAR + _TYRE_WIDTH + 2 * _GAP) // 2
        if sheet.outline != "none":
            top = self._end("rear", self._hull(self._end("front", top)))
        self.bottom = self._rows(self._apart, top + _GAP, self._columns_apart())

    def _sort(self, part: Part, *, is_drawn: bool) -> None:
        zone = _zone(part)
        is_open = {
            "tyre": part.place in self.body.wheels
            or (part.place == "sidecar" and self._has_sidecar),
            "side": not self._has_sidecar,
            "sidecar": self._has_sidecar,
        }.get(zone, True)
        others = self._zones.setdefault((zone, part.place), [])
        most = 1 if zone == "tyre" and "-" not in part.place else _MOST.get(zone, 0)
        if is_drawn and is_open and len(others) < most:
            others.append(part)
        elif part.place == "apart":
            self._apart.append(part)
        else:
            self._apart.append(replace(part, label=capital(part.name), short=""))

    def _in(self, zone: str, place: Place) -> list[Part]:
        return self._zones.get((zone, place), [])

    def _stack(self, parts: Sequence[Part], left: int, right: int, y: int, mount: bool) -> int:
        for part in parts:
            bottom = y + card_height(part, right - left)
            self.placed.append(Placed(part, (left, y, right, bottom), "mount" if mount else "card"))
            y = bottom + _GAP
        return y

    def _rows(
        self, parts: Sequence[Part], y: int, columns: list[tuple[int, int]], mount: bool = False
    ) -> int:
        for start in range(0, len(parts), len(columns)):
            row = list(zip(parts[start:], columns, strict=False))
            bottom = y + max(card_height(part, right - left) for part, (left, right) in row)
            for part, (left, right) in row:
                look: Literal["mount", "card"] = "mount" if mount else "card"
                self.placed.append(Placed(part, (left, y, right, bottom), look))
            y = bottom + _GAP
        return y

    def _spread(self, count: int, widest: int) -> list[tuple[int, int]]:
        pitch = min((WIDTH - 2 * MARGIN + _GAP) // count, widest + _GAP)
        left = (WIDTH - count * pitch + _GAP) // 2
        return [(left + n * pitch, left + (n + 1) * pitch - _GAP) for n in range(count)]

    def _columns_apart(self) -> list[tuple[int, int]]:
        return self._spread(2 if len(self._apart) == 4 else min(len(self._apart), 3) or 1, 460)

    def _end(self, end: Place, y: int) -> int:
        """Lay out what is mounted at one end, on either side of any wheel there."""
        mounts, middle, reach = self._in("end", end), self._middle, _TYRE_WIDTH // 2 + 2 * _GAP
        is_crowded = any(part.loads[2:] for part in mounts)
        widest = 400 if is_crowded else _WIDEST_MOUNT
        if end not in self.body.wheels:
            columns = self._spread(min(len(mounts), 3) or 1, widest)
        elif self._has_sidecar:
            wide = min((WIDTH - MARGIN - middle - reach + _GAP) // 2, widest)
            columns = [(x, x + wide - _GAP) for x in (middle + reach, middle + reach + wide)]
        else:
            wide = min(middle - reach - MARGIN, widest)
            columns = [(x, x + wide) for x in (middle - reach - wide, middle + reach)]
        barrel = _BARREL if mounts else 0
        if end == "front":
            bottom = self._rows(mounts, y + barrel, columns, mount=True)
        else:
            bottom = self._rows(mounts, y + _GAP + 4, columns, mount=True) + barrel - _GAP
        if end == "rear" and end not in self.body.wheels and not mounts[1:]:
            bottom = max(bottom, self._beside(columns[0], y + _GAP + 4))
        if end in self.body.wheels:
            bottom = max(bottom, y + _TYRE_LENGTH - 10)
            top = bottom + 10 - _TYRE_LENGTH if end == "front" else y - 10
            self._wheels(end, middle - _TYRE_WIDTH // 2, top, 0)
        return bottom + 4

    def _beside(self, column: tuple[int, int], y: int) -> int:
        """Two of the parts that go below fit on either side of a lone mount, which saves a row."""
        pair, self._apart = self._apart[:2], self._apart[2:]
        columns = [(MARGIN, column[0] - 2 * _GAP), (column[1] + 2 * _GAP, WIDTH - MARGIN)]
        return self._rows(pair, y, columns) - _GAP

    def _wheels(self, place: Place, x: int, y: int, outwards: int) -> None:
        """Of two tyres at a corner, the inner lies next to the hull."""
        tyres: list[Part | None] = [*self._in("tyre", place)] or [None]
        for n, tyre in enumerate(reversed(tyres)):
            left = x + outwards * n * (_TYRE_WIDTH + 2)
            self.placed.append(
                Placed(tyre, (left, y, left + _TYRE_WIDTH, y + _TYRE_LENGTH), "tyre")
            )

    def _corner_length(self, corner: Place, width: int) -> int:
        wheel = _TYRE_LENGTH + _GAP if corner in self.body.wheels else 0
        return wheel + _height(self._in("corner", corner), width)

    def _hull(self, top: int) -> int:
        body, middle, half = self.body, self._middle, self._half
        inside = self._in("inside", "inside")
        beside = WIDTH // 2 - half - MARGIN - _GAP - body.flare
        plate = _INSIDE if body.is_tapered else 2 * (half - _RIM - 10)  # its width, at an end
        front, rear = (_height(self._in("plate", end), plate) for end in _ENDS)
        around = body.nose + front + rear + body.tail - _GAP
        needs = [
            body.least_middle,
            _height(inside, _INSIDE) + (_WINDSCREEN if body.has_windscreen else 0),
            *(len(self._in("plate", side)) * (_LEAST_PLATE + _GAP) for side in _SIDES),
            *(self._flank_length(side, beside) - around for side in _SIDES),
            self._sidecar_length() + 40 - around,
        ]
        y, bottom = top + body.nose + front, top + around + max(needs)
        self.hull = middle - half, top, middle + half, bottom
        for end, start in zip(_ENDS, (top + body.nose, y + max(needs)), strict=True):
            self._stack(
                self._in("plate", end), middle - plate // 2, middle + plate // 2, start, False
            )
        self._inside(inside, y, max(needs))
        for side, x in zip(
            _SIDES, (middle - half + _RIM, middle + half - _RIM - _PLATE), strict=True
        ):
            plates = self._in("plate", side)
            for n, part in enumerate(plates):
                start, stop = (y + max(needs) * m // len(plates) for m in (n, n + 1))
                self.placed.append(Placed(part, (x, start, x + _PLATE, stop - _GAP), "plate"))
            self._flank(side, beside, self.hull)
        if self._has_sidecar:
            self._sidecar(self.hull)
        return bottom

    def _inside(self, parts: Sequence[Part], y: int, length: int) -> None:
        """The windscreen lies ahead of the first person."""
        left, right = self._middle - _INSIDE // 2, self._middle + _INSIDE // 2
        glass = _WINDSCREEN if self.body.has_windscreen else 0
        y += (length - _height(parts, _INSIDE) - glass) // 2
        first = next((n for n, part in enumerate(parts) if part.role == "person"), 0)
        y = self._stack(parts[:first], left, right, y, False)
        if glass:
            self.windscreen = left, y - 4, right, y + glass - 4
        self._stack(parts[first:], left, right, y + glass, False)

    def _flank_length(self, side: Place, width: int) -> int:
        corners = sum(self._corner_length(corner, width) for corner in _CORNERS[side])
        return corners + _height(self._in("side", side), width) + 60

    def _flank(self, side: Place, width: int, hull: Edges) -> None:
        """Lay out the wheels at one side's corners, and what is mounted between them."""
        (front, rear), outwards = _CORNERS[side], -1 if side == "left" else 1
        left = MARGIN if side == "left" else WIDTH - MARGIN - width
        wheel = hull[0] - _TYRE_WIDTH - 2 if side == "left" else hull[2] + 2
        top, bottom = hull[1] + 42, hull[3] - 30
        if front in self.body.wheels:
            self._wheels(front, wheel, top, outwards)
            top += _TYRE_LENGTH + _GAP
        if rear in self.body.wheels:
            bottom -= _TYRE_LENGTH
            self._wheels(rear, wheel, bottom, outwards)
        top = self._stack(self._in("corner", front), left, left + width, top, False)
        bottom -= _height(self._in("corner", rear), width)
        self._stack(self._in("corner", rear), left, left + width, bottom, False)
        mounts = self._in("side", side)
        self._stack(mounts, left, left + width, (top + bottom - _height(mounts, width)) // 2, True)

    def _sidecar_length(self) -> int:
        parts = self._in("sidecar", "sidecar")
        return max(_height(parts, _SIDECAR - 2 * _RIM) + 84, 280) if self._has_sidecar else 0

    def _sidecar(self, hull: Edges) -> None:
        left, bottom = hull[2] + 2 * _GAP, hull[3] - 10
        top, right = bottom - self._sidecar_length(), left + _SIDECAR
        self.sidecar = left, top, right, bottom
        self._stack(self._in("sidecar", "sidecar"), left + _RIM, right - _RIM, top + 76, False)
        self._wheels("sidecar", right + 2, bottom - _TYRE_LENGTH - 30, 1)
