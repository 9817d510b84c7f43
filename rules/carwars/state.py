"""The state of a duel."""

import dataclasses
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import dist
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, structs

from rules.carwars.car import Car
from rules.carwars.counter import WIDTH, Counter
from rules.carwars.data.arenas import Arena
from rules.carwars.data.weapons import Weapon, WeaponName
from rules.carwars.settings import settings
from rules.core.engine import Scene
from rules.core.formulas import Modifier
from rules.core.game import MOST_MARKERS, MOST_VEHICLES, Game, Marker
from rules.core.vehicles import FEW, Key, Serial, Setting
from rules.space.placing import GridGame
from rules.space.plane import Box, Pose, SkidMark, Tracer, read_pose
from rules.text.measures import exact
from rules.text.names import fold
from rules.text.refusals import Refusal, require

_MOST_SHOTS_SHOWN = 50
MOST_SKID_MARKS = 60
_OFF_THE_WALL = 0.05  # inches, at a gate
_HEAD_START = 3  # inches that another must be from a gate, for it to count as free
_OVERLAP = 0.01  # inches, past what rounding can explain


class Duel(GridGame[Car], kw_only=True):
    """What Car Wars shares with the games built on it, and the points at which they may differ."""

    # The phases of a turn, in the order in which they fill with movement.
    phase_order: ClassVar[tuple[int, ...]] = (1, 3, 5, 2, 4)
    sustained_fire: ClassVar[bool] = True
    straight_after_a_collision: ClassVar[bool] = False
    streams_come_first: ClassVar[bool] = True  # whether a gas streamer screens its own phase
    overkill: ClassVar[bool] = False  # whether a driver stops all the damage that reaches him

    phase: Annotated[int, Meta(ge=1, le=5)] = 1
    armoury: Annotated[dict[WeaponName, Weapon], FEW] = {}  # the weapons that a GM has defined
    # By a marker's label, the dropper that left it, if that has damage of its own.
    loads: Annotated[dict[Key, Weapon], Meta(max_length=MOST_MARKERS)] = {}
    arena: Arena | None = None
    order: Annotated[list[Serial], Meta(max_length=MOST_VEHICLES)] = []  # of this phase's moves
    # Each vehicle that has been shot at in this phase, as it was before that.
    before_fire: Annotated[list[Car], Meta(max_length=MOST_VEHICLES)] = []
    shots: Annotated[list[Tracer], Meta(max_length=_MOST_SHOTS_SHOWN)] = []  # since the last move
    skids: Annotated[tuple[SkidMark, ...], Meta(max_length=MOST_SKID_MARKS)] = ()  # for pictures

    @classmethod
    def chart(cls, speed: float | Fraction) -> list[Fraction]:
        """The inches moved in each phase of a turn: one for each 10 mph in all."""
        whole, rest = divmod(exact(speed) / 10, len(cls.phase_order))
        fills_after = (cls.phase_order.index(phase) for phase in sorted(cls.phase_order))
        return [whole + min(max(rest - n, Fraction(0)), Fraction(1)) for n in fills_after]

    @property
    def moment(self) -> tuple[int | str, ...]:
        return self.round, self.phase

    @property
    def now(self) -> int:
        """The phases that have passed."""
        return (self.round - 1) * len(self.phase_order) + self.phase - 1

    def moves(self, speed: float) -> Fraction:
        return _chart(type(self), speed)[self.phase - 1]

    def copy(self) -> Self:
        twin = Game.copy(structs.replace(self, arena=None, skids=()))
        twin.arena, twin.skids = self.arena, self.skids  # they never change, so they can be shared
        return twin

    def unabbreviated(self, typed: str) -> str:
        """The name of a GM's weapon that is called so for short, or else what was typed."""
        names = (
            name for name, each in self.armoury.items() if fold(typed) in map(fold, each.short)
        )
        return next(names, typed)

    def need_arena(self) -> Arena:
        if self.arena is None:
            raise Refusal("This game has no arena. A GM opens one with /arena new.")
        return self.arena

    @property
    def floor(self) -> Arena:
        """The arena, for code that runs only once a command has made sure of one."""
        assert self.arena
        return self.arena

    def need_room_for_a_board(self) -> None:
        require(not self.arena, "This game is played in an arena. /arena remove puts that away.")

    @property
    def on_the_floor(self) -> list[Car]:
        return [car for car in self.vehicles if car.counter]

    def has_left(self, car: Car) -> bool:
        """Whether it has driven out of the arena for good."""
        return False

    def need_room_for_an_arena(self) -> None:
        """Refuse, if the game is at a point at which its map cannot change."""

    def in_the_way(self, box: Box, car: Car) -> str:
        """The name of whatever stands where this vehicle would, if anything does."""
        for other in self.on_the_floor:
            if other.id != car.id and box.overlaps(other.box):
                return other.name
        near = self.floor.barriers_near(box.pose.xy, box.radius)
        return "a wall" if any(box.overlaps(each.box) for each in near) else ""

    def deploy(self, vehicle: Car) -> None:
        """In an arena a new vehicle starts at the first gate that is free."""
        if not self.arena:
            super().deploy(vehicle)
            return
        others = [each.map_counter.pose.xy for each in self.on_the_floor]
        for room, gate in product((_HEAD_START, 0), list(self.arena.starts())):
            pose = gate.ahead(vehicle.length / 2 + _OFF_THE_WALL).kept()
            is_clear = self.arena.holds(pose.xy) and all(dist(pose.xy, at) >= room for at in others)
            if is_clear and not self.in_the_way(Box(pose, vehicle.length, WIDTH), vehicle):
                vehicle.counter = Counter(pose, rested=len(self.phase_order))
                return
        raise Refusal(f"The arena has no room along its wall for {vehicle.name}.")

    def place(self, kind: str, at: str = "", note: str = "") -> Marker:
        if not (self.arena and (pose := read_pose(at))):
            return super().place(kind, at, note)
        self.arena.need_inside(pose.xy)
        marker = super().place(kind, str(pose), note)
        self.markers[-1] = structs.replace(marker, lies=(*pose.xy, pose.heading), laid=self.now)
        return self.markers[-1]

    def as_it_fires(self, car: Car) -> Car:
        """All of a phase's fire is at once, so a hit in it costs no shot."""
        return next((each for each in self.before_fire if each.id == car.id), car)

    def trace(self, shot: Tracer) -> None:
        self.shots = [*self.shots, shot][-_MOST_SHOTS_SHOWN:]

    def leave_skid_mark(self, car: Car, start: Pose, end: Pose) -> None:
        mark = SkidMark(start.kept(), end.kept(), car.length)
        if mark.start != mark.end and mark not in self.skids[-1:]:
            self.skids = (*self.skids, mark)[-MOST_SKID_MARKS:]

    @property
    def last_phase(self) -> bool:
        return self.phase == len(self.phase_order)

    def tick(self) -> None:
        self.round, self.phase = (
            (self.round + 1, 1) if self.last_phase else (self.round, self.phase + 1)
        )

    @property
    def advanced(self) -> bool:
        """Whether speed and surface stretch a skid."""
        return True

    def settings_of(self, vehicle: Car) -> dict[str, Setting]:
        """Once the fight has begun, a change of side could decide it, so that is a GM's."""
        found = settings(vehicle)
        has_begun = bool(self.now) or any(car.damage_in_all for car in self.vehicles)
        return found | {"side": dataclasses.replace(found["side"], gm_only=has_begun)}

    def crew(self, car: Car) -> list[str]:
        """The people aboard who can be hit."""
        return list(filter(car.has, car.people))

    def jolt(self, car: Car, difficulty: int) -> None:
        """Note a hazard, in a game that counts those apart from maneuvers."""

    def unsteadiness(self, car: Car) -> Modifier:
        """What this phase's driving does to its aim."""
        return -car.maneuvered, "maneuvers and hazards"

    def check(self) -> None:
        super().check()
        require(self.phase <= len(self.phase_order), "Its phase is past the end of the turn.")
        for car in self.before_fire:
            car.check()
        placed = self.on_the_floor
        if not self.arena:
            require(not placed, "A vehicle has a counter, but there is no arena.")
            return
        self.arena.check()
        require(not self.board, "It has both a board and an arena.")
        is_whole = all(bool(car.counter) != self.has_left(car) for car in self.vehicles)
        require(is_whole, "A vehicle has no counter in the arena.")
        for car in placed:
            self.arena.need_inside(car.map_counter.pose.xy, f"{car.name} at ")
        grounded = [(car.name, car.box) for car in placed if not car.map_counter.aloft]
        for (name, box), (other_name, other) in combinations(grounded, 2):
            if box.is_nearer(-_OVERLAP, other):
                raise Refusal(f"{name} is on top of {other_name}.")


@lru_cache(maxsize=512)
def _chart(game: type[Duel], speed: float) -> list[Fraction]:
    return game.chart(speed)


class CarWars(Duel, kw_only=True, tag="carwars"):
    pass


DuelScene = Scene[Any, Car]  # of Car Wars, or of a game built on it
