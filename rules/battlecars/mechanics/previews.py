"""Where a plan leads if every die is kind."""

from copy import deepcopy
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.battlecars.commands.notation import Dropping, Plan, Shot
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.pods import drop_site
from rules.battlecars.mechanics.prospects import Prospect, legal_shots, targets_left
from rules.battlecars.mechanics.risks import obstacle_on, risks_ahead
from rules.battlecars.state import Battlecars
from rules.space.grid import Point
from rules.text.lines import Line


@dataclass
class Foresight:
    game: Battlecars  # as it would then be
    machine: Machine
    points: list[Point]
    risks: list[Line] = field(default_factory=list)
    obstacle: str = ""
    crash: Point | None = None
    landings: list[tuple[Dropping, Point]] = field(default_factory=list)

    def prospects(self, shots: list[Shot]) -> dict[Shot, Prospect]:
        """Of those that it could take from there: one at each target, and no more than it may."""
        legal = {(s.weapon, s.target.id): s for s in legal_shots(self.game, self.machine)}
        taken = {shot.target: shot for shot in shots if shot in legal and not self.obstacle}
        return {shot: legal[shot] for shot in list(taken.values())[: targets_left(self.machine)]}

    def drop(self, dropping: Dropping) -> None:
        if site := drop_site(self.game, self.machine, dropping.kind):
            pod, point = site
            self.machine.dropped_from.append(pod)
            self.game.place(dropping.kind, str(point))
            self.landings.append((dropping, point))


def drops_after(plan: Plan, steps: int, length: int) -> list[Dropping]:
    return [each for each in plan.drops if steps == (length if each.after is None else each.after)]


def foresee(game: Battlecars, machine: Machine, plan: Plan) -> Foresight:
    ghost, path = deepcopy(machine), plan.path(machine)
    ghost.speed = plan.speed
    later = replace(
        game,
        vehicles=[ghost if each.id == ghost.id else each for each in game.vehicles],
        markers=list(game.markers),
        last_markers=dict(game.last_markers),
    )
    assert ghost.point
    seen = Foresight(later, ghost, [ghost.point])
    for steps in range(len(path) + 1):
        for dropping in drops_after(plan, steps, len(path)):
            seen.drop(dropping)
        if steps == len(path):
            break
        here, heading = seen.points[-1], path[steps]
        seen.risks += [risk.line for risk in risks_ahead(later, ghost, heading)]
        _, seen.obstacle = obstacle_on(later, ghost, here, [heading])
        ghost.heading = heading
        if seen.obstacle:
            seen.crash = here.step(heading)
            break
        seen.points.append(here.step(heading))
        ghost.at = str(seen.points[-1])
    return seen
