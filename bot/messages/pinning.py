"""The pinned table: taking on a new one, and keeping it current."""

import logging
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.messages.herald import Herald
from bot.messages.posting import edit, own_message, why_not_posted
from bot.messages.render import text_message
from bot.messages.retrying import REQUEST_ERRORS, is_transient, retried
from rules.common.lookup.status import ShowTable
from rules.referee.posts import EDIT_SECONDS
from rules.referee.requests import Call, Request

_UNKNOWN_MESSAGE = 10008  # Discord's error codes
_TOO_MANY_PINS = 30003
_TOO_MANY_EDITS = 30046
_THREAD_ARCHIVED = 50083
_RETRY_SECONDS = 30
_STALE = "I cannot keep the pinned table current"

_log = logging.getLogger(__name__)


async def adopt(herald: Herald, channel: int, message: int, shows: int) -> str:
    """Keep this message current in place of any other. Returns why it is not pinned, if so."""
    async with herald.referee.amending(channel) as table:
        earlier = table.seating.posts.pinned
        table.seating.posts = replace(
            table.seating.posts, pinned=message, pinned_shows=shows, causes_told=frozenset()
        )
    if earlier:
        with suppress(*REQUEST_ERRORS):
            await edit(herald.client, channel, earlier, text_message("The table has moved below."))
        await _unpin(herald, channel, earlier)
    try:
        await retried(own_message(herald.client, channel, message).pin)
    except REQUEST_ERRORS as error:
        if isinstance(error, discord.Forbidden):
            return "I lack the Pin Messages permission here"
        full = isinstance(error, discord.HTTPException) and error.code == _TOO_MANY_PINS
        return "this channel has all the pins that it can hold" if full else "Discord would not"
    return ""


async def _unpin(herald: Herald, channel: int, message: int) -> None:
    with suppress(*REQUEST_ERRORS):
        await own_message(herald.client, channel, message).unpin()


async def refresh(herald: Herald, request: Request, now: float) -> None:
    """Bring the pinned table up to date, if that is due."""
    channel = request.channel
    table = await herald.referee.store.load(channel)
    if not (table and table.seating.posts.pin_is_stale(table.last)):
        return
    if table.seating.posts.next_edit > now:
        return
    players = table.players
    pinned, is_over = table.seating.posts.pinned, not table.seating.running
    page = await herald.referee.look(request, Call(ShowTable))
    shows, pause = page.seen, EDIT_SECONDS
    try:
        await edit(herald.client, channel, pinned, await herald.own_message_for(page, channel))
    except REQUEST_ERRORS as error:
        _log.warning("Discord did not take an edit in %s: %s", channel, error)
        code = error.code if isinstance(error, discord.HTTPException) else 0
        if is_transient(error) or code == _TOO_MANY_EDITS:
            shows, pause = 0, _RETRY_SECONDS
        elif code == _UNKNOWN_MESSAGE:
            is_over = True
            await herald.tell_once(channel, _STALE, "it was deleted. /game table posts a new one")
        elif code != _THREAD_ARCHIVED:  # the next action reopens that, and brings another edit
            server = None if request.direct else request.server
            await herald.tell_once(channel, _STALE, why_not_posted(error, herald.client, server))
    else:
        if is_over:
            await _unpin(herald, channel, pinned)
    async with herald.referee.amending(channel) as table:
        posts = table.seating.posts
        if posts.pinned == pinned:
            shows = shows if table.players == players else 0  # one may have been erased meanwhile
            next_edit = discord.utils.utcnow().timestamp() + pause
            table.seating.posts = replace(
                posts, pinned=0 if is_over else pinned, pinned_shows=shows, next_edit=next_edit
            )
