"""The odds of an action, from the same engine that would make it."""

from collections.abc import Mapping

from msgspec import Struct

from rules.chance.odds import Odds, work_out
from rules.core.commands import Action
from rules.core.dice import Dice
from rules.core.report import Facts
from rules.referee.caller import Context
from rules.referee.play import prepare
from rules.referee.requests import Call
from rules.text.refusals import Refusal
from rules.workers import RULES


class Weighed(Struct):
    call: Call
    odds: Odds
    assumes: str
    on_sheets: bool  # the odds rest on the game as it stands, and not on typed numbers alone
    subjects: Mapping[str, str]


async def weigh(context: Context, call: Call, seed: int | None = None) -> Weighed:
    assert issubclass(call.kind, Action)
    if call.dice:
        raise Refusal(f"Odds roll nothing, so leave out either odds or {call.kind.rolls}.")
    transaction, action = await RULES.run(prepare, context, call)
    assert isinstance(action, Action)
    move, assumes = action.for_odds()
    weighed = Weighed(call, Odds(action.odds), assumes, False, {})

    def facts(dice: Dice) -> Facts:
        scene = transaction.try_out(move, dice, call.override)
        weighed.on_sheets |= bool(scene.involved)
        weighed.subjects = scene.subjects
        return scene.facts

    weighed.odds = await work_out(facts, action.odds, seed)
    return weighed
