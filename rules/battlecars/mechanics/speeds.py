"""Setting speeds, in the open or sealed."""

from typing import Annotated

from rules.battlecars.commands.options import (
    BikeAction,
    BikeCaller,
    BikeScene,
    OnSurface,
    need_in_fight,
    note_figures,
    surface_for,
)
from rules.battlecars.data.charts import ACCELERATION, BRAKING, Surface
from rules.battlecars.data.house_rules import SEALED_SPEEDS
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.sight import surface_under
from rules.battlecars.state import Battlecars
from rules.common.options import OwnVehicle
from rules.core.options import Option, Typed
from rules.text.refusals import Refusal


def reveal_speeds(scene: BikeScene) -> None:
    for machine in scene.game.vehicles:
        if machine.sealed:
            machine.speed, machine.sealed = int(scene.unseal(machine.sealed)), ""
            scene.step(machine.name, f"speed {machine.speed}")
            scene.game.speeds_shown = True


def _range(game: Battlecars, machine: Machine, surface: Surface) -> tuple[int, int, str]:
    """The lowest and highest speed that it may set, and why."""
    column, start = surface != "road", machine.start_speed
    up = machine.figures.get("acceleration", ACCELERATION[machine.has("supercharger")])[column]
    down = machine.figures.get("braking", BRAKING[machine.has("power-brakes")])[column]
    high = min(start + up, game.top_speed(machine))
    return (
        min(max(start - down, 0), high),
        high,
        f"from {start}, up {up} or down {down} on {surface}",
    )


def speeds_in_reach(game: Battlecars, machine: Machine) -> range:
    """Fastest first."""
    low, high, _ = _range(game, machine, surface_under(game, machine))
    return range(high, low - 1, -1)


def _legal_speeds(caller: BikeCaller, typed: Typed) -> range:
    return speeds_in_reach(caller.game, caller.find(typed.get("vehicle")))


def why_speed_stands(game: Battlecars, machine: Machine) -> str:
    """Empty while it can still be set."""
    if machine.has_set_off:
        return f"{machine.name} has begun its move, so its speed stands until next round."
    # On a real table with no order, a spin may be long past without anyone having said so.
    if machine.done and (game.first or machine.at or not machine.locked):
        return f"{machine.name}'s turn is over, so its speed stands until next round."
    starts_afresh = machine.was_stopped and not machine.speed
    if game.rule(SEALED_SPEEDS) == "on" and game.speeds_shown and not starts_afresh:
        return "This round's speeds are revealed, so only a vehicle that was stopped sets one."
    return ""


def check_speed(scene: BikeScene, machine: Machine, speed: int, typed: Surface | None) -> str:
    """Refuse a speed that it cannot set now, or else say what its limits are."""
    if machine.owes_skid:
        raise Refusal(f"{machine.name}'s driver is dead: use /skid cause:driver-killed.")
    need_in_fight(scene, machine)
    if fault := why_speed_stands(scene.game, machine):
        scene.forbid(fault)
    low, high, why = _range(scene.game, machine, surface_for(scene, machine, typed))
    note_figures(scene, machine, "acceleration")
    note_figures(scene, machine, "braking")
    if high == (top := scene.game.top_speed(machine)):
        why += f", top speed {top}" + (" after damage" if top < machine.top_speed else "")
        scene.rests_on(machine, "top-speed")
    allowed = f"{low} to {high}" if low < high else f"only {low}"
    if speed < 0:
        rule = "Bikes cannot reverse" if machine.kind == "bike" else "A speed is never negative"
        raise Refusal(f"{rule}. {machine.name} can go {allowed} this round.")
    if not low <= speed <= high:
        scene.forbid(f"{machine.name} can go {allowed} this round: {why}.")
    return f"{allowed} ({why})"


class SetSpeed(BikeAction, frozen=True):
    """Set a vehicle's speed for this round"""

    slash = "speed"
    example = "speed:6"
    role = "move"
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
