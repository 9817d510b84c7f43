"""Measuring a shot: arc, range, face, relative speed, smoke and what blocks it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import dist
from typing import NamedTuple

from rules.carwars.arena.ground import markers_near
from rules.carwars.car import Car
from rules.carwars.combat.aiming import Shot, arc_of, relative_speed
from rules.carwars.figures.bodies import Face
from rules.carwars.state import Duel
from rules.carwars.venue.litter import box_of, is_alight, kind_of
from rules.space.plane import SIDES, XY, Box, Pose, Side, veer
from rules.space.sighting import (
    arc_holding,
    arcs_reaching,
    inches_through,
    shortest_line,
    sides_turned_to,
)
from rules.text.names import listed


class Sighting(NamedTuple):
    muzzle: XY
    point: XY  # the nearest of the target that it can hit
    shot: Shot  # at the face whose arc holds the weapon


def _arcs_of(car: Car, mounted: Face) -> Sequence[Side]:
    if mounted == "top" or mounted == "underside":
        return list(SIDES)
    return [mounted, "front"] if car.body == "trike" and mounted in ("left", "right") else [mounted]


def muzzle_of(car: Car, mounted: Face) -> XY:
    if mounted == "top" or mounted == "underside":
        return car.piece.pose.xy
    return car.box.middle_of(mounted).xy


def is_in_arc(firer: Car, mounted: Face, target: Car) -> bool:
    return not set(_arcs_of(firer, mounted)).isdisjoint(arcs_reaching(firer.box, target.box))


def _hundredths(inches: float) -> Fraction:
    return Fraction(round(inches * 100), 100)


def _smoke(game: Duel, start: XY, end: XY) -> Fraction:
    line = Box.between(start, end, 0)
    clouds = [
        box_of(each)
        for each in markers_near(game, line.pose.xy, line.length / 2)
        if each.laid <= game.now
        and (kind_of(each) in ("smoke", "paint") or is_alight(each, game.now))
    ]
    return _hundredths(inches_through(start, end, clouds))


def _as_it_travels(car: Car) -> Box:
    return car.box.at(Pose(*car.piece.pose.xy, car.piece.nose))


def _relative_speed(firer: Car, target: Car) -> float:
    """Where either is in two of the other's arcs, the target has the benefit."""
    own, its = _as_it_travels(firer), _as_it_travels(target)
    closing = abs(veer(firer.piece.course, target.piece.course)) > 90
    return max(
        relative_speed(target.speed, firer.speed, arc_of(seen), arc_of(arc), closing)
        for seen in arcs_reaching(its, own)
        for arc in arcs_reaching(own, its)
    )


def line_of_fire(game: Duel, firer: Car, mounted: Face, target: Car) -> tuple[XY, XY] | None:
    if not is_in_arc(firer, mounted, target):
        return None
    box = firer.box
    muzzle = muzzle_of(firer, mounted)
    screens = [
        each.box
        for each in game.on_the_floor
        if each.id not in (firer.id, target.id) and not each.piece.aloft
    ]
    screens += [each.box for each in game.need_arena().barriers if each.wall and each.is_high]
    point = shortest_line(muzzle, box, _arcs_of(firer, mounted), target.box, screens)
    return point and (muzzle, point)


def sight(game: Duel, firer: Car, mounted: Face, target: Car) -> Sighting | None:
    if not (line := line_of_fire(game, firer, mounted, target)):
        return None
    shot = Shot(
        _hundredths(dist(*line)),
        arc_holding(target.box, line[0]),
        smoke=_smoke(game, *line),
        weather=game.need_arena().surface,
        mph=_relative_speed(firer, target),
    )
    return Sighting(*line, shot)


def why_not_that_face(seen: Sighting, target: Car, face: Face) -> str:
    sides: Sequence[Face] = sides_turned_to(target.box, seen.muzzle) or [seen.shot.face]
    is_open = target.lying_on != "underside" or target.tumble == "roll"
    shows_top = is_open or (target.body == "trike" and seen.shot.face != "rear")
    if face in sides or (face == "top" and shows_top):
        return ""
    return (
        f"{target.name}'s {face} is not turned towards that weapon. Its {listed(sides, 'or')} is."
    )


def at_face(seen: Sighting, firer: Car, target: Car, face: Face) -> Shot:
    if face == "top":  # a trike's has a modifier of its own
        return replace(seen.shot, face=face, oblique=target.body != "trike")
    return replace(seen.shot, face=face, oblique=face not in arcs_reaching(target.box, firer.box))
