"""The commands for ramming and firing."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, get_args

from rules.carwars.action import (
    CarAction,
    CarCaller,
    CarScene,
    OnSurface,
    OwnOrSpeed,
    Speed,
    in_inches,
    own_or_paper,
)
from rules.carwars.bodies import Body, Face
from rules.carwars.car import WEIGHT_RANGE, Car
from rules.carwars.charts import TOP_SPEED, Surface
from rules.carwars.collisions import Blow, Flank, Kind, can_meet, collide, hit_object, ways_to_meet
from rules.carwars.control import take, take_blowouts
from rules.carwars.endings import kept_control
from rules.carwars.gunnery import (
    Aim,
    Shot,
    aims_at,
    can_aim_at,
    find_mount,
    ready_mounts,
    shoot,
    shot_verdict,
    spend,
    unready,
)
from rules.carwars.weapons import WEAPONS
from rules.common.options import MODIFIERS, Target, read_target, target_names
from rules.core.events import Gravity
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.text.lines import capital, spoken
from rules.text.measures import plain
from rules.text.names import listed, pick
from rules.text.refusals import Question, Refusal

FormMenu = Callable[[Any, Typed], Iterable[object]]


def unless_fixed(menu: FormMenu) -> FormMenu:
    """The form for hitting a fixed object leaves out whatever concerns another vehicle."""
    return lambda caller, typed: () if typed.get("type") == "fixed" else menu(caller, typed)


def how_they_meet(menu: FormMenu) -> Option[Any]:
    return Option("How they meet; fixed is a wall or other object", menu=menu)


def aimed_at(menu: FormMenu) -> Option[Any]:
    return Option("What is aimed at; the body unless you say", menu=menu)


YES_OR_NO = unless_fixed(lambda caller, typed: {False: "no", True: "yes"})
SideHit = Annotated[
    Flank | None,
    Option(
        "For a T-bone or sideswipe: the target's side", menu=unless_fixed(usually(*get_args(Flank)))
    ),
]
Opposed = Annotated[
    bool,
    Option(
        "For a sideswipe: they go in opposite directions", label="Opposite ways", menu=YES_OR_NO
    ),
]
ObjectDP = Annotated[
    int | None,
    Option(
        "A fixed object's damage points; unbreakable unless you say",
        label="Object's strength",
        low=1,
        high=9999,
        menu=lambda caller, typed: None if typed.get("type") == "fixed" else (),
    ),
]
FaceHit = Annotated[Face, Option("The side of the target that faces the shot")]
Range = Annotated[
    Fraction,
    Option(
        "The distance in inches, such as 6 or 3/4",
        read=in_inches("range", 999),
        menu=usually("1/2", *range(1, 25)),
    ),
]
Smoke = Annotated[
    Fraction,
    Option(
        "Inches of smoke in the way, such as 1/2",
        read=in_inches("smoke", 99),
        menu=usually(0, "1/2", 1, "1 1/2", 2, 3),
    ),
]
NO_SMOKE = Fraction(0)
OtherModifier = Annotated[
    int, Option("Any other modifier to hit", low=-20, high=20, menu=MODIFIERS)
]
_TargetSpeed = Annotated[int | None, Option("For a target with no sheet: its mph", high=TOP_SPEED)]
_Weight = Annotated[
    int | None,
    Option("For a vehicle with no sheet: its pounds", low=WEIGHT_RANGE[0], high=WEIGHT_RANGE[1]),
]


def _take_hazards(scene: CarScene, blow: Blow, surface: Surface) -> None:
    if not blow.car.stored:
        if blow.hazards:
            scene.step(
                f"Hazard for {blow.car.name.lower()}", listed(f"D{d}" for d, _ in blow.hazards)
            )
        return
    known = blow.car.surface
    for hazard in blow.hazards:
        take(scene, blow.car, [hazard], surface, hazard=True)
    if surface == "dry":  # the default says nothing of the road under a skid that it still owes
        blow.car.surface = known
    take_blowouts(scene, blow.car)


def _target(
    scene: CarScene,
    actor: Car,
    id: Ref | None,
    speed: int | None,
    fits: Callable[[Car], bool],
    body: Body = "sedan",
) -> Car:
    """If none is named, it offers each that `fits` the attack."""
    if id is not None:
        if speed is not None:
            raise Refusal("The target's sheet has its speed, so leave out target_speed.")
        return scene.target(id, actor)
    if speed is None:
        others = [car for car in scene.game.vehicles if actor.stored and car is not actor]
        words = "At what? Add target, or target_speed for a vehicle with no sheet."
        raise Question(words, "target", {car.name: car.ref for car in others if fits(car)})
    return Car.blank("the target", body, speed=speed)


def _ways_to_ram(caller: CarCaller, typed: Typed) -> list[Kind]:
    return ways_to_meet([caller.find(typed.get("vehicle"))], caller.game.vehicles) or ["fixed"]


class Ram(CarAction, frozen=True):
    """Collide with a vehicle or a fixed object: damage, new speeds and hazards"""

    slash = "carwars ram"
    example = "type:t-bone target:Rig side:left"
    role = "ram"
    quick = True
    form = ("type", "target", "side", "opposed", "dp")
    form_needs = ("target",)
    odds = {
        "kept_control": "Keeps control",
        "target_damage": "Damage dealt",
        "rammer_damage": "Damage taken",
    }
    overridable = False
    topic = "collisions"
    tells = Gravity.COLLISION

    type: Annotated[Kind, how_they_meet(_ways_to_ram)]
    target: Annotated[
        Ref | None,
        Option(
            "The other vehicle; none for a fixed object",
            read=read_target,
            suggest=target_names,
            closed=True,
            menu=unless_fixed(target_names),
        ),
    ] = None
    vehicle: OwnOrSpeed = None
    side: SideHit = None
    opposed: Opposed = False
    dp: ObjectDP = None
    surface: OnSurface = "dry"
    speed: Speed = None
    weight: _Weight = None
    target_speed: _TargetSpeed = None
    target_weight: _Weight = None

    def drive(self, scene: CarScene) -> str:
        rammer = _weighed(own_or_paper(scene, self.vehicle, self.speed), self.weight)
        if self.type == "fixed":
            if self.target:
                raise Refusal("A fixed object has no sheet, so leave out target and give its dp.")
            own, met = hit_object(scene, rammer, self.dp), "a fixed object"
            others = []
        else:
            fits = partial(can_meet, self.type, rammer)
            target = _weighed(
                _target(scene, rammer, self.target, self.target_speed, fits), self.target_weight
            )
            own, other = collide(scene, self.type, rammer, target, self.side, self.opposed)
            others, met = [other], f"{target.name} ({self.type}) for {other.damage}"
            scene.record(target_damage=other.damage, target_speed=plain(target.speed))
        scene.record(rammer_damage=own.damage, speed=plain(rammer.speed))
        for blow in (own, *others):
            if not blow.car.stored:
                scene.step(capital(blow.car.name), f"goes on at {plain(blow.car.speed)} mph")
            _take_hazards(scene, blow, self.surface)
        return f"{rammer.name} hits {met} and takes {own.damage}"

    def conclude(self, scene: CarScene, done: str) -> str:
        if scene.actor and scene.actor.stored:
            scene.record(kept_control=kept_control(scene, scene.actor))
        return done


def _weighed(car: Car, weight: int | None) -> Car:
    if weight is not None:
        if car.stored:
            raise Refusal(f"{car.name}'s sheet has its weight. /vehicle edit changes it.")
        car.weight = weight
        car.confirm("weight")
    return car


def _weapon_names(caller: CarCaller, typed: Typed) -> list[str]:
    if typed.get("vehicle") or len(caller.own_vehicles()) == 1:
        return list(caller.find(typed.get("vehicle")).weapons)
    return list(WEAPONS)


def _read_weapon(caller: CarCaller, text: str, typed: Typed) -> str:
    """A mount on the firer's sheet, or a kind of weapon for a quick roll."""
    if typed["vehicle"]:
        return find_mount(caller.find(typed["vehicle"]), text, caller.game.round)
    return pick(text, WEAPONS, "weapon")


