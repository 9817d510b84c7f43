"""How each vehicle in an arena looks. Lengths are inches."""

from bot.pictures import mishaps
from bot.pictures.arena import art
from bot.pictures.symbols import colour_of
from bot.pictures.toolkit.shapes import Figure, turn
from rules.space.arena_sketch import Piece

_SHADOW, _FLYING_SHADOW = (0.04, 0.05), (0.3, 0.38)
_NARROW = ("cycle", "trike")
_LEANING = {"left-up": (-0.17, 0), "right-up": (0.17, 0), "wheelie": (0, -0.16)}


def _sized(piece: Piece) -> tuple[float, float]:
    """Give the length at which it is drawn, and the scale that brings that to its counter's."""
    length = piece.box.length
    return max(length, 1), min(length, 1)


def body_of(piece: Piece) -> Figure:
    length, scale = _sized(piece)
    body = mishaps.vehicle(piece.body, length, colour_of(piece), piece.appearance, piece.out)
    return body._replace(label=str(piece.number), scale=scale)


def _turned(figure: Figure, piece: Piece) -> Figure:
    return figure._replace(degrees=round(piece.box.pose.heading) % 360)


def beneath(piece: Piece) -> list[Figure]:
    """What lies round a vehicle: a scorch, its shadow, a cycle's counter and any blaze."""
    length, scale = _sized(piece)
    east, south = _FLYING_SHADOW if piece.aloft else _SHADOW
    across, down = turn(_LEANING.get(piece.appearance.posture, (0, 0)), piece.box.pose.heading)
    shadow = mishaps.shadow(length, 0.16 if piece.body in _NARROW else 0.23)
    marks = [shadow._replace(scale=scale, shift=(east + across, south + down))]
    if piece.out:
        marks.insert(0, mishaps.SCORCH._replace(scale=max(scale, 0.7)))
    elif scale < 1:
        marks.insert(0, art.footprint(piece.box.length))
    fire = mishaps.blaze(max(scale, 0.7)) if piece.appearance.burning else []
    return [*(_turned(each, piece) for each in marks), *fire]


def on_the_map(piece: Piece, numbered: bool) -> list[Figure]:
    body = _turned(body_of(piece), piece)
    fire = [mishaps.flame_on(body, _sized(piece)[0])] if piece.appearance.burning else []
    return [body if numbered else body._replace(label=""), *fire]
