"""The buttons: the Batmobile's choices, and each side's steps in its turn."""

from rules.batmobile.commands.assembly import Assemble, EnterArmour
from rules.batmobile.commands.attacks import Attack, Counter, HeroRoll, LetPass
from rules.batmobile.commands.miniatures import ADD_MINIATURES, ShowMiniatures
from rules.batmobile.commands.movement import Activate, Land, LiftOff
from rules.batmobile.commands.villain import AssignSeat, EndVillainsTurn
from rules.batmobile.commands.weapons import Burst, Fire, Reroll
from rules.batmobile.mechanics.turns import stranded_by_moving
from rules.batmobile.state import VILLAIN_NAME, Batmobile, Car, Shot
from rules.common.game.end import END_GAME
from rules.common.turns.clock import EndTurn, new_turn_offer, next_offer
from rules.core.commands import Command
from rules.core.pages import NEW_TURN, THE_CLOCK, THE_GAME, Offer, form_offer, offer, open_offers
from rules.text.lines import count

_ATTACK = form_offer("Attack", Attack, weight="likely")
_MINIATURES = offer("Miniatures", ShowMiniatures(), about=None)
_PLAY_THE_VILLAIN = offer("Play the villain", AssignSeat(VILLAIN_NAME, claim=True), THE_GAME)


def _form(label: str, command: type[Command], car: Car) -> Offer:
    """A form that is about the car opens only for its controller."""
    return Offer(label, command, about=car.id, ask=True, weight="likely")


def _rerolls(car: Car, shot: Shot) -> list[Offer]:
    choices = [Reroll("first"), Reroll("second")]
    offers = [
        offer(f"Reroll die {place + 1} ({shot.faces[place]})", choices[place], car.id, "likely")
        for place in shot.may_reroll
    ]
    if len(offers) > 1:
        offers.append(offer("Reroll both", Reroll("both"), car.id, "likely"))
    return [*offers, offer("Keep", Reroll("keep"), car.id, "likely")]


def _move(car: Car) -> Offer:
    stranded = stranded_by_moving(car)
    label = f"Move (strands {count(stranded, 'action')})" if stranded else "Move"
    return offer(label, LiftOff(), car.id, "likely")


def _choices(car: Car) -> list[Offer]:
    """The Batmobile's controller may have to settle these choices in anyone's turn."""
    return open_offers(
        (not car.armoured, _form("Enter armour", EnterArmour, car)),
        (car.shot and not car.shot.may_reroll, _form("Burst", Burst, car)),
        (car.counters, _form("Counterattack", Counter, car)),
        (car.counters, offer("Let it pass", LetPass(), car.id, "likely")),
    )


def car_offers(game: Batmobile, car: Car) -> list[Offer]:
    if game.contest.result:
        return []
    if car.shot and car.shot.may_reroll:
        return _rerolls(car, car.shot)
    if game.villain and not game.heroes_turn:
        return _choices(car) + open_offers((game.villains_turn, _ATTACK))
    spent = car.place == "away" or (car.present and car.activated and not car.actions)
    # Done is about the car, so that an old one passes up no choice that has opened since.
    done = offer("Done", EndTurn(car.ref), car.id, "owed")
    attack = form_offer("Attack it", Attack, weight="plain" if car.actions else "likely")
    return _choices(car) + open_offers(
        (car.must_land, _form("Land", Land, car)),
        (car.present and not car.activated, offer("Activate", Activate(), car.id, "likely")),
        (car.can_act, _form("Fire", Fire, car)),
        (car.present and car.actions, _move(car)),
        (True, form_offer("Hero roll", HeroRoll, weight="likely" if game.villain else "plain")),
        (car.exposed and not game.villain, attack),
        (game.heroes_turn and not car.must_land, done),
        (spent and not game.villain, next_offer("Next turn", "likely")),
    )


def own_turn_offers(game: Batmobile) -> list[Offer]:
    """Either side may be next, and a Batmobile that has had its turn goes on in a new one."""
    car = game.car
    if not car or game.contest.result or (car.shot and car.shot.may_reroll):
        return []
    is_spent = car.present and not car.can_act
    is_away = car.place == "away" and not car.neutralised
    return open_offers(
        (is_spent, Offer("Fire (new turn)", Fire, {}, NEW_TURN, True, "likely")),
        (is_spent, offer("Move (new turn)", LiftOff(), NEW_TURN, "likely")),
        (is_away, Offer("Land (new turn)", Land, {}, NEW_TURN, True, "likely")),
        (game.villain and game.stands("hero"), _ATTACK),
        (is_spent or is_away, new_turn_offer("Next turn")),
    )


def villain_offers(game: Batmobile) -> list[Offer]:
    """The villain's buttons come with the choices that his attacks have opened."""
    if not (game.car and game.villains_turn):
        return []
    return [
        *_choices(game.car),
        _ATTACK,
        offer("Villain is done", EndVillainsTurn(), THE_CLOCK, "owed"),
    ]


def setup_offers(game: Batmobile) -> list[Offer]:
    return [*([] if game.villain else [_PLAY_THE_VILLAIN]), ADD_MINIATURES]


def table_offers(game: Batmobile) -> list[Offer]:
    if not (car := game.car):
        assemble = form_offer("Assemble it", Assemble, weight="likely")
        return open_offers((game.round == 1, assemble))
    all_done = not (game.heroes_turn or game.villains_turn)
    return villain_offers(game) + open_offers(
        (True, next_offer("Next turn", "likely" if all_done else "plain")),
        (game.stands("hero"), form_offer("Hero roll", HeroRoll)),
        (True, _MINIATURES),
        (not game.villain and game.stands("hero"), _PLAY_THE_VILLAIN),
        (game.winning_side or (car.neutralised and not game.villain), END_GAME),
    )
