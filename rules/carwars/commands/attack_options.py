"""The options that rams and shots share, here and in the games built on this one."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, Any, Literal, get_args

from rules.carwars.car import Car
from rules.carwars.commands.base import CarScene, in_inches
from rules.carwars.data.bodies import Body, Face
from rules.carwars.data.charts import TOP_SPEED
from rules.carwars.data.machine import WEIGHT_RANGE
from rules.carwars.mechanics.collisions import Flank
from rules.carwars.mechanics.to_hit import Arc
from rules.common.options import MODIFIERS
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.text.refusals import Question, Refusal

FormMenu = Callable[[Any, Typed], Iterable[object]]
A_WALL = Ref(0)  # as a target


def unless_fixed(menu: FormMenu) -> FormMenu:
    """The form for hitting a fixed object leaves out whatever concerns another vehicle."""
    return lambda caller, typed: () if typed.get("type") == "fixed" else menu(caller, typed)


def how_they_meet(menu: FormMenu) -> Option[Any]:
    return Option("How they meet. To hit a wall or other object, send /ram type:fixed", menu=menu)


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
FACE_HIT: Option[Any] = Option("The side of the target that faces the shot")
RANGE = Option(
    "The distance in inches, such as 6 or 3/4",
    read=in_inches("range", 999),
    menu=usually("1/2", *range(1, 25)),
)
FaceHit = Annotated[Face, FACE_HIT]
Range = Annotated[Fraction, RANGE]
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
Firer = Annotated[
    Literal["driver", "gunner", "gunner-2", "gunner-3"] | None,
    Option("Who fires; the best who has not, unless you say"),
]
OwnArc = Annotated[
    Arc | None, Option("For a turret or a trike: the firer's arc that the target is in")
]
OnAutomatic = Annotated[bool | None, Option("Put it on automatic instead, or take it off")]
TargetSpeed = Annotated[int | None, Option("For a target with no sheet: its mph", high=TOP_SPEED)]
TypedWeight = Annotated[
    int | None,
    Option("For a vehicle with no sheet: its pounds", low=WEIGHT_RANGE[0], high=WEIGHT_RANGE[1]),
]


def target_of(
    scene: CarScene,
    actor: Car,
    id: Ref | None,
    speed: int | None,
    fits: Callable[[Car], bool],
    body: Body = "sedan",
) -> Car:
    """Find the target. If none is named, ask which of those that the attack `fits` is meant."""
    if id is not None:
        if speed is not None:
            raise Refusal("The target's sheet has its speed, so leave out target_speed.")
        return scene.target(id, actor)
    if speed is None:
        others = [car for car in scene.game.vehicles if actor.stored and car is not actor]
        words = "At what? Add target, or target_speed for a vehicle with no sheet."
        raise Question(words, "target", {car.name: car.ref for car in others if fits(car)})
    return Car.blank("the target", body, speed=speed)
