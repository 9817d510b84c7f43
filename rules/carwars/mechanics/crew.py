"""What befalls the people aboard, short of wounds: concussion, and a change of driver."""

from math import ceil

from rules.carwars.car import Car
from rules.carwars.data import parts
from rules.carwars.data.charts import CHANGING_SEATS, WOUND_HAZARD, d6
from rules.carwars.data.house_rules import CONCUSSION
from rules.carwars.events import Shaken
from rules.carwars.state import DuelScene
from rules.text.lines import count, spoken

MPH_A_POINT = 10  # of the change in speed, that the roll against concussion must reach


def concuss(scene: DuelScene, car: Car, change: float) -> int:
    """Roll for each person aboard, and give the D that a stunned driver adds to the hazard."""
    game, needs, hazard = scene.game, ceil(change / MPH_A_POINT), 0
    if game.rule(CONCUSSION) == "off" or not car.stored or needs <= 2:
        return 0
    for person in filter(car.is_awake, game.crew(car)):
        throw = d6(2).roll(scene.dice, "concussion")
        ending = "unharmed"
        scene.happens(Shaken(car.id, person, throw.total < needs))
        if throw.total < needs:
            phases = max(needs - throw.total, len(game.phase_order) - game.phase)
            car.stunned[person] = max(car.stunned.get(person, 0), phases + 1)
            hazard = WOUND_HAZARD if person == "driver" else hazard
            ending = f"stunned for {count(phases, 'more phase')}"
        scene.step(f"{car.name}'s {spoken(person)}", f"{throw} against {needs}: {ending}")
    return hazard


def _swap(car: Car, one: str, other: str) -> None:
    found = {part: car.tracks.pop(part, None) for part in (one, other)}
    moved = {one: found[other], other: found[one]}
    car.tracks |= {part: track for part, track in moved.items() if track}


def change_seats(scene: DuelScene, car: Car) -> None:
    """At a turn's end, count a turn at rest towards putting someone else at the wheel (p30)."""
    heir = "" if car.is_awake("driver") else next(filter(car.can_act, car.people), "")
    is_busy = car.speed or car.starting_speed or heir in car.fired
    if not heir or is_busy or car.why_wrecked or not car.has("plant"):
        car.changing_seats = 0
        return
    car.changing_seats += 1
    if car.changing_seats < CHANGING_SEATS:
        turns = f"{car.changing_seats} of {CHANGING_SEATS} turns"
        scene.step(f"{car.name}'s {spoken(heir)}", f"is moving to the driver's seat: {turns}")
        return
    gunnery = {"driver": car.gunnery.get(heir, car.gunner_skill)}
    car.gunnery, car.skill, car.changing_seats = car.gunnery | gunnery, 0, 0
    car.reflexes = None
    _swap(car, "driver", heir)
    _swap(car, parts.worn_by("driver"), parts.worn_by(heir))
    scene.step(f"{car.name}'s {spoken(heir)}", "is its driver from now on")
