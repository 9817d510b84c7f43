"""What lies along a plan's path, in words for the planner."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from rules.battlecars.data.charts import DODGE_ROLL, FACING_ROLL, TREES_ROLL, TYRE_HAZARDS
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import TYRES, Machine
from rules.battlecars.mechanics.plans import Plan
from rules.battlecars.mechanics.previews import Foresight
from rules.battlecars.mechanics.skids import safe_speed
from rules.battlecars.mechanics.travel import corner_angle
from rules.common.lookup.odds import rough_percent
from rules.core.events import Event, Moved, Skidded
from rules.text.lines import Line
from rules.text.names import listed


def danger_lines(seen: Foresight, machine: Machine, plan: Plan) -> list[Line]:
    """A line for each thing that the preview met, in order, and labelled with its point."""
    found = [*_trees(seen), *_hazards(seen), *_corner(seen, machine, plan), *_collision(seen)]
    return [
        Line(words, str(seen.points[steps])) for steps, words in sorted(found, key=lambda f: f[0])
    ]


def _steps(seen: Foresight, events: Sequence[Event]) -> int:
    return len(seen.points_after(events)) - 1


def _trees(seen: Foresight) -> Iterator[tuple[int, str]]:
    last = 0
    for risk in seen.risks:
        if risk.label == TREES_ROLL:
            steps = _steps(seen, risk.after)
            where = "a corner among trees" if steps == last else "trees"
            yield steps, f"{where}: {rough_percent(1 - risk.chance)} to crash"
            last = steps


def _spins(seen: Foresight) -> str:
    (facing,) = (risk for risk in seen.risks if risk.label == FACING_ROLL)
    return f"{rough_percent(1 - facing.chance)} to spin to a stop"


def _effects(seen: Foresight, place: int) -> str:
    """What comes of the hazard that is met in this place among the events."""
    met, *later = seen.events[place:]
    assert isinstance(met, Met)
    effects: list[str] = []
    for event in takewhile(lambda event: not isinstance(event, Met | Moved), later):
        if isinstance(event, Blasted):
            effects.append("a blast inside")
        elif isinstance(event, Skidded) and met.is_slippery:
            effects.append(f"a skid, {_spins(seen)}")
    if met.kind in TYRE_HAZARDS and TYRES[seen.machine.kind]:
        effects.insert(0, "tyre damage")
    return listed(effects)


def _hazards(seen: Foresight) -> Iterator[tuple[int, str]]:
    dodges = {len(r.after): n for n, r in enumerate(seen.risks) if r.label == DODGE_ROLL}
    for place, event in enumerate(seen.events):
        if not isinstance(event, Met):
            continue
        if place not in dodges:
            words = _effects(seen, place)
        elif hits := 1 - seen.risks[dodges[place]].chance:
            effects = _effects(seen.if_it_fails(dodges[place]), place)
            words = f"{rough_percent(hits)} to hit, with {effects}"
        else:
            words = "it is slow enough to dodge"
        if words:
            yield _steps(seen, seen.events[:place]), f"{event.label}: {words}"


def _corner(seen: Foresight, machine: Machine, plan: Plan) -> Iterator[tuple[int, str]]:
    if not seen.skid or seen.ends_on_a_hazard:
        return
    steps = len(seen.points) - 1
    was, now = [machine.heading, *plan.path(machine)][steps : steps + 2]
    angle, surface = corner_angle(was, now), seen.game.need_board()[seen.points[-1]]
    safe = safe_speed(machine, angle, off_road=surface != "road")
    corner = f"{angle}° on {surface} is safe only up to speed {safe}"
    yield steps, f"{corner}. It skids straight on instead, {_spins(seen)}"


def _collision(seen: Foresight) -> Iterator[tuple[int, str]]:
    steps, crash = len(seen.points) - 1, seen.collision
    if crash and seen.machine.kind == "pedestrian":
        yield steps, f"it has to go round {seen.obstacle}"
    elif crash:
        dealt = f", and does about {crash.dealt}" if crash.other else ""
        yield steps, f"it hits {seen.obstacle} and takes about {crash.damage} damage{dealt}"
