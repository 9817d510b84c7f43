"""What lies in wait along a path."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.battlecars.data.charts import D8, DRIFT, IMPACT, LEAST_DIFFICULTY, MINE_BLAST, TYRE_HIT
from rules.battlecars.machine import TYRES, Machine
from rules.battlecars.mechanics.collisions import RAM_TYPES, relative_velocity
from rules.battlecars.mechanics.endings import obstacle_words
from rules.battlecars.mechanics.sight import side_facing
from rules.battlecars.mechanics.skids import roll_facing, safe_speed
from rules.battlecars.mechanics.travel import barrier, corner_angle, hazards_at
from rules.battlecars.state import Battlecars
from rules.chance.branches import chance_of, mean_of
from rules.common.lookup.odds import rough_percent
from rules.core.formulas import Formula
from rules.core.game import Marker
from rules.space.grid import Heading, Point
from rules.text.lines import Line

# To weigh one risk against another, in points of damage to armour:
_A_SKID, _INSIDE = 2, 2  # a skid besides its tyre damage, and each point of a mine's blast


class Risk(NamedTuple):
    at: Point
    what: str
    words: str
    harm: float  # roughly, in points of damage
    stops: bool = False  # the move ends there

    @property
    def line(self) -> Line:
        return Line(self.words, str(self.at))


def points_along(here: Point, path: list[Heading]) -> list[Point]:
    points = [here]
    for heading in path:
        points.append(points[-1].step(heading))
    return points


def obstacle_on(
    game: Battlecars, machine: Machine, here: Point, path: list[Heading]
) -> tuple[int, str]:
    """How many steps of the path are clear, and what is in the way after them, if anything."""
    for step, point in enumerate(points_along(here, path)[1:]):
        if obstacle := barrier(game, machine, point):
            return step, obstacle_words(obstacle, "" if obstacle == "edge" else str(point))
        if (other := game.vehicle_at(point)) and other is not machine:
            side, _ = side_facing(other, path[step])
            return step, f"{other.name} at {point} ({RAM_TYPES[side]} ram)"
    return len(path), ""


@cache
def _spins(speed: int) -> str:
    return f"{rough_percent(chance_of(lambda dice: roll_facing(dice, speed)[1]))} to spin to a stop"


@cache
def _at_most(face: int) -> Fraction:
    return chance_of(lambda dice: dice.one("", D8) <= face)


@cache
def _mean(formula: Formula) -> float:
    return float(mean_of(lambda dice: formula.amount(dice, "").total))


def _impact(rv: int) -> float:
    return _mean(IMPACT[rv]) if rv else 0


def _skid(machine: Machine, difficulty: int) -> float:
    _, tyre_damage = DRIFT[difficulty]
    return _A_SKID + tyre_damage * len(TYRES[machine.kind])


def _trees(at: Point, speed: int, how: str = "") -> Risk:
    crashes = _at_most(speed)
    words = f"{how}trees: {rough_percent(crashes)} to crash"
    return Risk(at, f"the trees at {at}", words, float(crashes) * _impact(speed))


def _hazard(machine: Machine, marker: Marker, at: Point) -> Risk:
    kind, speed = marker.kind, machine.speed
    if kind == "mines":
        then, harm = "a blast inside", _INSIDE * _mean(MINE_BLAST)
    else:
        then, harm = "a skid", _skid(machine, max(LEAST_DIFFICULTY[kind], speed))
    if kind in ("smoke", "oil"):
        return Risk(at, marker.label, f"{marker.label}: a skid, {_spins(speed)}", harm)
    hit = _at_most(speed - 1) if machine.kind == "bike" else Fraction(1)
    harm += len(TYRES[machine.kind]) * _mean(TYRE_HIT)
    words = f"{marker.label}: {rough_percent(hit)} to hit, with tyre damage and {then}"
    return Risk(at, marker.label, words, float(hit) * harm)


def _collision(game: Battlecars, machine: Machine, heading: Heading, obstacle: str) -> Risk:
    at, speed = machine.point, machine.speed
    assert at
    if machine.kind == "pedestrian":
        return Risk(at, obstacle, f"it has to go round {obstacle}", 0, stops=True)
    other = game.vehicle_at(at.step(heading))
    if other:
        kind = RAM_TYPES[side_facing(other, heading)[0]]
        damage = _impact(relative_velocity(kind, speed, other.speed)[0])
        share, harm = (" each", 2) if kind == "head-on" else (" to it and half that back", 1.5)
    else:
        damage, share, harm = _impact(speed), "", 1
    words = f"it hits {obstacle}, for about {damage:.0f} damage{share}"
    return Risk(at, other.name if other else obstacle, words, harm * damage, stops=True)


def risks_ahead(game: Battlecars, machine: Machine, heading: Heading) -> Iterator[Risk]:
    """What it would risk by going one point this way."""
    board, at, speed = game.need_board(), machine.point, machine.speed
    assert at
    to, on_wheels = at.step(heading), machine.kind != "pedestrian"
    if heading != machine.heading and on_wheels:
        angle = corner_angle(machine.heading, heading)
        if speed > (safe := safe_speed(machine, angle, off_road=board[at] != "road")):
            corner = f"{angle}° on {board[at]} is safe only up to speed {safe}"
            words = f"{corner}. It skids straight on instead, {_spins(speed)}"
            yield Risk(at, f"the corner at {at}", words, _skid(machine, speed - safe))
        elif board[at] == "trees" and machine.kind == "bike":
            yield _trees(at, speed, "a corner among ")
    _, obstacle = obstacle_on(game, machine, at, [heading])
    if obstacle:
        yield _collision(game, machine, heading, obstacle)
        return
    if board[to] == "trees" and machine.kind == "bike":
        yield _trees(to, speed)
    for marker in hazards_at(game, to):
        if on_wheels or marker.kind == "mines":
            yield _hazard(machine, marker, to)
