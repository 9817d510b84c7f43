"""/carwars drop."""

from typing import Annotated

from rules.carwars.arena.mechanics.triggers import drop
from rules.carwars.arena.mechanics.turn_order import need_all_moved
from rules.carwars.commands.attack_options import Firer, OnAutomatic
from rules.carwars.commands.automatic_fire import switch_automatic
from rules.carwars.commands.base import CarAction, CarCaller, CarScene
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.drops import leave
from rules.common.options import OwnVehicle, Place
from rules.core.options import Option, Typed
from rules.text.refusals import Refusal


def ready_droppers(caller: CarCaller, typed: Typed) -> dict[str, str]:
    car = caller.find(typed.get("vehicle"))
    return triggers.ready_triggers(car, caller.game.round, car.droppers)


def read_dropper(caller: CarCaller, text: str, typed: Typed) -> str:
    car = caller.find(typed["vehicle"])
    return triggers.find_trigger(
        car, caller.game.unabbreviated(text), caller.game.round, car.droppers
    )


class Drop(CarAction, frozen=True):
    """Drop smoke, paint, oil, spikes or mines. It takes a firing action"""

    slash = "carwars drop"
    example = "weapon:smokescreen"
    form = ("weapon", "at")
    topic = "dropped-weapons"

    weapon: Annotated[
        str | None,
        Option(
            "Which; the first that is ready, with its link, unless you say",
            length=64,
            read=read_dropper,
            suggest=ready_droppers,
            closed=True,
            assumed=True,
        ),
    ] = None
    at: Place = None
    vehicle: OwnVehicle = None
    by: Firer = None
    automatic: OnAutomatic = None

    def drive(self, scene: CarScene) -> str:
        car = scene.vehicle(self.vehicle)
        if self.automatic is not None:
            return switch_automatic(scene, car, self.weapon, car.droppers, self.automatic, self.by)
        trigger = self.weapon or triggers.find_trigger(car, None, scene.game.round, car.droppers)
        if not car.counter:
            scene.note("Whoever drives over it says so, with Hazard.")
            mounts = triggers.pull_dropper(scene, car, trigger, self.by)
            triggers.fire_unaimed(scene, car, mounts, leave, self.at or "")
            return f"{car.name} drops {triggers.what_drops(car, mounts)}"
        need_all_moved(scene, "The drop option of /drive waits for that.")
        if self.at and set(triggers.mounts_in(car, trigger)).isdisjoint(car.mounts_on("top")):
            raise Refusal("In an arena it falls from its mount, so leave out at.")
        return drop(scene, car, trigger, self.at or "", self.by)
