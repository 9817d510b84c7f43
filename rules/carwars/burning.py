"""Catching fire, and putting it out."""

from rules.carwars.car import Car, Heat
from rules.carwars.charts import D6, d6
from rules.carwars.combat_charts import PUTS_OUT
from rules.carwars.crashes import DuelScene


def ignite(scene: DuelScene, car: Car) -> None:
    """Roll against its live fire modifiers, which then age by a turn."""
    total = car.fire_modifier
    if total >= 2 and not car.burning:
        throw = d6(2).roll(scene.dice, "catching fire")
        car.burning = throw.total <= total
        ending = "it catches fire" if car.burning else "no fire"
        scene.step(f"{car.name} is hot", f"{throw} against {total}: {ending}")
    car.heat = [Heat(heat.modifier, heat.turns - 1) for heat in car.heat if heat.turns]


def extinguish(scene: DuelScene, car: Car, modifier: int = 0) -> None:
    if car.burning and car.extinguisher != "none":
        face, most = scene.dice.one("the extinguisher", D6), PUTS_OUT[car.extinguisher] + modifier
        car.burning = face > most
        ending = "it still burns" if car.burning else "the fire is out"
        scene.step(f"{car.name}'s extinguisher", f"d6 [{face}], works up to {most}: {ending}")
