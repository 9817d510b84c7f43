"""What follows from any change to a vehicle, a repair or an edit too."""

from rules.carwars.car import Car
from rules.carwars.data import charts
from rules.carwars.data.house_rules import REFLEXES
from rules.carwars.state import DuelScene


def _roll_reflexes(scene: DuelScene, car: Car) -> None:
    throw = charts.d6().roll(scene.dice, "reflexes", (car.skill, "skill"))
    car.reflexes, car.reflex_roll = charts.REFLEXES[throw.total], throw.total
    car.regain(car.reflexes)
    scene.step(f"{car.name}'s reflexes", f"{throw}: +{car.reflexes} HC")


def settle_cars(scene: DuelScene) -> None:
    has_reflexes = scene.game.rule(REFLEXES) == "on"
    if loads := scene.game.loads:
        labels = (each.label for each in scene.game.markers)
        scene.game.loads = {label: loads[label] for label in labels if label in loads}
    for car in scene.game.vehicles:
        if not has_reflexes:
            car.reflexes, car.reflex_roll = None, 0
        elif car.reflexes is None:
            _roll_reflexes(scene, car)
        for lost in (car.blown, car.shot_off, car.just_lost):
            lost[:] = [tyre for tyre in lost if not car.has(tyre)]
        if car.stance and not car.speed:
            scene.step(car.name, f"has stopped, so it is no longer {car.stance_in_words}")
            car.stance = ""
        car.fell = car.fell and not car.is_awake("driver")
        if not (car.burning or car.heat or car.sparks):
            car.lit_by = None
        car.handling = min(car.handling, car.hc_now)
