"""Where a plan leads and what it risks, found by driving it on hopeful dice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.battlecars.data.charts import FACING_ROLL
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import TYRES, Machine
from rules.battlecars.mechanics.damage import VITALS
from rules.battlecars.mechanics.endings import obstacle_words
from rules.battlecars.mechanics.plans import Plan, drive, is_cut_short
from rules.battlecars.mechanics.skids import safe_headings
from rules.battlecars.state import Battlecars
from rules.chance.preview import Trial, preview
from rules.core.engine import Mechanics
from rules.core.events import Collided, Damaged, Event, Moved, Skidded
from rules.core.game import Marker
from rules.core.views import View
from rules.space.grid import Heading, Point

_NO_UPKEEP = Mechanics[Battlecars, Machine]()  # A drive draws all of its own consequences.

# These weigh one harm against another, in points of damage to armour.
_A_SKID, _A_BLAST = 2, 13
_LEAST_HARM = 0.1  # Even a mine that it is sure to dodge is worth avoiding.


class Foresight:
    """A plan up to its first skid, beyond which only the dice can say where the vehicle goes."""

    def __init__(self, game: Battlecars, machine: Machine, plan: Plan, fails: int | None = None):
        self._asked = game, machine, plan
        trial = Trial(lambda scene: drive(scene, scene.vehicle(machine.id), plan))
        seen = preview(_NO_UPKEEP, View(game), trial, fails=fails)
        self.game, self.machine = seen.game, seen.scene.other(machine.id)  # as they would then be
        self.landings, self.is_certain = trial.result, seen.is_certain
        self.arrives = not is_cut_short(seen.scene, self.machine)
        self.skid = next(iter(seen.scene.events_of(Skidded)), None)
        end = seen.events.index(self.skid) + 1 if self.skid else len(seen.events)
        self.events = seen.events[:end]
        self.risks = [risk for risk in seen.risks if self.skid not in risk.after]
        self.points = self.points_after(self.events)
        own = (e for e in self.events if isinstance(e, Collided) and e.vehicle == machine.id)
        self.collision = next(own, None)

    def points_after(self, events: Iterable[Event]) -> list[Point]:
        """The points that it has stood on by the end of these events, from its first."""
        game, machine, _ = self._asked
        moves = (event for event in events if isinstance(event, Moved))
        names = [machine.at, *(at for move in moves for at in move.through[1:])]
        return list(map(game.need_board().point, names))

    def if_it_fails(self, place: int) -> "Foresight":
        """The same plan, where the risk in this place among its risks goes badly."""
        return Foresight(*self._asked, fails=place)

    @property
    def ends_on_a_hazard(self) -> bool:
        """Whether something on its last point cuts it short, whichever way it steers from there."""
        if self.collision:
            return self.collision.how == "tree"
        if any(isinstance(event, Met) and event.is_slippery for event in self.events):
            return not self.arrives
        lost = (e.part for e in self.events if isinstance(e, Damaged) and e.cause == "mines")
        return any(part in VITALS and not self.machine.has(part) for part in lost)

    @property
    def obstacle(self) -> str:
        """The name of whatever it runs into."""
        if not self.collision:
            return ""
        how, at = self.collision.how, self.collision.at
        other = self.game.by_id(self.collision.other)
        return f"{other.name} at {at} ({how} ram)" if other else obstacle_words(how, at)

    def expected_harm(self) -> float:
        """Roughly what it stands to lose, in points of damage to armour."""
        harm = hoped = self._harm()
        for place, risk in enumerate(self.risks):
            if 0 < risk.chance < 1 and risk.label != FACING_ROLL:
                harm += float(1 - risk.chance) * (self.if_it_fails(place)._harm() - hoped)
        return max(harm, _LEAST_HARM) if self.risks or not self.arrives else harm

    def _harm(self) -> float:
        harm = self.collision.damage + self.collision.dealt if self.collision else 0
        for event in self.events:
            if isinstance(event, Damaged) and event.part in TYRES[self.machine.kind]:
                harm += event.points
            harm += _A_SKID * isinstance(event, Skidded) + _A_BLAST * isinstance(event, Blasted)
        return harm


class Step(NamedTuple):
    """What comes of going one point."""

    harm: float
    collides: bool
    arrives: bool


class Steps:
    """One vehicle's single steps, for a search, with every other vehicle where it now is."""

    def __init__(self, game: Battlecars, machine: Machine) -> None:
        self._game, self._board = game, game.need_board()
        self._machine = replace(machine, moved=0, halted=False)
        self._others = {each.point: [each] for each in game.vehicles if each.id != machine.id}
        self._markers: defaultdict[Point | None, list[Marker]] = defaultdict(list)
        for marker in game.markers:
            self._markers[Point.named(marker.at)].append(marker)
        self._alike: dict[object, Step] = {}
        self._headings = cache(partial(safe_headings, machine))
        self.step = cache(self._step)

    def safe_headings(self, at: Point, heading: Heading, speed: int) -> list[Heading]:
        return self._headings(heading, speed, self._board[at] != "road")

    def foresee(self, at: Point, was: Heading, heading: Heading, speed: int) -> Foresight:
        """The game holds only what is on the next point, because a crowded one is slow to copy."""
        to, ghost = at.step(heading), replace(self._machine, at=str(at), heading=was)
        vehicles = [ghost, *self._others.get(to, [])]
        game = replace(self._game, vehicles=vehicles, markers=self._markers[to])
        return Foresight(game, ghost, Plan(speed, [heading], [], [], whole=False))

    def _step(self, at: Point, was: Heading, heading: Heading, speed: int) -> Step:
        """Steps that meet the same things share one preview. The heading must be a safe one."""
        to = at.step(heading)
        meets = (
            speed,
            heading != was and self._board[at] == "trees",
            to in self._board and self._board[to],
            tuple(marker.kind for marker in self._markers[to]),
            to in self._others and (to, heading),
        )
        if meets not in self._alike:
            seen = self.foresee(at, was, heading, speed)
            self._alike[meets] = Step(seen.expected_harm(), bool(seen.collision), seen.arrives)
        return self._alike[meets]
