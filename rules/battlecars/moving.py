"""/move and /face: planning a path in private, driving it, and facing after a skid."""

from itertools import takewhile
from typing import Annotated

from rules.battlecars.action import BikeAction, BikeCaller, BikeScene, need_turn
from rules.battlecars.endings import ending, record_ending
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import Machine
from rules.battlecars.paths import EXAMPLE, Path, read_path
from rules.battlecars.risks import obstacle_on, points_along, risks_of
from rules.battlecars.speed import SetSpeed
from rules.battlecars.state import Battlecars
from rules.battlecars.travel import travel
from rules.common.board.maps import FACING, sketch
from rules.common.options import AnyVehicle, OwnVehicle
from rules.core.commands import Command
from rules.core.events import Befell, Collided, Gravity, Moved, Skidded
from rules.core.options import Option, Typed
from rules.core.pages import Offer, Page, Redirect, form_offer, offer
from rules.referee.commands import Look
from rules.referee.store import Archive
from rules.space.grid import ARROWS, Heading, Point, turned
from rules.space.sketch import Plan
from rules.text.lines import Line, count, note
from rules.text.refusals import Refusal

_STEERING = {"Left": -1, "Ahead": 0, "Right": 1, "Left 90°": -2, "Right 90°": 2}


def face_offers(machine: Machine) -> list[Offer]:
    return [
        offer(f"{arrow} {heading}", Face(heading, machine.ref), machine.id, "owed")
        for heading, arrow in ARROWS.items()
        if machine.may_face
    ]


def _start(game: Battlecars, machine: Machine) -> Point:
    game.need_board()
    if machine.point is None:
        raise Refusal(f"{machine.name} is not on the board. A GM puts it there with /map place.")
    if machine.may_face:
        raise Refusal(f"After its skid, set {machine.name}'s facing first.")
    if game.open_secrets():
        raise Refusal("Nobody moves until the speeds are revealed. A GM can /turn reveal.")
    return machine.point


def _too_far(machine: Machine, path: list[Heading]) -> str:
    if len(path) <= machine.points_left:
        return ""
    left = count(machine.points_left, "point")
    return f"That path is {len(path)} long, but at speed {machine.speed} it has {left} left."


def _read_path(caller: BikeCaller, text: str, typed: Typed) -> Path:
    return read_path(text, caller.find(typed["vehicle"]).heading)


class Move(BikeAction, frozen=True):
    """Drive across the board. You see the path and its risks in private first"""

    slash = "move"
    example = "path:3 left 2"
    rolls = "dice"
    odds = {"completed": "Gets there", "stopped": "Ends up stopped"}
    overridable = True
    topic = "driving"
    tells = Gravity.COLLISION

    path: Annotated[
        Path | None,
        Option(f"Such as {EXAMPLE}. Leave it out to use buttons", length=80, read=_read_path),
    ] = None
    vehicle: OwnVehicle = None
    confirmed: bool = False

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        direct = any(map(typed.get, ("confirmed", "dice", "odds", "override")))
        return None if direct and "path" in typed else PlanMove

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        here = _start(scene.game, machine)
        need_turn(scene, machine)
        if not (path := self.path):
            raise Refusal(f"That path goes nowhere. Try {EXAMPLE}.")
        if fault := _too_far(machine, path):
            scene.forbid(fault)
        _, obstacle = obstacle_on(scene.game, machine, here, path)
        if obstacle and machine.kind == "pedestrian":
            raise Refusal(f"{machine.name} is on foot, and has to go round {obstacle}.")
        scene.step("Path", f"{path} from {here}")
        travel(scene, machine, path)
        return machine.name

    def conclude(self, scene: BikeScene, done: str) -> str:
        machine = scene.actor
        assert machine
        if machine.points_left and not machine.out:
            scene.step("Still to move", count(machine.points_left, "point"))
        record_ending(scene, machine)
        collided, skidded = scene.befell(machine, Collided), scene.befell(machine, Skidded)
        blasted = scene.befell(machine, Blasted)
        completed = not (collided or skidded or (machine.out and blasted))
        scene.record(completed=completed, at=machine.at, stopped=not machine.speed)
        ended = ending(scene, machine)
        if completed:
            return ", and ".join(filter(None, [f"{done} drives to {machine.at}", ended]))
        if not skidded:
            return f"{done} {ended}"
        return f"{done} {_start_of_skid(scene, machine)}, {ended}"


def _start_of_skid(scene: BikeScene, machine: Machine) -> str:
    events = scene.befell(machine, Befell)
    before = list(takewhile(lambda event: not isinstance(event, Skidded), events))
    if before and isinstance(met := before[-1], Met) and not met.dodged:
        return f"hits {met.label}"
    slide = next(event for event in events if isinstance(event, Moved) and event.drifting)
    return f"skids at {slide.through[0]}"


class PlanMove(Look, frozen=True):
    slash = "move?"
    belongs_to = Battlecars
    typed = False
    private = True

    path: Annotated[Path | None, Option("The path so far", length=80, read=_read_path)] = None
    vehicle: AnyVehicle = None

    async def show(self, caller: BikeCaller, archive: Archive) -> Page:
        game, machine = caller.game, caller.find(self.vehicle)
        caller.need_control(machine)
        try:
            here, path = _start(game, machine), self.path or Path()
        except Refusal as refusal:
            raise Redirect(str(refusal), face_offers(machine)) from None
        if fault := _too_far(machine, path or [machine.heading]):
            raise Redirect(
                fault if path else f"{machine.name} has no move left at speed {machine.speed}.",
                [] if machine.has_set_off else [form_offer("Speed", SetSpeed, machine, "likely")],
            )
        left = machine.points_left - len(path)
        clear, obstacle = obstacle_on(game, machine, here, path)
        points = points_along(here, path[:clear])
        goal = f"into {obstacle}" if obstacle else f"{'to' if path else 'at'} {points[-1]}"
        page = Page(f"{machine.name} {goal}: {len(path)} of {count(machine.points_left, 'point')}")
        page.lines = list(risks_of(game, machine, here, path)) or [
            Line("Nothing is in the way." if path else "Add points with the buttons.")
        ]
        page.lines.append(note("You may stop short to fire or drop, and then move on."))
        page.picture = sketch(
            caller.rules,
            game,
            points[len(points) // 2],
            Plan(points, (path or [machine.heading])[-1], len(path)),
        )

        def plan(label: str, new: list[Heading]) -> Offer:
            return offer(label, PlanMove(Path(new) or None, machine.ref), about=None)

        facing = path[-1] if path else machine.heading
        if left and not obstacle:
            page.offers = [
                plan(f"{ARROWS[turned(facing, turn)]} {label}", [*path, turned(facing, turn)])
                for label, turn in _STEERING.items()
            ]
            if left > 1:
                page.offers.append(plan(f"{ARROWS[facing]} All {left}", path + [facing] * left))
        if game.first and game.to_move is not machine:
            page.lines.append(note(f"It is not {machine.name}'s turn yet."))
        if path:
            go = Move(path, machine.ref, confirmed=True)
            page.tools = [
                offer("Go", go, machine.id, "grave" if obstacle else "likely"),
                plan("Back", path[:-1]),
            ]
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
