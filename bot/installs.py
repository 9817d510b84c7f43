"""Offering the commands to servers, and to people who install them for themselves."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.messages.failures import may_pass

_TO_ALLOW_PEOPLE = (
    "Only servers can install Rollcage. To let people take it into DMs and other servers, tick "
    "User Install on its Installation page at https://discord.com/developers/applications, "
    "and restart it."
)

_log = logging.getLogger(__name__)


async def sync(bot: commands.AutoShardedBot) -> list[app_commands.AppCommand]:
    """Sync the commands. A person can install them only if the application allows that."""
    app = bot.application
    is_for_servers_only = app and app.guild_integration_config and not app.user_integration_config
    if not is_for_servers_only:
        try:
            synced = await _sync_for(bot, people=True)
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            _log.warning("Discord refused the commands, so they go again for servers: %s", error)
        else:
            link = discord.utils.oauth_url(
                bot.application_id or 0, scopes=["applications.commands"]
            )
            _log.info("Or add it to your own account: %s&integration_type=1", link)
            return synced
    synced = await _sync_for(bot, people=False)
    _log.info(_TO_ALLOW_PEOPLE)
    return synced


async def _sync_for(bot: commands.AutoShardedBot, people: bool) -> list[app_commands.AppCommand]:
    bot.tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=people)
    bot.tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=people
    )
    return await bot.tree.sync()
