"""The ways in which a request to Discord fails, and the words for them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import IntEnum
from typing import TypeVar

import aiohttp
import discord

PAUSES = (0.05, 0.4, 1.5)  # seconds; short, since a first answer has three in all

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Code(IntEnum):
    """Discord's numbers for the errors that the bot tells apart."""

    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_PINS = 30003
    TOO_MANY_EDITS = 30046
    ALREADY_ANSWERED = 40060
    MISSING_ACCESS = 50001
    MISSING_PERMISSIONS = 50013
    THREAD_ARCHIVED = 50083
    BLOCKED_BY_AUTOMOD = 200000


_CAUSES: dict[int, str] = {
    Code.MISSING_ACCESS: (
        "I lack the View Channel permission here, or am not in this private thread"
    ),
    Code.MISSING_PERMISSIONS: "Discord says that I lack a permission here, and does not say which",
    Code.TOO_MANY_PINS: "this channel has all the pins that it can hold",
}


class Barred(Exception):
    """A request was not made, since Discord would refuse it. Its words can follow "because"."""


class FilesBarred(Barred):
    """The message could go without its files."""


REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, Barred)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def status_of(error: Exception) -> int:
    return error.status if isinstance(error, discord.HTTPException) else 0


def is_transient(error: Exception) -> bool:
    """Whether Discord gave no verdict. The request may or may not have been carried out."""
    return status_of(error) >= 500 or not isinstance(error, discord.HTTPException | Barred)


def may_pass(error: Exception) -> bool:
    """Whether the same request is worth making later."""
    return is_transient(error) or status_of(error) == 429 or code_of(error) == Code.TOO_MANY_EDITS


def is_gone(error: Exception) -> bool:
    return code_of(error) in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_MESSAGE)


def cause_of(error: Exception) -> str:
    """Put the error into words that can follow "because"."""
    if isinstance(error, Barred):
        return str(error)
    if may_pass(error):
        return "I could not get through to Discord"
    return _CAUSES.get(code_of(error), "Discord refused")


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
