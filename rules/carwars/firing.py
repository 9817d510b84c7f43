"""/carwars fire and /carwars drop."""

from functools import partial
from typing import Annotated, Literal

from rules.carwars import arming
from rules.carwars.action import (
    CarAction,
    CarCaller,
    CarScene,
    OwnOrSpeed,
    Speed,
    own_or_paper,
    take_hazards,
)
from rules.carwars.aiming import Arc, Shot
from rules.carwars.attacks import (
    NO_SMOKE,
    FaceHit,
    OtherModifier,
    Range,
    Smoke,
    TargetSpeed,
    aimed_at,
    target_of,
)
from rules.carwars.bodies import Body
from rules.carwars.car import Car
from rules.carwars.charts import Surface
from rules.carwars.gunnery import (
    Gun,
    aim_gun,
    aims_at,
    can_aim_at,
    out_of_reach,
    shoot,
    shot_verdict,
)
from rules.carwars.locations import Aim
from rules.carwars.weapons import WEAPONS, weapon_called
from rules.common.options import OwnVehicle, Place, Target
from rules.core.options import Option, Typed
from rules.core.pages import Redirect, offer
from rules.text.lines import spoken
from rules.text.names import listed
from rules.text.refusals import Refusal


def _weapon_names(caller: CarCaller, typed: Typed) -> list[str]:
    if typed.get("vehicle") or len(caller.own_vehicles()) == 1:
        car = caller.find(typed.get("vehicle"))
        return [*arming.links_of(car), *car.guns]
    return _kinds_of_gun(caller)


def _kinds_of_gun(caller: CarCaller) -> list[str]:
    return [name for name, each in (caller.game.armoury | WEAPONS).items() if not each.drops]


def _read_weapon(caller: CarCaller, text: str, typed: Typed) -> str:
    """A mount or a link on the firer's sheet, or a kind of weapon for a quick roll."""
    if not typed["vehicle"]:
        return weapon_called(text, _kinds_of_gun(caller))
    car = caller.find(typed["vehicle"])
    trigger = arming.find_trigger(car, text, caller.game.round, list(car.weapons))
    if set(arming.mounts_in(car, trigger)).isdisjoint(car.guns):
        drop = offer("Drop it", Drop(trigger, vehicle=car.ref), car.id, "likely")
        raise Redirect("That is not aimed, but dropped with /carwars drop.", [drop])
    return trigger


def _first_ready(caller: CarCaller, typed: Typed) -> str:
    car = caller.find(typed.get("vehicle"))
    return arming.find_trigger(car, None, caller.game.round, car.guns)


def _ready_weapons(caller: CarCaller, typed: Typed) -> dict[str, str]:
    car = caller.find(typed.get("vehicle"))
    return arming.ready_triggers(car, caller.game.round, car.guns)


def _aims(caller: CarCaller, typed: Typed) -> list[Aim]:
    firer = caller.find(typed.get("vehicle"))
    return aims_at([car for car in caller.game.vehicles if car is not firer])


Firer = Annotated[
    Literal["driver", "gunner", "gunner-2", "gunner-3"] | None,
    Option("Who fires; the best who has not, unless you say"),
]


