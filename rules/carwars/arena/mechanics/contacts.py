"""What kind of collision a contact is, and what it does to those in it."""

from collections.abc import Iterator
from math import cos, radians
from typing import NamedTuple

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.car import Car
from rules.carwars.data.arenas import WALL_THICKNESS, Barrier
from rules.carwars.data.bodies import Face
from rules.carwars.mechanics.aftermath import aftermath
from rules.carwars.mechanics.collisions import Impact, Kind, hit_object, impact, scrape_object
from rules.carwars.state import DuelScene
from rules.space.plane import SIDES, Side, bearing, side_at, veer
from rules.space.sweeps import sides_in_contact

SQUARE_ON = 45  # degrees, from which a wall is met head-on and two vehicles are in a T-bone
_TO_BREAK = 2  # times a wall's DP


def _course_of(car: Car) -> float:
    return car.map_counter.course if car.speed else car.map_counter.pose.heading


def _face_towards(car: Car, direction: float) -> Side:
    return side_at(direction - car.map_counter.pose.heading)


def leading_face(car: Car) -> Side:
    return _face_towards(car, _course_of(car))


def _trailing_face(car: Car) -> Side:
    return side_at(SIDES[leading_face(car)] + 180)


class _Party(NamedTuple):
    car: Car
    sides: set[Side]  # that are in the contact: two for a corner
    towards: float  # the direction across the contact

    @property
    def leads(self) -> bool:
        return leading_face(self.car) in self.sides

    @property
    def closing_speed(self) -> float:
        return round(self.car.speed * cos(radians(_course_of(self.car) - self.towards)), 3)

    def flank_by(self, other: Car) -> Side:
        """Find the side of its course that the other vehicle is on."""
        course, at = _course_of(self.car), self.car.map_counter.pose.xy
        is_right = veer(course, bearing(at, other.map_counter.pose.xy)) > 0
        return side_at(SIDES[leading_face(self.car)] + (90 if is_right else -90))


def _square_blows(one: _Party, other: _Party, angle: float) -> Iterator[Impact]:
    """Yield each collision but a sideswipe that the faces fit, the hardest striker's first."""
    pairs = sorted([(one, other), (other, one)], key=lambda pair: -pair[0].closing_speed)
    for rammer, target in pairs:
        kind: Kind
        if angle < SQUARE_ON:
            face = _trailing_face(target.car)
            kind, fits = "rear-end", face in target.sides
        elif angle <= 180 - SQUARE_ON:
            kind, fits = "t-bone", rammer.closing_speed > 0
            face = _face_towards(target.car, target.towards)
        else:
            kind, fits, face = "head-on", target.leads, leading_face(target.car)
        if rammer.leads and fits:
            yield Impact(kind, rammer.car, target.car, (leading_face(rammer.car), face))


def _angle_between(one: Car, other: Car) -> float:
    return round(abs(veer(_course_of(one), _course_of(other))), 3)


def classify(mover: Car, other: Car) -> Impact:
    (_, outwards), angle = mover.box.clearance(other.box), _angle_between(mover, other)
    own, its = sides_in_contact(mover.box, other.box)
    one, two = _Party(mover, own, outwards + 180), _Party(other, its, outwards)
    flanks = one.flank_by(other), two.flank_by(mover)
    sideswipe = Impact("sideswipe", mover, other, flanks, opposed=angle > 90)
    square = next(_square_blows(one, two, angle), sideswipe)
    if square.kind == "head-on":  # it has no rammer, so the mover comes first
        square = Impact("head-on", mover, other, (leading_face(mover), leading_face(other)))
    if len(own) > 1 and len(its) > 1:
        return min(square, sideswipe, key=lambda each: each.speed[0])
    return square


def is_harmless(met: Impact) -> bool:
    """A vehicle does no harm by catching up with one that is as fast and has yet to move."""
    return met.kind == "rear-end" and met.speed[0] <= 0


def run_into_vehicle(scene: DuelScene, met: Impact) -> None:
    rammer, target = scene.involve(met.rammer), scene.involve(met.target)
    faces = f"{rammer.name}'s {met.faces[0]} on {target.name}'s {met.faces[1]}"
    scene.step("Collision", f"{'opposed ' if met.opposed else ''}{met.kind}, {faces}")
    for car, other in ((rammer, target), (target, rammer)):
        counter = car.map_counter
        counter.touching = [*(id for id in counter.touching if id != other.id), other.id]
        counter.reversing &= bool(car.speed)  # a parked one is shoved the way that it points
    own, its = impact(scene, met)
    for car in (rammer, target):
        car.surface = surface_under(scene.game, car)
    aftermath(scene).after_collision(scene, met, own, its)


def land_on_vehicle(scene: DuelScene, car: Car, other: Car) -> None:
    angle = _angle_between(car, other)
    kind: Kind = "rear-end" if angle < SQUARE_ON else "t-bone"
    met = Impact("head-on" if angle > 180 - SQUARE_ON else kind, car, other, ("underside", "top"))
    run_into_vehicle(scene, met._replace(kind="sideswipe") if is_harmless(met) else met)


def angle_to_wall(car: Car, outwards: float) -> float:
    """Give 90 for a wall that is met square on, and less than 0 for one being left."""
    return round(abs(veer(_course_of(car), outwards)) - 90, 3)


def _strength(barrier: Barrier) -> int | None:
    return _TO_BREAK * barrier.wall.dp if barrier.wall else None


def run_into_wall(scene: DuelScene, car: Car, barrier: Barrier, face: Face) -> bool:
    """Hit a wall squarely, and say whether the vehicle broke through."""
    scene.step("Collision", f"{scene.involve(car).name}'s {face} on a wall")
    blow = hit_object(scene, car, _strength(barrier), face)
    broke = bool(barrier.wall and car.speed)
    if barrier.wall and broke:
        gap = 2 * (car.box.radius + WALL_THICKNESS)
        scene.game.arena = scene.game.floor.breached(barrier.wall, car.box.pose.xy, gap)
    aftermath(scene).after_wall(scene, blow)
    return broke


def run_into_a_jam(scene: DuelScene, car: Car) -> None:
    blow = hit_object(scene, car, None, leading_face(car), "wedged")
    aftermath(scene).after_wall(scene, blow)


def scrape_wall(scene: DuelScene, car: Car, barrier: Barrier, outwards: float) -> None:
    face = _face_towards(car, outwards + 180)
    scene.step("Collision", f"sideswipe, {scene.involve(car).name}'s {face} on a wall")
    blow = scrape_object(scene, car, _strength(barrier), face)
    aftermath(scene).after_wall(scene, blow)
