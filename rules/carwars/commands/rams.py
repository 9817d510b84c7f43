"""/carwars ram."""

from functools import partial
from typing import Annotated

from rules.carwars.car import Car
from rules.carwars.commands import attack_options
from rules.carwars.commands.attack_options import target_of
from rules.carwars.commands.base import (
    CarAction,
    CarCaller,
    CarScene,
    OwnOrSpeed,
    Speed,
    driven,
    road_of,
)
from rules.carwars.data.charts import Surface
from rules.carwars.mechanics.collisions import Kind, can_meet, collide, hit_object, ways_to_meet
from rules.carwars.mechanics.control import take_hazards
from rules.carwars.mechanics.outcomes import kept_control
from rules.common.options import read_target, target_names
from rules.core.events import Gravity
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.text.lines import capital
from rules.text.measures import plain
from rules.text.refusals import Refusal


def _ways_to_ram(caller: CarCaller, typed: Typed) -> list[Kind]:
    return ways_to_meet([caller.find(typed.get("vehicle"))], caller.game.vehicles) or ["fixed"]


class Ram(CarAction, frozen=True):
    """Collide with a vehicle or a fixed object: damage, new speeds and hazards"""

    slash = "carwars ram"
    example = "type:t-bone target:Rig side:left"
    quick = True
    form = ("type", "target", "side", "opposed", "dp")
    form_needs = ("target",)
    odds = {
        "kept_control": "Keeps control",
        "target_damage": "Damage dealt",
        "rammer_damage": "Damage taken",
    }
    topic = "collisions"
    tells = Gravity.COLLISION

    type: Annotated[Kind, attack_options.how_they_meet(_ways_to_ram)]
    target: Annotated[
        Ref | None,
        Option(
            "The other vehicle; none for a fixed object",
            read=read_target,
            suggest=target_names,
            closed=True,
            menu=attack_options.unless_fixed(target_names),
        ),
    ] = None
    vehicle: OwnOrSpeed = None
    side: attack_options.SideHit = None
    opposed: attack_options.Opposed = False
    dp: attack_options.ObjectDP = None
    surface: Annotated[Surface | None, Option("The road, if not what each was last on")] = None
    speed: Speed = None
    weight: attack_options.TypedWeight = None
    target_speed: attack_options.TargetSpeed = None
    target_weight: attack_options.TypedWeight = None

    def drive(self, scene: CarScene) -> str:
        rammer = _weighed(driven(scene, self.vehicle, self.speed), self.weight)
        if rammer.counter:
            scene.forbid("The arena finds collisions by itself. To ram, /drive into the target.")
        _note_weight(scene, rammer, "weight")
        if self.type == "fixed":
            if self.target:
                raise Refusal("A fixed object has no sheet, so leave out target and give its dp.")
            own, met = hit_object(scene, rammer, self.dp), "a fixed object"
            others = []
        else:
            fits = partial(can_meet, self.type, rammer)
            target = _weighed(
                target_of(scene, rammer, self.target, self.target_speed, fits), self.target_weight
            )
            own, other = collide(scene, self.type, rammer, target, self.side, self.opposed)
            others, met = [other], f"{target.name} ({self.type}) for {other.damage}"
            scene.record(target_speed=plain(target.speed))
            _note_weight(scene, target, "target_weight")
        scene.record(speed=plain(rammer.speed))
        for blow in (own, *others):
            if not blow.car.stored:
                scene.step(capital(blow.car.name), f"goes on at {plain(blow.car.speed)} mph")
            take_hazards(scene, blow, road_of(scene, blow.car, self.surface))
        return f"{rammer.name} hits {met} and takes {own.damage}"

    def conclude(self, scene: CarScene, done: str) -> str:
        if scene.actor and scene.actor.stored:
            scene.record(kept_control=kept_control(scene, scene.actor))
        return done


def _note_weight(scene: CarScene, car: Car, option: str) -> None:
    """Name the option that replaces a stand-in, for a car with no sheet to enter it on."""
    if not car.stored and "weight" in car.stand_ins:
        ours = f"{capital(car.name)}'s {car.weight:,} lb"
        scene.note(f"{ours} is a stand-in. Add {option} to replace it.")


def _weighed(car: Car, weight: int | None) -> Car:
    if weight is not None:
        if car.stored:
            raise Refusal(f"{car.name}'s sheet has its weight. /vehicle edit changes it.")
        car.weight = weight
        car.confirm("weight")
    return car
