"""Finding which of many boxes lie near a place, without looking at them all."""

from collections.abc import Iterable, Sequence

import shapely

from rules.space.plane import GRAIN, XY, Box

_FEW = 16  # boxes, which are quicker to look at than to look up


class BoxIndex:
    """Its answers are places in `boxes`, in order. It never changes, so threads can share it."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        self.boxes = tuple(boxes)
        self._tree: shapely.STRtree | None = None
        if len(self.boxes) > _FEW:
            outlines = [each.grown(GRAIN).corners for each in self.boxes]
            self._tree = shapely.STRtree(shapely.polygons(outlines))

    def within(self, inches: float, point: XY) -> list[int]:
        x, y = point
        places: Sequence[int] = range(len(self.boxes))
        if self._tree is not None:
            diagonal = shapely.linestrings([(x - inches, y - inches), (x + inches, y + inches)])
            places = sorted(self._tree.query(diagonal).tolist())
        return [place for place in places if self.boxes[place].is_within(inches, point)]

    def may_meet(self, points: Sequence[XY]) -> Sequence[int]:
        """Find every box that meets the convex hull of these points, and perhaps a few more."""
        if self._tree is None:
            return range(len(self.boxes))
        return sorted(self._tree.query(hull(points), "intersects").tolist())


def hull(points: Sequence[XY]) -> shapely.Geometry:
    return shapely.convex_hull(shapely.linestrings(points))
