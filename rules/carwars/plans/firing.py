"""Which shot a plan takes, and when it keeps its one firing action for a better."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.carwars.arena.computer.outlook import gets_through
from rules.carwars.arena.computer.road import placed
from rules.carwars.arena.mechanics import paths
from rules.carwars.arena.mechanics.targets import Prospect, at_mark, prospects
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.mechanics import triggers
from rules.carwars.plans.terms import HOLD, Firing
from rules.carwars.state import Duel

_WORTH_THE_WAIT = 1.2  # how much better a shot must be that is only foreseen
_ROUNDING = Fraction(1, 2)  # of a per cent, so that a shot shown as 28% meets 28%


def _worth(shot: Prospect) -> float:
    if not shot.chance:
        return 0
    damage = shot.gun.weapon.mean_damage * len(shot.guns)
    return float(shot.chance) * damage * gets_through(shot.target, shot.seen.shot.face, damage)


def best_shot(
    game: Duel,
    car: Car,
    firing: Firing,
    rivals: Sequence[Car],
    is_safe: Callable[[Prospect], bool] = bool,
) -> Prospect | None:
    """The best shot that the plan allows."""
    targets = [each for each in rivals if firing.target in (0, each.id)]
    found = () if firing.mode == HOLD else prospects(game, car, targets)
    shots = (at_mark(game, car, each, firing.mark) if firing.mark else each for each in found)
    likely = [each for each in shots if each and 100 * each.chance + _ROUNDING >= firing.least]
    return next(filter(is_safe, sorted(likely, key=_worth, reverse=True)), None)


def gone_on(game: Duel, car: Car, maneuver: Maneuver | None = None) -> Car:
    """Copy a vehicle to where this phase's move would take it, whatever lay in its way."""
    counter, far = car.map_counter, float(game.moves(car.speed))
    pose, course = counter.pose, counter.course
    if maneuver and far:
        leg = paths.leg_of(maneuver, counter.nose, car.length)
        pose, course, far = leg.from_(pose), course + leg.turn, max(far - leg.inches, 0)
    difficulty = maneuver.difficulty_at(car.speed) if maneuver else 0
    return replace(placed(car, pose.shifted(course, far), counter.reversing), maneuvered=difficulty)


def _later_shots(
    game: Duel, car: Car, firing: Firing, rivals: Sequence[Car], moves: Iterator[Maneuver | None]
) -> Iterator[Prospect | None]:
    """Yield the best shot in each of the turn's other phases, if its rivals go straight on."""
    parked = [each for each in game.vehicles if not each.speed and each not in (car, *rivals)]
    later = replace(game, before_fire=[])
    while not later.last_phase:
        later.tick()
        car = gone_on(later, car, next(moves, None) if later.moves(car.speed) else None)
        rivals = [gone_on(later, each) for each in rivals]
        later.vehicles = [car, *rivals, *parked]
        if all(later.floor.holds(each.map_counter.pose.xy) for each in (car, *rivals)):
            yield best_shot(later, car, firing, rivals)


def foresees_a_better(
    game: Duel, car: Car, firing: Firing, shot: Prospect, moves: Iterable[Maneuver | None]
) -> bool:
    """Whether to wait. There is no need where a second gun and a second hand are left over."""
    others = set(triggers.ready_triggers(car, game.round, car.guns)) - {shot.trigger, *shot.guns}
    if others and triggers.free_hands(car)[1:]:
        return False
    later = _later_shots(game, car, firing, [shot.target], iter(moves))
    return any(each and _worth(each) > _WORTH_THE_WAIT * _worth(shot) for each in later)
