"""The LDB league's commands: teams, sealed orders and scores."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.ldb.league.arenas import Leave, OpenArena
from rules.ldb.league.finishing import FinishArena
from rules.ldb.league.standings import Chart, Ledger, Standings
from rules.ldb.league.teams import AddTeam, AssignTeam, ChangeSetting, Recruit
from rules.ldb.ordering.giving import GiveOrder, OrderSheet
from rules.ldb.phase.contact import Collide, NoShot, ResolveShot, Separate, TakeHazard
from rules.ldb.resolving import Resolve


class LeagueCog(CommandCog):
    offers = (
        *(AddTeam, OpenArena, GiveOrder, OrderSheet, Resolve, ResolveShot, NoShot, Collide),
        *(Separate, TakeHazard, Leave, FinishArena, Standings, Ledger, Chart, Recruit),
        *(AssignTeam, ChangeSetting),
    )
    groups = {"ldb": "The LDB arena league: teams, sealed orders and scores"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(LeagueCog(bot))
