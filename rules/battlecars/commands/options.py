"""What the game's actions share: their options, and finding who acts."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, get_args

from rules.battlecars.data.charts import Ammo, Kind, Surface
from rules.battlecars.machine import Figure, Machine
from rules.battlecars.mechanics.sight import surface_under
from rules.battlecars.state import Battlecars
from rules.common.options import acting, own_unless_typed, read_target, target_names
from rules.core.commands import Action
from rules.core.engine import Scene
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref, which_of
from rules.referee.caller import Caller
from rules.text.refusals import Refusal

BikeScene = Scene[Battlecars, Machine]
BikeCaller = Caller[Battlecars, Machine]


def _surfaces(caller: BikeCaller, typed: Typed) -> tuple[Surface, ...]:
    """There is nothing to ask where the board knows."""
    return () if caller.find(typed.get("vehicle")).at else get_args(Surface)


def carried(caller: BikeCaller, typed: Typed, kinds: Iterable[Ammo]) -> list[Ammo]:
    pods = caller.find(typed.get("vehicle")).pods.values()
    return [kind for kind in kinds if any(kind in pod.load for pod in pods)]


OwnOrQuick = Annotated[Ref | None, acting(own_unless_typed("speed"))]
Speed = Annotated[int | None, Option("Its speed; leave it out to use the sheet's")]
OnSurface = Annotated[
    Surface | None,
    Option("What it is driving on; road, or as on the board, unless you say", menu=_surfaces),
]
TargetKind = Annotated[Kind | None, Option("What a target with no sheet is; a bike unless you say")]


class BikeAction(Action, frozen=True):
    belongs_to = Battlecars


def own_or_paper(
    scene: BikeScene, id: Ref | None, speed: int | None, kind: Kind | None = None, name: str = ""
) -> tuple[Machine, int]:
    """The vehicle that acts and its speed: from its sheet, or typed for a quick roll."""
    if id is None:
        name = name or f"The {kind or 'bike'}"
        scene.actor = Machine.on_paper(name, kind or "bike", speed or 0)
    machine = scene.actor or scene.vehicle(id)
    need_kind(machine, kind)
    if speed not in (None, machine.speed):
        scene.note(f"Speed {speed} was typed; {machine.name}'s sheet had {machine.speed}.")
    elif machine.sealed:
        scene.forbid(f"{machine.name}'s speed is still sealed: a GM can /turn reveal.")
    return machine, machine.speed if speed is None else speed


def target_option(
    left_out: Callable[[BikeCaller, Typed], Ref | None],
    suggest: Callable[[BikeCaller, Typed], Iterable[str]] = target_names,
) -> Option[Any]:
    return Option(
        "The other vehicle, if it has a sheet",
        read=read_target,
        left_out=left_out,
        suggest=suggest,
        closed=True,
        assumed=True,
    )


def only_target(rivals: Sequence[Machine]) -> Ref | None:
    """For a target that is left out. With no rival on a sheet, it is one on paper."""
    if rivals[1:]:
        raise which_of("Which target (for one with no sheet, add target_kind)", "target", rivals)
    return rivals[0].ref if rivals else None


def target_of(scene: BikeScene, actor: Machine, id: Ref | None, kind: Kind | None) -> Machine:
    if id is None:
        if actor.stored and scene.game.rivals_of(actor):
            scene.note("No target was named, so this is at one whose sheet you keep yourselves.")
        return Machine.on_paper("the target", kind or "bike", 0)
    target = scene.target(id, actor)
    need_kind(target, kind)
    return target


def surface_for(scene: BikeScene, machine: Machine, typed: Surface | None) -> Surface:
    known = surface_under(scene.game, machine)
    if machine.at and typed not in (None, known):
        scene.forbid(f"By the board, {machine.name} is on {known}, so leave out surface.")
    return typed or known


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
    if machine.stored:
        scene.game.need_speeds_known()
    if machine.out:
        scene.forbid(f"{machine.name} is out of the fight: {machine.out}.")
    elif machine.stored and scene.game.first and (mover := scene.game.to_move) is not machine:
        now = f"It is {mover.name}'s turn" if mover else "Every turn is over"
        scene.forbid(f"{now}, so {machine.name} can only return fire.")
    elif machine.done and machine.at:
        scene.forbid(f"{machine.name}'s turn is over until the next round.")
    elif machine.done:
        scene.note(f"{machine.name}'s turn is over, unless a new round has begun: /next.")


def note_figures(scene: BikeScene, machine: Machine, figure: Figure) -> None:
    """Say so if the figures that it drives by are stand-ins."""
    if figure in machine.figures:
        scene.rests_on(machine, figure)
    elif machine.kind != "bike":
        scene.stand_in(f"a bike's {figure.partition('-')[0]} for a {machine.kind}")
