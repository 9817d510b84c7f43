"""Wheelies, obstacles, two-wheeling and jumps."""

from typing import Annotated, Literal

from rules.carwars.arena.mechanics.flight import take_off
from rules.carwars.arena.mechanics.moves import Orders, drive
from rules.carwars.car import Car
from rules.carwars.commands import base
from rules.carwars.commands.base import (
    CarAction,
    CarCaller,
    CarScene,
    ControlAction,
    driven,
    road_of,
)
from rules.carwars.data.bodies import Body
from rules.carwars.data.charts import Surface
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.mechanics.hit_locations import raised_hit
from rules.carwars.mechanics.legality import (
    enforce,
    need_driver,
    need_motion,
    refuse,
    vehicle_faults,
)
from rules.carwars.mechanics.stunts import do_stunt, jump, lift_a_side, mount
from rules.common.options import OwnVehicle, acting, own_unless_typed
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.text.lines import spoken
from rules.text.refusals import Refusal

_COME_DOWN = Maneuver("come-down")
_WHEELIES = {"start": Maneuver("wheelie"), "end": _COME_DOWN, "mount": Maneuver("mount")}


def _jump(scene: CarScene, car: Car, off_obstacle: bool, surface: Surface) -> str:
    scene.hint("For anything else about jumps, see page 16 of the Arena Book.")
    return f"{car.name} {jump(scene, car, off_obstacle, surface)}"


def _jump_in_the_arena(scene: CarScene, car: Car, off_obstacle: bool) -> str:
    scene.forbid("In an arena a jump starts by itself, off a ramp or an obstacle. Use /drive.")
    return f"{car.name} {take_off(scene, car, off_obstacle)[0]}"


def _note_the_rolls(scene: CarScene, car: Car) -> None:
    if car.stance:
        scene.hint("/next makes its control roll each phase.")


def _stunt(scene: CarScene, car: Car, stunt: Maneuver, surface: Surface) -> str:
    enforce(scene, vehicle_faults(car, stunt))
    if stunt.row.raises:
        need_motion(scene, car, "pull a wheelie")
    done = do_stunt(scene, car, stunt, surface)
    _note_the_rolls(scene, car)
    return f"{car.name} {done}"


def _jumper(caller: CarCaller, typed: Typed) -> Ref | None:
    quick = "body" in typed and "speed" in typed
    return None if quick else own_unless_typed("speed")(caller, typed)


class Jump(ControlAction, frozen=True):
    """Jump: the distance by size and speed, and the landing"""

    slash = "carwars jump"
    example = "body:cycle speed:60"
    quick = True
    form = ("surface",)
    topic = "jumps"

    vehicle: Annotated[Ref | None, acting(_jumper)] = None
    body: Annotated[Body | None, Option("For a quick roll: the body type")] = None
    speed: base.Speed = None
    off_obstacle: Annotated[bool, Option("It drops off an obstacle, for a quarter of the way")] = (
        False
    )
    surface: base.OnSurface = None

    def drive(self, scene: CarScene) -> str:
        if self.body and not self.vehicle:
            car = Car.blank(f"The {self.body}", self.body, speed=self.speed or 0)
        else:
            car = driven(scene, self.vehicle, self.speed)
            if not car.stored:
                raise Refusal("Add body: the distance depends on the vehicle's size.")
            need_motion(scene, car, "jump")
            if not (car.obstacle or self.off_obstacle):
                enforce(scene, vehicle_faults(car, Maneuver("jump")))
            if self.body not in (None, car.body):
                raise Refusal(f"{car.name} is a {car.body}, so leave out body.")
        road = road_of(scene, car, self.surface)
        off_obstacle = self.off_obstacle or bool(car.obstacle)
        if car.counter:
            return _jump_in_the_arena(scene, car, off_obstacle)
        return _jump(scene, car, off_obstacle, road)

    def conclude(self, scene: CarScene, done: str) -> str:
        return super().conclude(scene, done) if self.vehicle else done


class Wheelie(ControlAction, frozen=True):
    """Start or end a wheelie, or ride a cycle onto or off an obstacle"""

    slash = "carwars wheelie"
    example = "action:start"
    form = ("action", "height", "uneven")
    topic = "wheelies"

    action: Annotated[Literal["start", "end", "mount", "dismount"], Option("What to do")]
    vehicle: OwnVehicle = None
    height: Annotated[
        Literal["bonnet", "half", "higher"],
        Option(
            "To mount: a car bonnet's height unless you say, half of that, or higher",
            menu=usually("bonnet", "half"),
        ),
    ] = "bonnet"
    uneven: Annotated[bool, Option("To mount: the obstacle is uneven or moving")] = False
    surface: base.OnSurface = None

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle)
        need_driver(scene, car)
        road = road_of(scene, car, self.surface)
        if self.action == "dismount" and not car.obstacle:
            raise Refusal(f"{car.name} is on no obstacle. It gets there with action:mount.")
        if self.action == "end" and car.stance != "wheelie":
            raise Refusal(f"{car.name} is not in a wheelie.")
        if self.action == "dismount":
            return (
                _jump_in_the_arena(scene, car, True)
                if car.counter
                else _jump(scene, car, True, road)
            )
        stunt = _WHEELIES[self.action]
        if car.counter:
            return drive(scene, car, Orders(stunt))
        if self.action != "mount":
            return _stunt(scene, car, stunt, road)
        enforce(scene, vehicle_faults(car, stunt))
        need_motion(scene, car, "mount an obstacle")
        if self.height == "higher":
            scene.forbid("Nothing higher than a car's bonnet can be mounted.")
        mount(scene, car, "half" if self.height == "half" else "bonnet", self.uneven, road)
        _note_the_rolls(scene, car)
        return f"{car.name} rides up"


class TwoWheel(ControlAction, frozen=True):
    """Go up on two side wheels from a ramp, or come back down"""

    slash = "carwars two-wheel"
    example = "action:start"
    form = ("action", "side")
    topic = "two-wheeling"

    action: Annotated[Literal["start", "end"], Option("What to do")]
    vehicle: OwnVehicle = None
    side: Annotated[
        Literal["left", "right"], Option("The side that lifts; left unless you say")
    ] = "left"
    surface: base.OnSurface = None

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle)
        need_driver(scene, car)
        road = road_of(scene, car, self.surface)
        if self.action == "start":
            refuse(vehicle_faults(car, Maneuver("two-wheel")))
            need_motion(scene, car, "go up a ramp")
        elif not car.raised_side:
            raise Refusal(f"{car.name} is not on two wheels.")
        stunt = _COME_DOWN if self.action == "end" else Maneuver("two-wheel")
        if car.counter:
            return drive(scene, car, Orders(stunt))
        if self.action == "end":
            return _stunt(scene, car, stunt, road)
        scene.hint("It needs a ramp: agree before play on what counts as one.")
        return f"{car.name} {lift_a_side(scene, car, self.side, road)}"


class HitLocation(CarAction, frozen=True):
    """Roll what a shot hits on a vehicle's raised front or side"""

    slash = "carwars hit-location"
    example = "stance:wheelie"
    quick = True
    odds = {"location": "Hits"}
    overridable = False
    topic = "wheelies"

    stance: Annotated[Literal["wheelie", "two-wheel"], Option("How the target is raised")]

    def drive(self, scene: CarScene) -> str:
        part = raised_hit(scene, self.stance)
        return f"The shot hits the {spoken(part)}"
