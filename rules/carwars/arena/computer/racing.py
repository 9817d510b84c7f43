"""How the computer plays to an arena's goals: whether it races, hunts, fights or does a stunt."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import chain
from math import dist

from rules.carwars.arena.computer.lines import Lag, line_to, racing_line, way_round
from rules.carwars.arena.computer.outlook import Course, Goal, Outlook, has_a_gun
from rules.carwars.arena.computer.road import Pace
from rules.carwars.arena.computer.stunts import RunUp, nearest_run_up, stunt_courses
from rules.carwars.car import Car
from rules.carwars.state import Duel
from rules.core.tactics import hunted_by, kill_rate, races, zeal_in_a_race

_INCHES_A_TURN = 4  # at a usual speed
_AT_CLOSE_QUARTERS = 6  # inches, within which a hunter fights
_ROUGHLY = 2  # inches, to which a point to cut off at is rounded, so that its field is used again
_IN_THE_WAY = 15  # mph, below which a rival is something for a racer to drive round
_ON_THE_LINE = 10  # the moves that it chooses among on a line, or a rookie would lose its way
_TO_WIN = Goal()


def _turns_a_lap(game: Duel) -> float:
    ends = [place.middle for place in game.contest.goals.course]
    return max(sum(map(dist, ends, ends[1:] + ends[:1])) / _INCHES_A_TURN, 1)


def _stunt_that_pays(game: Duel, car: Car) -> RunUp | None:
    """A ramp is worth the trip if it brings points faster than laps or kills would."""
    goals, run_up = game.contest.goals, nearest_run_up(game, car)
    if not run_up or goals.side or (goals.finish and not goals.points):
        return None
    otherwise = max(goals.lap / _turns_a_lap(game), kill_rate(goals, has_a_gun(car)))
    turns = 1 + run_up.inches_from(car) / _INCHES_A_TURN
    return run_up if goals.stunt / turns >= otherwise else None


def _cutting_off(game: Duel, car: Car, hunted: Sequence[Car]) -> Lag | None:
    """The line to the first point of the nearest quarry's way that it can reach as soon."""
    at = car.map_counter.pose.xy
    quarry = min(hunted, key=lambda each: dist(at, each.map_counter.pose.xy))
    there, passed = quarry.map_counter.pose.xy, game.contest.of(quarry.id).passed
    is_fleeing = quarry.speed and game.contest.goals.next_place(passed)
    if dist(at, there) < _AT_CLOSE_QUARTERS or not is_fleeing:
        return None
    first, second = way_round(game, there, passed)
    way = first + second
    x, y = next((each for each in way if dist(at, each) <= dist(there, each)), way[-1])
    point = round(x / _ROUGHLY) * _ROUGHLY, round(y / _ROUGHLY) * _ROUGHLY
    return line_to(game, point) if dist(at, point) > _ROUGHLY else None


def courses_to_win(
    game: Duel, car: Car, rivals: Sequence[Car], paces: Sequence[Pace], goal: Goal = _TO_WIN
) -> Iterator[Course]:
    """Weigh each move by how well it serves the game's goals. With none, that is to fight."""
    goals, run_up = game.contest.goals, _stunt_that_pays(game, car)
    if hunted := hunted_by(goals, car, rivals):
        rivals, goal = hunted, goal._replace(lag=_cutting_off(game, car, hunted))
    elif run_up or races(goals, car, _turns_a_lap(game), has_a_gun(car)):
        line = run_up.line(game, car) if run_up else racing_line(game, car)
        rivals = [each for each in rivals if each.speed >= _IN_THE_WAY]
        goal = goal._replace(lag=line, zeal=zeal_in_a_race(goals))
    if goal.kind and not goal.lag:
        goal = goal._replace(kind="towards")
    outlook = Outlook(game, car, rivals, False, goal)
    stunts = (each for pace in paces for each in stunt_courses(game, car, outlook, pace, run_up))
    courses = chain(outlook.courses(paces), stunts)
    if goal.lag and not goal.kind:
        return iter(nlargest(_ON_THE_LINE, courses, key=lambda each: each.worth))
    return courses
