"""Up Front sidecar cycles."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.sidecar.crew import AddGroup, Crew, Rally
from rules.sidecar.deck import SetDeck
from rules.sidecar.driving import Abandon, Bog, Move, Stop, Swap, TakeOver, Unbog
from rules.sidecar.firing import Fire, Overrun, RepairGun
from rules.sidecar.incoming import Attacked, CloseCombat, Ordnance


class Sidecar(CommandCog):
    offers = (
        AddGroup,
        Crew,
        Rally,
        Move,
        Stop,
        Swap,
        TakeOver,
        Abandon,
        Bog,
        Unbog,
        Fire,
        Overrun,
        RepairGun,
        Attacked,
        Ordnance,
        CloseCombat,
        SetDeck,
    )
    groups = {"sidecar": "Sidecar cycles in Up Front"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(Sidecar(bot))
