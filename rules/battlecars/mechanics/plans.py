"""A turn's plan, and carrying it out: its speed, its path with any drops, and then its shots."""

from itertools import groupby, takewhile
from typing import NamedTuple

from msgspec import Struct

from rules.battlecars.data.charts import Missile, Passive
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.endings import record_ending
from rules.battlecars.mechanics.pods import drop, ready_pod
from rules.battlecars.mechanics.prospects import Prospect, hopeful_shots, legal_shots, targets_left
from rules.battlecars.mechanics.shots import Aim, fire
from rules.battlecars.mechanics.speeds import check_speed
from rules.battlecars.mechanics.travel import obstacle_ahead, travel
from rules.battlecars.state import Battlecars, BikeScene
from rules.core.engine import Scene
from rules.core.events import Befell, Collided, Hit, Moved, Skidded
from rules.core.game import Marker
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.space.grid import Heading
from rules.text.lines import Line, count
from rules.text.names import listed
from rules.text.refusals import Refusal


class Path(list[Heading]):
    """One heading for each point that is moved."""

    def __str__(self) -> str:
        return " ".join(f"{heading}{len(list(run))}" for heading, run in groupby(self))

    def in_words(self) -> str:
        """The count comes first, since N7 could also be a point on the board."""
        return ", ".join(f"{len(list(run))} {heading}" for heading, run in groupby(self))


class Dropping(NamedTuple):
    kind: Passive
    after: int | None = None  # points into the move, if not at its end

    def __str__(self) -> str:
        return self.kind if self.after is None else f"{self.kind} {self.after}"


Landing = tuple[Dropping, Marker]


class Shot(NamedTuple):
    weapon: Missile
    target: Ref

    def __str__(self) -> str:
        return f"{'mg' if self.weapon == 'machine-gun' else self.weapon}{self.target}"


class Plan(Struct, frozen=True):
    speed: int
    steered: list[Heading]
    drops: list[Dropping]
    shots: list[Shot]  # from where it ends
    whole: bool  # it runs straight on for any points left, and ends the turn

    def points(self, machine: Machine) -> int:
        return machine.points_at(self.speed)

    def path(self, machine: Machine) -> list[Heading]:
        rest = self.points(machine) - len(self.steered) if self.whole else 0
        return self.steered + (self.steered or [machine.heading])[-1:] * rest


def too_far(machine: Machine, plan: Plan) -> str:
    if len(plan.steered) <= plan.points(machine):
        return ""
    left = count(plan.points(machine), "point")
    return f"That path is {len(plan.steered)} long, but at speed {plan.speed} it has {left} left."


def possible_shots(game: Battlecars, machine: Machine, shots: list[Shot]) -> dict[Shot, Prospect]:
    """The shots that it could take now: one at each target, and no more than it may."""
    legal = {(s.weapon, s.target.id): s for s in legal_shots(game, machine)} if shots else {}
    taken = {shot.target: shot for shot in shots if shot in legal}
    return {shot: legal[shot] for shot in list(taken.values())[: targets_left(machine)]}


def _need_possible(scene: BikeScene, machine: Machine, plan: Plan) -> None:
    """Refuse a plan that could not be done even if nothing on the way touched the vehicle."""
    draft = Scene(scene.rules, View(scene.game), scene.dice, overruled=False)
    ghost, path, obstacle = draft.vehicle(machine.id), plan.path(machine), ""
    drops = _drop_after(draft, ghost, plan, 0, len(path))
    for steps, heading in enumerate(path, 1):
        if obstacle := obstacle_ahead(draft.game, ghost, heading):
            break
        assert ghost.point
        ghost.at, ghost.heading = str(ghost.point.step(heading)), heading
        drops += _drop_after(draft, ghost, plan, steps, len(path))
    if obstacle and machine.kind == "pedestrian":
        raise Refusal(f"{machine.name} is on foot, and has to go round {obstacle}.")
    shots = {} if obstacle else possible_shots(draft.game, ghost, plan.shots)
    if len(drops) < len(plan.drops) or len(shots) < len(plan.shots):
        raise Refusal(
            f"{machine.name} cannot make all of those drops and shots on that path. /move with no "
            "options shows which it can."
        )


