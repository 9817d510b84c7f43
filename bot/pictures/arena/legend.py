"""The arena's legend: every vehicle, and a key to whatever does not explain itself."""

from collections.abc import Iterator

from bot.pictures import places, symbols
from bot.pictures.arena import art
from bot.pictures.arena.cast import body_of
from bot.pictures.arena.window import Window
from bot.pictures.sheet.small import with_sheet
from bot.pictures.symbols import colour_of
from bot.pictures.toolkit.legend import Entry, Legend
from bot.pictures.toolkit.letters import lettered, shown_names
from bot.pictures.toolkit.palette import DANGER
from rules.space.arena_sketch import ArenaSketch, Piece
from rules.text.lines import spoken

_MOST_KINDS = 12


def _vehicle(piece: Piece, name: str, window: Window) -> Entry:
    state = [
        "out" if piece.out else piece.caption,
        *piece.plight,
        piece.allies,
        "" if window.shows(piece.box.pose.xy) else "not shown",
    ]
    icon = body_of(piece)._replace(degrees=90, scale=1.4 / max(piece.box.length, 1))
    details = " · ".join(filter(None, map(lettered, state)))
    entry = Entry([icon], name or f"(vehicle {piece.number})", details, piece.up)
    return with_sheet(entry, piece.sheet)


def _play(sketch: ArenaSketch) -> Iterator[Entry]:
    if ghost := sketch.ghost:
        piece = sketch.piece(ghost.number)
        yield Entry([art.ghost(1, colour_of(piece))._replace(degrees=90, scale=1.3)], "ends here")
        if ghost.crashes:
            yield Entry([symbols.CRASH._replace(scale=1.3)], "crash")
        if ghost.aims:
            yield Entry([symbols.stroke(DANGER, 0.14, dashed=True)], "a shot from there")
    elif not all(shot.hit for shot in sketch.shots):
        yield Entry([symbols.stroke(DANGER, 0.14, dashed=True)], "miss")
    for side, badge in symbols.side_badges(piece.allies for piece in sketch.pieces).items():
        if badge.label != side[0].upper():  # an initial needs no key
            yield Entry([badge._replace(scale=1.7)], lettered(side) or f"(side {badge.label})")


def _ground(sketch: ArenaSketch, window: Window) -> Iterator[Entry]:
    in_view = (each.kind for each in sketch.litter if window.shows(each.box.pose.xy, 0.5))
    for kind in list(dict.fromkeys(in_view))[:_MOST_KINDS]:
        figure = art.LITTER.get(kind, art.OTHER_LITTER)._replace(degrees=90, scale=1.4)
        yield Entry([figure], lettered(spoken(kind)) or "marker")
    if any(wall.kind == "low" and window.shows_box(wall.box) for wall in sketch.walls):
        yield Entry([art.swatch(art.WALLS["low"], 0.25)], "low wall")
    if any(map(window.shows_box, sketch.ramps)):
        yield Entry([art.swatch(art.RAMP), art.chevron(0.6)], "ramp")
    patches = (each.kind for each in sketch.patches if window.shows_box(each.box))
    for surface in dict.fromkeys([*patches, sketch.surface]):
        if surface != "dry":
            yield Entry([art.swatch(art.SURFACES[surface][0])], spoken(surface))


def legend_for(sketch: ArenaSketch, window: Window, width: int) -> Legend:
    names = shown_names([piece.name for piece in sketch.pieces])
    roster = {
        piece.number: _vehicle(piece, name, window)
        for piece, name in zip(sketch.pieces, names, strict=True)
    }
    if sketch.is_brief:
        return Legend([roster[sketch.ghost.number]] if sketch.ghost else [], [], width)
    keys = [*_play(sketch), *places.keys(sketch.goals), *_ground(sketch, window)]
    return Legend(list(roster.values()), keys, width)
