"""The LDB arena league."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.ldb.arenas import Leave, OpenArena
from rules.ldb.contact import Collide, NoShot, ResolveShot, Separate, TakeHazard
from rules.ldb.finishing import FinishArena
from rules.ldb.ordering import GiveOrder, OrderSheet
from rules.ldb.resolving import Resolve
from rules.ldb.standings import Chart, Ledger, Standings
from rules.ldb.teams import AddTeam, AssignTeam, ChangeSetting, Recruit


class League(CommandCog):
    offers = (
        AddTeam,
        OpenArena,
        GiveOrder,
        OrderSheet,
        Resolve,
        ResolveShot,
        NoShot,
        Collide,
        Separate,
        TakeHazard,
        Leave,
        FinishArena,
        Standings,
        Ledger,
        Chart,
        Recruit,
        AssignTeam,
        ChangeSetting,
    )
    groups = {"ldb": "The LDB arena league: teams, sealed orders and scores"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(League(bot))
