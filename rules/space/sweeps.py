"""Boxes in motion: when they first touch, where, and how one makes room for another."""

from collections.abc import Iterator, Sequence
from math import cos, dist, hypot, radians
from typing import NamedTuple

import shapely

from rules.space.plane import GRAIN, SIDES, XY, Box, Pose, Side

_SLACK = 4 * GRAIN  # how far a box may graze what it already touches, since places are rounded
_CORNER = 0.02  # a contact this near to a corner is on both of its sides
_SHARPEST_PUSH, _MOST_NUDGES = 90, 6
_RINGS = (*(GRAIN * 2**step for step in range(7)), *(step / 8 for step in range(1, 33)))
_SPOKES = range(0, 360, 30)


def hull(points: Sequence[XY]) -> shapely.Geometry:
    return shapely.convex_hull(shapely.linestrings(points))


class Sweep(NamedTuple):
    """A box that passes evenly from its pose to another."""

    box: Box
    end: Pose

    @classmethod
    def still(cls, box: Box) -> "Sweep":
        return cls(box, box.pose)

    @property
    def inches(self) -> float:
        return hypot(self.end.x - self.box.pose.x, self.end.y - self.box.pose.y)

    @property
    def turn(self) -> float:
        return abs(self.end.heading - self.box.pose.heading)

    def at(self, share: float) -> Box:
        (x, y, heading), end = self.box.pose, self.end
        x, y = x + (end.x - x) * share, y + (end.y - y) * share
        return self.box.at(Pose(x, y, heading + (end.heading - heading) * share))

    def part(self, start: float, end: float) -> "Sweep":
        return Sweep(self.at(start), self.at(end).pose)

    def grown(self, inches: float) -> "Sweep":
        return Sweep(self.box.grown(inches), self.end)

    def may_reach(self, other: "Sweep", inches: float = 0) -> bool:
        """A quick test that is never wrong in saying no."""
        swing = other.box.radius * radians(other.turn)
        reach = self.box.radius + self.inches + other.inches + swing + inches + GRAIN
        return other.box.is_within(reach, self.box.pose.xy)


def first_touch(one: Sweep, other: Sweep, gap: float = GRAIN / 10) -> float | None:
    """The share of the two sweeps after which they first come within a gap of each other."""
    if not one.may_reach(other, gap):
        return None
    # Seen from the other, so that two which travel together are not taken to close in.
    across, down = other.end.x - other.box.pose.x, other.end.y - other.box.pose.y
    sweeps = [
        Sweep(box, Pose(end.x - across, end.y - down, end.heading)) for box, end in (one, other)
    ]
    span = sum(each.inches + each.box.radius * radians(each.turn) for each in sweeps)

    def search(start: float, end: float) -> float | None:
        areas = [hull(each.at(start).corners + each.at(end).corners) for each in sweeps]
        bulge = sum(s.box.radius * (1 - cos(radians(s.turn * (end - start) / 2))) for s in sweeps)
        if shapely.distance(areas[0], areas[1]) > gap + bulge:
            return None
        if (end - start) * span < GRAIN / 4:
            return start
        early = search(start, middle := (start + end) / 2)
        return search(middle, end) if early is None else early

    return search(0, 1)


def first_contact(one: Sweep, other: Sweep) -> float | None:
    """As `first_touch`, but two that touch at the start may slide along each other or part."""
    if not one.may_reach(other):
        return None
    gap, _ = one.box.clearance(other.box)
    return first_touch(one.grown(min(gap, 0) - _SLACK) if gap < _SLACK else one, other)


def crosses(sweep: Sweep, area: Box) -> bool:
    """Whether it ever overlaps the area, and does not just touch it."""
    return first_touch(sweep.grown(-2 * GRAIN), Sweep.still(area)) is not None


def sides_in_contact(one: Box, other: Box) -> tuple[set[Side], set[Side]]:
    """A side of each, or two for a corner."""
    margin = max(one.clearance(other)[0], 0) + GRAIN
    patch = one.grown(margin).polygon.intersection(other.grown(margin).polygon).centroid

    def sides(box: Box) -> set[Side]:
        gaps = {side: -box.middle_of(side).sees((patch.x, patch.y))[0] for side in SIDES}
        return {side for side, gap in gaps.items() if gap <= max(min(gaps.values()), 0) + _CORNER}

    return sides(one), sides(other)


def _turns_clear(box: Box, path: shapely.Geometry) -> list[Pose]:
    """For each corner and each way round, the least turn that leaves the path."""
    found = []
    for corner in box.corners:
        about = box.pose.sees(corner)
        for way in (1, -1):

            def is_clear(angle: int, way: int = way, about: XY = about) -> bool:
                turned = box.at(box.pose.turned(way * angle, *about)).grown(GRAIN)
                return not shapely.intersects(path, turned.polygon)

            if coarse := next(filter(is_clear, range(6, _SHARPEST_PUSH + 1, 6)), 0):
                angle = next(filter(is_clear, range(coarse - 5, coarse + 1)))
                found.append(box.pose.turned(way * angle, *about))
    return found


def push_aside(box: Box, pusher: Sweep, course: float, solids: Sequence[Box]) -> Pose | None:
    """Out of the pusher's way, by the least turn about a corner, or else straight ahead of it.

    A blow so square that it would turn the box either way does not turn it. None if it is jammed.
    """

    def has_room(pose: Pose) -> bool:
        way = Sweep(box, pose)
        return all(first_contact(way, Sweep.still(each)) is None for each in (pusher.box, *solids))

    def effort(pose: Pose) -> tuple[int, float]:
        """Of two equal turns, the one that takes it further from the pusher."""
        return round(Sweep(box, pose).turn), -round(dist(pose.xy, pusher.box.pose.xy), 3)

    path = hull(pusher.box.corners + pusher.at(1).corners)
    turns = filter(has_room, sorted(_turns_clear(box, path), key=effort))
    least, second = next(turns, None), next(turns, None)
    if least and not (second and effort(least) == effort(second)):
        return least
    shifted = box.pose.shifted(course, pusher.inches + 2 * GRAIN)
    return shifted if has_room(shifted) else least


def _around(box: Box, solids: Sequence[Box], came_by: Sequence[Pose]) -> Iterator[Pose]:
    """First straight out of whatever it is deepest in, then back, and then in ever wider rings."""

    def tightest(pose: Pose) -> tuple[float, float]:
        return min(box.at(pose).clearance(each) for each in solids)

    pose = start = box.pose
    for _ in range(_MOST_NUDGES):
        yield pose
        gap, outwards = tightest(pose)
        pose = pose.shifted(outwards, GRAIN - gap).kept()
    yield from (each.kept() for each in came_by)
    for far in _RINGS:
        ring = (start.shifted(start.heading + spoke, far).kept() for spoke in _SPOKES)
        yield from sorted(ring, key=lambda pose: -tightest(pose)[0])


def nearest_room(
    box: Box, solids: Sequence[Box], barriers: Sequence[Box] = (), came_by: Sequence[Pose] = ()
) -> Pose | None:
    """The nearest place that can be kept where it overlaps nothing, and is past no barrier."""
    start = box.pose.kept()
    near = [each for each in solids if each.is_within(box.radius + _RINGS[-1], start.xy)]
    for pose in _around(box.at(start), near, came_by):
        if not any(map(box.at(pose).overlaps, near)):
            way = Box.between(start.xy, pose.xy, 0)
            if pose == start or not any(map(way.overlaps, barriers)):
                return pose
    return None
