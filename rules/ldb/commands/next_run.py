"""Opening a scenario's arena, and the button with which any player opens it again."""

from rules.carwars.car import Car
from rules.carwars.garage.screens.sheets import SHEETS
from rules.carwars.staging import layout_of
from rules.common.scenarios.rematch import opening_of
from rules.core.scenarios import Scenario
from rules.core.sheets import faults_in
from rules.ldb.commands.runs import OpenArena
from rules.ldb.data import DROPPERS
from rules.ldb.mechanics.orders import read_mph
from rules.ldb.state import League
from rules.referee.commands import TableCommand
from rules.referee.transaction import Transaction
from rules.text.names import pick
from rules.text.refusals import require


def open_the_arena(scenario: Scenario) -> OpenArena:
    require(len(scenario.vehicles) == 1, "vehicles: the league takes one, as its stock car.")
    (stock,) = scenario.vehicles
    assert isinstance(stock, dict)
    with faults_in("droppers"):
        droppers = [pick(each, DROPPERS, "dropper") for each in scenario.droppers]
    with faults_in("speed"):
        speed = read_mph(f"{scenario.speed:g}")
    return OpenArena(SHEETS.vehicle_in(stock), speed, droppers, layout_of(scenario))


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
