"""Battlebikes: collisions."""

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.battlecars.rams import Crash, Ram


class Rams(CommandCog):
    offers = (Crash, Ram)


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(Rams(bot))
