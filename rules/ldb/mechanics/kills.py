"""Wounds, death and kills."""

from rules.carwars.car import Car
from rules.carwars.data.charts import D6
from rules.ldb.mechanics.identities import fit_skills, reveal
from rules.ldb.state import Fate, LeagueScene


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
    entrant.out, entrant.shot, car.tumble, car.flight = fate, None, None, 0
    car.stop()
    if fate == "left":
        car.counter = None
        for other in scene.game.entrants.values():
            if other.shot and other.shot.target == car.id:
                other.shot = None
    if duellist := scene.game.driver_of(car.id):
        duellist.order = duellist.standing = ""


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
