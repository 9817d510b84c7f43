"""Arcs and lines of fire among boxes. A side's arc lies between the box's extended diagonals."""

from collections.abc import Collection, Iterable
from math import atan2, degrees

import shapely

from rules.space.index import BoxIndex, hull
from rules.space.plane import GRAIN, SIDES, XY, Box, Pose, Side, bearing, side_at, veer

_FAR = 1000  # inches, which is past anything
_HAIR = 1e-6


def _squared_angle(box: Box, point: XY) -> float:
    """Measure from the box's nose as if it were a square, so that every arc is a quarter."""
    forward, right = box.pose.sees(point)
    return degrees(atan2(right / box.width, forward / box.length))


def arc_holding(box: Box, point: XY) -> Side:
    return side_at(_squared_angle(box, point))


def arcs_reaching(box: Box, other: Box) -> list[Side]:
    """List the box's arcs that hold any part of the other box."""
    if other.is_within(0, box.pose.xy):
        return list(SIDES)
    middle = _squared_angle(box, other.pose.xy)
    spread = [veer(middle, _squared_angle(box, corner)) for corner in other.corners]
    low, high = min(spread) - 45 + _HAIR, max(spread) + 45 - _HAIR
    return [side for side, angle in SIDES.items() if low < veer(middle, angle) < high]


def sides_turned_to(box: Box, point: XY) -> list[Side]:
    return [side for side in SIDES if box.middle_of(side).sees(point)[0] > -GRAIN]


def _beyond(start: XY, through: XY) -> XY:
    return Pose(*start).shifted(bearing(start, through), _FAR).xy


def _wedge(box: Box, side: Side) -> shapely.Geometry:
    rim = [*box.edge(side), box.middle_of(side).xy]
    return hull([box.pose.xy, *(_beyond(box.pose.xy, each) for each in rim)])


def _shadow(eye: XY, box: Box) -> shapely.Geometry:
    outline = [*box.corners, box.nearest_to(eye)]
    return hull([*outline, *(_beyond(eye, each) for each in outline)])


class Screens:
    """The boxes that block a line of fire."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        # Less a hair, so that what only touches the eye or the line does not hide it.
        self._index = BoxIndex(each.grown(-2 * GRAIN) for each in boxes)

    def shortest_line(
        self, eye: XY, firer: Box, arcs: Collection[Side], target: Box, but: Collection[int | None]
    ) -> XY | None:
        """The nearest point of the target that is in one of the firer's arcs, and not screened.

        The screens at the places in `but` hide nothing.
        """
        nearest, corners = target.nearest_to(eye), target.corners
        places = self._index.may_meet([eye, *corners])
        screens = [self._index.boxes[place] for place in places if place not in but]
        line, is_clear = Box.between(eye, nearest, 0), True
        to_corners = [Box.between(eye, corner, 0) for corner in corners]
        for screen in filter(line.overlaps, screens):
            if all(each.overlaps(screen) for each in to_corners):  # so it hides all between them
                return None
            is_clear = False
        if is_clear and arc_holding(firer, nearest) in arcs:
            return nearest
        if any(each.is_within(0, eye) for each in screens):
            return None
        seen = shapely.intersection(
            target.polygon, shapely.union_all([_wedge(firer, a) for a in arcs])
        )
        for screen in screens:
            seen = shapely.difference(seen, _shadow(eye, screen))
            if shapely.is_empty(seen):
                return None
        if shapely.area(seen) < _HAIR:
            return None
        x, y = shapely.get_coordinates(shapely.shortest_line(shapely.points(eye), seen))[1]
        return float(x), float(y)


def inches_through(start: XY, end: XY, areas: BoxIndex) -> float:
    """Measure how much of a line lies in the areas, counting any overlap once."""
    line, ray = Box.between(start, end, 0), Pose(*start, bearing(start, end))
    near = (areas.boxes[place] for place in areas.may_meet([start, end]))
    inside = reached = 0.0
    for enters, leaves in sorted(each.span_on(ray) for each in near if each.overlaps(line)):
        enters, leaves = max(enters, reached), min(leaves, line.length)
        if leaves > enters:
            inside, reached = inside + leaves - enters, leaves
    return inside
