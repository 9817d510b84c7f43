"""Arcs and lines of fire among boxes. A side's arc lies between the box's extended diagonals."""

from collections.abc import Collection, Sequence
from math import atan2, degrees, dist

import shapely

from rules.space.plane import GRAIN, SIDES, XY, Box, Pose, Side, bearing, side_at, veer

_FAR = 1000  # inches, which is past anything
_HAIR = 1e-6


def _squared_angle(box: Box, point: XY) -> float:
    """From its nose, as if it were a square, so that every arc is a quarter."""
    forward, right = box.pose.sees(point)
    return degrees(atan2(right / box.width, forward / box.length))


def arc_holding(box: Box, point: XY) -> Side:
    return side_at(_squared_angle(box, point))


def arcs_reaching(box: Box, other: Box) -> list[Side]:
    """Those that hold any part of the other."""
    if other.is_within(0, box.pose.xy):
        return list(SIDES)
    middle = _squared_angle(box, other.pose.xy)
    spread = [veer(middle, _squared_angle(box, corner)) for corner in other.corners]
    low, high = min(spread) - 45 + _HAIR, max(spread) + 45 - _HAIR
    return [side for side, angle in SIDES.items() if low < veer(middle, angle) < high]


def sides_turned_to(box: Box, point: XY) -> list[Side]:
    return [side for side in SIDES if box.middle_of(side).sees(point)[0] > -GRAIN]


def _hull(points: Sequence[XY]) -> shapely.Geometry:
    return shapely.convex_hull(shapely.linestrings(points))


def _beyond(start: XY, through: XY) -> XY:
    return Pose(*start).shifted(bearing(start, through), _FAR).xy


def _wedge(box: Box, side: Side) -> shapely.Geometry:
    rim = [*box.edge(side), box.middle_of(side).xy]
    return _hull([box.pose.xy, *(_beyond(box.pose.xy, each) for each in rim)])


def _shadow(eye: XY, box: Box) -> shapely.Geometry:
    outline = [*box.corners, box.nearest_to(eye)]
    return _hull([*outline, *(_beyond(eye, each) for each in outline)])


def shortest_line(
    eye: XY, firer: Box, arcs: Collection[Side], target: Box, screens: Sequence[Box]
) -> XY | None:
    """The nearest point of the target that is in one of the firer's arcs, and not screened."""
    nearest = target.nearest_to(eye)
    cone = Box.between(eye, target.pose.xy, 2 * target.radius).grown(target.radius)
    # Less a hair, so that what only touches the eye or the line does not hide it.
    screens = [each.grown(-2 * GRAIN) for each in screens if each.is_nearer(0, cone)]
    line = Box.between(eye, nearest, 0)
    if arc_holding(firer, nearest) in arcs and not any(map(line.overlaps, screens)):
        return nearest
    if any(each.is_within(0, eye) for each in screens):
        return None
    seen = shapely.intersection(target.polygon, shapely.union_all([_wedge(firer, a) for a in arcs]))
    for screen in screens:
        seen = shapely.difference(seen, _shadow(eye, screen))
    if shapely.area(seen) < _HAIR:
        return None
    x, y = shapely.get_coordinates(shapely.shortest_line(shapely.points(eye), seen))[1]
    return float(x), float(y)


def inches_through(start: XY, end: XY, areas: Sequence[Box]) -> float:
    """Where areas overlap, the line is counted once."""
    line = Box.between(start, end, 0)
    crossed = [each.polygon for each in areas if each.overlaps(line)]
    if not (crossed and dist(start, end)):
        return 0
    inside = shapely.intersection(shapely.linestrings([start, end]), shapely.union_all(crossed))
    return float(shapely.length(inside))
