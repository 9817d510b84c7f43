"""Erasing data on request, and once Discord no longer has its server or channel."""

import discord
from discord.ext import commands

from bot.app import Rollcage
from cogs.wiring.cog import CommandCog
from rules.common.privacy import EraseChannel, EraseMe


class Privacy(CommandCog):
    offers = (EraseMe, EraseChannel)
    groups = {"privacy": "Erase what Rollcage has stored"}

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_channel_delete")
    async def on_gone(self, gone: discord.abc.Snowflake) -> None:
        await self.bot.store.note_departure(gone.id, discord.utils.utcnow())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.on_gone(discord.Object(event.thread_id))


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(Privacy(bot))
