"""What the judge of goals and endings asks of a game in an arena."""

import re
from collections.abc import Sequence
from typing import TypeVar

import shapely

from rules.carwars.arena.mechanics.targets import could_hit, rivals_of
from rules.carwars.car import Car
from rules.carwars.counter import WIDTH
from rules.carwars.data.arenas import Arena
from rules.carwars.events import Drove, Pushed
from rules.carwars.mechanics.kills import can_ever_fire
from rules.carwars.state import Duel, DuelScene
from rules.core.events import Befell, Surrendered
from rules.core.goals import Place, Spot
from rules.core.judging import Judging
from rules.space.plane import XY, read_pose
from rules.text.refusals import Refusal, require

D = TypeVar("D", bound=Duel)

_SHORTEST = 1  # inch
_BETWEEN_ENDS = re.compile(r'(?<=[0-9)"]) *(?:[-–—:]|to\b) *', re.IGNORECASE)


def _can_be_reached(arena: Arena, line: shapely.LineString, starts: Sequence[XY]) -> bool:
    """Whether the centre of a counter could come to the line, with no high wall in its way."""
    walls = [shapely.Polygon(each.box.corners) for each in arena.barriers if each.is_high]
    floor = shapely.box(0, 0, arena.width, arena.height)
    free = floor.difference(shapely.union_all(walls).buffer(WIDTH / 2 - 0.01))
    rooms = (room for room in shapely.get_parts(free) if room.intersects(line))
    return any(room.distance(shapely.Point(at)) < WIDTH for room in rooms for at in starts)


class ArenaJudging(Judging[D, Car]):
    scores_for = ("kill", "lap", "stunt")
    why_no_goals = "Goals need an arena. A GM opens one with /arena new."

    def keeps_the_map(self, game: D) -> bool:
        return bool(game.arena)

    def read_place(self, game: D, typed: str) -> Place:
        arena, texts = game.need_arena(), _BETWEEN_ENDS.split(typed)
        ends = [pose.xy for each in texts if (pose := read_pose(each.strip("()")))]
        if not len(ends) == len(texts) == 2:
            raise Refusal(f"“{typed}” is no line. Give its two ends as x,y, such as 4,10-8,10.")
        name, line = "-".join(f"{x:g},{y:g}" for x, y in ends), shapely.LineString(ends)
        for end in ends:
            arena.need_inside(end)
        require(
            line.length >= _SHORTEST, f"{name} is too short to cross. A line is 1 inch or more."
        )
        starts = [car.map_counter.pose.xy for car in game.on_the_floor]
        starts = starts or [gate.ahead(1).xy for gate in arena.starts()]
        require(
            _can_be_reached(arena, line, starts),
            f"{name} is out of reach, in or behind high walls.",
        )
        return Place(name, *ends)

    def path_in(self, move: Befell) -> Sequence[Spot]:
        if isinstance(move, Drove) or (isinstance(move, Pushed) and not move.by_hand):
            return [pose.xy for pose in move.poses]
        return ()

    def spot_of(self, vehicle: Car) -> Spot | None:
        return vehicle.counter.pose.xy if vehicle.counter else None

    def side_of(self, game: D, seat: int) -> str:
        car = game.by_id(seat)
        return car.team if car else ""

    def can_move(self, game: D, vehicle: Car) -> bool:
        return vehicle.can_ever_move

    def is_armed(self, game: D, vehicle: Car) -> bool:
        return can_ever_fire(vehicle)

    def can_harm(self, game: D, vehicle: Car) -> bool:
        has_a_shot = could_hit(game, vehicle) if game.arena else can_ever_fire(vehicle)
        return vehicle.burning or has_a_shot

    def take_out(self, scene: DuelScene, seat: int) -> None:
        """It surrenders, and coasts to a stop."""
        car = scene.vehicle(seat)
        require(not car.skid_die, f"{car.name} must settle its skid first, with /carwars adjust.")
        rivals, car.abandoned = rivals_of(scene.game, car), True
        if car.counter:
            car.counter.holds_fire = True  # or it would have the last shot of the fallen
        scene.happens(Surrendered(car.id, rivals[0].id if len(rivals) == 1 else None))
