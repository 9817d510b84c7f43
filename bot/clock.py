"""The time, and how long to wait before trying something again."""

from collections.abc import Iterator

import discord

LONGEST_WAIT = 60  # seconds


def now() -> float:
    """Return seconds since 1970 by discord.py's clock, which the practice table drives."""
    return discord.utils.utcnow().timestamp()


def growing_waits() -> Iterator[int]:
    wait = 1
    while True:
        yield wait
        wait = min(wait * 2, LONGEST_WAIT)
