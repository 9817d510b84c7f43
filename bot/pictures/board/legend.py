"""The board's legend: every vehicle, and a key to whatever does not explain itself."""

from collections import Counter
from collections.abc import Iterator

from bot.pictures import places, symbols
from bot.pictures.board import art
from bot.pictures.board.cast import Cast, body_of, count_of
from bot.pictures.sheet.small import with_sheet
from bot.pictures.toolkit.legend import Entry, Legend
from bot.pictures.toolkit.letters import lettered
from bot.pictures.toolkit.palette import INK
from bot.pictures.toolkit.shapes import Figure
from rules.space.sketch import Plan, Sketch, Token

_MOST_PILES, _MOST_KINDS, _MOST_SIDES = 3, 6, 12  # the legend spells out no more
_PLAIN = ("road", "grass", "trees")  # these look like what they are


def _vehicle(token: Token, cast: Cast) -> Entry:
    name = cast.names[token] or f"({token.shape} {token.number})"
    details = " · ".join(filter(None, [f"{token.at} {token.heading}", lettered(token.caption)]))
    entry = Entry([*body_of(token), *cast.signs(token, tight=True)], name, details, token.is_up)
    return with_sheet(entry, token.sheet)


def _plan(plan: Plan, cast: Cast) -> Iterator[Entry]:
    yield Entry([art.STEER_FROM._replace(scale=0.75)], "steer from here")
    if plan.fixed < len(plan.path) - 1:
        yield Entry([symbols.stroke(INK, 0.16, dashed=True)], "straight on")
    if plan.path[1:]:
        yield Entry(cast.ghost(plan, tight=True), "ends here")
    if plan.crash:
        yield Entry([symbols.CRASH._replace(scale=1.3)], "crash")
    if plan.drops:
        yield Entry([cast.to_drop(plan.drops[0][1])._replace(scale=1.15)], "to drop")


def _markers(cast: Cast) -> Iterator[Entry]:
    names: dict[Figure, list[str]] = {}
    for figure, name in cast.kinds.values():
        names.setdefault(figure, []).append(name)
    for figure, (name, *others) in names.items():
        yield Entry([figure._replace(scale=1.15)], "other markers" if others else name)
    crowded = {point: pile for point, pile in cast.piles.items() if pile[1:]}
    if len(crowded) > _MOST_PILES:
        yield Entry([count_of(2)._replace(scale=1.6)], "markers on one point")
        return
    for point, pile in crowded.items():
        kinds = Counter(lettered(marker.kind) or "other" for marker in pile).most_common()
        words = [f"{kind} ×{times}" if times > 1 else kind for kind, times in kinds]
        if words[_MOST_KINDS:]:
            words[_MOST_KINDS:] = ["…"]
        yield Entry([count_of(len(pile))._replace(scale=1.6)], str(point), ", ".join(words))


def _keys(sketch: Sketch, cast: Cast) -> Iterator[Entry]:
    if sketch.plan:
        yield from _plan(sketch.plan, cast)
    for side, badge in list(cast.sides.items())[:_MOST_SIDES]:
        yield Entry(
            [badge._replace(scale=1.7)], lettered(side) or f"(side {badge.label})", "allies"
        )
    yield from places.keys(sketch.goals)
    yield from _markers(cast)


def legend_for(sketch: Sketch, cast: Cast, width: int) -> Legend:
    roster = [_vehicle(token, cast) for token in sketch.tokens]
    return Legend(roster, list(_keys(sketch, cast)), width)
