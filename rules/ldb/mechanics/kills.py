"""Wounds, death and kills."""

from rules.carwars.car import Car
from rules.carwars.data.charts import D6
from rules.carwars.data.combat_charts import collision_dice
from rules.carwars.mechanics.damage import Harm, strike
from rules.core.formulas import Formula
from rules.ldb.data import JUMP_SPARES
from rules.ldb.mechanics.identities import fit_skills, reveal
from rules.ldb.state import Fate, LeagueScene
from rules.text.measures import mixed


def roll_for_death(scene: LeagueScene, car: Car) -> None:
    entrant = scene.game.entrants[car.id]
    fit_skills(scene.game, car)
    if car.overkill > entrant.survived and not entrant.dead:
        (face,) = scene.dice.scored("death", D6, 1, lambda face: face <= car.overkill)
        entrant.dead, entrant.survived = face <= car.overkill, car.overkill
        ending = "dead" if entrant.dead else "unconscious, but alive"
        scene.step(f"{car.name}'s driver", f"at −{car.overkill} DP, d6 [{face}]: {ending}")


def put_out(scene: LeagueScene, car: Car, fate: Fate) -> None:
    entrant = scene.game.entrants[car.id]
    scene.step(f"{car.name} is a kill", fate)
    reveal(scene, car)
    entrant.out, entrant.shot, car.abandoned = fate, None, True
    if fate == "left":
        car.stop()
        car.counter, car.tumble, car.flight = None, None, 0
        for other in scene.game.entrants.values():
            if other.shot and other.shot.target == car.id:
                other.shot = None
    if duellist := scene.game.driver_of(car.id):
        duellist.order = ""


def jump_damage(car: Car) -> Formula:
    return collision_dice(max(car.speed - JUMP_SPARES, 0))


def jump_out(scene: LeagueScene, car: Car) -> None:
    """The ground hits the driver as a vehicle would, so body armour is no help (p45)."""
    throw = jump_damage(car).amount(scene.dice, "the jump")
    scene.step(f"{car.name}'s driver", f"jumps at {mixed(car.speed)} mph: {throw} damage")
    strike(scene, car, Harm(throw.total, "jump"), ["driver"])
    roll_for_death(scene, car)
    put_out(scene, car, "bailed out")


def _stranded(car: Car) -> bool:
    return len(car.lost_tyres) >= 2 and not car.speed


def kill_if_stranded(scene: LeagueScene, car: Car) -> None:
    """A stranded car is a kill at once, or a later collision could push it back to life."""
    if _stranded(car) and not scene.game.entrants[car.id].out:
        put_out(scene, car, "wheels lost")


def find_kills(scene: LeagueScene) -> None:
    for car in scene.game.running_cars:
        if not car.has("driver"):
            put_out(scene, car, "driver out")
        elif not car.has("plant"):
            put_out(scene, car, "plant destroyed")
        elif _stranded(car):
            put_out(scene, car, "wheels lost")
        elif car.lying_on != "underside" and not car.tumble:
            put_out(scene, car, "overturned")
