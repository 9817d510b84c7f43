"""Whether a vehicle may make a maneuver: the one check for the table, the arena and LDB."""

from collections.abc import Iterable, Iterator
from math import floor

from rules.carwars.car import Car
from rules.carwars.data.charts import FASTEST_PIVOT, TOP_SPEED
from rules.carwars.data.maneuvers import ANGLES, MANEUVERS, Maneuver, Row
from rules.carwars.state import Duel, DuelScene
from rules.text.lines import spoken
from rules.text.measures import inches, mixed
from rules.text.names import listed
from rules.text.refusals import Forbidden, Question, Refusal

_SKIDDABLE = listed((spoken(kind) for kind, row in MANEUVERS.items() if row.skids), "or")


def need_driver(scene: DuelScene, car: Car) -> None:
    if car.helpless:
        scene.forbid(f"{car.name} cannot do that: {car.helpless}.")


def need_grip(scene: DuelScene, car: Car) -> None:
    need_driver(scene, car)
    if car.no_grip and not car.helpless:
        scene.forbid(f"{car.name} {car.no_grip}, so it cannot steer, speed up or start a stunt.")


def need_motion(scene: DuelScene, car: Car, to: str) -> None:
    need_grip(scene, car)
    if not car.speed:
        scene.forbid(f"{car.name} is standing still, so it cannot {to}.")


def left_or_right(asked: str) -> Question:
    sides = {"Left": "left", "Right": "right"}
    return Question(f"{asked} Add side:left or side:right.", "side", sides)


def no_move(car: Car) -> Refusal:
    return Refusal(f"At {mixed(car.speed)} mph, {car.name} has no move in this phase.")


def speeds_of(row: Row) -> str:
    """The speeds that a maneuver takes, in words. They are empty if any will do."""
    limits = [mixed(mph) for mph in (row.slowest, row.fastest) if 0 < mph < TOP_SPEED]
    bound = "" if limits[1:] else " or more" if row.slowest else " or less"
    return f"{' to '.join(limits)} mph{bound}" if limits else ""


def vehicle_faults(car: Car, maneuver: Maneuver) -> Iterator[Refusal]:
    """How the maneuver breaks its row's rules, wherever the vehicle is."""
    row, angle, name = maneuver.row, maneuver.angle, spoken(maneuver.kind)
    if row.raises and car.stance:
        yield Refusal(f"{car.name} is already {car.stance_in_words}.")
    if row.lowers and not car.stance:
        yield Refusal(f"{car.name} is on all its wheels already.")
    if row.in_a_wheelie and car.stance != "wheelie":
        yield Refusal(f"{car.name} is not in a wheelie.")
    if row.in_a_wheelie and car.obstacle:
        yield Refusal(f"{car.name} is on an obstacle already.")
    if maneuver.skid and maneuver.controlled:
        yield Refusal("A skid is either intentional or controlled, so leave out one of the two.")
    if (maneuver.skid or maneuver.controlled) and not row.skids:
        yield Forbidden(f"Only a {_SKIDDABLE} can be skidded.")
    if car.body not in row.bodies:
        yield Forbidden(row.barred)
    if angle and angle not in row.angles:
        limit = f"is over {row.angles.start - 1}°" if row.angles else "has no angle"
        yield Forbidden(f"A {name} {limit}. To turn by {angle}°, make a bend.")
    if not row.slowest <= car.speed <= row.fastest:
        yield Forbidden(f"A {name} takes {speeds_of(row)}, not {mixed(car.speed)}.")
    elif row.from_the_start and not row.slowest <= car.starting_speed <= row.fastest:
        began = f"{car.name} began this one at {mixed(car.starting_speed)}"
        yield Forbidden(f"A {name} takes a turn that begins at {speeds_of(row)}, and {began}.")
    elif row.stops and not car.speed:
        yield Forbidden("It has stopped already.")


def _map_faults(game: Duel, car: Car, maneuver: Maneuver) -> Iterator[Refusal]:
    distance = game.moves(car.speed)
    if maneuver.row.by_itself:
        yield Refusal("That starts by itself, where a vehicle drives over a ramp.")
    yield from vehicle_faults(car, maneuver)
    if not maneuver.side and maneuver.needs_a_side(on_a_map=True):
        yield Refusal(f"Which way is the {maneuver}? Add left or right.")
    if not distance:
        yield no_move(car)
    elif maneuver.row.fits_a_half_move:
        return
    elif distance < 1:
        half_move = f"{car.name} has a half move in this phase, and that is straight."
        pivot = " At this speed it can only pivot, as in pivot left 90."
        yield Refusal(half_move + (pivot if car.speed <= FASTEST_PIVOT else ""))
    elif (maneuver.inch or 1) > floor(distance):
        moves = f"{car.name} moves {inches(distance)}"
        yield Refusal(f"{moves}, so it has no whole inch {maneuver.inch}.")


def faults(game: Duel, car: Car, maneuver: Maneuver) -> Iterator[Refusal]:
    """Every rule that the maneuver would break. A GM may override those that are Forbidden."""
    return _map_faults(game, car, maneuver) if car.counter else vehicle_faults(car, maneuver)


def is_legal(game: Duel, car: Car, maneuver: Maneuver) -> bool:
    return not any(faults(game, car, maneuver))


def enforce(scene: DuelScene, found: Iterable[Refusal]) -> None:
    for fault in found:
        if not isinstance(fault, Forbidden):
            raise Refusal(str(fault))  # the fault itself would tie this scene into a cycle
        scene.forbid(str(fault))


def refuse(found: Iterable[Refusal]) -> None:
    """Refuse at the first fault, where no GM can override it."""
    for fault in found:
        raise Refusal(str(fault))


def legal_maneuvers(game: Duel, car: Car) -> Iterator[Maneuver]:
    """Yield each legal maneuver in the first inch, at the sharpest angle of each difficulty."""
    on_a_map = bool(car.counter)
    for kind, row in MANEUVERS.items():
        for angle in ANGLES if row.by_angle or (row.pivots and on_a_map) else [None]:
            plain = Maneuver(kind, angle)
            skidded = [Maneuver(kind, angle, skid=True)] if row.skids and game.advanced else []
            for maneuver in (plain, *skidded, *plain.with_each_controlled_skid()):
                yield from (way for way in maneuver.each_way(on_a_map) if is_legal(game, car, way))
