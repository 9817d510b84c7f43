from cogs.wiring.cog import CommandCog
from tests.sixth_game.derby import Bump, Enter


class DerbyCog(CommandCog):
    offers = (Enter, Bump)
    groups = {"derby": "A demolition derby"}


async def setup(bot):
    await bot.add_cog(DerbyCog(bot))
