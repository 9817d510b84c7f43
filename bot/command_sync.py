"""Telling Discord which commands there are. If that fails, it still offers the last ones."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.messages.failures import REQUEST_ERRORS, may_pass
from bot.outages import growing_waits

_log = logging.getLogger(__name__)


async def sync_commands(
    tree: app_commands.CommandTree[discord.Client],
) -> list[app_commands.AppCommand]:
    """Try until it works, or until Discord refuses the commands themselves."""
    for wait in growing_waits():
        try:
            synced = await tree.sync()
        except REQUEST_ERRORS as error:
            if not may_pass(error):
                _log.error("Discord refused the commands, and keeps those that it had: %s", error)
                break
            _log.warning("The commands are not synced yet, and will be sent again: %s", error)
            await asyncio.sleep(wait)
        else:
            _log.info("Synced %d commands.", len(synced))
            return synced
    return []
