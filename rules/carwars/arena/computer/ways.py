"""The best way to a line from anywhere in an arena, from a cached field of distances."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import ceil, dist, hypot, inf
from typing import NamedTuple

import shapely

from rules.carwars.data.arenas import Arena
from rules.carwars.data.charts import ROAD_CONDITIONS
from rules.core.goals import Place
from rules.space.plane import XY

_CELL, _BORDER = 0.5, 2  # inches; and the cells round the floor that no way enters
# What an inch counts as, within so many inches of a wall. Even a wall has a cost, so that a way
# leads out of every cell.
_BY_A_WALL = ((1.5, 1.3), (0.9, 3), (0.3, 500))
_SLIPPERY = 0.3  # more, for each point of a surface's difficulty
_ON_A_RAMP = 3
_INSIDE_THE_END = 1  # inch of a line that it leaves alone, so as not to miss it
_STEPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if hypot(x, y) in (1, 2**0.5, 5**0.5)]


class _Floor(NamedTuple):
    """The cells of an arena, row by row."""

    across: int
    down: int
    costs: list[float]

    def cell(self, at: XY) -> int:
        x = min(max(round(at[0] / _CELL) + _BORDER, _BORDER), self.across - _BORDER - 1)
        y = min(max(round(at[1] / _CELL) + _BORDER, _BORDER), self.down - _BORDER - 1)
        return y * self.across + x

    def spot(self, cell: int) -> XY:
        y, x = divmod(cell, self.across)
        return (x - _BORDER) * _CELL, (y - _BORDER) * _CELL


class _Field(NamedTuple):
    inches: list[float]  # that are left, from each cell
    onwards: dict[int, int]  # the next cell
    crossings: dict[int, XY]  # the point of the line that is in a cell


@lru_cache(maxsize=8)
def _floor(arena: Arena) -> _Floor:
    across, down = (ceil(side / _CELL) + 1 + 2 * _BORDER for side in (arena.width, arena.height))
    floor = _Floor(across, down, [1.0] * (across * down))
    spots = list(map(floor.spot, range(across * down)))
    xs, ys = zip(*spots, strict=True)

    def charge(shape: shapely.Geometry, cost: float) -> None:
        shapely.prepare(shape)
        for cell in shapely.contains_xy(shape, xs, ys).nonzero()[0]:
            floor.costs[cell] = max(floor.costs[cell], cost)

    for patch in arena.patches:
        charge(
            shapely.Polygon(patch.box.corners),
            1 + _SLIPPERY * ROAD_CONDITIONS.get(patch.surface, 0),
        )
    for ramp in arena.ramps:
        charge(shapely.Polygon(ramp.box.corners), _ON_A_RAMP)
    walls = shapely.union_all([shapely.Polygon(each.box.corners) for each in arena.barriers])
    for inches, cost in _BY_A_WALL:
        charge(walls.buffer(inches, quad_segs=3), cost)
    for cell, spot in enumerate(spots):
        if floor.cell(spot) != cell:
            floor.costs[cell] = inf
    return floor


def _points_on(place: Place) -> list[XY]:
    (x, y), (to_x, to_y), length = place.start, place.end, dist(place.start, place.end)
    room = int(max(length / 2 - _INSIDE_THE_END, 0) / _CELL)
    shares = (0.5 + n * _CELL / (length or 1) for n in range(-room, room + 1))
    return [(x + (to_x - x) * share, y + (to_y - y) * share) for share in shares]


@lru_cache(maxsize=24)
def _field(arena: Arena, places: tuple[Place, ...]) -> _Field:
    """Search outwards from the first place, where each point costs what it leaves of the rest."""
    floor = _floor(arena)
    costs, rest = floor.costs, _field(arena, places[1:]).inches if places[1:] else None
    field = _Field([inf] * len(costs), {}, {floor.cell(at): at for at in _points_on(places[0])})
    queue = [(costs[cell] + (rest[cell] if rest else 0), cell) for cell in field.crossings]
    heapify(queue)
    for inches, cell in queue:
        field.inches[cell] = inches
    # A long step pays for the cell that it passes over too, or it could hop a wall.
    steps = [
        (y * floor.across + x, int(y / 2) * floor.across + int(x / 2), _CELL * hypot(x, y))
        for x, y in _STEPS
    ]
    while queue:
        inches, cell = heappop(queue)
        if inches > field.inches[cell]:
            continue
        for step, over, length in steps:
            total = inches + length * max(costs[cell + step], costs[cell + over])
            if total < field.inches[cell + step]:
                field.inches[cell + step], field.onwards[cell + step] = total, cell
                heappush(queue, (total, cell + step))
    return field


def way_to(arena: Arena, start: XY, places: tuple[Place, ...]) -> Iterator[XY]:
    """Yield the way to the first of these places, as far as the very point at which to cross it."""
    floor, field = _floor(arena), _field(arena, places)
    cell = floor.cell(start)
    while cell in field.onwards:
        cell = field.onwards[cell]
        if cell in field.onwards:
            yield floor.spot(cell)
    yield field.crossings[cell]


def way_to_a_point(arena: Arena, start: XY, end: XY) -> list[XY]:
    return list(way_to(arena, start, (Place("point", end, end),)))
