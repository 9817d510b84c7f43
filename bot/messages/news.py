"""Posting what a table is owed, for as long as it takes."""

from collections.abc import Awaitable

from bot.clock import now
from bot.messages.channel import Channel
from bot.messages.failures import REQUEST_ERRORS, cause_of, may_pass
from bot.messages.fallbacks import send_what_is_taken
from bot.messages.message import Message
from rules.common.results.late_news import late_page
from rules.core.pages import Page
from rules.referee.requests import Request


async def post(channel: Channel, page: Page, message: Message, nonce: str) -> Exception | None:
    """Post as much of the message as Discord takes. Return the error if it takes none."""

    def send(version: Message) -> Awaitable[Exception | None]:
        if page.counts and page.aside:
            return channel.failure_of(channel.count(page, version, nonce))
        return channel.failure_of(channel.post(version, nonce))

    return await send_what_is_taken(send, page, message)


async def conclude(channel: Channel, nonce: str, failure: Exception | None) -> None:
    """News stays owed only while Discord may yet take it."""
    if not (await channel.posts()).owed_as(nonce):
        return
    if failure and may_pass(failure):
        await channel.amend(lambda posts: posts.putting_off(nonce, now()))
    else:
        await channel.amend(lambda posts: posts.settling(nonce))


async def own_up(channel: Channel, failure: Exception) -> None:
    """News that will never get through is owned up to in the table's next reply."""
    if not may_pass(failure):
        cause = f"{cause_of(failure)}. /log shows what happened"
        await channel.tell_once("I could not post a deadline or a result", cause)


async def announce(channel: Channel, page: Page, nonce: str) -> None:
    """Tell the table what no reply has."""
    try:
        failure = await post(channel, page, await channel.message_for(page), nonce)
    except REQUEST_ERRORS as error:
        failure = error
    if failure:
        await own_up(channel, failure)
    await conclude(channel, nonce, failure)


async def catch_up(channel: Channel, request: Request) -> None:
    """Post the oldest news that is due another try. Any more wakes the table again."""
    owed = next((each for each in (await channel.posts()).owed if each.due <= now()), None)
    if not owed:
        return
    if channel.announcer.is_telling(owed.nonce):
        await channel.amend(lambda posts: posts.putting_off(owed.nonce, now()))
        return
    page = await late_page(channel.announcer.referee, request, owed)
    if page:
        await announce(channel, page, owed.nonce)
    else:
        await conclude(channel, owed.nonce, None)
