"""What lies along a straight line: for unaimed fire, for a shot that missed, and for walls."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from rules.carwars.arena.mechanics.sight import Sighting, Sights, at_face
from rules.carwars.car import Car
from rules.carwars.data.arenas import Wall
from rules.carwars.data.bodies import Face
from rules.carwars.state import Duel
from rules.space.plane import GRAIN, SIDES, Box, Pose
from rules.space.sight import arc_holding

BREACH = 0.26  # inches: the book's quarter, and a hair so that two of them let a car through
_ACROSS = (-BREACH / 2, BREACH / 2, -BREACH, BREACH)  # where a wall is shot at, in turn


class InLine(NamedTuple):
    """A vehicle, an inner wall or else the outer wall, so many inches along a line."""

    inches: float
    car: Car | None = None
    wall: Wall | None = None


def straight_out(car: Car, mounted: Face) -> Pose:
    """The line of a weapon that nobody aims. One with no side of its own points ahead."""
    return car.box.middle_of(mounted) if mounted in SIDES else car.box.pose


def _inches_to(box: Box, line: Pose) -> float:
    """A line that only grazes a box passes it, as a line of fire does."""
    return box.grown(-3 * GRAIN).entered_after(line)


def in_line(game: Duel, line: Pose, but: Collection[int], low_walls: bool = False) -> list[InLine]:
    """List the vehicles along a line, the nearest first, and last the wall at which it ends."""
    barriers = (each for each in game.floor.barriers if low_walls or each.is_high)
    walls = (InLine(_inches_to(each.box, line), wall=each.wall) for each in barriers)
    end = min(walls, key=lambda each: each.inches)
    cars = (car for car in game.on_the_floor if not (car.id in but or car.map_counter.aloft))
    met = [
        each for car in cars if (each := InLine(_inches_to(car.box, line), car)).inches < end.inches
    ]
    return [*sorted(met, key=lambda each: each.inches), end]


def sight_along(sights: Sights, firer: Car, line: Pose, inches: float, target: Car) -> Sighting:
    """Measure a shot that nobody aimed at this target. It hits the face that its line meets."""
    seen = sights.measure(firer, target, line.xy, line.ahead(inches).xy)
    shot = at_face(seen, firer, target, arc_holding(target.box, seen.point))
    return seen._replace(shot=replace(shot, unaimed=True))


def _walls_faced(game: Duel, car: Car, mounted: Face) -> Iterator[tuple[Pose, InLine]]:
    for aside in _ACROSS:
        line = straight_out(car, mounted).ahead(0, aside)
        first = in_line(game, line, [car.id], low_walls=True)[0]
        if first.wall:
            yield line, first


def wall_faced(game: Duel, car: Car, mounted: Face) -> tuple[Wall, Sighting] | None:
    """Find the inner wall straight out from a weapon. Shots at it clear a vehicle's width."""
    faced = list(_walls_faced(game, car, mounted)) if game.floor.walls else []
    nearest = min((met.inches for _, met in faced), default=inf)
    for line, met in faced:
        if met.wall and met.inches < nearest + 1:
            ends = straight_out(car, mounted).xy, line.ahead(met.inches).xy
            return met.wall, Sighting(*ends, Sights(game).along(*ends))
    return None