class Fire(CarAction, frozen=True):
    """Fire a weapon: the hit, the damage, and the target's control roll"""

    slash = "carwars fire"
    example = "range:6 side:left target:Rig"
    role = "fire"
    quick = True
    form = ("weapon", "target", "range", "side", "aim")
    form_needs = ("target",)
    odds = {"hit": "Hits", "damage": "Damage"}
    topic = "gunnery"

    range: Range
    side: FaceHit
    target: Target = None
    weapon: Annotated[
        str | None,
        Option(
            "Which; the first that is ready, with its link, unless you say",
            length=64,
            read=_read_weapon,
            suggest=_weapon_names,
            closed=True,
            menu=_ready_weapons,
            preset=_first_ready,
        ),
    ] = None
    vehicle: OwnOrSpeed = None
    aim: Annotated[Aim, aimed_at(_aims)] = "body"
    smoke: Smoke = NO_SMOKE
    modifier: OtherModifier = 0
    surface: Annotated[Surface | None, Option("The road under the target, if not its last")] = None
    speed: Speed = None
    target_speed: TargetSpeed = None
    target_body: Annotated[Body, Option("For a target with no sheet; a sedan unless you say")] = (
        "sedan"
    )

    by: Firer = None
    arc: Annotated[Arc | None, Option("For a turret: your arc that the target is in")] = None
    closing: Annotated[bool, Option("Side to side, the two move towards each other")] = False
    oblique: Annotated[bool, Option("You are outside the arc of the side that you shoot at")] = (
        False
    )
    dark: Annotated[bool, Option("In darkness or fog")] = False
    salvo: Annotated[int, Option("For a variable-fire pod: how many rockets", 1, 6)] = 1
    tyre: Annotated[
        Literal["front", "rear", "left", "right"] | None,
        Option("To aim at one tyre of that side: which"),
    ] = None

    def drive(self, scene: CarScene) -> str:
        aim = "tyre" if self.tyre else self.aim
        shot = Shot(
            self.range,
            self.side,
            aim,
            self.smoke,
            self.modifier,
            self.arc,
            self.closing,
            self.oblique,
            self.dark,
            self.surface or "dry",
            self.salvo,
            self.tyre or "",
        )
        firer = own_or_paper(scene, self.vehicle, self.speed)
        mounts, person = self._pull_the_trigger(scene, firer) if firer.stored else ([], "")
        fits = partial(can_aim_at, aim)
        target = target_of(scene, firer, self.target, self.target_speed, fits, self.target_body)
        if target.stored and self.side == "underside" and target.is_flat_on_its_wheels:
            scene.forbid(f"{target.name} is on its wheels, so its underside cannot be shot at.")
        if mounts:
            aimed = arming.aimed_with(firer, mounts[0], mounts)
            guns = [aim_gun(scene, firer, name, person, target, self.salvo) for name in aimed]
            arming.fire_unaimed(scene, firer, [name for name in mounts if name not in aimed])
        elif self.weapon:
            guns = [Gun(self.weapon, (scene.game.armoury | WEAPONS)[self.weapon])]
        else:
            raise Refusal("With what? Add weapon, such as machine-gun or laser.")
        if why := out_of_reach(guns[0], shot):
            scene.forbid(why)
        if blow := shoot(scene, firer, guns, target, shot):
            take_hazards(scene, blow, self.surface)
        return shot_verdict(firer, guns, target, blow)

    def _pull_the_trigger(self, scene: CarScene, firer: Car) -> tuple[list[str], str]:
        trigger = self.weapon or arming.find_trigger(firer, None, scene.game.round, firer.guns)
        if firer.wrestling:
            scene.forbid(f"{firer.name} has no aimed fire during a bootlegger or a T-stop.")
        elif not firer.can_aim:
            scene.forbid(f"{firer.name} has no aimed fire this turn, after its crash.")
        mounts = arming.ready_in(scene, firer, trigger, firer.guns)
        return mounts, arming.take_action(scene, firer, mounts[0], self.by)


def _ready_droppers(caller: CarCaller, typed: Typed) -> dict[str, str]:
    car = caller.find(typed.get("vehicle"))
    return arming.ready_triggers(car, caller.game.round, car.droppers)


def _read_dropper(caller: CarCaller, text: str, typed: Typed) -> str:
    car = caller.find(typed["vehicle"])
    return arming.find_trigger(car, text, caller.game.round, car.droppers)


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
            read=_read_dropper,
            suggest=_ready_droppers,
            closed=True,
            assumed=True,
        ),
    ] = None
    at: Place = None
    vehicle: OwnVehicle = None
    by: Firer = None

    def drive(self, scene: CarScene) -> str:
        car = scene.vehicle(self.vehicle)
        trigger = self.weapon or arming.find_trigger(car, None, scene.game.round, car.droppers)
        mounts = arming.ready_in(scene, car, trigger, car.droppers)
        arming.take_action(scene, car, mounts[0], self.by)
        arming.fire_unaimed(scene, car, mounts, self.at or "")
        scene.note("Whoever drives over it says so, with Hazard.")
        kinds = (spoken(kind) for name in mounts if (kind := car.weapon(name).drops))
        return f"{car.name} drops {listed(dict.fromkeys(kinds))}"
