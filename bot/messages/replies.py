"""What a player and the table are told about an interaction, and the one place where errors end."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager

import discord
from discord.ext import commands

from bot.messages import pinning
from bot.messages.drafts import Draft
from bot.messages.herald import Herald
from bot.messages.markdown import shorten
from bot.messages.message import Message
from bot.messages.posting import MISSING_PERMISSIONS, post, why_not_posted
from bot.messages.render import refusal_message, text_message
from bot.messages.responding import Destination, Responder
from bot.messages.retrying import REQUEST_ERRORS, is_transient, retried
from rules.core.pages import Page, Redirect
from rules.referee.store import AlreadyDone
from rules.text.refusals import Refusal

DEFER_AFTER = 2.0  # seconds; Discord allows three

_log = logging.getLogger(__name__)


def explain(error: BaseException, interaction: discord.Interaction) -> Refusal:
    """What to tell the player about any error."""
    if isinstance(error, Refusal):
        return error
    what = f"/{interaction.command.qualified_name}" if interaction.command else "A button"
    _log.error("%s failed in channel %s", what, interaction.channel_id, exc_info=error)
    if isinstance(error, sqlite3.Error):
        return Refusal(
            "My database is locked or full, so that was not saved and its dice do not count. "
            "Try again, and tell whoever hosts the bot if it goes on."
        )
    return Refusal(
        "Something went wrong on my side. /status shows where the game stands, "
        "and whoever hosts the bot will find the details in its log."
    )


def _last_word(page: Page, message: Message, error: Exception) -> Message:
    """The verdict alone, for when the whole message did not get through."""
    words = f"{shorten(page.title, 400)}. Discord did not take the whole reply"
    if message.files and isinstance(error, discord.Forbidden) and error.code == MISSING_PERMISSIONS:
        words += "; for its file, I need the Attach Files permission"
    if page.entry:
        words += f". It is saved, so do not send it again: /log entry:{page.entry} shows it"
    return text_message(f"{words}.")


class Host(commands.AutoShardedBot):
    """What a reply needs of its bot."""

    herald: Herald


class Reply:
    def __init__(self, interaction: discord.Interaction[Host], draft: Draft | None = None) -> None:
        self._draft = draft
        self._interaction, self._herald = interaction, interaction.client.herald
        self._typed = str(interaction.data)
        self._responder = Responder(interaction)

    async def deliver(
        self,
        work: Awaitable[Page],
        *,
        private: bool = False,
        may_be_secret: bool = False,
        looking: bool = False,
        screen: int = 0,
    ) -> None:
        """Send the page that `work` makes, or say in private why there is none."""
        interaction, source = self._interaction, self._interaction.message
        to = Destination.PRIVATE if private else Destination.PUBLIC
        if looking and source and source.flags.ephemeral:
            to = Destination.IN_PLACE
        # Anyone can open the options behind a public answer, even one that is only a defer.
        defer_to = Destination.PRIVATE if may_be_secret and to is Destination.PUBLIC else to
        may = interaction.app_permissions if interaction.guild_id else discord.Permissions.all()
        try:
            async with self._deferring_if_slow(defer_to):
                page = await work
                message = await self._herald.message_for(page, may, screen, self._typed)
                if page.aside:
                    message, to = await self._post_sealed(page, message), Destination.PRIVATE
        except AlreadyDone:
            return
        except Exception as error:
            await self.refuse(error)
            return
        failure = await self._send(message, to)
        if failure and not page.aside:
            await self._send_last_word(_last_word(page, message, failure), to)
        elif page.pins:
            await self._failure_of(self._pin(page))

    async def _pin(self, page: Page) -> None:
        assert self._interaction.channel_id
        posted = await retried(self._interaction.original_response)
        if why := await pinning.adopt(
            self._herald, self._interaction.channel_id, posted.id, page.seen
        ):
            words = f"I could not pin it, because {why}. I keep it current, and you can pin it."
            await self._send(text_message(words), Destination.PRIVATE)

    async def open_form(self, work: Awaitable[discord.ui.Modal]) -> None:
        """Open the form that `work` makes, or say in private why there is none."""
        try:
            async with self._deferring_if_slow(Destination.PRIVATE):
                modal = await work
        except Exception as error:
            await self.refuse(error)
            return
        if not self._responder.can_open_form:
            await self.refuse(Refusal("I was too slow to open that form. Press the button again."))
        elif await self._failure_of(self._responder.open_form(modal)):
            await self.refuse(Refusal("Discord did not take that form. Press the button again."))

    async def refuse(self, error: BaseException) -> None:
        refusal = explain(error, self._interaction)
        quoted = refusal.players_text if isinstance(refusal, Redirect) else ""
        link = self._herald.linker(quoted + self._typed)
        await self._send(refusal_message(refusal, link, self._draft), Destination.PRIVATE)

    async def _post_sealed(self, page: Page, public_half: Message) -> Message:
        """Tell the table by an ordinary post, and return what to tell the player."""
        failure = await self._post(public_half, page if page.counts else None)
        if failure and public_half.files:
            failure = await self._post(_last_word(page, public_half, failure))
        if not failure:
            onward = Redirect(page.aside, [each for each in page.offers if each.command.private])
            onward.seen = page.seen
            return refusal_message(onward)
        told = "may not have been told" if is_transient(failure) else "was not told"
        why = why_not_posted(failure, self._interaction.client, self._interaction.guild_id)
        return text_message(
            f"{page.aside.strip()} The table {told}, because {why}. "
            f"/log entry:{page.entry} shows them what they may see."
        )

    async def _send_last_word(self, words: Message, to: Destination) -> None:
        """The result is saved by now, so the table has to hear of it however it can."""
        if to is not Destination.PUBLIC:
            await self._send(words, Destination.PRIVATE)
        elif await self._send(words, to):
            await self._post(words)

    @asynccontextmanager
    async def _deferring_if_slow(self, to: Destination) -> AsyncIterator[None]:
        deferring: asyncio.Task[Exception | None] | None = None

        def defer() -> None:
            nonlocal deferring
            deferring = asyncio.create_task(self._failure_of(self._responder.defer(to)))

        late = asyncio.get_running_loop().call_later(DEFER_AFTER, defer)
        try:
            yield
        finally:
            late.cancel()
            if deferring:
                await deferring

    async def _send(self, message: Message, to: Destination) -> Exception | None:
        return await self._failure_of(self._responder.send(message, to))

    async def _post(self, message: Message, count: Page | None = None) -> Exception | None:
        client, channel = self._interaction.client, self._interaction.channel_id
        assert channel
        posting = (
            self._herald.count(channel, count, message) if count else post(client, channel, message)
        )
        # A server is free to forbid posts, so that is no error of the bot's.
        return await self._failure_of(posting, logging.WARNING)

    async def _failure_of(
        self, request: Awaitable[object], level: int = logging.ERROR
    ) -> Exception | None:
        try:
            await request
        except REQUEST_ERRORS as error:
            channel = self._interaction.channel_id
            _log.log(level, "Discord did not take a reply in %s: %s", channel, error)
            return error
        return None
