"""What lies flat or stands still on the board: its terrain and its skid marks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, pi, sin

from bot.pictures.board import art
from bot.pictures.mishaps import SHADE
from bot.pictures.toolkit import palette
from bot.pictures.toolkit.canvas import Canvas
from bot.pictures.toolkit.palette import INK, Colour, shaded
from bot.pictures.toolkit.shapes import Edges, Spot
from rules.space.board import SYMBOLS, Terrain

_ROAD, _BUILDING = SYMBOLS["road"], SYMBOLS["building"]
_KERB = palette.ROAD
_SLOPES = palette.SUNLIT_BRICK, palette.RUST, shaded(palette.BRICK), palette.BRICK  # from north


@lru_cache(maxsize=16)
def _tile(terrain: Terrain, cell: int) -> Canvas:
    tile = Canvas(cell, cell)
    tile.stamp(art.TERRAIN[terrain], (cell / 2, cell / 2), cell)
    return tile


def bare_colours(cell: int) -> set[Colour]:
    """The colours of open road and grass, which a label may cover."""
    return {_KERB, *_tile("road", cell).colours(), *_tile("grass", cell).colours()}


def _kerbs(rows: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield each point whose northern side is the side of a road."""
    for y, (above, row) in enumerate(pairwise(rows), 1):
        for x, pair in enumerate(zip(above, row, strict=True)) if above != row else ():
            if pair.count(_ROAD) == 1 and _BUILDING not in pair:
                yield x, y


def _houses(rows: Sequence[str]) -> Iterator[Edges]:
    """Divide what is built on into rectangles."""
    runs = [{run.span() for run in re.finditer(f"{_BUILDING}+", row)} for row in rows]
    for top, spans in enumerate(runs):
        for span in sorted(spans - runs[top - 1] if top else spans):
            bottom = next((y for y in range(top, len(rows)) if span not in runs[y]), len(rows))
            yield span[0], top, span[1], bottom


def _inset(box: Edges, by: float) -> list[Spot]:
    left, top, right, bottom = box[0] + by, box[1] + by, box[2] - 1 - by, box[3] - 1 - by
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _roof(canvas: Canvas, box: Edges, cell: int) -> None:
    """A hipped roof has four slopes, in courses of tiles, with the sun in the north-west."""
    rise = min(box[2] - box[0], box[3] - box[1]) // 2
    eaves, ridge = _inset(box, 0), _inset(box, rise - 0.5)
    slopes = [[*eaves[side : side + 2], ridge[side + 1], ridge[side]] for side in range(4)]
    for slope, colour in zip(slopes, _SLOPES, strict=True):
        canvas.polygon(slope, colour)
    for course in range(cell // 4, rise, max(cell // 4, rise // 8)):
        canvas.stroke(_inset(box, course), max(cell // 30, 1), INK, 1 / 6)
    for slope in slopes:
        canvas.stroke([*slope, slope[0]], max(cell // 30, 1), shaded(palette.RUST))
    canvas.stroke(_inset(box, 1), 3, INK)


def lay(canvas: Canvas, rows: Sequence[str], left: int, top: int, cell: int) -> None:
    tiles = {symbol: _tile(terrain, cell) for terrain, symbol in SYMBOLS.items()}
    strip = Canvas(len(rows[0]) * cell, cell)
    for down, row in enumerate(rows):
        for across, symbol in enumerate(row):
            if not down or symbol != rows[down - 1][across]:  # most are as the row above
                strip.paste(tiles[symbol], across * cell, 0)
        canvas.paste(strip, left, top + down * cell)

    def pixels(points: Edges, grown: int = 0) -> Edges:
        west, north, east, south = (cell * each for each in points)
        return left + west - grown, top + north - grown, left + east + grown, top + south + grown

    kerb = max(cell // 24, 1)
    for x, y in _kerbs(rows):
        canvas.fill(pixels((x, y, x + 1, y), kerb), _KERB)
    for y, x in _kerbs(list(map("".join, zip(*rows, strict=True)))):
        canvas.fill(pixels((x, y, x, y + 1), kerb), _KERB)
    houses, cast = list(map(pixels, _houses(rows))), cell // 6
    for house in houses:
        _, north_east, south_east, south_west, _ = _inset(house, 0)
        foot = [north_east, south_east, south_west]
        canvas.polygon([*foot, *((x + cast, y + cast) for x, y in reversed(foot))], INK, SHADE)
    for house in houses:
        _roof(canvas, house, cell)


def skid_mark(canvas: Canvas, points: Sequence[Spot], cell: int) -> None:
    """Two tyres weave along a skid. One that went nowhere leaves them curled on the spot."""
    for side in (-1, 1):
        (x, y), track = points[0], list[Spot]()
        if not points[1:]:
            turns = (side * pi / 2 + step * pi / 10 for step in range(9))
            track = [(x + cos(a) * cell * 0.36, y + sin(a) * cell * 0.36) for a in turns]
        for place, (start, end) in enumerate(pairwise(points)):
            across, down, far = end[0] - start[0], end[1] - start[1], dist(start, end) or 1
            for share in (step / 6 for step in range(7)):
                aside = cell * (0.13 * side + 0.09 * sin((place + share) * 2.6 + side * 0.7)) / far
                track.append(
                    (
                        start[0] + across * share - down * aside,
                        start[1] + down * share + across * aside,
                    )
                )
        canvas.stroke(track, max(round(cell * 0.1), 2), INK, 0.6)
