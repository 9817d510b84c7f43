"""The base classes and the options that the game's commands share."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Annotated

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.arena.mechanics.phases import go_on
from rules.carwars.car import Car
from rules.carwars.data.charts import TOP_SPEED, WORST_STATUS, Surface
from rules.carwars.mechanics.control import come_onto, take_blowouts
from rules.carwars.mechanics.outcomes import ending
from rules.carwars.state import CarWars
from rules.common.options import acting, own_unless_typed
from rules.core.commands import Action
from rules.core.engine import Scene
from rules.core.events import Gravity
from rules.core.options import Option, Typed, parsed, usually
from rules.core.vehicles import Ref
from rules.referee.caller import Caller
from rules.text.lines import minus
from rules.text.measures import mixed, read_fraction
from rules.text.refusals import Refusal

CarScene = Scene[CarWars, Car]
CarCaller = Caller[CarWars, Car]


def _last_surface(caller: CarCaller, typed: Typed) -> Surface:
    return caller.find(typed.get("vehicle")).surface


def in_inches(what: str, most: int) -> Callable[[object, str, Typed], object]:
    return parsed(lambda text: read_fraction(text, what, most))


OnSurface = Annotated[Surface | None, Option("The road, if not its last", preset=_last_surface)]
Speed = Annotated[int | None, Option("Its mph, if not the sheet's", high=TOP_SPEED)]
StartingSpeed = Annotated[
    int,
    Option("Its mph now; 0 unless you say", high=TOP_SPEED, menu=usually(*range(0, 121, 5))),
]
Status = Annotated[
    int | None, Option("Its handling status, if not the sheet's", low=WORST_STATUS, high=9)
]
OwnOrSpeed = Annotated[Ref | None, acting(own_unless_typed("speed"))]
OwnOrHandling = Annotated[Ref | None, acting(own_unless_typed("speed", "handling"))]
CONTROL_ODDS = {"kept_control": "Keeps control", "crash": "Crash"}


class CarAction(Action, frozen=True):
    belongs_to = CarWars
    rolls = "dice"
    overridable = True

    def resolve(self, scene: CarScene) -> str:
        verdict = self.drive(scene)
        for car in [scene.actor, *scene.involved]:
            if isinstance(car, Car):
                take_blowouts(scene, car)
        if scene.game.arena and scene.actor and scene.actor.stored:
            go_on(scene)
        return verdict

    @abstractmethod
    def drive(self, scene: CarScene) -> str:
        """Carry out the action. The hazards of any tyres that it costs are taken afterwards."""


class ControlAction(CarAction, frozen=True):
    """An action that puts its vehicle's control at stake."""

    odds = CONTROL_ODDS
    tells = Gravity.OUT_OF_CONTROL

    def conclude(self, scene: CarScene, done: str) -> str:
        assert scene.actor
        return f"{done} and {ending(scene, scene.actor)}"


def driven(
    scene: CarScene, id: Ref | None, speed: int | None = None, status: int | None = None
) -> Car:
    """The vehicle that acts, with any typed speed and handling. A quick roll gets a throwaway."""
    if id is None:
        car = scene.actor = Car.blank("The vehicle", "sedan", speed=speed or 0)
    else:
        car = scene.vehicle(id)
    if car.skid_die:
        raise Refusal(f"{car.name} must finish its skid first, with /carwars adjust.")
    if speed is not None and speed != car.speed:
        if car.counter:
            scene.forbid(
                f"{car.name} does {mixed(car.speed)} mph in the arena, so leave out speed."
            )
        scene.note(f"Speed {speed} was typed; {car.name}'s sheet had {mixed(car.speed)}.")
        car.speed, car.started_at = speed, None
    if status is not None:
        if car.stored and status != car.handling:
            was = minus(car.handling)
            scene.note(f"Handling {minus(status)} was typed; {car.name}'s sheet had {was}.")
        car.handling = status
    return car


def road_of(scene: CarScene, car: Car, typed: Surface | None) -> Surface:
    """The road that was typed, which the sheet then keeps, or else the one that it is on."""
    if car.counter:
        if typed in (None, "dry"):
            car.surface = surface_under(scene.game, car)
            return car.surface
    elif typed:
        come_onto(scene, car, typed)
    return typed or car.surface
