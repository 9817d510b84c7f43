"""Looking things up: the standings, the ledger and the movement chart."""

from typing import Annotated

from rules.core.options import Option, parsed
from rules.core.pages import Page, offer
from rules.ldb.commands.options import LeagueAction, LeagueCaller
from rules.ldb.mechanics.orders import read_mph
from rules.ldb.screens.standings import ledger_page, standings_page
from rules.ldb.state import League, LeagueScene
from rules.referee.commands import TableQuery
from rules.text.measures import inches, mixed, plain


class Standings(TableQuery, frozen=True):
    """Show the championship: scores, skills and prestige"""

    slash = "ldb standings"
    belongs_to = League

    def show(self, caller: LeagueCaller) -> Page:
        page = standings_page(caller)
        page.offers.append(offer("Ledger", Ledger(), about=None))
        return page


class Ledger(TableQuery, frozen=True):
    """Show each sum that has been earned in this arena, and why"""

    slash = "ldb ledger"
    belongs_to = League

    def show(self, caller: LeagueCaller) -> Page:
        return ledger_page(caller.game)


class Chart(LeagueAction, frozen=True):
    """Show how far a speed moves in each of the three phases"""

    slash = "ldb chart"
    example = "speed:45"
    quick = True
    topic = "three-phases"

    speed: Annotated[float, Option("The mph, in steps of 2.5", read=parsed(read_mph))]

    def resolve(self, scene: LeagueScene) -> str:
        phases = League.chart(self.speed)
        scene.record(phases=list(map(plain, phases)))
        return f"{mixed(self.speed)} mph moves {', '.join(map(inches, phases))}"
