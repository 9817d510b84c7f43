"""The state of a fight."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from rules.battlecars.data.charts import ENGINE_PENALTY, SPINS, TYRE_PENALTY, Surface
from rules.battlecars.data.house_rules import SEALED_SPEEDS, SPEED_PENALTIES
from rules.battlecars.machine import TYRES, Machine
from rules.core.engine import Scene
from rules.core.vehicles import Key, Serial, Setting
from rules.space.grid import Heading, Point
from rules.space.placing import GridGame
from rules.text.names import listed
from rules.text.refusals import Refusal

LONGEST_TRAIL = 100
MOST_SKID_MARKS, LONGEST_SKID_MARK = 20, 40  # the second is in points
Skid = Annotated[str, Meta(max_length=5 * LONGEST_SKID_MARK)]  # as in “F7 F6”, which copies fast
Diagram = Annotated[list[Heading], Meta(min_length=len(SPINS), max_length=len(SPINS))]


class Battlecars(GridGame[Machine], kw_only=True, tag="battlecars"):
    first: Serial | None = None  # the vehicle that opens each round, once a die has picked one
    late_from: Serial = 1  # the ids from here up joined after that, and so go last
    speeds_shown: bool = False  # this round's sealed speeds have been revealed
    diagram: Diagram | None = None  # the real final facings, as a GM entered them
    trail: Annotated[list[Key], Meta(max_length=LONGEST_TRAIL)] = []  # the last move's points
    skids: Annotated[list[Skid], Meta(max_length=MOST_SKID_MARKS)] = []  # only for the picture

    @property
    def fighting(self) -> list[Machine]:
        return [machine for machine in self.vehicles if not machine.out]

    @property
    def is_decided(self) -> bool:
        return bool(self.contest.result) or self.has_one_side_left

    @property
    def has_one_side_left(self) -> bool:
        """Whether one side is left of several, or none is."""
        left = (machine.camp for machine in self.vehicles if not machine.out)
        last = next(left, None)
        if any(camp != last for camp in left):
            return False
        return len({machine.camp for machine in self.vehicles}) > 1

    @property
    def winners(self) -> list[Machine]:
        """Every vehicle of the last side left, its wrecks too."""
        last = {machine.camp for machine in self.fighting} if self.has_one_side_left else ()
        return [machine for machine in self.vehicles if machine.camp in last]

    def rivals_of(self, machine: Machine) -> list[Machine]:
        return [other for other in self.fighting if other.camp != machine.camp]

    @property
    def order(self) -> list[Machine]:
        """The vehicles still fighting, in turn order. It is empty if no order was rolled."""
        if not (first := self.first):
            return []
        return sorted(self.fighting, key=lambda each: (each.id >= self.late_from, each.id < first))

    @property
    def to_move(self) -> Machine | None:
        return next((machine for machine in self.order if not machine.done), None)

    def is_turn_of(self, machine: Machine) -> bool:
        return self.to_move is machine if self.first else not (machine.done or machine.out)

    @property
    def sealing(self) -> bool:
        return self.rule(SEALED_SPEEDS) == "on" and not self.speeds_shown

    @property
    def unsealed(self) -> list[Machine]:
        """The vehicles that still have a speed to seal."""
        waiting = self.fighting if self.sealing else []
        return [each for each in waiting if not (each.sealed or each.has_set_off or each.done)]

    @property
    def speeds_known(self) -> bool:
        return not (self.unsealed or self.open_secrets())

    def need_speeds_known(self) -> None:
        if not self.speeds_known:
            late = listed(machine.name for machine in self.unsealed)
            waiting = f"Still to seal one with /speed: {late}. " if late else ""
            raise Refusal(
                f"Nobody acts until the sealed speeds are revealed. {waiting}A GM can /turn reveal."
            )

    def open_secrets(self) -> set[str]:
        return {machine.sealed for machine in self.vehicles if machine.sealed}

    def settings_of(self, vehicle: Machine) -> dict[str, Setting]:
        """Once a change of speed or side would be a move in the fight, only a GM may edit it."""
        settings = vehicle.settings()
        is_fixed = {
            "speed": vehicle.done or vehicle.has_set_off or self.speeds_shown,
            "side": any(each.fought or each.out for each in self.vehicles),
        }
        return settings | {
            name: replace(settings[name], gm_only=is_fixed[name]) for name in is_fixed
        }

    def last_trail(self) -> list[Point]:
        points = [self.board.spot(at) for at in self.trail] if self.board else []
        is_current = points and points[-1] and all(points) and self.vehicle_at(points[-1])
        return list(filter(None, points)) if is_current else []

    def skid_marks(self) -> list[list[Point]]:
        board = self.need_board()
        marks = (list(filter(None, map(board.spot, skid.split()))) for skid in self.skids)
        return list(filter(None, marks))

    def surface_under(self, machine: Machine) -> Surface:
        terrain = self.board[machine.point] if self.board and machine.point else "road"
        return "road" if terrain == "building" else terrain

    def top_speed(self, machine: Machine) -> int:
        engine = machine.tracks["engine"].damage if "engine" in machine.tracks else 0
        tyres = sum(not machine.has(tyre) for tyre in TYRES[machine.kind])
        penalties = (engine * ENGINE_PENALTY, tyres * TYRE_PENALTY)
        lost = sum(penalties) if self.rule(SPEED_PENALTIES) == "add" else max(penalties)
        return max(machine.top_speed - lost, 0)


BikeScene = Scene[Battlecars, Machine]
