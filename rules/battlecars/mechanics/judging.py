"""What the judge of goals and endings asks of Battlebikes."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rules.battlecars.data.charts import MISSILES
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.pods import pods_with
from rules.battlecars.mechanics.prospects import shots_at
from rules.battlecars.state import Battlecars, BikeScene
from rules.core.events import Befell, Moved
from rules.core.goals import Place, Spot
from rules.core.judging import Judging
from rules.space.board import Board
from rules.space.grid import HEADINGS, Point
from rules.text.refusals import Refusal, require


def _in_reach(board: Board, starts: list[Point]) -> set[Point]:
    reached, edge = set[Point](), set(starts)
    while edge:
        reached |= edge
        around = {point.step(heading) for point in edge for heading in HEADINGS} - reached
        edge = {point for point in around if point in board and board[point] != "building"}
    return reached


class BikeJudging(Judging[Battlecars, Machine]):
    why_no_goals = "Goals need the bot's board. A GM lays one out with /map new."

    def keeps_the_map(self, game: Battlecars) -> bool:
        return bool(game.board)

    def read_place(self, game: Battlecars, typed: str) -> Place:
        board, ends = game.need_board(), re.split(r"(?i) *(?:[-–—:]|\bto\b) *", typed)
        require(len(ends) <= 2, f"“{typed}” is no place. Give one such as J19, or I18-L18.")
        start, end = board.point(ends[0]), board.point(ends[-1])
        name, line = "-".join(dict.fromkeys(map(str, (start, end)))), start.line_to(end)
        if start != end and not line:
            raise Refusal(f"{name} is no straight line along a row, a column or a diagonal.")
        points = [start.step(line[0], n) for n in range(line[1] + 1)] if line else [start]
        if all(board[each] == "building" for each in points):
            raise Refusal(f"{name} is out of reach, inside a building.")
        starts = [each.point for each in game.fighting if each.point]
        is_open = not starts or not _in_reach(board, starts).isdisjoint(points)
        require(is_open, f"{name} is out of reach, behind buildings.")
        return Place(name, (start.x, start.y), (end.x, end.y))

    def path_in(self, move: Befell) -> Sequence[Spot]:
        through = move.through if isinstance(move, Moved) else ()
        return [point for name in through if (point := Point.named(name))]

    def spot_of(self, vehicle: Machine) -> Spot | None:
        return vehicle.point

    def side_of(self, game: Battlecars, seat: int) -> str:
        machine = game.by_id(seat)
        return machine.team if machine else ""

    def can_move(self, game: Battlecars, vehicle: Machine) -> bool:
        return bool(vehicle.speed or game.top_speed(vehicle))

    def is_armed(self, game: Battlecars, vehicle: Machine) -> bool:
        return any(pods_with(vehicle, weapon) for weapon in MISSILES)

    def can_harm(self, game: Battlecars, vehicle: Machine) -> bool:
        """Smoke will clear, and a vehicle that may not fire in this round may in the next."""
        if not vehicle.at or vehicle.may_face:
            return self.is_armed(game, vehicle)
        later, fresh = replace(game, markers=[]), replace(vehicle, locked=False)
        shots = (shot for each in game.rivals_of(vehicle) for shot in shots_at(later, fresh, each))
        return any(shot.damage for shot in shots)

    def take_out(self, scene: BikeScene, seat: int) -> None:
        machine = scene.vehicle(seat)
        machine.conceded, machine.sealed = True, ""
        machine.stop()
