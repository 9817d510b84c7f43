"""Where an aim makes for just now: round any wall in the way, and never into a corner."""

from math import dist

from rules.carwars.arena.computer.outlook import Goal
from rules.carwars.car import Car
from rules.carwars.data.arenas import Arena
from rules.carwars.plans.terms import Aim
from rules.space.plane import XY, Pose, bearing

_ARRIVING, _ROUNDING, _FLEEING = 10, 20, 45  # mph at a point, a wall's end and a refuge
_PAST_THE_END = 1.5  # inches
_REFUGES, _INSET = 12, 0.8  # how many lie in a ring, and its share of the arena's size
_SAFE_GAP = 12  # inches from its pursuer, past which it may linger
_NEAREST_REFUGE = 4  # inches, until then
_OWN_INCH = 0.7  # what an inch that it must drive counts for, against one that its pursuer must


def _way_round(floor: Arena, at: XY, point: XY) -> XY | None:
    """The better end of the first high wall that lies between the two, if one does."""
    line = Pose(*at, bearing(at, point))
    walls = (each.box for each in floor.walls if each.height == "high")
    wall = min(walls, key=lambda box: box.entered_after(line), default=None)
    if not wall or wall.entered_after(line) >= dist(at, point):
        return None
    ends = (wall.pose.ahead(way * (wall.length / 2 + _PAST_THE_END)).xy for way in (1, -1))
    return min(
        filter(floor.holds, ends), key=lambda end: dist(at, end) + dist(end, point), default=None
    )


def _refuge(floor: Arena, at: XY, pursuer: XY, risk: int) -> Goal:
    """The place on a lap of the arena that it has the best start for."""
    x, y = floor.centre
    ring = (Pose(0, 0).shifted(360 * n / _REFUGES, _INSET) for n in range(_REFUGES))
    places = [(x + x * each.x, y + y * each.y) for each in ring]
    is_pressed = dist(at, pursuer) < _SAFE_GAP
    if is_pressed:
        places = [each for each in places if dist(at, each) > _NEAREST_REFUGE] or places
    best = max(places, key=lambda each: dist(pursuer, each) - _OWN_INCH * dist(at, each))
    return Goal("to", best, _FLEEING if is_pressed else _ROUNDING, risk)


def goal_of(floor: Arena, car: Car, aim: Aim, quarry: Car | None, risk: int) -> Goal:
    at = car.map_counter.pose.xy
    if aim.kind == "to":
        goal = Goal("to", aim.point, _ARRIVING, risk)
    elif not quarry:
        return Goal(aim.kind, risk=risk)
    elif aim.kind == "away":
        goal = _refuge(floor, at, quarry.map_counter.pose.xy, risk)
    else:
        goal = Goal(aim.kind, quarry.map_counter.pose.xy, risk=risk)
    end = _way_round(floor, at, goal.point)
    return Goal("to", end, max(goal.mph, _ROUNDING), risk) if end else goal
