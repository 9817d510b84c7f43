"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import signal
import sqlite3
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path

import discord

from bot.app import Rollcage, create_bot
from bot.clock import LONGEST_WAIT, growing_waits
from bot.errors import TemporaryError
from bot.process.gateway import is_connected, stay_connected
from bot.process.identifies import Identifies
from bot.process.outages import FAULTS, explained
from bot.process.starts import Starts, sole_use_of
from bot.settings import Settings

_HOUSEKEEPING_SECONDS = 3600
_LOOK_AGAIN_SECONDS = 10  # while a shard is down

_log = logging.getLogger(__name__)


async def until_signalled(work: Coroutine[object, None, None]) -> None:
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


async def serve(settings: Settings, *, wait: bool) -> None:
    """A fault that may pass is waited out after the first login, and with `wait`, before it too."""
    with sole_use_of(Path(settings.database)) as starts:
        try:
            await _keep_serving(settings, starts, wait)
        except asyncio.CancelledError:
            starts.went_well()  # it was told to stop
            _log.info("Rollcage has stopped, and every game is saved.")
            raise


async def _keep_serving(settings: Settings, starts: Starts, wait: bool) -> None:
    """Each try has a new bot, since discord.py cannot reopen a closed one."""
    identifies, waits, started = Identifies(), growing_waits(), False
    while True:
        began = time.monotonic()
        try:
            async with _logged_in(settings) as bot:
                if not started:
                    started = True
                    await _start(bot, starts)
                await _play(bot, starts, identifies)
        except TemporaryError as error:
            if not (started or wait):
                raise
            if time.monotonic() - began > LONGEST_WAIT:
                waits = growing_waits()
            pause = max(next(waits), identifies.wait(time.monotonic()))
            _log.warning("%s Trying again in %d s.", error, pause)
            await asyncio.sleep(pause)


@asynccontextmanager
async def _logged_in(settings: Settings) -> AsyncIterator[Rollcage]:
    bot = create_bot(settings, shard_count=None)
    try:
        await bot.store.open()
        await bot.login(settings.token)
        yield bot
    except FAULTS as error:
        raise explained(error) from None
    finally:
        await bot.close()


async def _start(bot: Rollcage, starts: Starts) -> None:
    if await bot.store.is_empty():
        _log.warning("The database %s holds no games yet.", bot.store.path.absolute())
    if wait := starts.begin():
        _log.warning("The last starts ended badly, so this one waits %d seconds.", wait)
        await asyncio.sleep(wait)


async def _play(bot: Rollcage, starts: Starts, identifies: Identifies) -> None:
    identifies.learn(await bot.fetch_session_start_limits(), time.monotonic())
    if identifies.wait_for_reset(time.monotonic()):
        raise TemporaryError("This token has used up the day's connections to Discord.")
    housekeeping = asyncio.create_task(_keep_house(bot, starts))
    try:
        await stay_connected(bot, identifies)
    finally:
        housekeeping.cancel()


async def _keep_house(bot: Rollcage, starts: Starts) -> None:
    await bot.wait_until_ready()
    _log.info("Connected to %d servers, on %d shards.", len(bot.guilds), len(bot.shards))
    while True:
        if not is_connected(bot):  # the list of servers may be out of date
            await asyncio.sleep(_LOOK_AGAIN_SECONDS)
            continue
        try:
            await bot.store.purge({guild.id for guild in bot.guilds}, discord.utils.utcnow())
        except (sqlite3.Error, OSError) as error:
            _log.error("The purge of old data failed, and will be tried again: %s", error)
        await asyncio.sleep(_HOUSEKEEPING_SECONDS)
        starts.went_well()
