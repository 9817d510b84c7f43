"""The commands for driving: maneuvers and speed."""

from fractions import Fraction
from typing import Annotated, ClassVar, Literal

from msgspec import structs

from rules.carwars.arena.mechanics.journeys import Overruling
from rules.carwars.arena.mechanics.moves import Orders, drive, resume
from rules.carwars.arena.mechanics.turn_order import fix_order, reorder_if_none_has_moved
from rules.carwars.car import Car
from rules.carwars.commands import base
from rules.carwars.commands.base import (
    CarCaller,
    CarScene,
    ControlAction,
    driven,
    road_of,
)
from rules.carwars.data import charts
from rules.carwars.data.maneuvers import ANGLES, SHARPEST, Maneuver, Steering
from rules.carwars.events import Crashed, Flung, Tested
from rules.carwars.mechanics.legality import (
    enforce,
    left_or_right,
    legal_maneuvers,
    need_grip,
    vehicle_faults,
)
from rules.carwars.mechanics.maneuvers import (
    adjust_skid,
    check_braking,
    finish_skid_mildly,
    skid_choices,
    steer,
)
from rules.carwars.mechanics.outcomes import ending, kept_control
from rules.carwars.mechanics.speed import change_speed, change_speed_in_the_arena, other_speeds
from rules.common.options import OwnVehicle
from rules.core.engine import Move
from rules.core.options import Option, Typed, usually
from rules.text.measures import inches


def _brakings(caller: CarCaller, typed: Typed) -> range:
    return range(0, int(caller.find(typed.get("vehicle")).can_shed) + 1, 5)


def _kinds(caller: CarCaller, typed: Typed) -> list[str]:
    legal = legal_maneuvers(caller.game, caller.find(typed.get("vehicle")))
    return [
        each.kind for each in legal if not each.row.stunt and each.skid == bool(typed.get("skid"))
    ]


def _skid_lengths(caller: CarCaller, typed: Typed) -> dict[str, str]:
    skids = () if typed.get("skid") else charts.CONTROLLED_SKIDS.values()
    return {str(each.length): f"{inches(each.length)}, +D{4 * each.length}" for each in skids}


def _reachable(caller: CarCaller, typed: Typed) -> list[int]:
    return other_speeds(caller.find(typed.get("vehicle")))


def verdict_of_a_move(scene: CarScene, done: str) -> str:
    car = scene.actor
    assert car
    how = ending(scene, car)
    if car.skid_die:
        scene.record(skid_die=car.skid_die)
        scene.topic = "intentional-skids"
        return f"{car.name} keeps control and rolls {car.skid_die} for the skid: adjust it?"
    if not car.counter:
        return f"{done} and {how}"
    if scene.befell(car, Flung) and kept_control(scene, car):  # its move has told of that skid
        return done
    was_at_risk = any(scene.befell(car, kind) for kind in (Tested, Crashed))
    return f"{done}, and {how}" if was_at_risk else done


