"""Drawing the board. It is slow work, so callers keep it off the event loop."""

import io
from collections import defaultdict
from collections.abc import Sequence
from importlib import resources
from itertools import cycle, product
from math import atan2, cos, pi, sin

from PIL import Image, ImageDraw, ImageFont

from rules.core.game import Marker
from rules.space.board import Terrain
from rules.space.grid import VECTORS, Point, column_name
from rules.space.sketch import Sketch, Token

Spot = tuple[float, float]
Box = tuple[float, float, float, float]

_WIDTH = 1120  # a phone shows about a third of this, so nothing is drawn small
_LEAST_CELL, _MOST_CELL = 36, 96
_INK, _PAPER, _LINES, _PATH, _WRECK = "#14161a", "#fafafa", "#b4b7bd", "#d81b60", "#55585e"
_GROUND: dict[Terrain, str] = {
    "road": "#e4e5e8",
    "grass": "#bfe0a2",
    "trees": "#bfe0a2",
    "building": "#8a6a5a",
}
_TEAM_COLOURS = (
    "#c62828",
    "#1555c0",
    "#6a1b9a",
    "#b85c00",
    "#00695c",
    "#ad1457",
    "#283593",
    "#4e342e",
)
# Each kind's short name, colour and outline, as radii at even angles. Shape tells them apart too.
_MARKERS: dict[str, tuple[str, str, Sequence[float]]] = {
    "smoke": ("Sm", "#ffffff", [1, 0.97, 0.78, 0.97] * 6),
    "oil": ("Oil", "#9aa0ff", [0.92] * 24),
    "spikes": ("Sp", "#ffe14d", [1.1, 0.62] * 8),
    "mines": ("Mi", "#ff8a80", [1.1] * 4),
    "debris": ("De", "#d7b98e", [1] * 6),
    "fire": ("Fi", "#ffab40", [1.2] * 3),
}
# Custom kinds take these in turn.
_CUSTOM: Sequence[tuple[str, Sequence[float]]] = (
    ("#80deea", [0.8, 1.13] * 4),
    ("#f8bbd0", [1.05] * 5),
    ("#c5e1a5", [1.15, 0.65] * 5),
    ("#d1c4e9", [1.15, 0.6] * 4),
    ("#ffe0b2", [1.1, 0.7] * 6),
)
FONT = resources.files("font_roboto").joinpath("files/Roboto-Bold.ttf")


def _outline(
    centre: Spot, radius: float, radii: Sequence[float], start: float = -pi / 2
) -> list[Spot]:
    angles = (start + 2 * pi * place / len(radii) for place in range(len(radii)))
    return [
        (centre[0] + radius * r * cos(angle), centre[1] + radius * r * sin(angle))
        for r, angle in zip(radii, angles, strict=True)
    ]


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _short(marker: Marker) -> str:
    return _MARKERS[marker.kind][0] if marker.kind in _MARKERS else marker.kind[:2].capitalize()


