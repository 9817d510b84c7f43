"""Noting what is in use, and what Discord no longer has, for the purge."""

import discord
from discord.ext import commands

from bot.app import Rollcage
from bot.messages.access import is_own_dm


class PurgeCog(commands.Cog):
    def __init__(self, bot: Rollcage) -> None:
        self.bot = bot

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if (channel := interaction.channel_id) and not is_own_dm(interaction):
            server = interaction.guild_id or channel
            await self.bot.store.note_use(server, channel, bool(self.bot.get_guild(server)))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.store.note_leaving(guild.id, discord.utils.utcnow())

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.Snowflake) -> None:
        await self.bot.store.note_deletion(channel.id, discord.utils.utcnow())

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.on_guild_channel_delete(discord.Object(event.thread_id))


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(PurgeCog(bot))
