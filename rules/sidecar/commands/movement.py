"""Moving, stopping and bogging."""

from typing import Annotated, get_args

from rules.core.options import Option, usually
from rules.core.vehicles import Ref
from rules.sidecar.commands.options import GroupStep, OwnCycle, able_cycle
from rules.sidecar.data import Terrain
from rules.sidecar.mechanics import limits, movement
from rules.sidecar.mechanics.limits import cycle_group
from rules.sidecar.state import CycleScene

_DRIVABLE = [terrain for terrain in get_args(Terrain) if terrain != "marsh"]


class MoveGroup(GroupStep, frozen=True):
    """Play a Movement card on the group"""

    slash = "sidecar move"
    topic = "movement"

    vehicle: Annotated[Ref | None, able_cycle(limits.cannot_move)] = None

    def resolve(self, scene: CycleScene) -> str:
        return movement.move(scene, cycle_group(scene, self.vehicle))


class Stop(GroupStep, frozen=True):
    """Stop the group, in the open or on a Terrain card"""

    slash = "sidecar stop"
    example = "terrain:woods"
    form = ("terrain",)
    topic = "movement"

    terrain: Annotated[
        Terrain | None, Option("The Terrain card that it stops on", menu=usually(*_DRIVABLE))
    ] = None
    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        return movement.stop(scene, cycle_group(scene, self.vehicle), self.terrain)


class Bog(GroupStep, frozen=True):
    """Report the card that you drew to see whether the cycle bogs down"""

    slash = "sidecar bog"
    example = "red:True"
    topic = "movement"

    red: Annotated[bool, Option("Whether its position number is red, in column 4 (or 6 in wire)")]
    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        return movement.check_bog(scene, cycle_group(scene, self.vehicle), self.red)


class Unbog(GroupStep, frozen=True):
    """Free a bogged cycle; it always works, and draws no card"""

    slash = "sidecar unbog"
    topic = "movement"

    vehicle: Annotated[Ref | None, able_cycle(limits.cannot_unbog)] = None

    def resolve(self, scene: CycleScene) -> str:
        return movement.unbog(cycle_group(scene, self.vehicle))
