"""Battlebikes: weapons."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.battlecars.explosions import CheckAmmo, CheckTank
from rules.battlecars.pods import Drop, Load
from rules.battlecars.shooting import Fire


class Weapons(CommandCog):
    offers = (Fire, Drop, Load, CheckTank, CheckAmmo)
    groups = {"check": "Explosion checks for groups with paper sheets"}


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(Weapons(bot))
