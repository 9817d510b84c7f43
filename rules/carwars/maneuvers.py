"""The commands for driving: maneuvers and speed."""

from typing import Annotated

from msgspec import structs

from rules.carwars import charts
from rules.carwars.action import (
    CarCaller,
    CarScene,
    ControlAction,
    OnSurface,
    OwnOrHandling,
    Speed,
    Status,
    driven,
    need_driver,
    need_grip,
    note_if_parked,
)
from rules.carwars.car import Car
from rules.carwars.endings import ending, kept_control
from rules.carwars.steering import (
    ANGLES,
    SHARPEST,
    Kind,
    Steering,
    brake,
    check_braking,
    check_steering,
    finish_skid,
    finish_skid_mildly,
    how_sharp,
    legal_steering,
    skid_choices,
    steer,
)
from rules.common.options import OwnVehicle
from rules.core.engine import Move
from rules.core.options import Option, Typed, usually
from rules.text.lines import signed
from rules.text.measures import inches, mixed
from rules.text.refusals import Refusal


def _brakings(caller: CarCaller, typed: Typed) -> range:
    return range(0, int(caller.find(typed.get("vehicle")).can_shed) + 1, 5)


def _kinds(caller: CarCaller, typed: Typed) -> list[Kind]:
    legal = legal_steering(caller.game, caller.find(typed.get("vehicle")))
    return [each.kind for each in legal if each.skid or not typed.get("skid")]


def _reachable(caller: CarCaller, typed: Typed) -> list[int]:
    return other_speeds(caller.find(typed.get("vehicle")))


def other_speeds(car: Car) -> list[int]:
    return [mph for mph in reachable_speeds(car) if mph != car.speed]


def reachable_speeds(car: Car) -> list[int]:
    """In steps of 5 mph, the fastest first."""
    low, high = car.speed - car.can_shed, car.speed + car.can_gain
    return [mph for mph in range(charts.TOP_SPEED, -1, -5) if low <= mph <= high]


class Maneuver(ControlAction, frozen=True):
    """Make a maneuver: difficulty, handling, control roll and any crash"""

    slash = "carwars maneuver"
    example = "type:bend angle:45"
    quick = True
    form = ("type", "angle", "brake", "surface")
    topic = "maneuvers"

    type: Annotated[Kind, Option("Which maneuver", menu=_kinds)]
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
    vehicle: OwnOrHandling = None
    surface: OnSurface = "dry"
    speed: Speed = None
    handling: Status = None

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle, self.speed, self.handling)
        need_grip(scene, car)
        note_if_parked(scene, car)
        move = Steering(self.type, self.angle, self.skid, self.brake, self.reverse, self.difficulty)
        check_steering(car, move, scene.forbid)
        if move.lacks_angle:
            raise how_sharp(move.kind, "angle", int)
        steer(scene, car, move, self.surface)
        if car.skid_die:
            scene.topic = "intentional-skids"
            if not self._waits_for_choice(scene, car):
                finish_skid_mildly(scene, car)
        return f"{car.name} takes the {move}"

    def _waits_for_choice(self, scene: CarScene, car: Car) -> bool:
        return len(skid_choices(scene.game, car)) > 1

    def conclude(self, scene: CarScene, done: str) -> str:
        verdict, car = super().conclude(scene, done), scene.actor
        if not (car and car.skid_die):
            return verdict
        scene.record(skid_die=car.skid_die)
        return f"{car.name} keeps control and rolls {car.skid_die} for the skid: adjust it?"

    def for_odds(self) -> tuple[Move, str]:
        if not self.skid:
            return self, ""
        mildly = _MildManeuver(*structs.astuple(self))
        return mildly, "The driver is taken to choose the mildest skid."


class _MildManeuver(Maneuver, frozen=True):
    def _waits_for_choice(self, scene: CarScene, car: Car) -> bool:
        return False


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
        if not car.skid_die:
            raise Refusal(
                f"{car.name} has no skid to adjust. That follows a maneuver with skid:True."
            )
        if abs(self.by) > (reach := max(car.skill_now, 0)):
            raise Refusal(f"Its driver can shift it from {signed(-reach)} to {signed(reach)}.")
        finish_skid(scene, car, self.by)
        return car.name

    def conclude(self, scene: CarScene, done: str) -> str:
        assert scene.actor
        return f"{done} {ending(scene, scene.actor)}"


class SetSpeed(ControlAction, frozen=True):
    """Accelerate or brake. Hard braking is a maneuver"""

    slash = "carwars speed"
    example = "speed:50"
    role = "move"
    form = ("speed", "surface")
    topic = "braking"

    speed: Annotated[int, Option("The new speed, in mph", high=charts.TOP_SPEED, menu=_reachable)]
    vehicle: OwnVehicle = None
    surface: OnSurface = "dry"

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle)
        need_driver(scene, car)
        if self.speed >= car.speed:
            self._accelerate(scene, car)
            return f"{car.name} goes at {self.speed} mph"
        check_braking(car, car.speed - self.speed)
        brake(scene, car, car.speed - self.speed, self.surface)
        return f"{car.name} brakes to {self.speed} mph"

    def conclude(self, scene: CarScene, done: str) -> str:
        verdict, car, was = (
            super().conclude(scene, done),
            scene.actor,
            scene.before.by_id(self.vehicle),
        )
        assert car and was
        scene.step("Moves", f"{', '.join(map(inches, scene.game.chart(car.speed)))} by phase")
        return done if self.speed >= was.speed and kept_control(scene, car) else verdict

    def _accelerate(self, scene: CarScene, car: Car) -> None:
        if gain := self.speed - car.speed:
            self._check_gain(scene, car, gain)
        car.speed, car.gained = self.speed, car.gained + gain

    def _check_gain(self, scene: CarScene, car: Car, gain: float) -> None:
        left = max(car.acceleration - car.gained, 0)
        need_grip(scene, car)
        if car.shed and "acceleration" not in car.stand_ins:
            scene.forbid(f"{car.name} has braked in this turn, so it cannot speed up again.")
        elif self.speed > car.fittings.top_speed:
            scene.forbid(f"{car.name}'s top speed is {mixed(car.fittings.top_speed)} mph.")
        elif not car.has("plant"):
            scene.forbid(f"{car.name}'s plant is destroyed, so it can only brake.")
        elif gain > left and "acceleration" in car.stand_ins:
            scene.note("Its acceleration is not checked until /vehicle edit gives the real one.")
        elif gain > left:
            scene.forbid(
                f"{car.name} gains {car.acceleration} mph a turn, so it can reach "
                f"{mixed(car.speed + left)} in this one."
            )
