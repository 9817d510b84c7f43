"""Moving counters, one alone or several at once, and meeting things in the order they come."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import dist

from rules.carwars.arena import flight, litter
from rules.carwars.arena.bumping import bump_vehicle, bump_wall
from rules.carwars.arena.ground import (
    TOUCHING,
    barriers_in_the_way,
    surface_under,
    vehicles_in_the_way,
)
from rules.carwars.arena.journeys import Journey
from rules.carwars.car import Car
from rules.carwars.control import take_blowouts
from rules.carwars.events import Drove
from rules.carwars.state import Duel
from rules.carwars.venue.counter import LONGEST_TRAIL
from rules.carwars.venue.layout import Ramp
from rules.space.sweeps import Sweep, first_contact

_MOST_CONTACTS = 60  # in one move, after which it is wedged
_ON_THE_SPOT = 0.01  # inches' worth of time, for a turn that goes nowhere

Meeting = tuple[float, Callable[[], None]]  # after what share of the sweeps, and what happens


def _time_for(journey: Journey) -> float:
    """The share of the phase that the rest of its leg takes."""
    assert journey.leg
    return max(journey.leg.inches, _ON_THE_SPOT) / journey.inches


def _leave_ramp(journey: Journey, ramp: Ramp) -> None:
    journey.told += flight.leave_ramp(journey.scene, journey.car, ramp)
    if journey.counter.aloft:
        journey.break_off()


class _Traffic:
    def __init__(self, journeys: Sequence[Journey]) -> None:
        self._journeys = journeys
        self._contacts: Counter[int] = Counter()
        self._ramps_left: set[tuple[int, Ramp]] = set()

    def run(self) -> None:
        while going := {each.car.id: each for each in self._journeys if each.goes_on()}:
            span = min(map(_time_for, going.values()))
            shares = {id: span / _time_for(each) for id, each in going.items()}
            sweeps = {id: self._sweep(going[id], share) for id, share in shares.items()}
            meetings = (met for each in going.values() for met in self._ahead(each, going, sweeps))
            until, happen = min(meetings, key=lambda met: met[0], default=(1, None))
            for id, share in shares.items():
                going[id].advance(share * until)
            if happen:
                happen()

    def _sweep(self, journey: Journey, share: float) -> Sweep:
        assert journey.leg
        forget_what_is_behind(journey.scene.game, journey.car)
        return Sweep(journey.car.box, journey.leg.share(share).from_(journey.counter.pose))

    def _ahead(
        self, journey: Journey, going: dict[int, Journey], sweeps: dict[int, Sweep]
    ) -> Iterator[Meeting]:
        game, car = journey.scene.game, journey.car
        sweep = sweeps[car.id]
        for other in vehicles_in_the_way(game, car):
            share = first_contact(sweep, sweeps.get(other.id) or Sweep.still(other.box))
            if share is not None:
                bump = partial(bump_vehicle, journey, other, going.get(other.id))
                yield share, partial(self._contact, journey, bump)
        for barrier in barriers_in_the_way(game, car, sweep.inches):
            if (share := first_contact(sweep, Sweep.still(barrier.box))) is not None:
                yield share, partial(self._contact, journey, partial(bump_wall, journey, barrier))
        for marker in litter.harmful_near(game, car, sweep):
            if found := litter.reaches(car, sweep, marker):
                yield found[0], partial(litter.run_over, journey, marker, found[1])
        for ramp in game.need_arena().ramps:
            share = flight.reaches_lip(car, sweep, ramp)
            if share is not None and (car.id, ramp) not in self._ramps_left:
                yield share, partial(self._ramp, journey, ramp)

    def _contact(self, journey: Journey, bump: Callable[[], None]) -> None:
        self._contacts[journey.car.id] += 1
        bump()
        journey.poses.append(journey.counter.pose)
        if self._contacts[journey.car.id] >= _MOST_CONTACTS:
            journey.halt()

    def _ramp(self, journey: Journey, ramp: Ramp) -> None:
        self._ramps_left.add((journey.car.id, ramp))
        _leave_ramp(journey, ramp)


def forget_what_is_behind(game: Duel, car: Car) -> None:
    litter.forget_those_passed(game, car)
    if car.piece.at_wall is not None:
        walls = barriers_in_the_way(game, car, TOUCHING)
        if not any(car.box.is_nearer(TOUCHING, wall.box) for wall in walls):
            car.piece.at_wall = None


def forget_those_left(game: Duel, car: Car) -> None:
    """Between phases, so that one long scrape is one collision."""
    others = (each for each in game.on_the_floor if each.id in car.piece.touching)
    car.piece.touching = [each.id for each in others if car.box.is_nearer(TOUCHING, each.box)]


def _arrive(journey: Journey) -> None:
    scene, car, counter = journey.scene, journey.car, journey.counter
    if not (car.speed or counter.unmoved):
        car.stop()
    elif not (car.tumble or counter.sliding or counter.unmoved or (car.slid and car.skid_owed)):
        counter.line = None
    flight.come_down_if_unborne(scene, car)
    journey.come_to_rest()
    forget_what_is_behind(scene.game, car)
    counter.moved, car.surface = not counter.unmoved, surface_under(scene.game, car)
    take_blowouts(scene, car)
    poses = list(dict.fromkeys(pose.kept() for pose in (*journey.poses[:-1], counter.pose)))
    if journey.poses[1:] or poses[0] != journey.poses[0]:
        places = [pose.xy for pose in poses]
        counter.trail = list(dict.fromkeys([*counter.trail, *places[:-1]]))[-LONGEST_TRAIL:]
        counter.rested = 0
        far = round(sum(map(dist, places, places[1:])), 2)
        scene.happens(Drove(car.id, inches=far, poses=tuple(poses)))


def move_together(journeys: Sequence[Journey]) -> None:
    """Each takes the whole phase over its move."""
    _Traffic(journeys).run()
    for journey in journeys:
        _arrive(journey)
