"""Carrying out a plan: its speed, its path with any drops, and then its shots."""

from itertools import takewhile

from rules.battlecars.commands.fire import Fire
from rules.battlecars.commands.notation import Plan, Shot
from rules.battlecars.commands.options import BikeScene, need_turn
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.endings import ending, record_ending
from rules.battlecars.mechanics.paths import EXAMPLE, Path
from rules.battlecars.mechanics.pods import Drop, drop_site
from rules.battlecars.mechanics.previews import drops_after, foresee
from rules.battlecars.mechanics.prospects import hopeful_shots, legal_shots
from rules.battlecars.mechanics.speeds import check_speed
from rules.battlecars.mechanics.travel import travel
from rules.battlecars.state import Battlecars
from rules.core.events import Befell, Collided, Dropped, Hit, Moved, Skidded
from rules.text.lines import capital, count
from rules.text.names import listed
from rules.text.refusals import Refusal


def need_on_the_board(game: Battlecars, machine: Machine) -> None:
    game.need_board()
    if machine.point is None:
        raise Refusal(f"{machine.name} is not on the board. A GM puts it there with /map place.")
    if machine.may_face:
        raise Refusal(f"After its skid, set {machine.name}'s facing first.")
    game.need_speeds_known()


def too_far(machine: Machine, plan: Plan) -> str:
    if len(plan.steered) <= plan.points(machine):
        return ""
    left = count(plan.points(machine), "point")
    return f"That path is {len(plan.steered)} long, but at speed {plan.speed} it has {left} left."


def _check(scene: BikeScene, machine: Machine, plan: Plan) -> None:
    """All of it, before any die is rolled."""
    need_on_the_board(scene.game, machine)
    need_turn(scene, machine)
    if not (plan.steered or plan.whole or plan.drops or plan.shots or plan.speed != machine.speed):
        raise Refusal(f"That path goes nowhere. Try {EXAMPLE}.")
    if plan.speed != machine.speed:
        check_speed(scene, machine, plan.speed, None)
    if fault := too_far(machine, plan):
        scene.forbid(fault)
    seen = foresee(scene.game, machine, plan)
    if seen.obstacle and machine.kind == "pedestrian":
        raise Refusal(f"{machine.name} is on foot, and has to go round {seen.obstacle}.")
    if len(seen.landings) < len(plan.drops) or len(seen.prospects(plan.shots)) < len(plan.shots):
        raise Refusal(
            f"{machine.name} cannot make all of those drops and shots on that path. /move with no "
            "options shows which it can."
        )


def _cut_short(scene: BikeScene, machine: Machine) -> bool:
    stoppers = Collided | Skidded | Blasted if machine.out else Collided | Skidded
    return any(isinstance(event, stoppers) for event in scene.befell(machine, Befell))


def _drive(scene: BikeScene, machine: Machine, plan: Plan) -> None:
    path = plan.path(machine)
    if path:
        scene.step("Path", f"from {machine.at}, {Path(path).in_words()}")
    for steps in range(len(path) + 1):
        for dropping in drops_after(plan, steps, len(path)):
            if drop_site(scene.game, machine, dropping.kind):
                Drop(dropping.kind, machine.ref).resolve(scene)
        if steps < len(path):
            travel(scene, machine, path[steps])
        if _cut_short(scene, machine):
            return


def _shoot(scene: BikeScene, machine: Machine, shots: list[Shot]) -> list[str]:
    """Mines on the way may have cost it a pod, or its computer."""
    return [
        Fire(weapon, target=target, vehicle=machine.ref).resolve(scene)
        for weapon, target in shots
        if (weapon, target) in [(s.weapon, s.target.id) for s in legal_shots(scene.game, machine)]
    ]


def _start_of_skid(scene: BikeScene, machine: Machine) -> str:
    events = scene.befell(machine, Befell)
    before = list(takewhile(lambda event: not isinstance(event, Skidded), events))
    met = next((e for e in reversed(before) if isinstance(e, Met | Moved)), None)
    if isinstance(met, Met) and not met.dodged and met.kind != "mines":
        return f"hits {met.label}"
    slide = next(event for event in events if isinstance(event, Moved) and event.drifting)
    return f"skids at {slide.through[0]}"


def _drive_in_words(scene: BikeScene, machine: Machine, completed: bool) -> str:
    ended = ending(scene, machine)
    if not completed:
        skidded = scene.befell(machine, Skidded)
        return f"{_start_of_skid(scene, machine)}, {ended}" if skidded else ended
    verb = "walks" if machine.kind == "pedestrian" else "drives"
    went = f"{verb} to" if scene.befell(machine, Moved) else "stays at"
    return ", and ".join(filter(None, [f"{went} {machine.at}", ended]))


def carry_out(scene: BikeScene, machine: Machine, plan: Plan) -> str:
    _check(scene, machine, plan)
    machine.speed = plan.speed
    _drive(scene, machine, plan)
    completed = not _cut_short(scene, machine)
    record_ending(scene, machine)
    scene.record(completed=completed, at=machine.at, stopped=not machine.speed)
    verdicts = [f"{machine.name} {_drive_in_words(scene, machine, completed)}"]
    if dropped := scene.events_of(Dropped):
        verdicts.append(
            f"it drops {listed(f'{capital(e.kind)} {e.number} at {e.at}' for e in dropped)}"
        )
    shots = _shoot(scene, machine, plan.shots) if completed else []
    if plan.shots:
        dealt = {hit.vehicle: hit.damage for hit in scene.events_of(Hit) if hit.by == machine.id}
        scene.record(damages=[dealt.get(shot.target, 0) for shot in plan.shots])
    if len(dropped) < len(plan.drops) or len(shots) < len(plan.shots):
        scene.note("The rest of its plan is called off, and no round was spent on that.")
    if machine.points_left and not machine.out:
        scene.step("Still to move", count(machine.points_left, "point"))
    elif plan.whole and not machine.may_face:
        machine.done |= completed or not hopeful_shots(scene.game, machine)
    return "; ".join([*verdicts, *(each.replace(f"{machine.name}'s", "its", 1) for each in shots)])
