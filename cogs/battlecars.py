"""Battlebikes' commands: speeds, skids, rams, weapons and the planner."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.battlecars.commands.designer import Design, Designer
from rules.battlecars.commands.fire import Fire
from rules.battlecars.commands.moves import Face, Move, PlanMove, SetDiagram
from rules.battlecars.commands.return_fire import HoldFire
from rules.battlecars.commands.vehicles import AddVehicle
from rules.battlecars.mechanics.collisions import Crash, Ram
from rules.battlecars.mechanics.explosions import CheckAmmo, CheckTank
from rules.battlecars.mechanics.hazards import Hazard
from rules.battlecars.mechanics.pods import Drop, Load, RemovePod
from rules.battlecars.mechanics.skids import Skid
from rules.battlecars.mechanics.speeds import RevealSpeeds, SetSpeed
from rules.battlecars.mechanics.trees import RideTrees
from rules.battlecars.mechanics.turns import RollOrder


class BattlebikesCog(CommandCog):
    offers = (
        *(AddVehicle, SetSpeed, Move, PlanMove, Face, Skid, Hazard, RideTrees, Crash, Ram),
        *(Fire, HoldFire, Drop, Load, RemovePod, Design, Designer, CheckTank, CheckAmmo),
        *(RollOrder, RevealSpeeds, SetDiagram),
    )
    groups = {
        "check": "Explosion checks for groups with paper sheets",
    }


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(BattlebikesCog(bot))
