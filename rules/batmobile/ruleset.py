"""The Batmobile, as the core sees it."""

from rules.batmobile.action import BatScene, close_shot
from rules.batmobile.assembly import ASSEMBLE, EnterArmour
from rules.batmobile.attacks import Burst, Fire, HeroRoll, Reroll
from rules.batmobile.defence import Counter, Defend
from rules.batmobile.display import board_lines
from rules.batmobile.mission import mission_lines
from rules.batmobile.movement import Activate, Land, Move, stranded_by_moving
from rules.batmobile.state import Batmobile, Car, Shot
from rules.batmobile.topics import TOPICS
from rules.common.clock import next_offer
from rules.core.lines import Line, count
from rules.core.pages import Offer, form_offer, offer
from rules.core.ruleset import Ruleset


def _reroll_offers(car: Car, shot: Shot) -> list[Offer]:
    choices = [Reroll("first"), Reroll("second")]
    offers = [
        offer(f"Reroll die {place + 1} ({shot.faces[place]})", choices[place], car.id, "likely")
        for place in shot.may_reroll
    ]
    if len(offers) > 1:
        offers.append(offer("Reroll both", Reroll("both"), car.id, "likely"))
    return [*offers, offer("Keep", Reroll("keep"), car.id, "likely")]


def _move_offer(car: Car) -> Offer:
    if stranded := stranded_by_moving(car):
        return offer(f"Move (strands {count(stranded, 'action')})", Move(), car.id, "likely")
    return offer("Move", Move(), car.id, "likely")


class BatmobileRules(Ruleset[Batmobile, Car]):
    state = Batmobile
    title = "Batmobile"
    first_step = "Its controller builds it with /batmobile assemble."
    clock = "turn"
    topics = TOPICS

    def sheet(self, game: Batmobile, vehicle: Car, *, whole: bool) -> list[Line]:
        return board_lines(vehicle)

    def summary(self, game: Batmobile) -> list[Line]:
        return mission_lines(game)

    def panel(self, game: Batmobile, vehicle: Car) -> list[Offer]:
        car, shot = vehicle, vehicle.shot
        if car.neutralised:
            return []
        if shot and shot.may_reroll:
            return _reroll_offers(car, shot)
        here = car.place == "on-board"
        spent = car.place == "away" or (here and car.activated and not car.actions)
        possible = [
            (
                car.defence is None or not car.life,
                form_offer("Enter armour", EnterArmour, car, "likely"),
            ),
            (shot, form_offer("Burst", Burst, car, "likely")),
            (car.may_counter, form_offer("Counterattack", Counter, car, "likely")),
            (car.place == "landing", form_offer("Land", Land, car, "likely")),
            (here and not car.activated, offer("Activate", Activate(), car.id, "likely")),
            (here and car.actions, form_offer("Fire", Fire, car, "likely")),
            (here and car.actions, _move_offer(car)),
            (here, form_offer("Defend", Defend, car, "plain" if car.actions else "likely")),
            (spent, next_offer("Next turn", "likely")),
            (True, Offer("Hero roll", HeroRoll, about=None, ask=True)),
        ]
        return [each for can, each in possible if can]

    def table_offers(self, game: Batmobile) -> list[Offer]:
        return [next_offer("Next turn")] if game.car else [ASSEMBLE]

    def upkeep(self, scene: BatScene) -> None:
        if not (car := scene.game.car):
            return
        close_shot(scene, scene.involve(car))
        car.activated, car.actions, car.may_counter = False, 0, False
        if car.place != "on-board" and not car.neutralised:
            car.place = "landing"
            scene.step(car.name, "lands now, in another Batmobile area")
        scene.record(must_land=car.place == "landing")
