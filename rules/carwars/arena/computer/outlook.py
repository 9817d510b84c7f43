"""What a place, a heading and a speed are worth to the computer, before it tries any out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from heapq import nlargest
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.computer.road import Pace, Road, placed, skid_in
from rules.carwars.arena.mechanics.caution import BENDS, DRIFTS, PIVOTS
from rules.carwars.arena.mechanics.foresight import foresee_handling
from rules.carwars.car import Car
from rules.carwars.data.bodies import FACES, Face
from rules.carwars.data.charts import FASTEST_PIVOT
from rules.carwars.data.combat_charts import RANGE_STEP, TO_HIT
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.events import Tested
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.gunnery import chance_of_rolling
from rules.carwars.state import Duel
from rules.core.computer import caution
from rules.space.plane import SIDES, XY, Pose, bearing, side_at, veer

_WEIGHTS = {"driver": 8, "plant": 3}
_CRAWLING, _DOGFIGHT, _CHASE, _RAMMING = 15, 30, 45, 55  # mph
_MPH_AN_INCH = 4  # how much faster it goes for each inch that it is from its point
_SINGLE_MINDED = 6  # what a right angle off its way counts for, where it is not out to fight
_KEENNESS = 4  # and where a plan sends it towards a rival
_MOST_LEAD = 0.5  # of the gap, by which a ram aims ahead of its quarry
_RASHNESS = 20  # what a risk past its goal's counts for, which is less than hitting a wall
_CLOSE = 7  # inches, within which it is a dogfight
_PATIENCE = 35  # turns, after which it rams even with a gun that works
_REVERSING = 8
_BREACH = 2
_EXPOSURE = 0.5  # what a point that may come back counts for
_MOVING_TARGET = 1  # the usual loss of aim, for speed and size
_NEXT_BEND = Maneuver("bend", 30)  # for which it keeps some handling in hand
HOPEFUL = 0.15  # the least chance on which it spends a shot
_LAST_RESORTS = [
    each for skid in (False, True) for each in replace(BENDS[-1], skid=skid).each_way(on_a_map=True)
]
_CORNERED = 6  # points of harm in its best move, past which it tries those
_NO_AIM = 6  # what a skid that allows no aimed fire counts as, since the turn will end
_RETHOUGHT = 2  # how many moves it varies for being nearly the best, and how many for their aim
_WORTH_AVOIDING = 0.5  # points of harm


def weight_of(part: str) -> float:
    return 1 if part in FACES else _WEIGHTS.get(part, 1.5)


class Aim(NamedTuple):
    worth: float
    gun: str = ""  # only if it bears, and has some hope
    target: int = 0


class Goal(NamedTuple):
    """What a plan has the computer drive for. With no kind, it drives to win."""

    kind: str = ""  # "towards" or "ram" its nearest rival, "to" the point, or "course"
    point: XY = (0, 0)
    mph: float = 0  # at the point
    risk: int = 100  # per cent: the most chance of losing control that it takes willingly
    lag: Callable[[Pose, Pace], float] | None = None  # on a course: how far a move is from its line
    zeal: float = 1  # the share of their usual worth that shots have


_TO_WIN = Goal()


class Course(NamedTuple):
    maneuver: Maneuver | None
    pace: Pace
    end: Pose
    worth: float
    harm: float  # of what lies that way, which `worth` has allowed for
    aim: Aim  # the best shot from its end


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


def has_a_gun(car: Car) -> bool:
    return any(not triggers.unready(car, name) for name in car.guns)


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
            best = Aim(worth, gun.mount if off <= 10 and chance >= HOPEFUL else "")
    return best


def _worth(course: Course) -> float:
    return course.worth


def _plain_moves(pace: Pace) -> Iterator[Maneuver | None]:
    yield None
    if pace.can_steer:
        for turn in PIVOTS if pace.mph <= FASTEST_PIVOT else BENDS[:-1]:
            yield from turn.each_way(on_a_map=True)


def _variations(game: Duel, plain: Maneuver | None) -> Iterator[Maneuver]:
    """Yield the dearer ways to the same heading, which each take another line."""
    if not plain:
        yield from (each for drift in DRIFTS for each in drift.each_way(on_a_map=True))
        return
    yield replace(plain, kind="swerve")
    yield from plain.with_each_controlled_skid()
    if game.advanced:
        yield replace(plain, skid=True)


def _second_thoughts(game: Duel, courses: Sequence[Course]) -> Iterator[tuple[Course, Maneuver]]:
    """Yield other moves to try in place of the few that would be best, but for their harm."""
    bends = [each for each in courses if each.pace.can_steer and each.pace.mph > FASTEST_PIVOT]
    if not bends:
        return
    best = max(courses, key=_worth)
    spoilt = (each for each in bends if each.worth + each.harm > best.worth + _WORTH_AVOIDING)
    at_best_pace = {each.maneuver: each for each in sorted(spoilt, key=_worth)}.values()
    nearest = nlargest(_RETHOUGHT, at_best_pace, key=_worth)
    wanted = nlargest(_RETHOUGHT, at_best_pace, key=lambda each: each.worth + each.harm)
    for course in dict.fromkeys(nearest + wanted):
        yield from ((course, each) for each in _variations(game, course.maneuver))
    if best.harm > _CORNERED:
        for course in (each for each in bends if not each.maneuver):
            yield from ((course, each) for each in _LAST_RESORTS if game.advanced or not each.skid)


def leaves_no_hand_free(car: Car) -> bool:
    """Say whether a substitute driver must choose between the wheel and the guns in this turn."""
    return triggers.free_hands(car) == [car.substitute]


def expected(game: Duel, other: Car, lead: bool) -> Pose:
    """Give where another vehicle will be once this phase's moves are made."""
    counter = other.map_counter
    far = float(game.moves(other.speed)) if lead or not counter.moved else 0
    return counter.pose.shifted(counter.course, far)


