"""Battlebikes' commands: speeds, skids, rams, weapons and the planner."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.battlecars.commands.collisions import Crash, Ram, RideTrees
from rules.battlecars.commands.designer import Design, Designer
from rules.battlecars.commands.fire import CheckAmmo, CheckTank, Fire, HoldFire
from rules.battlecars.commands.moves import Drive, DriveLater, PlanDrive
from rules.battlecars.commands.pods import Drop, Load, RemovePod
from rules.battlecars.commands.skids import Face, Hazard, SetDiagram, Skid
from rules.battlecars.commands.turns import RevealSpeeds, RollOrder, SetSpeed
from rules.battlecars.commands.vehicles import AddVehicle


class BattlebikesCog(CommandCog):
    offers = (
        *(
            AddVehicle,
            SetSpeed,
            Drive,
            PlanDrive,
            DriveLater,
            Face,
            Skid,
            Hazard,
            RideTrees,
            Crash,
            Ram,
        ),
        *(Fire, HoldFire, Drop, Load, RemovePod, Design, Designer, CheckTank, CheckAmmo),
        *(RollOrder, RevealSpeeds, SetDiagram),
    )
    groups = {
        "check": "Explosion checks for groups with paper sheets",
    }


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(BattlebikesCog(bot))
