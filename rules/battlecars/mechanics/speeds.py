"""Setting speeds, in the open or sealed."""

from rules.battlecars.data.charts import ACCELERATION, BRAKING, Surface
from rules.battlecars.data.house_rules import SEALED_SPEEDS
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.legality import need_in_fight, note_figures, surface_for
from rules.battlecars.state import Battlecars, BikeScene
from rules.text.refusals import Refusal


def reveal_speeds(scene: BikeScene) -> None:
    for machine in scene.game.vehicles:
        if machine.sealed:
            machine.speed, machine.sealed = int(scene.unseal(machine.sealed)), ""
            scene.step(machine.name, f"speed {machine.speed}")
            scene.game.speeds_shown = True


def speed_steps(machine: Machine, surface: Surface) -> tuple[int, int]:
    """How much it can speed up in a round, and how much it can brake."""
    up = machine.figures.get("acceleration", ACCELERATION[machine.has("supercharger")])
    down = machine.figures.get("braking", BRAKING[machine.has("power-brakes")])
    return up[surface != "road"], down[surface != "road"]


def _range(game: Battlecars, machine: Machine, surface: Surface) -> tuple[int, int, str]:
    """The lowest and highest speed that it may set, and why."""
    start, (up, down) = machine.start_speed, speed_steps(machine, surface)
    high = min(start + up, game.top_speed(machine))
    low = min(max(start - down, 0), high)
    return low, high, f"from {start}, up {up} or down {down} on {surface}"


def speeds_in_reach(game: Battlecars, machine: Machine) -> range:
    """The speeds that it may set, the fastest first."""
    low, high, _ = _range(game, machine, game.surface_under(machine))
    return range(high, low - 1, -1)


def why_speed_stands(game: Battlecars, machine: Machine) -> str:
    """Why it can no longer set its speed, or nothing while it can."""
    if machine.has_set_off:
        return f"{machine.name} has begun its move, so its speed stands until next round."
    # On a real table with no order, a spin may be long past without anyone having said so.
    if machine.done and (game.first or machine.at or not machine.locked):
        return f"{machine.name}'s turn is over, so its speed stands until next round."
    starts_afresh = machine.was_stopped and not machine.speed
    if game.rule(SEALED_SPEEDS) == "on" and game.speeds_shown and not starts_afresh:
        return "This round's speeds are revealed, so only a vehicle that was stopped sets one."
    return ""


def open_speeds(game: Battlecars, machine: Machine) -> list[int]:
    """The speeds that it may still set in the open, the fastest first."""
    is_fixed = game.sealing or why_speed_stands(game, machine)
    return [] if is_fixed else list(speeds_in_reach(game, machine))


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
