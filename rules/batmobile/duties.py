"""What the Batmobile owes, and the moves that meet it.

An unstored target's defence is on the players' own table, so a shot is listed without it.
"""

from rules.batmobile.commands.attacks import Counter, LetPass
from rules.batmobile.commands.movement import Activate, Land, LiftOff, StayAway
from rules.batmobile.commands.villain import EndVillainsTurn
from rules.batmobile.commands.weapons import Fire, Reroll
from rules.batmobile.state import UNSTORED, VILLAIN, Batmobile, Car, Miniature
from rules.common.turns.clock import EndTurn, RunClock
from rules.core.commands import Action
from rules.core.duties import Duty, GmsCall
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.text.lines import count
from rules.text.names import fold

BatView = View[Batmobile]


class ChooseReroll(Duty[Batmobile], frozen=True):
    def moves(self, view: BatView) -> list[Action]:
        shot = view.game.car and view.game.car.shot
        assert shot
        singly = [(Reroll("first"), Reroll("second"))[place] for place in shot.may_reroll]
        return [*singly, *([Reroll("both")] if singly[1:] else []), self.default(view)]

    def default(self, view: BatView) -> Action:
        return Reroll("keep")


class MayCounter(Duty[Batmobile], frozen=True):
    def moves(self, view: BatView) -> list[Action]:
        attackers = dict.fromkeys(view.game.car.counters if view.game.car else ())
        if len(attackers) == 1:
            return [Counter(), self.default(view)]
        return [*(Counter(target=id) for id in attackers if id != UNSTORED), self.default(view)]

    def default(self, view: BatView) -> Action:
        return LetPass()


class MustLand(Duty[Batmobile], frozen=True):
    def moves(self, view: BatView) -> list[Action]:
        left = fold((view.game.car and view.game.car.area) or "")
        return [Land(area) for area in view.game.areas if fold(area) != left]

    def default(self, view: BatView) -> Action | None:
        return next(iter(self.moves(view)), StayAway() if view.game.villain else None)


def _targets(game: Batmobile, car: Car) -> list[Miniature]:
    """Firing again lets a shot with an open reroll stand, which may neutralise its target."""
    villains, shot = game.standing("villain"), car.shot
    if not (shot and shot.may_reroll):
        return villains
    return [each for each in villains if each.id != shot.target or each.left > shot.wounds]


class TakeTurn(Duty[Batmobile], frozen=True):
    """This turn covers the other heroes' actions, and those of a villain who has no seat."""

    is_a_turn = True

    def moves(self, view: BatView) -> list[Action]:
        car = view.game.car
        assert car
        moves: list[Action] = [Activate()] if car.present and not car.activated else []
        if car.can_act:
            aimed = [Fire(target=each.id) for each in _targets(view.game, car)]
            moves += [Fire(), *aimed, LiftOff()]
        return [*moves, self.default(view)]

    def default(self, view: BatView) -> Action:
        return EndTurn(Ref(self.seat or 0))


class VillainsTurn(Duty[Batmobile], frozen=True):
    """The villain's attacks take their dice from the tiles on the players' own table."""

    is_a_turn = True

    def default(self, view: BatView) -> Action:
        return EndVillainsTurn()


def _turn_in_words(car: Car) -> str:
    if car.neutralised:
        return "play the heroes who are left"
    if car.place == "on-board" and not car.activated:
        return "activate, if it is to act this turn"
    burst = "burst, or " if car.shot and car.shot.absorbs and car.shot.spare else ""
    return burst + (f"use {count(car.actions, 'action')}" if car.actions else "end the turn")


def duties(game: Batmobile) -> list[Duty[Batmobile]]:
    car = game.car
    if not car:
        return [GmsCall(None, "see that the Batmobile is assembled")]
    if car.neutralised and not (game.villain and (game.stands("hero") or game.stands("villain"))):
        return [GmsCall(None, "end the game, once the mission is over")]
    times = f" {len(car.counters)} times" if car.counters[1:] else ""
    debts: list[tuple[object, Duty[Batmobile]]] = [
        (car.shot and car.shot.may_reroll, ChooseReroll(car.id, "reroll or keep")),
        (car.counters, MayCounter(car.id, f"counterattack{times}, or let it pass")),
        (car.must_land, MustLand(car.id, "land")),
        (game.heroes_turn and not car.must_land, TakeTurn(car.id, _turn_in_words(car))),
        (game.villains_turn and not car.armoured, Duty(car.id, "enter its armour, to be attacked")),
        (game.villains_turn, VillainsTurn(VILLAIN, "attack, or end the turn")),
    ]
    owed = [duty for is_owed, duty in debts if is_owed]
    return [*owed, RunClock(None, "start the heroes' next turn")]
