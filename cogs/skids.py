"""Battlebikes: driving."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.battlecars.hazards import Hazard
from rules.battlecars.skids import Skid
from rules.battlecars.speed import RevealSpeeds, SetSpeed
from rules.battlecars.trees import RideTrees
from rules.battlecars.turns import EndTurn, RollOrder


class Skids(CommandCog):
    offers = (SetSpeed, Skid, Hazard, RideTrees, RollOrder, EndTurn, RevealSpeeds)
    groups = {"turn": "The order of play in a Battlebikes round"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(Skids(bot))
