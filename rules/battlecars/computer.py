"""The computer at the handlebars."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.battlecars.commands.moves import Drive
from rules.battlecars.commands.notation import Drops, Shots
from rules.battlecars.commands.skids import Face
from rules.battlecars.commands.vehicles import AddVehicle
from rules.battlecars.data.charts import PASSIVES
from rules.battlecars.duties import BikeView, ReturnFire, SealSpeed, SetFacing, TakeTurn
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.plans import Dropping, Path, Shot
from rules.battlecars.mechanics.pods import droppable
from rules.battlecars.mechanics.previews import Steps
from rules.battlecars.mechanics.prospects import Prospect, hopeful_shots, shots_at, targets_left
from rules.battlecars.mechanics.sight import side_facing
from rules.battlecars.mechanics.speeds import open_speeds, speed_steps
from rules.battlecars.mechanics.travel import barrier
from rules.battlecars.racing import Course, cut_off
from rules.battlecars.screens.sheets import SHEETS
from rules.battlecars.state import Battlecars
from rules.core.commands import Action
from rules.core.computer import Computer, Idea, caution
from rules.core.duties import Duty
from rules.core.tactics import hunted_by, races, zeal_in_a_race
from rules.space.grid import HEADINGS, Heading, Point, eighths
from rules.space.plane import bearing

_WEIGHTS = {"driver": 6, "body": 6, "engine": 4, "fuel-tank": 2}
_NIMBLE = 4  # the speed at which it can still take most corners
_CLOSING, _EXPOSURE = 0.45, 0.7  # the worth of a step nearer, and of a point that may come back
_BREACH, _LUCKY = 2, 1.3  # the extra worth of a point inside, and a good roll against the mean
_THIN_ARMOUR = 3
_ON_ITS_TAIL = 6  # points
_ROUND_OF_AMMUNITION = 1
_AN_ANSWER = 4
_RAM = 2  # enough for a ram to be rehearsed, which shows whether it pays
_RUN_UP = 5  # points, from which one with nothing to fire makes its ram
_MOST_CORNERS = 2
_WARINESS = 1.5  # the peril of each point of harm that it can expect
_CRASH = 2.5
_A_STEP_AHEAD, _MOMENTUM = 1.5, 0.5  # in a race: the worth of a step, and of a point of speed
_HUNTING = 7  # the speed at which it gives chase
_AN_ALLY = 100  # the peril of running into one


class _Route(NamedTuple):
    path: tuple[Heading, ...]
    end: Point
    heading: Heading
    peril: float  # in points of damage
    rams: bool = False
    arrives: bool = True  # False where a skid or a crash is sure to cut it short
    passes: int = 0  # places of the course


class _Routes:
    """The routes that one vehicle can take across the board."""

    def __init__(self, game: Battlecars, machine: Machine, course: Course | None) -> None:
        self._machine, self._steps, self._course = machine, Steps(game, machine), course
        self._allies = {each.point for each in game.vehicles if each.camp == machine.camp}
        self._others = {each.point for each in game.vehicles if each is not machine}
        self.is_solid = cache(lambda point: bool(barrier(game, machine, point)))

    def at_speed(self, speed: int, points: int) -> Iterator[_Route]:
        """The best route to each end and heading, and a crash straight on as a last resort."""
        start, facing = self._machine.point, self._machine.heading
        assert start
        reached = [(_Route((), start, facing, 0), 0)]
        for _ in range(points):
            best: dict[tuple[Point, Heading, int], tuple[_Route, int]] = {}
            for (path, at, was, peril, _, arrives, passes), corners in reached:
                ways = self._steps.safe_headings(at, was, speed)
                for heading in ways if corners < _MOST_CORNERS else ways[:1]:
                    to, further = at.step(heading), (*path, heading)
                    if to in self._others:
                        worse = peril + _AN_ALLY * (to in self._allies)
                        yield _Route(further, at, heading, worse, arrives, False, passes)
                    elif not self.is_solid(to):
                        harm, _, goes_on = self._steps.step(at, was, heading, speed)
                        worse = peril + _WARINESS * harm
                        passed = passes + (arrives and self._passes(passes, at, to))
                        step = _Route(
                            further, to, heading, worse, False, arrives and goes_on, passed
                        )
                        key = to, heading, passed
                        new, old = (step, corners + (heading != was)), best.get(key)
                        if not old or (step.peril, new[1]) < (old[0].peril, old[1]):
                            best[key] = new
                    elif not corners and heading == was:
                        worse = peril + _CRASH * speed + 5
                        yield _Route(further, at, heading, worse, False, False, passes)
            reached = list(best.values())
        yield from (route for route, _ in reached)

    def _passes(self, passes: int, at: Point, to: Point) -> bool:
        return bool(self._course and self._course.is_passed(passes, at, to))

    def peril_ahead(self, at: Point, heading: Heading, speed: int) -> float:
        """The peril of the next turn, if it can brake to this speed and no lower."""
        ways = self._steps.safe_headings(at, heading, speed)
        has_room = any(
            not any(self.is_solid(at.step(way, n)) for n in range(1, speed + 1)) for way in ways
        )
        return 0 if has_room else _CRASH * speed

    def steps_to(self, goals: list[Point]) -> dict[Point, int]:
        """The steps to the nearest goal from each point that leads to one, round buildings."""
        steps, queue = dict.fromkeys(goals, 0), deque(goals)
        while queue:
            at = queue.popleft()
            for to in map(at.step, HEADINGS):
                if to not in steps and not self.is_solid(to):
                    steps[to] = steps[at] + 1
                    queue.append(to)
        return steps


class _Outlook:
    """What each place on the board is worth to one vehicle."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        self.game, self.machine, goals = game, machine, game.contest.goals
        self._is_armed = any(set(pod.load) - set(PASSIVES) for pod in machine.pods.values())
        course = Course(game, machine)
        is_racing = races(goals, machine, course.rounds_a_lap, self._is_armed)
        self._course = course if is_racing and course.is_open else None
        self.zeal = zeal_in_a_race(goals) if self._course else 1
        self.routes = _Routes(game, machine, self._course)
        self.rivals = [each for each in game.rivals_of(machine) if each.at]
        self._places = [each.point for each in self.rivals if each.point]
        self._hunted = hunted_by(goals, machine, self.rivals)
        self._steps = self.routes.steps_to(self._destinations())

    def _destinations(self) -> list[Point]:
        if self._course:
            return []
        if not (self._hunted and self.machine.point):
            return self._places
        steps = self.routes.steps_to([self.machine.point])
        leader = min(self._hunted, key=lambda each: Course(self.game, each).steps_from_here)
        return cut_off(self.game, leader, steps) or self._places

    def shots_from(self, at: Point, heading: Heading) -> tuple[Shots, float]:
        """The best shot that it may take at each rival, and what the exchange would be worth."""
        if not any(at.line_to(place) for place in self._places):
            return Shots(), 0
        ghost = replace(self.machine, at=str(at), heading=heading)
        others = [each for each in self.game.vehicles if each is not self.machine]
        later, worth = replace(self.game, vehicles=[ghost, *others]), dict[Shot, float]()
        shots = hopeful_shots(later, ghost)
        for rival in self.rivals:
            if shot := max((s for s in shots if s.target is rival), key=_worth, default=None):
                answer = max(map(_worth, shots_at(later, rival, ghost)), default=0)
                gain = _worth(shot) - _EXPOSURE * caution(later) * answer - _ROUND_OF_AMMUNITION
                worth[Shot(shot.weapon, rival.ref)] = gain
        best = sorted((s for s in worth if worth[s] > 0), key=lambda shot: -worth[shot])
        taken = Shots(best[: targets_left(ghost)])
        return taken, self.zeal * sum(worth[shot] for shot in taken)

    def place(self, at: Point, heading: Heading, speed: int, passes: int = 0) -> float:
        slowest = max(speed - speed_steps(self.machine, "grass")[1], 0)
        peril = self.routes.peril_ahead(at, heading, slowest)
        peril += self.zeal * self._exposure(at, heading)
        if not self._course:
            return self._closing(at, heading, speed) - peril
        left = self._course.steps_left(passes, at, heading)
        return _MOMENTUM * speed - _A_STEP_AHEAD * left - peril

    def _closing(self, at: Point, heading: Heading, speed: int) -> float:
        far = self._steps.get(at, 0)
        gains = far - self._steps.get(at.step(heading), far + 1)
        wanted = _NIMBLE if self._is_armed else _NIMBLE + 2
        gap = far if self._is_armed else abs(far - _RUN_UP)
        return _CLOSING * (gains - gap) - 0.3 * abs(speed - (_HUNTING if self._hunted else wanted))

    def _exposure(self, at: Point, heading: Heading) -> float:
        """The cost of the thin armour that it turns towards a rival who is near."""
        total = 0.0
        for place in self._places:
            if _apart(at, place) <= _ON_ITS_TAIL:
                incoming = HEADINGS[round(bearing(place, at) / 45) % 8]
                side = side_facing(heading, incoming)
                plate = self.machine.tracks.get(self.machine.plate(*side))
                total += _THIN_ARMOUR * plate.damage / max(plate.boxes, 1) if plate else 0
        return total * caution(self.game)

    def drops_at(self, route: _Route) -> Drops:
        """What to drop at the end of this route, for whoever is close behind."""
        behind = route.end.step(route.heading, -1)
        is_chased = any(
            _apart(place, behind) < _apart(place, route.end) <= _ON_ITS_TAIL
            and abs(eighths(rival.heading, route.heading)) <= 2
            for rival, place in zip(self.rivals, self._places, strict=True)
        )
        kinds = droppable(self.game, self.machine) if is_chased and route.path else []
        return Drops(Dropping(kind) for kind in sorted(kinds, key=lambda k: k == "smoke")[:1])