class _Painter:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        self.cell = min(
            max(_WIDTH // (max(len(sketch.columns), len(sketch.rows) * 2 // 3) + 1), _LEAST_CELL),
            _MOST_CELL,
        )
        self.width = max(self.cell * (len(sketch.columns) + 1) + self.cell // 4, _WIDTH)
        self.bottom = self.cell * (len(sketch.rows) + 1)
        self.line = self.width // 20  # the legend's
        self.kinds = list({marker.kind: marker for _, marker in sketch.markers}.values())[:12]
        unknown = dict.fromkeys(m.kind for _, m in sketch.markers if m.kind not in _MARKERS)
        self.custom = dict(zip(unknown, cycle(_CUSTOM)))
        self.across = 1 if len(sketch.tokens) <= 6 else 2
        self.token_rows = -(-len(sketch.tokens) // self.across)
        legend = self.token_rows + -(-(len(self.kinds) + len(_GROUND)) // 4)
        self.image = Image.new("RGB", (self.width, self.bottom + self.line * (legend + 1)), _PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self._fonts: dict[int, ImageFont.FreeTypeFont] = {}  # not shared, as threads draw at once

    def font(self, size: float) -> ImageFont.FreeTypeFont:
        if int(size) not in self._fonts:
            self._fonts[int(size)] = ImageFont.truetype(str(FONT), int(size))
        return self._fonts[int(size)]

    def text(
        self, at: Spot, text: str, size: float, colour: str = _INK, anchor: str = "mm"
    ) -> None:
        self.pen.text(at, text, colour, self.font(size), anchor)

    def centre(self, point: Point) -> Spot:
        x, y = point.x - self.sketch.columns[0], point.y - self.sketch.rows[0]
        return (x + 1.5) * self.cell, (y + 1.5) * self.cell

    def square(self, centre: Spot, size: float) -> Box:
        return (
            centre[0] - size / 2,
            centre[1] - size / 2,
            centre[0] + size / 2,
            centre[1] + size / 2,
        )

    def ground(self, centre: Spot, size: float, terrain: Terrain) -> None:
        self.pen.rectangle(self.square(centre, size), _GROUND[terrain], _LINES)
        if terrain == "trees":
            self.pen.polygon(_outline(centre, size * 0.46, [1] * 3), "#2e7031")
        elif terrain == "building":
            self.pen.line(self.square(centre, size), "#5d4037", 3)
        elif terrain == "grass":
            self.text(centre, "v", size * 0.34, "#5c8f3c")
        else:
            self.pen.ellipse(self.square(centre, size * 0.12), "#8b8f97")

    def marker(self, centre: Spot, size: float, marker: Marker, label: str = "") -> None:
        colour, radii = (
            _MARKERS[marker.kind][1:] if marker.kind in _MARKERS else self.custom[marker.kind]
        )
        self.pen.polygon(_outline(centre, size / 2, radii), colour, _INK, 2)
        if label:
            self.text(centre, label, size * min(0.5, 1.6 / len(label)))

    def token(self, centre: Spot, size: float, token: Token) -> None:
        if token.wrecked:
            self.pen.polygon(_outline(centre, size * 0.62, [1, 1, 0.5] * 4, pi / 6), _WRECK, _INK)
        else:
            colour = _TEAM_COLOURS[(token.number - 1) % len(_TEAM_COLOURS)]
            across, down = VECTORS[token.heading]
            nose = _outline(centre, size * 0.4, [1.95, 0, *[1] * 13, 0], atan2(down, across))
            self.pen.polygon([nose[0], *nose[2:-1]], colour, _PAPER, 2)
        self.text(centre, str(token.number), size * 0.52, _PAPER)

    def board(self) -> None:
        sketch, cell = self.sketch, self.cell
        tiles: dict[Terrain, Image.Image] = {}
        for x, y in product(sketch.columns, sketch.rows):
            centre, terrain = self.centre(Point(x, y)), sketch.board[Point(x, y)]
            left, top, *_ = map(round, self.square(centre, cell))
            if terrain not in tiles:
                self.ground(centre, cell, terrain)
                tiles[terrain] = self.image.crop((left, top, left + cell + 1, top + cell + 1))
            self.image.paste(tiles[terrain], (left, top))
        for x in sketch.columns:
            self.text((self.centre(Point(x, 0))[0], cell / 2), column_name(x), cell * 0.56)
        for y in sketch.rows:
            self.text((cell / 2, self.centre(Point(0, y))[1]), str(y + 1), cell * 0.56)

    def things(self) -> None:
        sketch, cell = self.sketch, self.cell
        piles: dict[Point, list[Marker]] = defaultdict(list)
        for point, marker in sketch.markers:
            piles[point].append(marker)
        occupied = {token.at for token in sketch.tokens}
        if sketch.plan and len(sketch.plan.path) > 1:
            spots = [self.centre(point) for point in sketch.plan.path]
            self.pen.line(spots, _PATH, cell // 7, "curve")
            self.pen.ellipse(self.square(spots[-1], cell * 0.4), _PATH)
        for token in sketch.tokens:
            self.token(self.centre(token.at), cell, token)
        for point, pile in piles.items():
            (x, y), shared = self.centre(point), len(pile) > 1 or point in occupied
            # Those that share a point move out to its corners.
            shift, size = (cell * 0.3, cell * 0.6) if shared else (0, cell)
            for marker, (dx, dy) in zip(pile, [(1, 1), (-1, -1), (-1, 1), (1, -1)], strict=False):
                spot = (x + dx * shift, y + dy * shift)
                self.marker(spot, size, marker, f"{_short(marker)}{marker.number}")
        self.name_tags([self.square(self.centre(point), cell) for point in [*occupied, *piles]])

    def name_tags(self, taken: list[Box]) -> None:
        """Beside each vehicle, where there is room. The legend names them all."""
        cell = self.cell
        for token in self.sketch.tokens:
            (x, y), name = self.centre(token.at), token.name[:12]
            half, tall = self.font(cell * 0.5).getlength(name) / 2 + 6, cell * 0.32
            sides = [
                (0, 0.85 * cell),
                (0, -0.85 * cell),
                (half + 0.6 * cell, 0),
                (-half - 0.6 * cell, 0),
            ]
            across, down = VECTORS[token.heading]
            for dx, dy in sorted(sides, key=lambda side: side[0] * across + side[1] * down > 0):
                box = (x + dx - half, y + dy - tall, x + dx + half, y + dy + tall)
                inside = cell <= min(box[:2]) and box[2] <= self.width and box[3] <= self.bottom
                if inside and not any(_overlap(box, other) for other in taken):
                    self.pen.rounded_rectangle(box, 8, _PAPER, _INK)
                    self.text((x + dx, y + dy), name, cell * 0.5)
                    taken.append(box)
                    break

    def entry(self, icon: Spot, name: str, rest: str, room: float) -> None:
        size = self.line * (0.66 if self.across == 1 else 0.56)
        while len(name) > 2 and self.font(size).getlength(name + rest) > room - self.line * 1.4:
            name = name[:-2] + "…"
        self.text((icon[0] + self.line * 0.7, icon[1]), name + rest, size, anchor="lm")

    def legend(self) -> None:
        line, room = self.line, self.width / self.across
        for place, token in enumerate(self.sketch.tokens):
            row, column = divmod(place, self.across)
            icon = (column * room + line * 0.7, self.bottom + (row + 1) * line)
            self.token(icon, line * 0.8, token)
            self.entry(
                icon,
                token.name,
                f" · {token.at} {token.heading} · {token.caption}".rstrip(" ·"),
                room,
            )
        keys: list[Marker | Terrain] = [*self.kinds, *_GROUND]
        for place, key in enumerate(keys):
            row, column = divmod(place, 4)
            icon = (
                column * self.width / 4 + line * 0.7,
                self.bottom + (self.token_rows + row + 1) * line,
            )
            if isinstance(key, Marker):
                self.marker(icon, line * 0.8, key)
            else:
                self.ground(icon, line * 0.8, key)
            self.entry(icon, key.kind if isinstance(key, Marker) else key, "", self.width / 4)


def draw(sketch: Sketch) -> bytes:
    """A PNG. The same sketch gives the same bytes."""
    painter, file = _Painter(sketch), io.BytesIO()
    painter.board()
    painter.things()
    painter.legend()
    painter.image.save(file, "PNG", compress_level=3)
    return file.getvalue()
