"""What the game's actions share: their options, and finding who acts."""

from collections.abc import Sequence
from typing import Annotated, get_args

from rules.battlecars.data.charts import Kind, Surface
from rules.battlecars.machine import Machine
from rules.battlecars.state import Battlecars, BikeScene
from rules.common.options import acting, own_unless_typed
from rules.core.commands import Action
from rules.core.events import Gravity
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref, which_of
from rules.referee.caller import Caller
from rules.text.refusals import Refusal

BikeCaller = Caller[Battlecars, Machine]


def _surfaces(caller: BikeCaller, typed: Typed) -> tuple[Surface, ...]:
    """A form offers no surfaces on the board, which already knows the surface."""
    return () if caller.find(typed.get("vehicle")).at else get_args(Surface)


OwnOrQuick = Annotated[Ref | None, acting(own_unless_typed("speed"))]
Speed = Annotated[int | None, Option("Its speed; leave it out to use the sheet's")]
OnSurface = Annotated[
    Surface | None,
    Option("What it is driving on; road, or as on the board, unless you say", menu=_surfaces),
]
TargetKind = Annotated[Kind | None, Option("What a target with no sheet is; a bike unless you say")]


class BikeAction(Action, frozen=True):
    belongs_to = Battlecars


class Mishap(BikeAction, frozen=True):
    """A skid, a hazard or a collision, which can also be rolled for a vehicle with no sheet."""

    quick = True
    rolls = "dice"
    overridable = True
    tells = Gravity.COLLISION


def own_or_paper(
    scene: BikeScene, id: Ref | None, speed: int | None, kind: Kind | None = None, name: str = ""
) -> tuple[Machine, int]:
    """The vehicle that acts and its speed: from its sheet, or typed for a quick roll."""
    if id is None:
        name = name or f"The {kind or 'bike'}"
        scene.actor = Machine.on_paper(name, kind or "bike", speed or 0)
    machine = scene.actor or scene.vehicle(id)
    _need_kind(machine, kind)
    if speed not in (None, machine.speed):
        scene.note(f"Speed {speed} was typed; {machine.name}'s sheet had {machine.speed}.")
    elif machine.sealed:
        scene.forbid(f"{machine.name}'s speed is still sealed: a GM can /turn reveal.")
    return machine, machine.speed if speed is None else speed


def only_target(rivals: Sequence[Machine]) -> Ref | None:
    """The rival that is meant when no target is typed, or None for one on paper."""
    if rivals[1:]:
        raise which_of("Which target (for one with no sheet, add target_kind)", "target", rivals)
    return rivals[0].ref if rivals else None


def target_of(scene: BikeScene, actor: Machine, id: Ref | None, kind: Kind | None) -> Machine:
    if id is None:
        if actor.stored and scene.game.rivals_of(actor):
            scene.note("No target was named, so this is at one whose sheet you keep yourselves.")
        return Machine.on_paper("the target", kind or "bike", 0)
    target = scene.target(id, actor)
    _need_kind(target, kind)
    return target


def _need_kind(machine: Machine, kind: Kind | None) -> None:
    if kind not in (None, machine.kind):
        raise Refusal(f"{machine.name} is a {machine.kind}, so leave out the kind.")
