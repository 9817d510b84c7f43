"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import re
import signal
import sqlite3
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.app import Rollcage, create_bot
from bot.errors import SetupError
from bot.settings import Settings
from bot.starts import Starts, sole_use_of
from bot.tuning import tune_interpreter

_NEW_TOKEN = "so reset it on the Developer Portal's Bot page and put the new one in .env."
_HOUSEKEEPING_SECONDS = 3600

_log = logging.getLogger(__name__)


async def until_signalled(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends, or cancel it on SIGINT or SIGTERM."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

    def stop() -> None:
        if not task.cancelling():  # a second signal must not cut the clean-up short
            task.cancel()

    for number in (signal.SIGINT, signal.SIGTERM):
        # Unlike loop.add_signal_handler, this works on Windows too.
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()


async def serve(settings: Settings) -> None:
    with sole_use_of(Path(settings.database)) as starts:
        try:
            await _serve(settings, starts)
        except asyncio.CancelledError:
            starts.went_well()  # it was told to stop
            raise


async def _keep_house(bot: Rollcage, starts: Starts) -> None:
    await bot.wait_until_ready()
    _log.info("Connected to %d servers, on %d shards.", len(bot.guilds), len(bot.shards))
    while True:
        try:
            await bot.store.purge({guild.id for guild in bot.guilds}, discord.utils.utcnow())
        except sqlite3.Error as error:
            _log.error("The purge of old data failed, and will be tried again: %s", error)
        await asyncio.sleep(_HOUSEKEEPING_SECONDS)
        starts.went_well()


async def _serve(settings: Settings, starts: Starts) -> None:
    bot, housekeeping = create_bot(settings), None
    bot.shard_count = None  # type: ignore[assignment]  # None has discord.py ask Discord
    try:
        await bot.store.open()
        if not re.fullmatch(r"[!-~]+", settings.token):
            raise SetupError(f"DISCORD_TOKEN holds characters that no token has, {_NEW_TOKEN}")
        await bot.login(settings.token)
        tune_interpreter()
        if wait := starts.begin():
            _log.warning("The last starts ended badly, so this one waits %d seconds.", wait)
            await asyncio.sleep(wait)
        housekeeping = asyncio.create_task(_keep_house(bot, starts))
        await bot.connect()
    except discord.LoginFailure:
        raise SetupError(f"Discord rejected the token, {_NEW_TOKEN}") from None
    except discord.ConnectionClosed as error:
        cause = (
            f"rejected the token, {_NEW_TOKEN}"
            if error.code == 4004
            else f"hung up ({error.code})."
        )
        raise SetupError(f"Discord {cause}") from None
    except discord.HTTPException as error:
        raise SetupError(
            f"Discord answered with error {error.status}, so try again later."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise SetupError("Discord cannot be reached, so check the internet connection.") from None
    finally:
        if housekeeping:
            housekeeping.cancel()
        was_ready = bot.is_ready()
        await bot.close()
        if was_ready:
            _log.info("Rollcage has stopped, and every game is saved.")