class MakeManeuver(ControlAction, frozen=True):
    """Make a maneuver: difficulty, handling, control roll and any crash"""

    slash = "carwars maneuver"
    example = "type:bend angle:45"
    quick = True
    form = ("type", "angle", "controlled_skid", "brake", "surface")
    topic = "maneuvers"
    asks: ClassVar[bool] = True  # whether the driver will adjust an intentional skid's die

    type: Annotated[Steering, Option("Which maneuver", menu=_kinds)]
    angle: Annotated[
        int | None,
        Option("For a bend or swerve: its degrees", low=1, high=SHARPEST, menu=usually(*ANGLES)),
    ] = None
    skid: Annotated[bool, Option("Make it an intentional skid")] = False
    brake: Annotated[
        int,
        Option(
            "How many mph it slows while turning; a skid slows it by at least 10", menu=_brakings
        ),
    ] = 0
    reverse: Annotated[bool, Option("It is in reverse")] = False
    difficulty: Annotated[int | None, Option("Its difficulty (D), if not the usual", high=30)] = (
        None
    )
    vehicle: base.OwnOrHandling = None
    surface: base.OnSurface = None
    speed: base.Speed = None
    handling: base.Status = None
    side: Annotated[Literal["left", "right"] | None, Option("In an arena: which way")] = None
    controlled_skid: Annotated[
        Literal["1/4", "1/2", "3/4", "1"] | None,
        Option("The inches of a controlled skid, made in its next move", menu=_skid_lengths),
    ] = None

    @property
    def _maneuver(self) -> Maneuver:
        quarters = int(4 * Fraction(self.controlled_skid or 0))
        return Maneuver(self.type, self.angle, self.side or "", self.skid, controlled=quarters)

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle, self.speed, self.handling)
        need_grip(scene, car)
        if car.counter:
            return drive(scene, car, self._orders(scene, car))
        if car.stored and not car.speed:
            scene.note(f"{car.name}'s sheet has it standing still: /carwars speed sets its speed.")
        maneuver = self._maneuver
        enforce(scene, vehicle_faults(car, maneuver))
        check_braking(car, self.brake)
        if self.brake and maneuver.row.from_the_start:
            enforce(scene, vehicle_faults(car.at_speed(car.speed - self.brake), maneuver))
        if maneuver.lacks_angle and self.difficulty is None:
            raise maneuver.how_sharp("angle", list(ANGLES))
        steer(
            scene,
            car,
            maneuver,
            road_of(scene, car, self.surface),
            reverse=self.reverse,
            braking=self.brake,
            difficulty=self.difficulty,
        )
        if car.skid_die:
            scene.topic = "intentional-skids"
            if not (self.asks and len(skid_choices(scene.game, car)) > 1):
                finish_skid_mildly(scene, car)
        return f"{car.name} takes the {maneuver.name}"

    def _orders(self, scene: CarScene, car: Car) -> Orders:
        """In an arena a maneuver is the vehicle's whole move."""
        if not self.side:
            raise left_or_right("Which way?")
        if self._maneuver.lacks_angle:
            raise self._maneuver.how_sharp("angle", list(ANGLES))
        surface = None if self.surface in ("dry", car.surface) else self.surface
        if surface or self.difficulty is not None:
            scene.forbid("The arena knows the surface and the difficulty, so leave them out.")
        slower = max(self.brake - (charts.SKID_BRAKING if self.skid else 0), 0)
        check_braking(car, slower)
        return Orders(
            self._maneuver,
            car.speed - slower if slower else None,
            self.reverse,
            asks=self.asks,
            overruling=Overruling(self.difficulty, surface),
        )

    def conclude(self, scene: CarScene, done: str) -> str:
        return verdict_of_a_move(scene, done)

    def for_odds(self) -> tuple[Move, str]:
        if not self.skid:
            return self, ""
        mildly = _MildManeuver(*structs.astuple(self))
        return mildly, "The driver is taken to choose the mildest skid."


class _MildManeuver(MakeManeuver, frozen=True):
    asks = False


class Adjust(ControlAction, frozen=True):
    """After skidding on purpose, change its die by up to the driver's skill"""

    slash = "carwars adjust"
    example = "by:-1"
    overridable = False
    odds = {}
    topic = "intentional-skids"

    by: Annotated[int, Option("How far, up or down; 0 keeps it", low=-9, high=9)]
    vehicle: OwnVehicle = None

    def drive(self, scene: CarScene) -> str:
        car = scene.vehicle(self.vehicle)
        adjust_skid(scene, car, self.by)
        if car.counter:
            resume(scene, car)
        return car.name

    def conclude(self, scene: CarScene, done: str) -> str:
        assert scene.actor
        return f"{done} {ending(scene, scene.actor)}"


class SetSpeed(ControlAction, frozen=True):
    """Accelerate or brake. Hard braking is a maneuver"""

    slash = "carwars speed"
    example = "speed:50"
    form = ("speed", "surface")
    topic = "braking"

    speed: Annotated[int, Option("The new speed, in mph", high=charts.TOP_SPEED, menu=_reachable)]
    vehicle: OwnVehicle = None
    surface: base.OnSurface = None

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle)
        verb = "goes at" if self.speed >= car.speed else "brakes to"
        road = road_of(scene, car, self.surface)
        if car.counter:
            fix_order(scene.game)
            change_speed_in_the_arena(scene, car, self.speed, road)
            reorder_if_none_has_moved(scene.game)
        else:
            change_speed(scene, car, self.speed, road)
        return f"{car.name} {verb} {self.speed} mph"

    def conclude(self, scene: CarScene, done: str) -> str:
        verdict = super().conclude(scene, done)
        car, was = scene.actor, scene.before.by_id(self.vehicle)
        assert car and was
        if car.speed and not car.counter:
            scene.step("Moves", f"{', '.join(map(inches, scene.game.chart(car.speed)))} by phase")
        return done if self.speed >= was.speed and kept_control(scene, car) else verdict
