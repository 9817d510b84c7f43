"""What a place, a heading and a speed are worth to the computer, before it tries any out."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics.foresight import foresee_handling
from rules.carwars.arena.mechanics.ground import barriers_in_the_way, markers_near
from rules.carwars.car import Car
from rules.carwars.data.bodies import FACES, Face
from rules.carwars.data.charts import FASTEST_PIVOT
from rules.carwars.data.combat_charts import RANGE_STEP, TO_HIT
from rules.carwars.data.maneuvers import ANGLES, Maneuver
from rules.carwars.data.markers import box_of, kind_of
from rules.carwars.events import Tested
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.gunnery import chance_of_rolling
from rules.carwars.state import Duel
from rules.core.computer import caution
from rules.space.plane import SIDES, XY, Box, Pose, bearing, side_at, veer

_WEIGHTS = {"driver": 8, "plant": 3}
_SIGHT = 9  # inches that it looks ahead
_BERTH = 0.4  # inches that it keeps between its centre line and a wall
_DOGFIGHT, _CHASE, _RAMMING = 30, 45, 55  # mph
_CLOSE = 7  # inches, within which it is a dogfight
_PATIENCE = 35  # turns, after which it rams even with a gun that works
_REVERSING = 8
_BREACH = 2
_EXPOSURE = 0.5  # what a point that may come back counts for
_MOVING_TARGET = 1  # the usual loss of aim, for speed and size
_LITTER = {"mines": 8, "explosive-spikes": 5, "obstacle": 5, "flaming-oil": 5, "spikes": 4}
_LITTER |= {"paint": 3, "debris": 1, "oil": 1}
_NEXT_BEND = Maneuver("bend", 30)  # for which it keeps some handling in hand
_HOPEFUL = 0.15  # the least chance on which it spends a shot


def weight_of(part: str) -> float:
    return 1 if part in FACES else _WEIGHTS.get(part, 1.5)


class Aim(NamedTuple):
    worth: float
    gun: str = ""  # only if it bears, and has some hope
    target: int = 0


class _Gun(NamedTuple):
    mount: str
    facing: int | None  # degrees clockwise of the nose; None in a turret
    needs: int
    damage: float
    reach: float


def _guns_of(car: Car) -> list[_Gun]:
    guns = []
    for name in car.guns:
        if not triggers.unready(car, name):
            weapon, face = car.weapon(name), car.weapons[name].face
            linked = triggers.mounts_in(car, triggers.with_its_link(car, name))
            damage = weapon.mean_damage * len(triggers.aimed_with(car, name, linked))
            facing = None if face == "top" or face == "underside" else SIDES[face]
            needs = weapon.to_hit - car.gunner_skill + _MOVING_TARGET
            if weapon.soft:
                damage /= 2
            guns.append(_Gun(name, facing, needs, damage, weapon.reach or 99))
    return guns


def gets_through(target: Car, face: Face, damage: float) -> float:
    """Give the multiple that a hit on this face counts for, which grows as its armour thins."""
    plate = target.tracks.get(face)
    return 1 + _BREACH * damage / (damage + (plate.remaining if plate else 0))


def _best_aim(guns: Sequence[_Gun], pose: Pose, target: Car, at: Pose, unsteady: int) -> Aim:
    """A gun that nearly bears is worth something too, which is what brings it round."""
    gap, way, best = max(dist(pose.xy, at.xy) - 0.8, 0), bearing(pose.xy, at.xy), Aim(0)
    face = side_at(way + 180 - at.heading)
    for gun in guns:
        for_range = -TO_HIT["point blank"] if gap < 1 else int(gap // RANGE_STEP)
        chance = (
            float(chance_of_rolling(gun.needs + for_range + unsteady)) if gap <= gun.reach else 0
        )
        off = 0 if gun.facing is None else abs(veer(pose.heading + gun.facing, way)) - 40
        bears = 1 if off <= 0 else 0.7 * (1 - off / 140)
        worth = chance * gun.damage * gets_through(target, face, gun.damage) * bears
        if worth > best.worth:
            best = Aim(worth, gun.mount if off <= 10 and chance >= _HOPEFUL else "")
    return best


def maneuvers_at(speed: float, can_bend: bool) -> Iterator[Maneuver | None]:
    yield None
    for side in ("left", "right") if speed else ():
        if speed <= FASTEST_PIVOT:
            yield from (Maneuver("pivot", angle, side) for angle in (45, 90))
        elif can_bend:
            yield from (Maneuver("bend", angle, side) for angle in ANGLES[:-1])


class Outlook:
    """Weighs one car's moves. `lead` says whether its rivals move at the same time as it."""

    def __init__(self, game: Duel, car: Car, rivals: Sequence[Car], lead: bool) -> None:
        self._game, self._car, self._guns = game, car, _guns_of(car)
        self._pose = car.map_counter.pose
        at = self._pose.xy
        self._rivals = [
            (each, self._expected(each, lead), _guns_of(each))
            for each in sorted(rivals, key=lambda each: dist(at, each.map_counter.pose.xy))[:3]
        ]
        ids = {car.id, *(each.id for each in rivals)}
        self._solids = [each.box for each in barriers_in_the_way(game, car, _SIGHT)]
        self._solids += [each.box for each in game.on_the_floor if each.id not in ids]
        self._screens = [b.box for b in game.floor.barriers if b.wall and b.is_high]
        self._litter = [
            (box_of(each), _LITTER[kind_of(each)])
            for each in markers_near(game, at, _SIGHT / 2)
            if kind_of(each) in _LITTER
        ]
        self._ahead = cache(self._look_along)
        self._is_hidden = cache(self._is_screened)
        self._handling, self._next_bend = cache(self._try_handling), cache(self._try_next_bend)

    def _expected(self, rival: Car, lead: bool) -> Pose:
        counter = rival.map_counter
        far = float(self._game.moves(rival.speed)) if lead or not counter.moved else 0
        return counter.pose.shifted(counter.course, far)

    def _is_screened(self, target: XY) -> bool:
        at = self._pose.xy
        line = Pose(*at, bearing(at, target))
        return any(box.entered_after(line) < dist(at, target) for box in self._screens)

    def _look_along(self, course: float) -> tuple[float, float]:
        """Give the inches that are free that way, and the harm of what lies in the first few."""
        line = Pose(*self._pose.xy, course)
        free = min((_room(box, line) for box in self._solids), default=_SIGHT)
        harm = sum(harm for box, harm in self._litter if 0 < _room(box, line) < 3)
        return min(free, _SIGHT) - self._car.length / 2, harm

    def weigh(self, maneuver: Maneuver | None, speed: float, reversing: bool) -> tuple[float, Aim]:
        """Give the worth of this move, and the best shot from its end."""
        angle = (maneuver.angle or 0) * maneuver.way if maneuver else 0
        pivots = bool(maneuver and maneuver.row.pivots)
        far = 0 if pivots else float(self._game.moves(speed))
        heading = self._pose.heading + angle * (-1 if reversing and not pivots else 1)
        course = (heading + (180 if reversing else 0)) % 360
        end = Pose(*self._pose.xy, heading).shifted(course, far)
        unsided = maneuver and replace(maneuver, side="")
        difficulty, risk = self._handling(speed, unsided, reversing)
        aim, fight = self._fight(end, course, speed, difficulty)
        peril = self._peril(course, far, speed) + risk
        return fight - peril - (_REVERSING if reversing else 0), aim

    def _peril(self, course: float, far: float, speed: float) -> float:
        free, litter = self._ahead(course)
        to_turn_in = 1 + speed / 15
        shortfall = min(max(1 - (free - far) / to_turn_in, 0), 1.5)
        return litter + shortfall**2 * (5 + speed / 2)

    def _try_handling(
        self, speed: float, maneuver: Maneuver | None, back: bool
    ) -> tuple[int, float]:
        """Give a move's difficulty, and the risk of losing control in it or in the next bend."""
        seen = foresee_handling(self._game, self._car, speed, maneuver, back)
        difficulty = sum(test.difficulty for test in seen.befalls(Tested))
        losing = float(1 - seen.chance) + 0.2 * self._next_bend(speed, seen.car.handling)
        return difficulty, (10 + speed / 2) * losing + 0.12 * difficulty

    def _try_next_bend(self, speed: float, handling: int) -> float:
        car = replace(self._car, speed=speed, handling=handling)
        return float(1 - foresee_handling(self._game, car, speed, _NEXT_BEND).chance)

    def _fight(self, end: Pose, course: float, speed: float, difficulty: int) -> tuple[Aim, float]:
        if not self._rivals:
            return Aim(0), -speed / 10
        aim, threat = Aim(0), 0.0
        for rival, pose, guns in self._rivals:
            if not self._is_hidden(pose.xy):
                own = _best_aim(self._guns, end, rival, pose, difficulty // 2)
                aim = max(aim, own._replace(target=rival.id))
                threat += _best_aim(guns, pose, self._car, end, 0).worth
        exposure = _EXPOSURE * caution(self._game) * threat
        return aim, aim.worth - exposure - self._lag(end, course, speed)

    def _lag(self, end: Pose, course: float, speed: float) -> float:
        """Score how far the car is from closing on the nearest rival at a suitable speed."""
        pose, quarry = self._pose, self._rivals[0][1].xy
        is_near = dist(pose.xy, quarry) < _CLOSE and not self._is_hidden(quarry)
        off = abs(veer(course, bearing(end.xy, quarry))) / 90
        if self._guns and self._game.round < _PATIENCE:
            pace = abs(speed - (_DOGFIGHT if is_near else _CHASE)) / 8
            return off * (1.2 if is_near else 3) + pace + (0 if speed else 2)
        is_lined_up = abs(veer(self._car.map_counter.course, bearing(pose.xy, quarry))) < 45
        if is_near and not (is_lined_up and speed >= _DOGFIGHT - 10):
            off = 0  # it drives on, for a run-up
        return 5 * off + abs(speed - (_RAMMING if is_lined_up else _DOGFIGHT)) / 2

    def is_chased(self) -> bool:
        """Say whether what the car dropped now would lie in a rival's way."""
        pose = self._pose
        return any(
            dist(pose.xy, at.xy) < _CLOSE
            and abs(veer(pose.heading + 180, bearing(pose.xy, at.xy))) < 45
            and abs(veer(rival.map_counter.course, bearing(at.xy, pose.xy))) < 45
            for rival, at, _ in self._rivals
        )


def _room(box: Box, line: Pose) -> float:
    """Measure the line up to a berth round the box, or to a narrower one if it starts within."""
    return box.grown(_BERTH).entered_after(line) or box.grown(_BERTH / 3).entered_after(line)
