"""Moving counters, one alone or several at once, and meeting things in the order they come."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import dist, hypot, inf

from rules.carwars.arena.mechanics import flight, litter
from rules.carwars.arena.mechanics.bumps import bump_vehicle, bump_wall, wedge
from rules.carwars.arena.mechanics.ground import (
    TOUCHING,
    all_come_to_rest,
    are_level,
    barriers_in_the_way,
    surface_under,
)
from rules.carwars.arena.mechanics.journeys import Journey
from rules.carwars.arena.mechanics.skids import measure_new_skids
from rules.carwars.car import Car
from rules.carwars.counter import LONGEST_TRAIL
from rules.carwars.data.arenas import Ramp
from rules.carwars.events import Drove, Pushed
from rules.carwars.mechanics.control import take_blowouts
from rules.carwars.state import Duel
from rules.space.plane import Pose
from rules.space.sweeps import Sweep, first_contact

_MOST_STALLS, _HEADWAY = 6, 0.05  # after so many contacts within so many inches, it is wedged
_AT_ONCE = 1e-8  # of a phase
_ON_THE_SPOT = 0.01  # inches' worth of time, for a turn that goes nowhere

Meeting = tuple[float, Callable[[], None]]  # when, and what happens


def _time_for(journey: Journey) -> float:
    """Give the share of the phase that the rest of a journey's leg takes."""
    assert journey.leg
    return max(journey.leg.inches, _ON_THE_SPOT) / journey.inches


class _Runner:
    """A vehicle on the floor at one moment, with what every pair that it is in would ask of it."""

    def __init__(self, car: Car, journey: Journey | None) -> None:
        self.car, self.journey, self.box = car, journey, car.box
        self.xy, self.radius = self.box.pose.xy, self.box.radius
        self.leg = journey.leg if journey else None
        self.time = _time_for(journey) if journey else inf
        self.pace = hypot(self.leg.across, self.leg.down) / self.time if self.leg else 0

    def sweep(self, span: float) -> Sweep:
        """Give the ground that it covers in the next span of time."""
        if not self.leg:
            return Sweep.still(self.box)
        return Sweep(self.box, self.leg.share(span / self.time).from_(self.box.pose))


class _Traffic:
    """Runs journeys side by side. A foreseen meeting stands until either party changes course."""

    def __init__(self, game: Duel, journeys: Sequence[Journey]) -> None:
        self._game, self._journeys, self._now = game, journeys, 0.0
        self._going: dict[int, Journey] = {}
        self._foreseen: dict[tuple[int, int], Meeting] = {}  # by two vehicles, or one and 0
        self._courses: dict[int, object] = {}  # as each was when its meetings were foreseen
        self._stalls: dict[int, tuple[Pose, int]] = {}  # contacts since each last made headway
        self._held_up: set[int] = set()
        self._ramps_left: set[tuple[int, Ramp]] = set()

    def run(self) -> None:
        while going := {each.car.id: each for each in self._journeys if each.goes_on()}:
            self._going = going
            self._look_ahead()
            span = min(map(_time_for, going.values()))
            first = min(self._foreseen, key=lambda key: (self._foreseen[key][0], key), default=None)
            if first and self._foreseen[first][0] - self._now > span + _AT_ONCE:
                first = None
            span = max(self._foreseen[first][0] - self._now, 0) if first else span
            self._now += span
            for journey in going.values():
                journey.advance(min(span / _time_for(journey), 1))
            self._courses = {c.id: self._course_of(c) for c in self._game.on_the_floor}
            for id in (*(first or ()), *(id for id, each in going.items() if not each.leg)):
                self._courses.pop(id, None)
            if first:
                self._foreseen.pop(first)[1]()
        for journey in self._journeys:
            has_stayed = dist(journey.poses[0].xy, journey.counter.pose.xy) < _HEADWAY
            if has_stayed and journey.car.speed and journey.car.id in self._held_up:
                wedge(journey)

    def _course_of(self, car: Car) -> object:
        journey, game = self._going.get(car.id), self._game
        return (
            car.map_counter.pose,
            car.map_counter.aloft,
            journey and journey.leg,
            id(game.arena),
            len(game.markers),
        )

    def _look_ahead(self) -> None:
        cars = self._game.on_the_floor
        changed = {car.id for car in cars if self._courses.get(car.id) != self._course_of(car)}
        self._foreseen = {
            key: met for key, met in self._foreseen.items() if changed.isdisjoint(key)
        }
        runners = {car.id: _Runner(car, self._going.get(car.id)) for car in cars}
        for id, journey in self._going.items():
            runner = runners[id]
            if id in changed:
                _forget_what_is_behind(self._game, journey.car)
                meetings = self._on_the_ground(journey, runner.sweep(runner.time))
                self._foresee((id, 0), runner.time, meetings)
            for its_id, other in runners.items():
                has_looked = its_id <= id and other.journey
                if not has_looked and (id in changed or its_id in changed):
                    self._foresee_contact(journey, runner, other)

    def _foresee(self, key: tuple[int, int], span: float, meetings: Iterable[Meeting]) -> None:
        if first := min(meetings, key=lambda met: met[0], default=None):
            self._foreseen[key] = round(self._now + span * first[0], 9), first[1]

    def _foresee_contact(self, journey: Journey, one: _Runner, other: _Runner) -> None:
        span = min(one.time, other.time)
        reach = one.radius + other.radius + TOUCHING + (one.pace + other.pace) * span
        if dist(one.xy, other.xy) > reach:
            return
        share = first_contact(one.sweep(span), other.sweep(span))
        if share is not None and are_level(one.car, other.car):
            both = [journey, other.journey] if other.journey else [journey]
            bump = partial(bump_vehicle, journey, other.car, other.journey)
            happen = partial(self._contact, both, bump)
            self._foresee((one.car.id, other.car.id), span, [(share, happen)])

    def _on_the_ground(self, journey: Journey, sweep: Sweep) -> Iterator[Meeting]:
        game, car = self._game, journey.car
        for barrier in barriers_in_the_way(game, car, sweep.inches):
            if (share := first_contact(sweep, Sweep.still(barrier.box))) is not None:
                yield share, partial(self._contact, [journey], partial(bump_wall, journey, barrier))
        for marker in litter.harmful_near(game, car, sweep):
            if found := litter.reaches(car, sweep, marker):
                yield found[0], partial(litter.run_over, journey, marker, found[1])
        for ramp in flight.ramps_by(game, sweep):
            share = flight.reaches_lip(car, sweep, ramp)
            if share is not None and (car.id, ramp) not in self._ramps_left:
                yield share, partial(self._ramp, journey, ramp)

    def _contact(self, journeys: list[Journey], bump: Callable[[], None]) -> None:
        """Play out a contact, and halt any party to it that is making no headway."""
        bump()
        for journey in journeys:
            at, id = journey.counter.pose, journey.car.id
            journey.poses.append(at)
            since, times = self._stalls.get(id, (at, 0))
            self._stalls[id] = (since, times + 1) if dist(since.xy, at.xy) < _HEADWAY else (at, 1)
            if self._stalls[id][1] >= _MOST_STALLS:
                journey.halt()
                self._held_up.add(id)
            elif self._journeys[1:] and not (journey.leg or journey.left or journey.struck):
                self._held_up.add(id)  # alone, it may only be waiting for another to move

    def _ramp(self, journey: Journey, ramp: Ramp) -> None:
        self._ramps_left.add((journey.car.id, ramp))
        scene, car = journey.scene, journey.car
        if flight.is_squarely_on(car, ramp):
            journey.told += flight.leave_ramp(scene, car)
        else:
            journey.told += flight.clip_ramp(scene, car, ramp, journey.tries("two-wheel"))
        if journey.counter.aloft:
            journey.break_off()


