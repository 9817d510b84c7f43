"""/undo: putting the game back as it was, in an entry of its own."""

from collections.abc import Sequence
from typing import Any

from rules.common.game.redo import offer_redo
from rules.core.commands import Undoing
from rules.core.game import Game
from rules.core.plans import OPEN_ENDED, Plan
from rules.record.log import BOT_PLAYER
from rules.referee.commands import TableCommand
from rules.referee.store import UNDO_DEPTH, UndoPoint
from rules.referee.transaction import AnyTransaction
from rules.text.lines import mention
from rules.text.refusals import Refusal

_UNDONE = "a GM undid what had been played"


def _plans_played(points: Sequence[UndoPoint], game: Game[Any]) -> dict[int, Plan]:
    """The plans as they stood when the bot began to play them, if it did."""
    by_the_bot = [each for each in points if each.entry.player == BOT_PLAYER]
    if all("sealed" in each.entry.facts for each in by_the_bot):
        return {}
    plans = by_the_bot[-1].before.plans.items()
    given = {driver: plan for driver, plan in plans if plan.moves and plan.until != OPEN_ENDED}
    return given if any(plan.is_running(game) for plan in given.values()) else {}


class Undo(TableCommand, frozen=True):
    """Take back the last action or roll of the game"""

    slash = "undo"
    undoing = Undoing.REVERT
    quick = True
    topic = "undo"

    entry: int | None = None  # a button undoes its own entry and the bot's moves in its wake

    def carry_out(self, transaction: AnyTransaction) -> str:
        if not transaction.context.undo_points:
            raise Refusal(
                f"There is nothing left to undo. Undo goes back {UNDO_DEPTH} actions at most, "
                "and never past a start, an end or an import."
            )
        points, report = self._taken_back(transaction), transaction.report
        first, last = points[-1].entry, points[0].entry
        if first.player != transaction.player:
            whose = f"#{first.n} is {mention(first.player)}'s"
            transaction.need_gm(f"undo another player's action, and {whose}")
        if transaction.table.snapshot.last_roll >= first.n:
            transaction.need_gm("undo once dice, cards or a secret have been shown")
        transaction.restore(points[-1].before)
        if shown := _plans_played(points, transaction.game):
            transaction.need_gm("undo plans that have been played")
            for driver, plan in shown.items():
                rest = transaction.rules.planning.rest_of(transaction.game, plan)
                transaction.table.snapshot.plans[driver] = rest.halt(transaction.game, _UNDONE)
        transaction.undone = [point.entry.n for point in reversed(points)]
        report.record(undone=first.n)
        report.step("Was", " · ".join(point.entry.text.verdict for point in points[::-1][:4]))
        if any("revealed" in point.entry.facts for point in points):
            report.step("Seen by all", "what that revealed. Anything sealed can be changed.")
        seating = transaction.table.seating
        if seating.passed_over > last.n:
            report.note(f"#{seating.passed_over} was no move in the game, so it stands.")
        seating.passed_over = 0
        offer_redo(transaction, first)
        if first is last:
            return f"#{first.n} is undone"
        report.record(undone_to=last.n)
        return f"#{first.n} to #{last.n} are undone"

    def _taken_back(self, transaction: AnyTransaction) -> Sequence[UndoPoint]:
        """The points to undo, newest first.

        A GM stops at what the bot did at one go, and a player at their own action.
        """
        at_one_go = transaction.context.undo_points
        last = at_one_go[0].entry
        if self.entry is None and not transaction.is_gm:
            return at_one_go
        if self.entry is None:
            return [each for each in at_one_go if each.entry.player == BOT_PLAYER] or at_one_go[:1]
        if self.entry not in (each.entry.n for each in at_one_go):
            state = "undone already" if self.entry > last.n else "no longer the last change"
            raise Refusal(
                f"#{self.entry} is {state}, so nothing was undone. /undo would take back "
                f"#{last.n}: {last.text.verdict}."
            )
        return [each for each in at_one_go if each.entry.n >= self.entry]
