"""Moving, stopping, bogging, changing seats and leaving the cycle."""

from typing import Annotated, get_args

from rules.core.events import Moved
from rules.core.options import Option, usually
from rules.core.vehicles import Ref
from rules.sidecar import limits
from rules.sidecar.action import CycleAction, CycleScene, cycle_group, need
from rules.sidecar.display import report_abilities, where
from rules.sidecar.options import OwnCycle, able_cycle
from rules.sidecar.state import CycleGroup
from rules.sidecar.values import BOG_COLUMN, SEATS, Terrain
from rules.text.lines import capital
from rules.text.names import listed
from rules.text.refusals import Refusal

_DRIVABLE = [terrain for terrain in get_args(Terrain) if terrain != "marsh"]


class Move(CycleAction, frozen=True):
    """Play a Movement card on the group"""

    slash = "sidecar move"
    role = "move"
    topic = "movement"

    vehicle: Annotated[Ref | None, able_cycle(limits.cannot_move)] = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "move", limits.cannot_move(group))
        if group.bog_due:
            scene.note(
                f"No bog check was reported for the {group.terrain}, so it counts as passed."
            )
        group.moving, group.bog_due, group.terrain = True, False, "open"
        scene.happens(Moved(group.id))
        report_abilities(scene, group)
        return f"{group.name} is moving"


class Stop(CycleAction, frozen=True):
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
        group = cycle_group(scene, self.vehicle)
        need(group, "stop", limits.cannot_stop(group) or limits.mined(group))
        need(group, "stop again", limits.unchecked(group))
        if not group.moving and not self.terrain:
            raise Refusal(f"{group.name} is stopped already.")
        if self.terrain == "marsh":
            raise Refusal("A vehicle may not enter marsh. Stop on other terrain, or keep moving.")
        group.moving, group.terrain = False, self.terrain or "open"
        group.bog_due = group.terrain in BOG_COLUMN and not group.bogged
        if group.bog_due:
            column = BOG_COLUMN[group.terrain]
            scene.step("Bog check", f"draw a real card. Red in position column {column} bogs it.")
        report_abilities(scene, group)
        return f"{group.name} stops {where(group.terrain)}"


def red_bogs(scene: CycleScene, terrain: Terrain | None) -> bool:
    """Where nobody has named the terrain, a player who made a bog check is believed."""
    soft = listed(BOG_COLUMN, "or")
    if terrain is None:
        scene.note(f"No terrain was given, so I take it to be {soft}.")
    elif terrain not in BOG_COLUMN:
        scene.note(f"Nothing bogs {where(terrain)}: a red card counts only in {soft}.")
    return terrain is None or terrain in BOG_COLUMN


class Bog(CycleAction, frozen=True):
    """Report the card that you drew to see whether the cycle bogs down"""

    slash = "sidecar bog"
    example = "red:True"
    topic = "movement"

    red: Annotated[bool, Option("Whether its position number is red, in column 4 (or 6 in wire)")]
    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "bog", limits.cannot_bog(group))
        bogs = self.red and red_bogs(scene, None if group.moving else group.terrain)
        group.bog_due, group.bogged = False, bogs
        group.moving = group.moving and not bogs
        scene.record(bogged=bogs)
        report_abilities(scene, group)
        return f"{group.name} {'bogs down' if bogs else 'does not bog'}"


class Unbog(CycleAction, frozen=True):
    """Free a bogged cycle; it always works, and draws no card"""

    slash = "sidecar unbog"
    topic = "movement"

    vehicle: Annotated[Ref | None, able_cycle(limits.cannot_unbog)] = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "unbog", limits.cannot_unbog(group))
        group.bogged = False
        report_abilities(scene, group)
        return f"{group.name} pulls free"


def _change_seats(scene: CycleScene, group: CycleGroup) -> None:
    group.driver, group.gunner = group.gunner, group.driver
    scene.unreported |= set(SEATS)  # by seat, it would read as if the men themselves had changed
    for seat in SEATS:
        scene.step(capital(seat), f"{group.man(seat).name}, {group.man(seat).condition}")
    report_abilities(scene, group)


class Swap(CycleAction, frozen=True):
    """Have the driver and gunner change seats, while stopped"""

    slash = "sidecar swap"
    topic = "crew"

    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "swap seats", limits.cannot_swap(group))
        _change_seats(scene, group)
        return f"{group.name} swaps seats: {group.driver.name} now drives"


class TakeOver(CycleAction, frozen=True):
    """Have the gunner take the place of a lost driver"""

    slash = "sidecar take-over"
    topic = "crew"

    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "take over", limits.cannot_take_over(group))
        _change_seats(scene, group)
        return f"{group.driver.name} takes over as {group.name}'s driver"


class Abandon(CycleAction, frozen=True):
    """Leave the cycle for good, while stopped, and go on as infantry"""

    slash = "sidecar abandon"
    topic = "crew"

    vehicle: OwnCycle = None

    def resolve(self, scene: CycleScene) -> str:
        group = cycle_group(scene, self.vehicle)
        need(group, "abandon the cycle", limits.cannot_abandon(group))
        group.leave_cycle("abandoned")
        report_abilities(scene, group)
        for man in group.men:
            scene.step(man.name, f"carries his {man.weapon}")
        return f"{group.name} abandons the cycle"
