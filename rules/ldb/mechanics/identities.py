"""Who drives which car, which stays secret until the car gives itself away."""

from rules.carwars.car import Car
from rules.ldb.data import SKILLS
from rules.ldb.state import Duellist, League, LeagueScene, LeagueView
from rules.text.refusals import Refusal


def car_of(view: LeagueView | LeagueScene, duellist: Duellist) -> Car:
    """This reads a secret, so whatever comes of it must stay private until `reveal`."""
    for id, entrant in view.game.entrants.items():
        driver = view.peek(entrant.hidden) if entrant.hidden else entrant.duellist
        if duellist.id == int(driver or 0):
            return view.game.car(id)
    raise Refusal(f"Which car {duellist.name} drives is still a secret.")


def fit_skills(game: League, car: Car) -> None:
    """A hidden car drives at skill 0, as a phantom does, or its rolls would give it away."""
    duellist, wounds = game.driver_of(car.id), min(car.tracks["driver"].damage, 2)
    levels = [game.level(duellist, skill) if duellist else 0 for skill in SKILLS]
    car.skill, car.gunner_skill = (level - wounds for level in levels)


def reveal(scene: LeagueScene, car: Car, quietly: bool = False) -> None:
    """A move that is only tried out leaves a rival's car hidden."""
    game, entrant = scene.game, scene.game.entrants[car.id]
    if not entrant.hidden or scene.peek(entrant.hidden) is None:
        return
    entrant.duellist, entrant.hidden = int(scene.unseal(entrant.hidden)), ""
    fit_skills(game, car)
    if duellist := game.driver_of(car.id):
        entrant.team = game.team_of(duellist).id
        scene.step(f"{car.name} is revealed", f"{duellist.name} of {game.team_of(duellist).name}")
    elif not quietly:
        scene.step(f"{car.name} is revealed", "a phantom")


def reveal_everyone(scene: LeagueScene) -> None:
    for duellist in scene.game.duellists:
        duellist.order = ""
    for car in scene.game.vehicles:
        reveal(scene, car, quietly=True)
