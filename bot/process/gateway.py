"""Holding one client's connection to the gateway, for as long as that is worth doing.

discord.py reconnects by itself. But some faults escape it, and it retries others without a pause
or without a limit. Each of these ends the client here, so that a new one can try after a wait.
"""

import asyncio
import logging
import time

from discord.app_commands import Cooldown

from bot.app import Rollcage
from bot.errors import TemporaryError
from bot.process.identifies import Identifies
from bot.process.outages import FAULTS

_DROPS_A_MINUTE = 10  # for each shard
_LONGEST_DOWN = 300  # seconds without one more shard coming up

_log = logging.getLogger(__name__)


def is_connected(bot: Rollcage) -> bool:
    """`is_ready` alone stays true through an outage."""
    return bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())


class _Watch:
    """A watch notices when reconnecting gets nowhere."""

    def __init__(self, bot: Rollcage, identifies: Identifies) -> None:
        self._bot, self._identifies = bot, identifies
        self._drops: dict[int, Cooldown] = {}
        self._troubles: asyncio.Queue[str] = asyncio.Queue()
        self._come_up: set[int] = set()  # since all the shards were last connected
        self._last_progress = time.monotonic()
        bot.add_listener(self.on_shard_up, "on_shard_connect")
        bot.add_listener(self.on_shard_up, "on_shard_resumed")
        bot.add_listener(self.on_shard_disconnect)
        bot.before_identify = self.before_identify

    async def on_shard_up(self, shard: int) -> None:
        """Shards come up five seconds apart, so each one starts the wait again.

        It does so only once, or a shard that keeps dropping would hide one that never comes up.
        """
        if shard not in self._come_up:
            self._come_up.add(shard)
            self._last_progress = time.monotonic()
        if len(self._come_up) == self._bot.shard_count:
            self._come_up.clear()

    async def on_shard_disconnect(self, shard: int) -> None:
        if self._drops.setdefault(shard, Cooldown(_DROPS_A_MINUTE, 60)).update_rate_limit():
            self._troubles.put_nowait("Discord keeps hanging up.")

    def before_identify(self) -> None:
        if not self._identifies.spend(self._bot.shard_count, time.monotonic()):
            self._troubles.put_nowait("Discord keeps ending the session.")

    async def trouble(self) -> str:
        while time.monotonic() - self._last_progress < _LONGEST_DOWN:
            try:
                async with asyncio.timeout(_LONGEST_DOWN / 30):
                    return await self._troubles.get()
            except TimeoutError:
                if is_connected(self._bot):
                    self._come_up.clear()
                    self._last_progress = time.monotonic()
        return "Discord's gateway cannot be reached."


async def stay_connected(bot: Rollcage, identifies: Identifies) -> None:
    """Hold the connection until that fails, then close the bot and raise."""
    watching = asyncio.create_task(_Watch(bot, identifies).trouble())
    connecting = asyncio.create_task(_connect(bot))  # a task, as discord.py can swallow a cancel
    try:
        done, _ = await asyncio.wait([watching, connecting], return_when=asyncio.FIRST_COMPLETED)
        raise TemporaryError(connecting.result() if connecting in done else watching.result())
    finally:
        watching.cancel()
        await bot.close()
        connecting.cancel()
        await asyncio.gather(connecting, return_exceptions=True)


async def _connect(bot: Rollcage) -> str:
    try:
        await bot.connect()
    except FAULTS:
        raise
    except Exception:  # such as the ReconnectWebSocket that a sharded client lets escape
        _log.warning("discord.py gave up on the gateway.", exc_info=True)
    return "The connection to Discord was lost."
