"""Attacks that come from the players' own table: who may declare one on a stored vehicle."""

from typing import Any

from rules.core.game import Game, V
from rules.core.rulebook import HouseRule
from rules.referee.caller import Caller
from rules.text.refusals import Refusal

DECLARE_ATTACKS = HouseRule(
    "declare-attacks",
    {
        "anyone": "any player may declare an attack on a vehicle",
        "owner": "only its owner or a GM enters an attack on it",
    },
    "The attacker need not wait for the owner, but the bot cannot see his cards or dice.",
)


def anyone_declares(game: Game[Any]) -> bool:
    return game.rule(DECLARE_ATTACKS) == "anyone"


def need_right_to_attack(caller: Caller[Any, V], target: V) -> None:
    if not (anyone_declares(caller.game) or caller.may_act_for(target)):
        raise Refusal(
            f"By the house rule {DECLARE_ATTACKS}, an attack on "
            f"{caller.with_owner(target.id, target.name)} is entered by its owner or a GM."
        )
