"""The optional board: its terrain, and where vehicles start."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.space.grid import Heading, Point
from rules.text.refusals import Refusal

Terrain = Literal["road", "grass", "trees", "building"]

SMALLEST, LARGEST = 5, 60
SYMBOLS: dict[Terrain, str] = {"road": ".", "grass": ",", "trees": "T", "building": "#"}
_TERRAIN = {symbol: terrain for terrain, symbol in SYMBOLS.items()}

Row = Annotated[str, Meta(pattern=rf"^[.,T#]{{{SMALLEST},{LARGEST}}}\Z")]


class Board(Struct, forbid_unknown_fields=True):
    rows: Annotated[list[Row], Meta(min_length=SMALLEST, max_length=LARGEST)]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, point: Point) -> bool:
        return 0 <= point.x < self.width and 0 <= point.y < self.height

    def __getitem__(self, point: Point) -> Terrain:
        return _TERRAIN[self.rows[point.y][point.x]]

    def paint(self, corner: Point, opposite: Point, terrain: Terrain) -> None:
        (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
        for y in range(top, bottom + 1):
            row = self.rows[y]
            self.rows[y] = row[:left] + SYMBOLS[terrain] * (right + 1 - left) + row[right + 1 :]

    def spot(self, text: str) -> Point | None:
        """The point that this text names, if it names one here."""
        point = Point.named(text)
        return point if point and point in self else None

    def point(self, typed: str) -> Point:
        if point := self.spot(typed):
            return point
        fault = "is off the board" if Point.named(typed) else "is no point"
        raise Refusal(
            f"“{typed}” {fault}. Points run from A1 to {Point(self.width - 1, self.height - 1)}."
        )

    def starts(self) -> Iterator[tuple[Point, Heading]]:
        """Yield the middle of each side, facing in, and then points further along it."""
        right, bottom = self.width - 1, self.height - 1
        for along in sorted(range(-LARGEST, LARGEST), key=lambda n: (n % 2, abs(n))):
            x, y = right // 2 + along, bottom // 2 + along
            sides: dict[Heading, Point] = {
                "N": Point(x, bottom),
                "S": Point(x, 0),
                "E": Point(0, y),
                "W": Point(right, y),
            }
            for heading, point in sides.items():
                if point in self and self[point] in ("road", "grass"):
                    yield point, heading
