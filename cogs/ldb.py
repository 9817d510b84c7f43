"""The LDB league's commands: teams, sealed orders and scores."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.ldb.commands.gm_map import Collide, NoShot, ResolveShot, Separate, TakeHazard
from rules.ldb.commands.next_run import NextRun
from rules.ldb.commands.orders import GiveOrder, OrderSheet
from rules.ldb.commands.phases import Resolve
from rules.ldb.commands.runs import FinishArena, Leave, OpenArena
from rules.ldb.commands.standings import Chart, Ledger, Standings
from rules.ldb.commands.teams import AddTeam, AssignTeam, ChangeSetting, Recruit


class LeagueCog(CommandCog):
    offers = (
        *(AddTeam, OpenArena, GiveOrder, OrderSheet, Resolve, ResolveShot, NoShot, Collide),
        *(Separate, TakeHazard, Leave, FinishArena, Standings, Ledger, Chart, Recruit),
        *(AssignTeam, ChangeSetting, NextRun),
    )
    groups = {"ldb": "The LDB arena league: teams, sealed orders and scores"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(LeagueCog(bot))
