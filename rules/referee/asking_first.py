"""Moves that the caller must say they mean: a shot at a friend, and one that needs a new turn."""

import random

from rules.chance.branches import SampleDice
from rules.chance.entered import EnteredDice, ShortOfDice
from rules.core.commands import Action
from rules.core.engine import Move, Scene, apply
from rules.core.game import Game
from rules.core.options import fields_of
from rules.core.pages import NEW_TURN, OWN_SIDE, Offer, Redirect
from rules.core.report import Report
from rules.core.vehicles import Ref, Vehicle
from rules.referee.transaction import AnyTransaction
from rules.text.names import listed
from rules.text.refusals import Question, Refusal


class TurnPasses(Move, frozen=True):
    def resolve(self, scene: Scene[Game[Vehicle], Vehicle]) -> str:
        return scene.rules.new_turn(scene)


def _has_answered(transaction: AnyTransaction, *questions: int) -> bool:
    press = transaction.request.press
    return bool(transaction.call.redoes or (press and press.about in questions))


def _again(transaction: AnyTransaction, action: Action, label: str, answers: int) -> Offer:
    """The same command as a button. Its vehicles go by their ids, which take less room."""
    call, values = transaction.call, dict(transaction.call.values)
    for field in fields_of(call.kind):
        if field.option.read and isinstance(read := getattr(action, field.name), Ref):
            values[field.name] = read
    if call.dice:
        values[action.rolls] = call.dice
    return Offer(label, call.kind, values, answers, weight="likely", sure=True)


def ask_before_friendly_fire(transaction: AnyTransaction, action: Action) -> None:
    # A new turn is asked about last, so its button has been through this question.
    if transaction.call.override or _has_answered(transaction, OWN_SIDE, NEW_TURN):
        return
    if transaction.running and (friends := action.friends_aimed_at(transaction.view)):
        raise Redirect(
            f"{listed(friends)} {'are' if friends[1:] else 'is'} on the attacker's own side. "
            "Attack all the same?",
            [_again(transaction, action, "Attack own side", OWN_SIDE)],
        )


def _is_legal_next_turn(transaction: AnyTransaction, action: Action) -> bool:
    rules, dice = transaction.rules, SampleDice(random.Random(0))
    try:
        later = apply(rules, transaction.view, TurnPasses(), dice)
        apply(rules, later.view, action, dice)
    except Refusal as refusal:
        return isinstance(refusal, Question)
    return True


def _play_in_a_new_turn(transaction: AnyTransaction, action: Action) -> None:
    """Dice that were entered are for the move, so the bot rolls those of the upkeep."""
    dice = transaction.dice
    if isinstance(dice, EnteredDice) and not transaction.call.redoes:
        transaction.dice = dice.reserve
    begins = transaction.play(TurnPasses())
    upkeep, transaction.dice = transaction.report, dice
    transaction.play(action, transaction.call.override)
    _put_first(upkeep, begins, transaction.report)


def _put_first(upkeep: Report, begins: str, report: Report) -> None:
    upkeep.step("", begins)
    report.working[:0], report.events[:0] = upkeep.working, upkeep.events
    report.notes[:0], report.involved[:0] = upkeep.notes, upkeep.involved
    report.stand_ins = upkeep.stand_ins | report.stand_ins
    report.record(new_turn=True)


def play_in_its_turn(transaction: AnyTransaction, action: Action) -> None:
    """Where the group keeps its own turns, only it knows whether a new one has begun."""
    call = transaction.call
    if not transaction.has_own_turns or action.ends_a_turn:
        transaction.play(action, call.override)
        return
    rules = transaction.rules
    if rules.begins_a_turn(transaction.game, action):
        _play_in_a_new_turn(transaction, action)
        return
    try:
        transaction.play(action, call.override)
    except Refusal as refusal:
        if isinstance(refusal, Question) or transaction.dice.drawn:
            raise
        if isinstance(refusal, ShortOfDice) or not _is_legal_next_turn(transaction, action):
            raise
        if not _has_answered(transaction, NEW_TURN):
            again = _again(transaction, action, f"New {rules.round_name}: do it", NEW_TURN)
            words = f"{refusal} Has a new {rules.round_name} begun at your table?"
            raise Redirect(words, [again, *rules.own_turn_offers(transaction.game)]) from None
        _play_in_a_new_turn(transaction, action)
