"""The button with which a league that runs by itself goes on to its next run."""

from rules.carwars.car import Car
from rules.common.scenarios.rematch import opening_of
from rules.ldb.staging import open_the_arena
from rules.ldb.state import League
from rules.referee.commands import TableCommand
from rules.referee.transaction import Transaction


class NextRun(TableCommand, frozen=True):
    slash = "ldb next run"
    logged_as = "ldb arena"  # which is how a recap knows where a run begins
    typed = False
    belongs_to = League
    uses_openings = True
    topic = "championship"

    def carry_out(self, transaction: Transaction[League, Car]) -> str:
        has_a_team = transaction.player in transaction.owners.values()
        if not (has_a_team and transaction.table.seating.pace.auto):
            transaction.need_gm("open an arena")
        return transaction.play(open_the_arena(opening_of(transaction).scenario))
