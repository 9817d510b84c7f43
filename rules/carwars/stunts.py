"""Wheelies, obstacles, two-wheeling and jumps."""

from fractions import Fraction
from typing import Annotated, Literal

from rules.carwars import charts
from rules.carwars.action import (
    CarAction,
    CarScene,
    ControlAction,
    OnSurface,
    Speed,
    driven,
    need_driver,
    need_motion,
    own_or_paper,
)
from rules.carwars.bodies import CAN_WHEELIE, Body
from rules.carwars.car import Car
from rules.carwars.charts import D6, WHEELIE, Surface
from rules.carwars.control import take
from rules.carwars.locations import raised_hit
from rules.carwars.state import CarWars
from rules.common.options import OwnVehicle, acting, own_unless_typed
from rules.core.formulas import shown
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.referee.caller import Caller
from rules.text.lines import spoken
from rules.text.measures import inches, mixed, plain
from rules.text.refusals import Refusal

FEET_AN_INCH = 15


def _regain(scene: CarScene, car: Car, points: int) -> None:
    car.regain(points)
    scene.step("Back down", f"it regains {points} handling, up to its HC")


def _jar_the_tyres(scene: CarScene, car: Car) -> None:
    if car.has_solid_tyres:
        return
    most, faces = charts.LANDING_HURTS, list[int]()
    for tyre in filter(car.has, car.tyres):
        bursts = car.tracks[tyre].remaining == 1  # the odds need not tell any other apart
        score = (lambda face: face <= most) if bursts else (lambda face: 0)
        faces += scene.dice.scored(f"the {spoken(tyre)}", D6, 1, score)
        car.tracks[tyre].take(int(faces[-1] <= most))
    scene.step("Tyres", f"d6 each {shown(faces)}: 1 damage on 1-{most}")


def _jump(scene: CarScene, car: Car, off_obstacle: bool, surface: Surface) -> str:
    steps, rate = int(max(car.speed - charts.JUMPS_FROM, 0) // 10), charts.JUMP_FEET[car.size]
    feet = Fraction(steps * rate, 4 if off_obstacle else 1)
    working = f"{steps} × {rate} ft for {mixed(car.speed)} mph" + (
        ", quartered" if off_obstacle else ""
    )
    scene.step("Jump", f"{working} = {mixed(feet)} ft, or {inches(round(feet / FEET_AN_INCH, 2))}")
    scene.record(feet=plain(feet))
    scene.note("For anything else about jumps, see page 16 of the Arena Book.")
    landing = [(1, "landing"), (feet // charts.LANDING_STEP, "distance")]
    if not feet:
        car.obstacle = ""
        return "rolls off, too slowly to jump" if off_obstacle else "is too slow to jump"
    if not car.stored:
        scene.step("Landing", f"a D{sum(amount for amount, _ in landing)} hazard")
    else:
        car.obstacle = ""
        take(scene, car, landing, surface, hazard=True)
        _jar_the_tyres(scene, car)
    return f"jumps {mixed(feet)} ft"


def _jumper(caller: Caller[CarWars, Car], typed: Typed) -> Ref | None:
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
    speed: Speed = None
    off_obstacle: Annotated[bool, Option("It drops off an obstacle, for a quarter of the way")] = (
        False
    )
    surface: OnSurface = "dry"

    def drive(self, scene: CarScene) -> str:
        if self.body and not self.vehicle:
            car = Car.blank(f"The {self.body}", self.body, speed=self.speed or 0)
        else:
            car = own_or_paper(scene, self.vehicle, self.speed)
            if not car.stored:
                raise Refusal("Add body: the distance depends on the vehicle's size.")
            need_motion(scene, car, "jump")
            if car.speed < (least := charts.SLOWEST_JUMP) and not (
                car.obstacle or self.off_obstacle
            ):
                scene.forbid(f"A jump takes {least} mph, and {car.name} does {mixed(car.speed)}.")
            if self.body not in (None, car.body):
                raise Refusal(f"{car.name} is a {car.body}, so leave out body.")
        return (
            f"{car.name} {_jump(scene, car, self.off_obstacle or bool(car.obstacle), self.surface)}"
        )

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
    surface: OnSurface = "dry"

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle)
        need_driver(scene, car)
        if self.action == "dismount":
            if not car.obstacle:
                raise Refusal(f"{car.name} is on no obstacle. It gets there with action:mount.")
            return f"{car.name} {_jump(scene, car, True, self.surface)}"
        if (car.stance == "wheelie") == (self.action == "start"):
            raise Refusal(
                f"{car.name} is {'already' if car.stance == 'wheelie' else 'not'} in a wheelie."
            )
        if self.action == "mount":
            self._mount(scene, car)
            cost, did = (WHEELIE[self.height.replace("higher", "bonnet")], "mounting"), "rides up"
        elif self.action == "start":
            if car.body not in CAN_WHEELIE:
                scene.forbid(f"Only cycles and trikes pull wheelies. A {car.body} can two-wheel.")
            need_motion(scene, car, "pull a wheelie")
            car.stance, cost, did = "wheelie", (WHEELIE["start"], "wheelie"), "pulls a wheelie"
        else:
            car.stance, cost, did = "", (WHEELIE["end"], "coming down"), "ends its wheelie"
        take(scene, car, [cost], self.surface, hazard=False)
        if self.action == "end":
            _regain(scene, car, WHEELIE["regain"])
        elif car.stance:
            scene.note("/next makes its control roll each phase.")
        return f"{car.name} {did}"

    def _mount(self, scene: CarScene, car: Car) -> None:
        if car.obstacle:
            raise Refusal(f"{car.name} is on an obstacle already. It leaves with action:dismount.")
        need_motion(scene, car, "mount an obstacle")
        if car.body != "cycle":
            scene.forbid("Only a cycle with no sidecar can mount an obstacle.")
        if self.height == "higher":
            scene.forbid("Nothing higher than a car's bonnet can be mounted.")
        car.obstacle = "uneven" if self.uneven else "flat"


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
    surface: OnSurface = "dry"

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle)
        need_driver(scene, car)
        if car.body in CAN_WHEELIE:
            raise Refusal(f"Two-wheeling is for four-wheelers. A {car.body} can pull a wheelie.")
        if bool(car.raised_side) == (self.action == "start"):
            raise Refusal(f"{car.name} is {'already' if car.stance else 'not'} on two wheels.")
        if self.action == "start":
            need_motion(scene, car, "go up a ramp")
            car.stance = "left-up" if self.side == "left" else "right-up"
            cost = (charts.TWO_WHEEL_START[car.size], "two-wheeling")
            take(scene, car, [cost], self.surface, hazard=car.size == "car")
            scene.note("It needs a ramp: agree before play on what counts as one.")
            return f"{car.name} lifts its {self.side} wheels"
        car.stance = ""
        if take(scene, car, [(charts.TWO_WHEEL_END, "coming down")], self.surface, hazard=False):
            _regain(scene, car, charts.TWO_WHEEL_REGAIN)
        return f"{car.name} comes down"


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