def _forget_what_is_behind(game: Duel, car: Car) -> None:
    litter.forget_those_passed(game, car)
    if car.map_counter.at_wall is not None:
        walls = barriers_in_the_way(game, car, TOUCHING)
        if not any(car.box.is_nearer(TOUCHING, wall.box) for wall in walls):
            car.map_counter.at_wall = None


def forget_those_left(game: Duel, car: Car) -> None:
    """Contacts are forgotten only between phases, so that one long scrape is one collision."""
    others = (each for each in game.on_the_floor if each.id in car.map_counter.touching)
    car.map_counter.touching = [each.id for each in others if car.box.is_nearer(TOUCHING, each.box)]


def _arrive(journey: Journey) -> None:
    scene, car, counter = journey.scene, journey.car, journey.counter
    if not (car.speed or counter.unmoved):
        car.stop_if_spent()
    elif not (car.tumble or counter.sliding or counter.unmoved or (car.slid and car.skid_owed)):
        counter.line = None
    flight.come_down_if_unborne(scene, car)
    _forget_what_is_behind(scene.game, car)
    counter.moved, car.surface = not counter.unmoved, surface_under(scene.game, car)
    take_blowouts(scene, car)
    measure_new_skids(scene, car)
    poses = list(dict.fromkeys(pose.kept() for pose in (*journey.poses[:-1], counter.pose)))
    if journey.poses[1:] or poses[0] != journey.poses[0]:
        places = [pose.xy for pose in poses]
        counter.trail = list(dict.fromkeys([*counter.trail, *places[:-1]]))[-LONGEST_TRAIL:]
        counter.rested, counter.travelled = 0, True
        far = round(sum(map(dist, places, places[1:])), 2)
        scene.happens(
            Drove(
                car.id,
                inches=far,
                poses=tuple(poses),
                posture=car.posture,
                aloft=counter.aloft,
                burning=car.burning,
            )
        )
    for start, end in journey.skids.items():
        scene.game.leave_skid_mark(car, start, end)


def move_together(journeys: Sequence[Journey]) -> None:
    """Make these journeys at once, each spread over the whole phase."""
    if not journeys:
        return
    game = journeys[0].scene.game
    stood = {car.id: car.map_counter.pose for car in game.on_the_floor}
    for journey in journeys:
        litter.ignore_what_it_stands_on(game, journey.car)
    _Traffic(game, journeys).run()
    moved = {car.id: car for each in journeys for car in (each.car, *each.pushed)}
    all_come_to_rest(game, list(moved.values()), {each.car.id: each.poses for each in journeys})
    for journey in journeys:
        _arrive(journey)
        moved.pop(journey.car.id)
    for id, car in moved.items():
        journeys[0].scene.happens(Pushed(id, (stood[id], car.map_counter.pose)))
