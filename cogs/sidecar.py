"""The commands for Up Front's sidecars: crews, fire, overruns and close combat."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.sidecar.commands.attacks import Attacked, Ordnance
from rules.sidecar.commands.close_combat import CloseCombat, Defend
from rules.sidecar.commands.crew import Abandon, Crew, Rally, Swap, TakeOver
from rules.sidecar.commands.gun import Fire, Overrun, RepairGun
from rules.sidecar.commands.movement import Bog, MoveGroup, Stop, Unbog
from rules.sidecar.commands.setup import AddGroup, AddInfantry, SetDeck


class SidecarCog(CommandCog):
    offers = (
        *(AddGroup, AddInfantry, Crew, Rally, MoveGroup, Stop, Swap, TakeOver, Abandon, Bog, Unbog),
        *(Fire, Overrun, RepairGun, Attacked, Ordnance, CloseCombat, Defend, SetDeck),
    )
    groups = {"sidecar": "Sidecar cycles in Up Front"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(SidecarCog(bot))