def _worth(shot: Prospect) -> float:
    """A shot's worth, in which what gets through the armour counts for more."""
    plate = shot.target.tracks.get(shot.place.replace(" ", "-"))
    stopped = (plate.remaining if plate else 0) * float(shot.hits)
    return float(shot.damage) + _BREACH * max(_LUCKY * float(shot.damage) - stopped, 0)


def _apart(one: Point, other: Point) -> int:
    return max(abs(one.x - other.x), abs(one.y - other.y))


def _turns(game: Battlecars, machine: Machine) -> Iterator[Idea]:
    outlook, ref = _Outlook(game, machine), machine.ref
    for speed in open_speeds(game, machine) or [machine.speed]:
        for route in outlook.routes.at_speed(speed, machine.points_at(speed)):
            path = Path(route.path) or None
            promise = outlook.place(route.end, route.heading, speed, route.passes) - route.peril
            if not route.arrives:
                move = Drive(path, ref, True, speed, end=True)
                yield Idea(move, promise + _RAM * route.rams, move)
                continue
            shots, worth = outlook.shots_from(route.end, route.heading)
            drops = outlook.drops_at(route)
            move = Drive(path, ref, True, speed, drops or None, shots or None, end=True)
            yield Idea(move, promise + worth + len(drops), replace(move, fire=None))