def _first_ready(caller: CarCaller, typed: Typed) -> str:
    return find_mount(caller.find(typed.get("vehicle")), None, caller.game.round)


def _ready_weapons(caller: CarCaller, typed: Typed) -> list[str]:
    return ready_mounts(caller.find(typed.get("vehicle")), caller.game.round)


def _aims(caller: CarCaller, typed: Typed) -> list[Aim]:
    firer = caller.find(typed.get("vehicle"))
    return aims_at([car for car in caller.game.vehicles if car is not firer])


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
            "Which; the first that is ready unless you say",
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
    surface: Annotated[Surface, Option("The road under the target; dry unless you say")] = "dry"
    speed: Speed = None
    target_speed: _TargetSpeed = None
    target_body: Annotated[Body, Option("For a target with no sheet; a sedan unless you say")] = (
        "sedan"
    )

    def drive(self, scene: CarScene) -> str:
        shot = Shot(self.range, self.side, self.aim, self.smoke, self.modifier)
        firer = own_or_paper(scene, self.vehicle, self.speed)
        mount = firer.weapons[self._ready_mount(scene, firer)] if firer.stored else None
        fits = partial(can_aim_at, self.aim)
        target = _target(scene, firer, self.target, self.target_speed, fits, self.target_body)
        if mount:
            weapon, sustained = mount.weapon, spend(scene, mount, target)
        elif self.weapon:
            weapon, sustained = pick(self.weapon, WEAPONS, "weapon"), 0
        else:
            raise Refusal(f"With what? Add weapon: {listed(WEAPONS, 'or')}.")
        blow = shoot(scene, firer, weapon, target, shot, sustained)
        if blow:
            _take_hazards(scene, blow, self.surface)
        return shot_verdict(firer, weapon, target, blow)

    def _ready_mount(self, scene: CarScene, firer: Car) -> str:
        name = self.weapon or find_mount(firer, None, scene.game.round)
        if not (firer.has("driver") or firer.has("gunner")):
            scene.forbid(f"{firer.name} has nobody left to fire.")
        if not firer.can_aim:
            scene.forbid(f"{firer.name} has no aimed fire this turn, after its crash.")
        if why := unready(firer, name):
            scene.forbid(f"{firer.name}'s {spoken(name)} {why}.")
        if firer.weapons[name].fired_in == scene.game.round:
            scene.forbid(f"A weapon fires once a turn, and {firer.name}'s {spoken(name)} has.")
        scene.rests_on(firer, f"{name}-shots")
        return name
