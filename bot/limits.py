"""Guards on what reaches the rules: repeated deliveries, floods, and taps that come too soon."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime

import discord
from cachetools import FIFOCache, LRUCache
from discord.app_commands import Cooldown

MOST_COMMANDS, IN_SECONDS = 2000, 400  # from one user in one channel
_REMEMBERED = 4096


class Repeats:
    def __init__(self) -> None:
        self._seen: FIFOCache[int, None] = FIFOCache(_REMEMBERED)

    def includes(self, interaction: int) -> bool:
        """Whether Discord has just delivered this before. The log catches older repeats."""
        is_repeat = interaction in self._seen
        self._seen[interaction] = None
        return is_repeat


class RateLimit:
    def __init__(self) -> None:
        self._cooldowns: LRUCache[Hashable, Cooldown] = LRUCache(_REMEMBERED)

    def allows(self, key: Hashable, now: float) -> bool:
        cooldown = self._cooldowns.setdefault(key, Cooldown(MOST_COMMANDS, IN_SECONDS))
        return cooldown.update_rate_limit(now) is None


class Redraws:
    """The private messages that are being redrawn, whose buttons still hold the earlier draft."""

    def __init__(self) -> None:
        self._versions: list[tuple[int, datetime | None]] = []

    @contextmanager
    def of(self, message: discord.Message) -> Iterator[None]:
        version = message.id, message.edited_at
        self._versions.append(version)
        try:
            yield
        finally:
            self._versions.remove(version)

    def includes(self, message: discord.Message) -> bool:
        return (message.id, message.edited_at) in self._versions
