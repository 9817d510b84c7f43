"""How an aim steers: by the computer's weighing of each move, among those that hit nothing."""

from collections.abc import Callable, Generator, Iterable, Sequence
from math import dist

from rules.carwars.arena.computer.outlook import Course, Outlook, expected, has_a_gun
from rules.carwars.arena.computer.racing import courses_to_win
from rules.carwars.arena.computer.road import Pace
from rules.carwars.arena.mechanics.foresight import Foresight, foresee_handling
from rules.carwars.arena.mechanics.ground import barriers_in_the_way, markers_near
from rules.carwars.car import Car
from rules.carwars.data.markers import kind_of
from rules.carwars.plans.goals import goal_of
from rules.carwars.plans.terms import Aim, Terms
from rules.carwars.state import Duel
from rules.core.events import Collided
from rules.space.plane import XY, Pose
from rules.text.refusals import Refusal

WALL = "wall"
_MOST_TRIED = 10
_ELBOW_ROOM = 1.25  # inches that it likes between its centre and another vehicle's
_COLLISION = 12  # points of damage that having none of that room counts for
_SOON = (0.1, 0.2, 0.3, 0.4, 0.5)  # turns from now
_SHRUGGED_OFF = ("debris", "smoke", "paint")  # an aim may drive through these

Weighing = Generator[None, None, list[Course]]


def hits_in(seen: Foresight) -> list[str]:
    """What a vehicle would run into: the wall, another by its `#id`, or a counter by its label."""
    struck = (WALL if each.other is None else f"#{each.other}" for each in seen.befalls(Collided))
    met = (marker.label for journey in seen.journeys for marker in journey.met)
    return list(dict.fromkeys([*struck, *met]))


def has_room(game: Duel, car: Car, mph: float) -> bool:
    """Whether nothing at all lies within this move's reach, which spares trying the move out."""
    at, inches = car.map_counter.pose.xy, float(game.moves(mph))
    reach = inches + car.length + 0.5
    others = (each for each in game.on_the_floor if each.id != car.id)
    return not (
        any(dist(at, o.map_counter.pose.xy) < reach + o.length + o.speed / 20 for o in others)
        or any(kind_of(each) != "smoke" for each in markers_near(game, at, reach))
        or game.floor.ramps_near(at, reach)
        or barriers_in_the_way(game, car, inches + 0.5)
        or car.skid_owed
    )


def quarry_of(aim: Aim, car: Car, rivals: Sequence[Car]) -> Car | None:
    """The rival that an aim names, or else the nearest."""
    at = car.map_counter.pose.xy
    nearest = min(rivals, key=lambda each: dist(at, each.map_counter.pose.xy), default=None)
    return next((each for each in rivals if each.id == aim.target), nearest)


def towards_speed(game: Duel, car: Car, wanted: float, legal: Iterable[float]) -> float:
    """The legal speed nearest to the wanted one that takes no roll. Below 0 is reverse."""
    now = -car.speed if car.map_counter.reversing else car.speed
    between = (mph for mph in legal if min(now, wanted) <= mph <= max(now, wanted))
    for mph in sorted(between, reverse=wanted > now):
        if abs(mph) >= car.speed or foresee_handling(game, car, abs(mph), None).chance == 1:
            return mph
    return now


def _track(start: Pose, course: float, mph: float) -> list[XY]:
    return [start.shifted(course, turns * mph / 10).xy for turns in _SOON]


def _traffic(game: Duel, car: Car, meant: Sequence[str], lead: bool) -> list[list[XY]]:
    """The track of each vehicle that it could soon meet, and does not mean to."""
    at = car.map_counter.pose.xy
    return [
        _track(expected(game, each, lead), each.map_counter.course, each.speed)
        for each in game.on_the_floor
        if each.id != car.id
        and f"#{each.id}" not in meant
        and dist(at, each.map_counter.pose.xy) < 2 * _ELBOW_ROOM + (car.speed + each.speed) / 10
    ]


def _peril(course: Course, traffic: Sequence[Sequence[XY]]) -> float:
    """Weigh how near and how soon it would pass another vehicle, if both went straight on."""
    if not traffic:
        return 0
    own = _track(course.end, course.end.heading + 180 * course.pace.reversing, course.pace.mph)
    return _COLLISION * max(
        max(1 - dist(here, there) / _ELBOW_ROOM, 0) * (1 - turns)
        for track in traffic
        for turns, here, there in zip(_SOON, own, track, strict=True)
    )


def weigh(
    game: Duel, car: Car, terms: Terms, rivals: Sequence[Car], paces: Iterable[Pace], lead: bool
) -> Weighing:
    """Rank the moves at these paces by how well they serve the aim."""
    aim = terms.route
    assert isinstance(aim, Aim)
    quarry = None if aim.kind in ("to", "course") else quarry_of(aim, car, rivals)
    goal = goal_of(game.floor, car, aim, quarry, terms.risk)
    courses, traffic = [], _traffic(game, car, meant_to_hit(aim, car, rivals), lead)
    if aim.kind == "course":
        weighed = courses_to_win(game, car, rivals, list(paces), goal)
    else:
        weighed = Outlook(game, car, [quarry] if quarry else [], lead, goal).courses(paces)
    for course in weighed:
        courses.append(course._replace(worth=course.worth - _peril(course, traffic)))
        yield
    return sorted(courses, key=lambda course: -course.worth)


def meant_to_hit(aim: Aim, car: Car, rivals: Sequence[Car]) -> list[str]:
    """With no gun left, going towards a rival is ramming it, as it is for the computer."""
    rams = aim.kind == "ram" or (aim.kind == "towards" and not has_a_gun(car))
    quarry = quarry_of(aim, car, rivals) if rams else None
    return [f"#{quarry.id}"] if quarry else []


def first_clear(
    game: Duel,
    car: Car,
    courses: Sequence[Course],
    allowed: Sequence[str],
    try_out: Callable[[Course], Foresight],
) -> Generator[None, None, Course | None]:
    """The best course that hits nothing, or else the best that hits only counters."""
    harmless = [each.label for each in game.markers if kind_of(each) in _SHRUGGED_OFF]
    second_best = None
    for course in courses[:_MOST_TRIED]:
        if has_room(game, car, course.pace.mph):
            return course
        try:
            hits = set(hits_in(try_out(course))).difference(allowed, harmless)
        except Refusal:
            continue
        if not hits:
            return course
        if not (second_best or any(map(is_solid, hits))):
            second_best = course
        yield
    return second_best


def is_solid(hit: str) -> bool:
    return hit == WALL or hit.startswith("#")
