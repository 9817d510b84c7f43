"""What the game's actions share: their options, and finding who acts."""

from typing import Annotated

from rules.battlecars.charts import Kind, Surface
from rules.battlecars.state import Battlecars, Figure, Machine
from rules.core.commands import Action
from rules.core.errors import Refusal
from rules.core.options import Option
from rules.core.scene import Scene

BikeScene = Scene[Battlecars, Machine]

Speed = Annotated[int | None, Option("Its speed; leave it out to use the sheet's")]
OnSurface = Annotated[Surface, Option("What it is driving on; road unless you say")]
TargetKind = Annotated[Kind | None, Option("What a target with no sheet is; a bike unless you say")]


class BikeAction(Action, frozen=True):
    belongs_to = Battlecars


def own_or_paper(
    scene: BikeScene, typed: str | None, speed: int | None, kind: Kind | None = None, name: str = ""
) -> tuple[Machine, int]:
    """The vehicle that acts and its speed: from its sheet, or typed for a quick roll."""
    if speed is None and not typed and not scene.game.vehicles:
        raise Refusal("Add the speed option: there is no sheet to read it from.")
    other_kind = kind and all(machine.kind != kind for machine in scene.own_vehicles())
    if speed is None or typed:
        machine: Machine | None = scene.vehicle(typed)
    else:
        machine = None if other_kind else scene.vehicle_if_any(None)
    if machine is None:
        if scene.game.vehicles:
            scene.note("A quick roll: add the vehicle option to use and update a sheet.")
        return Machine.on_paper(
            name or f"The {kind or 'bike'}", kind or "bike", speed or 0
        ), speed or 0
    need_kind(machine, kind)
    if speed not in (None, machine.speed):
        scene.note(f"Speed {speed} was typed; {machine.name}'s sheet had {machine.speed}.")
    elif machine.sealed:
        scene.forbid(f"{machine.name}'s speed is still sealed: a GM can /turn reveal.")
    return machine, machine.speed if speed is None else speed


def target_of(scene: BikeScene, actor: Machine, typed: str | None, kind: Kind | None) -> Machine:
    if not typed:
        return Machine.on_paper("the target", kind or "bike", 0)
    target = scene.involve(scene.game.find(typed))
    if target is actor:
        raise Refusal(f"{actor.name} cannot be its own target. Name another vehicle.")
    if not actor.stored and not scene.request.odds and not scene.is_gm:
        raise Refusal(f"To attack {target.name}, name a vehicle of your own in the vehicle option.")
    need_kind(target, kind)
    return target


def need_kind(machine: Machine, kind: Kind | None) -> None:
    if kind not in (None, machine.kind):
        raise Refusal(f"{machine.name} is a {machine.kind}, so leave out the kind.")


def need_wheels(machine: Machine, to: str) -> None:
    if machine.kind == "pedestrian":
        raise Refusal(f"{machine.name} is on foot, and only bikes and cars {to}.")


def need_in_fight(scene: BikeScene, machine: Machine) -> None:
    if machine.out and not machine.owes_skid:
        scene.forbid(f"{machine.name} is out of the fight: {machine.out}.")


def need_turn(scene: BikeScene, machine: Machine) -> None:
    """For what a driver chooses to do. Turns bind only once an order has been rolled."""
    if machine.out:
        scene.forbid(f"{machine.name} is out of the fight: {machine.out}.")
    elif machine.stored and scene.game.first and (mover := scene.game.to_move) is not machine:
        now = f"It is {mover.name}'s turn" if mover else "Every turn is over"
        scene.forbid(f"{now}, so {machine.name} can only return fire.")


def figures(
    scene: BikeScene, machine: Machine, figure: Figure, for_bikes: tuple[int, ...]
) -> tuple[int, ...]:
    """The sheet's own figures, or else the bike's."""
    if figure in machine.figures:
        scene.rests_on(machine, figure)
        return tuple(machine.figures[figure])
    if machine.kind != "bike":
        scene.stand_in(f"a bike's {figure.partition('-')[0]} for a {machine.kind}")
    return for_bikes
