"""Trying a request to Discord again, when the fault is likely to pass."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.messages.failures import REQUEST_ERRORS, is_transient

PAUSES = (0.05, 0.4, 1.5)  # seconds; short, since a first answer has three in all

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


async def retried(request: Callable[[], Awaitable[Result]]) -> Result:
    """The request must do no harm if Discord carries it out twice."""
    for pause in PAUSES:
        try:
            return await request()
        except REQUEST_ERRORS as error:
            if not is_transient(error):
                raise
            _log.warning("A request to Discord failed, so it goes again: %s", error)
        await asyncio.sleep(pause)
    return await request()