class Outlook:
    """Weighs one car's moves. `lead` says whether its rivals move at the same time as it."""

    def __init__(
        self, game: Duel, car: Car, rivals: Sequence[Car], lead: bool, goal: Goal = _TO_WIN
    ) -> None:
        self._game, self._car, self._guns, self._goal = game, car, _guns_of(car), goal
        self._pose = car.map_counter.pose
        at = self._pose.xy
        self._rivals = [
            (each, expected(game, each, lead), _guns_of(each))
            for each in sorted(rivals, key=lambda each: dist(at, each.map_counter.pose.xy))[:3]
        ]
        self._road = Road(game, car, [each.id for each in rivals])
        self._screens = [b.box for b in game.floor.barriers if b.wall and b.is_high]
        self._must_choose = leaves_no_hand_free(car)
        self._exchange = cache(self._weigh_guns)
        self._is_hidden = cache(self._is_screened)
        self._handling, self._next_bend = cache(self._try_handling), cache(self._try_next_bend)

    def _is_screened(self, target: XY) -> bool:
        at = self._pose.xy
        line = Pose(*at, bearing(at, target))
        return any(box.entered_after(line) < dist(at, target) for box in self._screens)

    def courses(self, paces: Iterable[Pace]) -> Iterator[Course]:
        """Weigh each bend at each pace, and then vary the few best that run into something."""
        plain = []
        for pace in paces:
            for maneuver in _plain_moves(pace):
                plain.append(self.course(maneuver, pace))
                yield plain[-1]
        for course, maneuver in _second_thoughts(self._game, plain):
            end, harm = self._road.follow(maneuver, course.pace)
            if harm < course.harm - _WORTH_AVOIDING:
                yield self._weigh(maneuver, course.pace, end, harm)

    def course(self, maneuver: Maneuver | None, pace: Pace) -> Course:
        return self._weigh(maneuver, pace, *self._road.follow(maneuver, pace))

    def _weigh(self, maneuver: Maneuver | None, pace: Pace, end: Pose, harm: float) -> Course:
        car, skid = self._car, skid_in(maneuver)
        unsided = maneuver and replace(maneuver, side="")
        difficulty, cost = self._handling(pace.mph, unsided, pace.reversing)
        unsteady = difficulty // 2
        if skid:
            unsteady += _NO_AIM if skid.aim is None else -skid.aim
            cost += skid.tyres * sum(map(weight_of, car.tyres))
        aim, exposure = self._exchange(end, unsteady)
        if (maneuver or pace.mph != car.speed) and self._must_choose:
            aim = Aim(aim.worth / 2)  # it keeps the position, but loses this turn's shot
        cost += exposure + self._lag(end, pace) + (_REVERSING if pace.reversing else 0)
        return Course(maneuver, pace, end, aim.worth - cost - harm, harm, aim)

    def foreseen(self, course: Course) -> list[Car]:
        """Give the car as the course would leave it, and its target where that is expected."""
        target, pose, _ = next(each for each in self._rivals if each[0].id == course.aim.target)
        car = placed(self._car.at_speed(course.pace.mph), course.end, course.pace.reversing)
        if (skid := skid_in(course.maneuver)) and car.aim is not None:
            car.aim = skid.aim and min(skid.aim, car.aim)
        return [
            car,
            placed(target, pose, target.map_counter.reversing),
        ]

    def _try_handling(
        self, speed: float, maneuver: Maneuver | None, back: bool
    ) -> tuple[int, float]:
        """Give a move's difficulty, and the risk of losing control in it or in the next bend."""
        seen = foresee_handling(self._game, self._car, speed, maneuver, back)
        difficulty = sum(test.difficulty for test in seen.befalls(Tested))
        is_rash = round(100 * (1 - seen.chance)) > self._goal.risk
        # A rash move is a last resort, so what would follow it is not worth trying out.
        later = 1 if is_rash else self._next_bend(speed, seen.car.handling)
        losing = float(1 - seen.chance) + 0.2 * later
        return difficulty, (10 + speed / 2) * losing + 0.12 * difficulty + _RASHNESS * is_rash

    def _try_next_bend(self, speed: float, handling: int) -> float:
        car = replace(self._car, speed=speed, handling=handling)
        return float(1 - foresee_handling(self._game, car, speed, _NEXT_BEND).chance)

    def _weigh_guns(self, end: Pose, unsteady: int) -> tuple[Aim, float]:
        """Give its best shot from there, and the cost of the shots that may come back."""
        aim, threat = Aim(0), 0.0
        if self._goal.kind == "ram":  # to mind the guns would keep it circling its quarry
            return aim, threat
        for rival, pose, guns in self._rivals:
            if not self._is_hidden(pose.xy):
                own = _best_aim(self._guns, end, rival, pose, unsteady)
                aim = max(aim, own._replace(target=rival.id))
                threat += _best_aim(guns, pose, self._car, end, 0).worth
        zeal = self._goal.zeal
        return aim._replace(worth=zeal * aim.worth), zeal * _EXPOSURE * caution(self._game) * threat

    def _lag(self, end: Pose, pace: Pace) -> float:
        """Score how far the car is from making for its goal at a suitable speed."""
        speed, way, goal = pace.mph, end.heading + 180 * pace.reversing, self._goal
        if goal.lag:
            return goal.lag(end, pace)
        if goal.kind == "to":
            wanted = min(_CHASE, goal.mph + _MPH_AN_INCH * dist(end.xy, goal.point))
            return (
                _SINGLE_MINDED * abs(veer(way, bearing(end.xy, goal.point))) / 90
                + abs(speed - wanted) / 8
            )
        if not self._rivals:
            return speed / 10
        pose, quarry = self._pose, self._rivals[0][1].xy
        is_near = dist(pose.xy, quarry) < _CLOSE and not self._is_hidden(quarry)
        off = abs(veer(way, bearing(end.xy, quarry))) / 90
        is_patient = goal.kind == "towards" or (not goal.kind and self._game.round < _PATIENCE)
        if self._guns and is_patient:
            off_pace = abs(speed - (_DOGFIGHT if is_near else _CHASE)) / 8
            # Two plans that both turned gently would circle each other for ever.
            keenness = _KEENNESS if goal.kind else 1.2 if is_near else 3
            return off * keenness + off_pace + (0 if speed else 2)
        if goal.kind:
            return self._lag_of_a_ram(end, way, speed)
        is_lined_up = abs(veer(self._car.map_counter.course, bearing(pose.xy, quarry))) < 45
        if is_near and not (is_lined_up and speed >= _DOGFIGHT - 10):
            off = 0  # it drives on, for a run-up
        return 5 * off + abs(speed - (_RAMMING if is_lined_up else _DOGFIGHT)) / 2

    def _lag_of_a_ram(self, end: Pose, way: float, speed: float) -> float:
        """It heads its quarry off, and slows for a turn, since a stern chase ends in a nudge."""
        rival, at, _ = self._rivals[0]
        share = min(rival.speed / (rival.speed + _RAMMING), _MOST_LEAD)
        meeting = at.shifted(rival.map_counter.course, share * dist(end.xy, at.xy)).xy
        off = abs(veer(way, bearing(end.xy, meeting)))
        if abs(veer(self._car.map_counter.course, bearing(self._pose.xy, meeting))) < 45:
            wanted = _RAMMING if rival.speed >= _DOGFIGHT else _CHASE
        elif rival.speed < _CRAWLING and dist(self._pose.xy, at.xy) < _CLOSE:
            wanted = _CRAWLING  # or it would circle a quarry that stays inside its turn
        else:
            wanted = _DOGFIGHT
        return _SINGLE_MINDED * off / 90 + abs(speed - wanted) / 3

    def is_chased(self) -> bool:
        """Say whether what the car dropped now would lie in a rival's way."""
        pose = self._pose
        return any(
            dist(pose.xy, at.xy) < _CLOSE
            and abs(veer(pose.heading + 180, bearing(pose.xy, at.xy))) < 45
            and abs(veer(rival.map_counter.course, bearing(at.xy, pose.xy))) < 45
            for rival, at, _ in self._rivals
        )
