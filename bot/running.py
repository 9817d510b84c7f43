"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import re
import signal
from collections.abc import Coroutine
from typing import Any

import aiohttp
import discord

from bot.app import create_bot
from bot.errors import SetupError
from bot.settings import Settings

_NEW_TOKEN = "so reset it on the Developer Portal's Bot page and put the new one in .env."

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
    bot = create_bot(settings)
    try:
        await bot.store.open()
        if not re.fullmatch(r"[!-~]+", settings.token):
            raise SetupError(f"DISCORD_TOKEN holds characters that no token has, {_NEW_TOKEN}")
        await bot.start(settings.token)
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
    except (aiohttp.ClientError, OSError):
        raise SetupError("Discord cannot be reached, so check the internet connection.") from None
    finally:
        was_ready = bot.is_ready()
        await bot.close()
        if was_ready:
            _log.info("Rollcage has stopped, and every game is saved.")
