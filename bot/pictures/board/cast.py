"""How each thing in one sketch looks, and what the picture calls it."""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from bot.pictures import mishaps
from bot.pictures.board import art
from bot.pictures.symbols import colour_of, side_badges
from bot.pictures.toolkit.letters import lettered, shown_names
from bot.pictures.toolkit.shapes import Figure, Spot
from rules.core.game import Marker
from rules.space.grid import HEADINGS, VECTORS, Heading, Point
from rules.space.sketch import Plan, Sketch, Token

_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


class Kind(NamedTuple):
    figure: Figure
    name: str


def facing(figure: Figure, heading: Heading, label: str = "") -> Figure:
    return figure._replace(degrees=45 * HEADINGS.index(heading), label=label)


def body_of(token: Token) -> list[Figure]:
    body = art.vehicle(token.shape, colour_of(token), token.appearance, token.wrecked)
    body = facing(body, token.heading, str(token.number))
    return [body, mishaps.flame_on(body, 1)] if token.appearance.burning else [body]


def beneath(token: Token) -> list[Figure]:
    """What lies round a vehicle: a scorch or its shadow, and any blaze."""
    mark = facing(mishaps.SCORCH if token.wrecked else art.shadow(token.shape), token.heading)
    return [mark, *mishaps.blaze(0.95)] if token.appearance.burning else [mark]


def count_of(markers: int) -> Figure:
    return art.COUNT._replace(label=f"×{markers}")


def _corners_around(heading: Heading) -> list[Spot]:
    """The corners that a vehicle leaves most free come first."""
    across, down = VECTORS[heading]
    order = {0: 0, -1: 0, -2: 1, 1: 1, 2: 2}  # beside it, behind it, ahead of it
    corners = sorted(_CORNERS, key=lambda corner: order[corner[0] * across + corner[1] * down])
    return [(x * 0.4, y * 0.4) for x, y in corners]


def _kinds(things: Iterable[tuple[Point, str]]) -> dict[str, Kind]:
    kinds, spare = {}, iter(art.CUSTOM_MARKERS)
    for point, kind in things:
        if kind not in kinds:
            figure = art.MARKERS.get(kind) or next(spare, art.CUSTOM_MARKERS[-1])
            kinds[kind] = Kind(figure, lettered(kind) or f"(marker at {point})")
    return kinds


class Cast:
    def __init__(self, sketch: Sketch) -> None:
        self._columns, self._rows = sketch.columns, sketch.rows
        shown = slice(sketch.columns.start, sketch.columns.stop)
        self.ground = [sketch.board.rows[y][shown] for y in sketch.rows]  # rows of symbols
        self.tokens = {token.at: token for token in sketch.tokens}
        names = shown_names([token.name for token in sketch.tokens])
        self.names = dict(zip(sketch.tokens, names, strict=True))
        self.sides = side_badges(token.allies for token in sketch.tokens)
        self.trail_colour = colour_of(self.tokens.get(sketch.trail[-1]) if sketch.trail else None)
        self.drops = sketch.plan.drops if sketch.plan else ()
        self.kinds = _kinds([*((at, marker.kind) for at, marker in sketch.markers), *self.drops])
        self.piles: dict[Point, list[Marker]] = {}
        for point, marker in sketch.markers:
            self.piles.setdefault(point, []).append(marker)

    def shows(self, point: Point) -> bool:
        return point.x in self._columns and point.y in self._rows

    def _arrow(self, at: Point, heading: Heading, tight: bool) -> Figure:
        """An arrow is short where it would cover a label ahead."""
        ahead = at.step(heading)
        if tight or not self.shows(ahead) or ahead in self.piles:
            return facing(art.SHORT_ARROW, heading)
        if ahead in self.tokens:  # half the way there, as that vehicle may be pointing back
            return facing(art.SHORT_ARROW, heading)._replace(scale=dist(at, ahead) * 0.7)
        return facing(art.ARROW, heading)

    def ghost(self, plan: Plan, *, tight: bool = False) -> list[Figure]:
        token = self.tokens.get(plan.path[0])
        body = art.ghost(token.shape if token else "counter", colour_of(token))
        number = str(token.number) if token else ""
        return [facing(body, plan.heading, number), self._arrow(plan.path[-1], plan.heading, tight)]

    def signs(self, token: Token, *, tight: bool = False) -> list[Figure]:
        """Show a token's heading and side, which no neighbour's body may cover."""
        signs = [] if token.wrecked else [self._arrow(token.at, token.heading, tight)]
        if token.allies:
            signs.append(self.sides[token.allies]._replace(shift=_corners_around(token.heading)[0]))
        return signs

    def to_drop(self, kind: str) -> Figure:
        return self.kinds[kind].figure._replace(label="+")

    def pile(self, point: Point, under: Heading | None) -> list[Figure]:
        """The markers and planned drops on a point, under a vehicle with this heading if any."""
        markers = self.piles.get(point, [])
        drops = [self.to_drop(kind) for at, kind in self.drops if at == point]
        kinds = [self.kinds[kind].figure for kind in dict.fromkeys(m.kind for m in markers)]
        if not under and len(markers) + len(drops) == 1:
            return drops or [kinds[0]._replace(label=str(markers[0].number))]
        corners = _corners_around(under)[:3] if under else [(x / 4, y / 4) for x, y in _CORNERS]
        if point in self.tokens and self.tokens[point].allies:
            del corners[0]
        count = [count_of(len(markers))._replace(shift=corners.pop(0))] if markers[1:] else []
        things = [*drops, *kinds]
        scale = 0.58 if under or things[1:] else 0.8
        small = [t._replace(scale=scale, shift=c) for t, c in zip(things, corners, strict=False)]
        return [*small, *count]
