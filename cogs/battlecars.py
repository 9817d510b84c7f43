"""Battlebikes' commands: speeds, skids, rams, weapons and the planner."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.battlecars.garage.adding import AddVehicle
from rules.battlecars.garage.designer import Design, Designer
from rules.battlecars.motion.hazards import Hazard
from rules.battlecars.motion.rams import Crash, Ram
from rules.battlecars.motion.skids import Skid
from rules.battlecars.motion.speed import RevealSpeeds, SetSpeed
from rules.battlecars.motion.trees import RideTrees
from rules.battlecars.planning.moving import Face, Move, PlanMove, SetDiagram
from rules.battlecars.turns import RollOrder
from rules.battlecars.weapons.explosions import CheckAmmo, CheckTank
from rules.battlecars.weapons.pods import Drop, Load, RemovePod
from rules.battlecars.weapons.return_fire import HoldFire
from rules.battlecars.weapons.shooting import Fire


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
