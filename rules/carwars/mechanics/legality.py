"""What a vehicle must have before its driver can do a thing."""

from rules.carwars.car import Car
from rules.carwars.mechanics.crashes import DuelScene
from rules.text.refusals import Question


def need_driver(scene: DuelScene, car: Car) -> None:
    if car.helpless:
        scene.forbid(f"{car.name} cannot do that: {car.helpless}.")


def need_grip(scene: DuelScene, car: Car) -> None:
    need_driver(scene, car)
    if car.no_grip and not car.helpless:
        scene.forbid(f"{car.name} {car.no_grip}, so it cannot steer, speed up or start a stunt.")


def need_motion(scene: DuelScene, car: Car, to: str) -> None:
    need_grip(scene, car)
    if not car.speed:
        scene.forbid(f"{car.name} is standing still, so it cannot {to}.")


def left_or_right(asked: str) -> Question:
    sides = {"Left": "left", "Right": "right"}
    return Question(f"{asked} Add side:left or side:right.", "side", sides)
