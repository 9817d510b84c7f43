"""The Automatic button, and the option that /carwars fire and /carwars drop share with it."""

from collections.abc import Sequence
from typing import Annotated

from rules.carwars.arena.mechanics.shots import spend_as
from rules.carwars.car import Car
from rules.carwars.commands.base import CarAction, CarCaller, CarScene
from rules.carwars.mechanics import automatic_fire, triggers
from rules.common.options import OwnVehicle
from rules.core.options import Option, Typed
from rules.text.names import pick


def switch_automatic(
    scene: CarScene, car: Car, trigger: str | None, among: Sequence[str], on: bool, by: str | None
) -> str:
    """With no trigger named, it is the first of these that can be switched, with its link."""
    game, firer = scene.game, scene.game.as_it_fires(car)
    able = [name for name in among if automatic_fire.to_switch(firer, name, on)]
    if (
        trigger and trigger in among and trigger not in able
    ):  # its kind was named, and its twin is meant
        twins = (name for name in able if car.weapons[name].weapon == car.weapons[trigger].weapon)
        trigger = next(twins, trigger)
    trigger = trigger or triggers.find_trigger(firer, None, game.round, able or among)
    done = automatic_fire.switch(scene, firer, trigger, on, by)
    spend_as(car, firer)
    if not car.counter:
        automatic_fire.fire_at_the_table(scene, car, moves=bool(game.moves(car.speed)))
    scene.topic = "automatic-fire"
    return done


def _switches(caller: CarCaller, typed: Typed) -> dict[str, str]:
    car = caller.game.as_it_fires(caller.find(typed.get("vehicle")))
    labels = {}
    for trigger, on in automatic_fire.switches(car):
        guns = triggers.in_words(car, automatic_fire.to_switch(car, trigger, on))
        labels[f"{'on' if on else 'off'} {trigger}"] = f"{'On' if on else 'Off'}: {guns}"
    return labels


def _read_switch(caller: CarCaller, text: str, typed: Typed) -> str:
    return pick(text, _switches(caller, typed), "weapon that can be switched")


class Automatic(CarAction, frozen=True):
    """Put a weapon on automatic, or take it off. Either takes a firing action"""

    slash = "automatic"
    typed = False
    form = form_needs = ("switch",)
    topic = "automatic-fire"

    vehicle: OwnVehicle = None
    switch: Annotated[
        str,
        Option(
            "It takes a firing action. The weapon then fires by itself, unaimed",
            length=70,
            read=_read_switch,
            menu=_switches,
            closed=True,
        ),
    ] = ""

    def drive(self, scene: CarScene) -> str:
        car, (how, _, trigger) = scene.vehicle(self.vehicle), self.switch.partition(" ")
        return switch_automatic(scene, car, trigger, list(car.weapons), how == "on", None)