def is_cut_short(scene: BikeScene, machine: Machine) -> bool:
    stoppers = Collided | Skidded | Blasted if machine.out else Collided | Skidded
    return any(isinstance(event, stoppers) for event in scene.befell(machine, Befell))


def _drop_after(
    scene: BikeScene, machine: Machine, plan: Plan, steps: int, length: int
) -> list[Landing]:
    """Make the drops that are due so many steps along the path, as far as its pods allow."""
    due = [each for each in plan.drops if steps == (length if each.after is None else each.after)]
    return [
        (each, drop(scene, machine, each.kind))
        for each in due
        if ready_pod(scene.game, machine, each.kind)
    ]


def drive(scene: BikeScene, machine: Machine, plan: Plan) -> list[Landing]:
    """Follow the plan's path until something cuts it short, and say what it dropped."""
    path, machine.speed = plan.path(machine), plan.speed
    start, first_line = machine.at, len(scene.working)
    landed = _drop_after(scene, machine, plan, 0, len(path))
    for steps, heading in enumerate(path, 1):
        travel(scene, machine, heading)
        if is_cut_short(scene, machine):
            break
        landed += _drop_after(scene, machine, plan, steps, len(path))
    if path:
        scene.working.insert(first_line, _path_driven(scene, machine, start, path))
    return landed


def _path_driven(scene: BikeScene, machine: Machine, start: str, path: list[Heading]) -> Line:
    """As much of the path as it drove, before any skid or crash."""
    points = sum(len(e.through) - 1 for e in scene.befell(machine, Moved) if not e.drifting)
    short = f"{count(len(path) - points, 'point')} short of its plan" if path[points:] else ""
    return Line(
        ", ".join(filter(None, [f"from {start}", Path(path[:points]).in_words(), short])), "Path"
    )


def _shoot(scene: BikeScene, machine: Machine, shots: list[Shot]) -> list[str]:
    """Take the shots that it still can, since mines may have cost it a pod or its computer."""
    return [
        f"its {fire(scene, machine, scene.other(shot.target), Aim(shot.weapon))}"
        for shot in shots
        if possible_shots(scene.game, machine, [shot])
    ]


def _start_of_skid(scene: BikeScene, machine: Machine) -> str:
    events = scene.befell(machine, Befell)
    before = list(takewhile(lambda event: not isinstance(event, Skidded), events))
    met = next((e for e in reversed(before) if isinstance(e, Met | Moved)), None)
    if isinstance(met, Met) and met.is_slippery:
        return f"hits {met.label}"
    slide = next(event for event in events if isinstance(event, Moved) and event.drifting)
    return f"skids at {slide.through[0]}"


def _drive_in_words(scene: BikeScene, machine: Machine, ended: str) -> str:
    if is_cut_short(scene, machine):
        skidded = scene.befell(machine, Skidded)
        return f"{_start_of_skid(scene, machine)}, {ended}" if skidded else ended
    verb = "walks" if machine.kind == "pedestrian" else "drives"
    went = f"{verb} to" if scene.befell(machine, Moved) else "stays at"
    return ", and ".join(filter(None, [f"{went} {machine.at}", ended]))


def carry_out(scene: BikeScene, machine: Machine, plan: Plan) -> str:
    if plan.speed != machine.speed:
        check_speed(scene, machine, plan.speed, None)
    if fault := too_far(machine, plan):
        scene.forbid(fault)
    if plan.drops or plan.shots or machine.kind == "pedestrian":
        _need_possible(scene, machine, plan)
    dropped = [f"{marker.label} at {marker.at}" for _, marker in drive(scene, machine, plan)]
    completed = not is_cut_short(scene, machine)
    ended = record_ending(scene, machine)
    scene.record(completed=completed, at=machine.at, stopped=not machine.speed)
    verdicts = [f"{machine.name} {_drive_in_words(scene, machine, ended)}"]
    if dropped:
        verdicts.append(f"it drops {listed(dropped)}")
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
    return "; ".join([*verdicts, *shots])