def _facings(game: Battlecars, machine: Machine, at: Point) -> Iterator[Idea]:
    outlook = _Outlook(game, machine)
    for heading in HEADINGS:
        promise = outlook.place(at, heading, machine.speed) + outlook.shots_from(at, heading)[1]
        yield Idea(Face(heading, machine.ref), promise)


class BikeComputer(Computer[Battlecars, Machine]):
    why_it_waits = "The computer plays once there is a board. A GM lays one out with /map new."

    def can_play(self, game: Battlecars) -> bool:
        return bool(game.board)

    def entrant(self, game: Battlecars, name: str, template: Machine | None) -> Action:
        kinds = [each.kind for each in game.fighting if each.kind != "pedestrian"]
        return AddVehicle(name, template=template or SHEETS.sample(max(kinds, default="bike")))

    def ideas(self, view: BikeView, duty: Duty[Battlecars]) -> Iterator[Idea]:
        game, machine = view.game, view.game.by_id(duty.seat)
        assert machine
        if isinstance(duty, SealSpeed):
            wanted = _HUNTING - 1 if game.contest.goals.course else _NIMBLE
            yield from (Idea(move, -abs(move.speed - wanted)) for move in duty.moves(view))
        elif isinstance(duty, ReturnFire):
            best, *_, hold = duty.moves(view)
            yield from (Idea(best, _AN_ANSWER), Idea(hold, 0))
        elif isinstance(duty, SetFacing) and machine.point:
            yield from _facings(game, machine, machine.point)
        elif isinstance(duty, TakeTurn) and machine.at:
            if not machine.may_face:
                yield from _turns(game, machine)
        elif move := duty.default(view):
            yield Idea(move, 0)

    def goes_last(self, game: Battlecars, duty: Duty[Battlecars]) -> bool:
        return isinstance(duty, TakeTurn) and not game.first

    def friends(self, view: BikeView, seat: int) -> list[int]:
        camps = {each.id: each.camp for each in view.game.vehicles}
        return [id for id, camp in camps.items() if camp == camps[seat]]

    def seats_left(self, game: Battlecars) -> list[int]:
        return [each.id for each in game.fighting]

    def weight_of(self, vehicle: Machine, part: str) -> float:
        return _WEIGHTS.get(part, 1.5 if part.endswith("tyre") else 1)
