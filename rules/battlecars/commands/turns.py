"""The commands that open a round: speeds, and the order of turns."""

from typing import Annotated

from rules.battlecars.commands.options import BikeAction, BikeCaller, OnSurface
from rules.battlecars.data.house_rules import SEALED_SPEEDS
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.speeds import check_speed, reveal_speeds, speeds_in_reach
from rules.battlecars.mechanics.turns import roll_order
from rules.battlecars.state import BikeScene
from rules.common.options import OwnVehicle
from rules.core.options import Option, Typed
from rules.text.refusals import Refusal


def _legal_speeds(caller: BikeCaller, typed: Typed) -> range:
    return speeds_in_reach(caller.game, caller.find(typed.get("vehicle")))


class SetSpeed(BikeAction, frozen=True):
    """Set a vehicle's speed for this round"""

    slash = "speed"
    example = "speed:6"
    form = ("speed", "surface")
    overridable = True
    topic = "speed"

    speed: Annotated[int, Option("The new speed", low=-99, menu=_legal_speeds, secret=True)]
    vehicle: OwnVehicle = None
    surface: OnSurface = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        limits = check_speed(scene, machine, self.speed, self.surface)
        if scene.game.sealing:
            return self._seal(scene, machine)
        machine.speed, machine.sealed = self.speed, ""
        scene.step("Allowed", limits)
        scene.record(speed=self.speed)
        return f"{machine.name} goes at speed {self.speed}"

    def _seal(self, scene: BikeScene, machine: Machine) -> str:
        machine.sealed = scene.seal(str(self.speed))
        scene.record(sealed=machine.sealed)
        scene.aside = f"{machine.name}'s speed of {self.speed} is sealed. Only you can see this."
        if missing := len(scene.game.unsealed):
            sealed = len(scene.game.open_secrets())
            scene.only_counts = True
            return f"{machine.name}'s speed is sealed: {sealed} of {sealed + missing} are in"
        reveal_speeds(scene)
        scene.record(speed=self.speed)
        return "All speeds are in"


class RevealSpeeds(BikeAction, frozen=True):
    """With the house rule sealed-speeds, show them now; latecomers keep theirs (GM)"""

    slash = "turn reveal"
    for_gm = "reveal the speeds"
    topic = "speed"

    def resolve(self, scene: BikeScene) -> str:
        if scene.game.speeds_known:
            raise Refusal(f"No speed is sealed. That takes the house rule {SEALED_SPEEDS.name}.")
        late = [machine for machine in scene.game.fighting if not machine.sealed]
        reveal_speeds(scene)
        scene.game.speeds_shown = True
        for machine in late:
            scene.step(machine.name, f"sealed none, and keeps speed {machine.speed}")
        return "The speeds are revealed"


class RollOrder(BikeAction, frozen=True):
    """Roll for who goes first; from then on, turns are kept in order (GM)"""

    slash = "turn order"
    for_gm = "roll the turn order"
    rolls = "dice"
    topic = "round"

    first: bool = False  # a button never rolls it again

    def resolve(self, scene: BikeScene) -> str:
        if self.first and scene.game.first:
            raise Refusal("There is a turn order already. /turn order rolls it again.")
        return f"{roll_order(scene).name} goes first"
