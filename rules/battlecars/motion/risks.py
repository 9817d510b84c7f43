"""What lies in wait along a path."""

from collections.abc import Iterator

from rules.battlecars.charts import D8, IMPACT
from rules.battlecars.machine import Machine
from rules.battlecars.motion.endings import obstacle_words
from rules.battlecars.motion.rams import RAM_TYPES, relative_velocity
from rules.battlecars.motion.skids import roll_facing, safe_speed
from rules.battlecars.motion.travel import barrier, corner_angle, hazards_at
from rules.battlecars.sight import side_facing
from rules.battlecars.state import Battlecars
from rules.chance.branching import chance_of, mean_of
from rules.common.lookup.chances import rough_percent
from rules.core.game import Marker
from rules.space.grid import Heading, Point
from rules.text.lines import Line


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


def _spins(speed: int) -> str:
    return f"{rough_percent(chance_of(lambda dice: roll_facing(dice, speed)[1]))} to spin to a stop"


def _trees(speed: int) -> str:
    return f"trees: {rough_percent(chance_of(lambda dice: dice.one('', D8) <= speed))} to crash"


def _impact(rv: int) -> str:
    damage = mean_of(lambda dice: IMPACT[rv].amount(dice, "").total) if rv else 0
    return f"about {float(damage):.0f} damage"


def _hazard(machine: Machine, marker: Marker) -> str:
    if marker.kind in ("smoke", "oil"):
        return f"a skid, {_spins(machine.speed)}"
    can_dodge = machine.kind == "bike"
    hit = chance_of(lambda dice: not (can_dodge and dice.one("", D8) >= machine.speed))
    harm = "a blast inside" if marker.kind == "mines" else "a skid"
    return f"{rough_percent(hit)} to hit, with tyre damage and {harm}"


def _collision(game: Battlecars, machine: Machine, to: Point, heading: Heading) -> str:
    speed, other = machine.speed, game.vehicle_at(to)
    _, obstacle = obstacle_on(game, machine, to.step(heading, -1), [heading])
    if machine.kind == "pedestrian":
        return f"it has to go round {obstacle}"
    if not other:
        return f"it hits {obstacle}, for {_impact(speed)}"
    kind = RAM_TYPES[side_facing(other, heading)[0]]
    rv, _ = relative_velocity(kind, speed, other.speed)
    share = "each" if kind == "head-on" else "to it and half that back"
    return f"it hits {obstacle}, for {_impact(rv)} {share}"


def risks_ahead(game: Battlecars, machine: Machine, heading: Heading) -> Iterator[Line]:
    """Of going one point this way."""
    board, at, speed = game.need_board(), machine.point, machine.speed
    assert at
    to, on_wheels = at.step(heading), machine.kind != "pedestrian"
    if heading != machine.heading and on_wheels:
        angle = corner_angle(machine.heading, heading)
        if speed > (safe := safe_speed(machine, angle, off_road=board[at] != "road")):
            corner = f"{angle}° on {board[at]} is safe only up to speed {safe}"
            yield Line(f"{corner}. It skids straight on instead, {_spins(speed)}", str(at))
        elif board[at] == "trees" and machine.kind == "bike":
            yield Line(f"a corner among {_trees(speed)}", str(at))
    if obstacle_on(game, machine, at, [heading])[1]:
        yield Line(_collision(game, machine, to, heading), str(at))
        return
    if board[to] == "trees" and machine.kind == "bike":
        yield Line(_trees(speed), str(to))
    for marker in hazards_at(game, to):
        if on_wheels or marker.kind == "mines":
            yield Line(f"{marker.label}: {_hazard(machine, marker)}", str(to))
