"""The commands for Up Front's sidecars: crews, fire, overruns and close combat."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.sidecar.crew import Crew, Rally
from rules.sidecar.deck import SetDeck
from rules.sidecar.driving import Abandon, Bog, Move, Stop, Swap, TakeOver, Unbog
from rules.sidecar.firing import Fire, RepairGun
from rules.sidecar.incoming import Attacked, Ordnance
from rules.sidecar.melee import CloseCombat, Defend
from rules.sidecar.mustering import AddGroup, AddInfantry
from rules.sidecar.overrun import Overrun


class SidecarCog(CommandCog):
    offers = (
        *(AddGroup, AddInfantry, Crew, Rally, Move, Stop, Swap, TakeOver, Abandon, Bog, Unbog),
        *(Fire, Overrun, RepairGun, Attacked, Ordnance, CloseCombat, Defend, SetDeck),
    )
    groups = {"sidecar": "Sidecar cycles in Up Front"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(SidecarCog(bot))
