"""/move and /face: planning a path in private, driving it, and facing after a skid."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from rules.battlecars.action import BikeAction, BikeScene, BikeView, need_turn
from rules.battlecars.paths import EXAMPLE, read_path, spell_path
from rules.battlecars.sight import side_facing
from rules.battlecars.skids import roll_facing, safe_speed
from rules.battlecars.state import Battlecars, Machine
from rules.battlecars.travel import RAM_TYPES, barrier, corner_angle, hazards_at, travel
from rules.common.chances import percent
from rules.common.maps import FACING, board_of, sketch
from rules.common.options import OwnVehicle
from rules.core.branching import every_way
from rules.core.commands import Command, Look
from rules.core.errors import Refusal
from rules.core.grid import ARROWS, Heading, Point, turned
from rules.core.lines import Line, count, note
from rules.core.options import Option
from rules.core.pages import Offer, Page, offer
from rules.core.store import Archive
from rules.core.view import Request

_STEERING = {"Left": -1, "Ahead": 0, "Right": 1, "Left 90°": -2, "Right 90°": 2}


def face_offers(machine: Machine) -> list[Offer]:
    return [
        offer(f"{arrow} {heading}", Face(heading, machine.ref), machine.id, "likely")
        for heading, arrow in ARROWS.items()
    ]


def _start(game: Battlecars, machine: Machine) -> Point:
    board_of(game)
    if machine.point is None:
        raise Refusal(f"{machine.name} is not on the board. A GM puts it there with /map place.")
    if machine.may_face:
        raise Refusal(
            f"After its skid, set {machine.name}'s facing first.", offers=face_offers(machine)
        )
    if game.open_secrets():
        raise Refusal("Nobody moves until the speeds are revealed. A GM can /turn reveal.")
    return machine.point


def _too_far(machine: Machine, path: list[Heading]) -> str:
    if len(path) <= machine.points_left:
        return ""
    left = count(machine.points_left, "point")
    return f"That path is {len(path)} long, but at speed {machine.speed} it has {left} left."


class Move(BikeAction, frozen=True):
    """Drive across the board. You see the path and its risks in private first"""

    slash = "move"
    example = "path:3 left 2"
    rolls = "dice"
    odds = {"completed": "Gets there", "stopped": "Ends up stopped"}
    overridable = True
    topic = "driving"

    path: Annotated[
        str | None, Option(f"Such as {EXAMPLE}. Leave it out to use buttons", length=80)
    ] = None
    vehicle: OwnVehicle = None
    confirmed: bool = False

    def detour(self, request: Request) -> Command:
        direct = self.confirmed or request.dice or request.odds or request.override
        return self if direct and self.path else PlanMove(self.path, self.vehicle)

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        here = _start(scene.game, machine)
        need_turn(scene, machine)
        path = read_path(self.path or "", machine.heading)
        if not path:
            raise Refusal(f"That path goes nowhere. Try {EXAMPLE}.")
        if fault := _too_far(machine, path):
            scene.forbid(fault)
        _, obstacle = _obstacle(scene.game, machine, here, path)
        if obstacle and machine.kind == "pedestrian":
            raise Refusal(f"{machine.name} is on foot, and has to go round {obstacle}.")
        scene.step("Path", f"{spell_path(path)} from {here}")
        ending = travel(scene, machine, path)
        if machine.points_left and not machine.out:
            scene.step("Still to move", count(machine.points_left, "point"))
        scene.shows_board = True
        return f"{machine.name} {ending}"


def _points(here: Point, path: list[Heading]) -> list[Point]:
    points = [here]
    for heading in path:
        points.append(points[-1].step(heading))
    return points


def _obstacle(
    game: Battlecars, machine: Machine, here: Point, path: list[Heading]
) -> tuple[int, str]:
    """How many steps of the path are clear, and what is in the way after them, if anything."""
    for step, point in enumerate(_points(here, path)[1:]):
        if obstacle := barrier(game, machine, point):
            return step, obstacle
        if (other := game.vehicle_at(point)) and other is not machine:
            side, _ = side_facing(other, path[step])
            return step, f"{other.name} at {point} ({RAM_TYPES[side]} ram)"
    return len(path), ""


def _risks(game: Battlecars, machine: Machine, here: Point, path: list[Heading]) -> Iterator[Line]:
    board, points, speed = board_of(game), _points(here, path), machine.speed
    spins = sum(
        (p for spun, p in every_way(lambda dice: roll_facing(dice, speed)[1]) if spun), Fraction(0)
    )
    stop = f"{percent(spins)} to spin to a stop"
    clear, obstacle = _obstacle(game, machine, here, path)
    for step, (was, heading) in enumerate(zip([machine.heading, *path], path, strict=False)):
        at, to = points[step : step + 2]
        if heading != was and machine.kind != "pedestrian":
            angle = corner_angle(was, heading)
            safe = safe_speed(machine, angle, off_road=board[at] != "road")
            risk = f"a skid of difficulty {speed - safe}, {stop}" if speed > safe else "safe"
            yield Line(f"{angle}° on {board[at]} takes speed {safe}: {risk}", str(at))
        if step == clear:
            on_foot = machine.kind == "pedestrian"
            yield Line(f"{'has to go round' if on_foot else 'hits'} {obstacle}", "Then it")
            return
        if board[to] == "trees" and machine.kind == "bike":
            yield Line(f"trees: a crash on a d8 of {speed} or less", str(to))
        for marker in hazards_at(game, to):
            if machine.kind == "pedestrian" and marker.kind != "mines":
                continue
            risk = (
                f"a skid, {stop}"
                if marker.kind in ("smoke", "oil")
                else f"a hit, unless a bike rolls {speed}+"
            )
            yield Line(f"{marker.label}: {risk}", str(to))


class PlanMove(Look, frozen=True):
    slash = "move?"
    belongs_to = Battlecars
    typed = False
    private = True

    path: Annotated[str | None, Option("The path so far", length=80)] = None
    vehicle: str | None = None

    async def show(self, view: BikeView, archive: Archive) -> Page:
        game, machine = view.game, view.find(self.vehicle)
        view.need_control(machine)
        here = _start(game, machine)
        path = read_path(self.path or "", machine.heading)
        if fault := _too_far(machine, path or [machine.heading]):
            raise Refusal(
                fault
                if path
                else f"{machine.name} has no move left at speed {machine.speed}. /speed sets that."
            )
        left = machine.points_left - len(path)
        clear, obstacle = _obstacle(game, machine, here, path)
        points = _points(here, path[:clear])
        page = Page(
            f"{machine.name} to {points[-1]}: {len(path)} of {count(machine.points_left, 'point')}"
        )
        page.lines = list(_risks(game, machine, here, path)) or [
            Line("Nothing is in the way." if path else "Add points with the buttons.")
        ]
        page.lines.append(note("You may stop short to fire or drop, and then move on."))
        page.sketch = sketch(view, points[len(points) // 2], points)

        def plan(label: str, new: list[Heading]) -> Offer:
            return offer(label, PlanMove(spell_path(new) or None, machine.ref), about=None)

        facing = path[-1] if path else machine.heading
        if left and not obstacle:
            page.offers = [
                plan(f"{ARROWS[turned(facing, turn)]} {label}", [*path, turned(facing, turn)])
                for label, turn in _STEERING.items()
            ]
            page.offers += [plan(f"{ARROWS[facing]} All {left}", path + [facing] * left)] * (
                left > 1
            )
        if game.first and game.to_move is not machine:
            page.lines.append(note(f"It is not {machine.name}'s turn yet."))
        if path:
            go = Move(spell_path(path), machine.ref, confirmed=True)
            page.tools = [offer("Go", go, machine.id, "likely"), plan("Back", path[:-1])]
        return page


class Face(BikeAction, frozen=True):
    """Set a vehicle's facing after a skid on the board"""

    slash = "face"
    example = "facing:NE"
    topic = "driving"

    facing: Annotated[Heading, FACING]
    vehicle: OwnVehicle = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        if not machine.may_face:
            raise Refusal(
                f"{machine.name} has not just skidded. It turns by moving, or by /map place."
            )
        machine.heading, machine.may_face = self.facing, False
        scene.record(heading=self.facing)
        return f"{machine.name} faces {self.facing}"
