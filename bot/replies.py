"""The one path by which an interaction is answered, and the one place where errors end."""

import asyncio
import logging
import sqlite3
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.markdown import shorten
from bot.render import Message, page_message, refusal_message
from rules.core.commands import Look
from rules.core.errors import AlreadyDone, Refusal
from rules.core.pages import File, Page
from rules.core.sketch import Sketch

DEFER_AFTER = 2.0  # seconds; Discord allows three
_ALT_LENGTH = 1024

_log = logging.getLogger(__name__)


def explain(error: BaseException, interaction: discord.Interaction[Any]) -> Refusal:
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


def _draw(sketch: Sketch) -> bytes:
    from bot.pictures import draw  # Pillow is large, and many hosts never draw a board

    return draw(sketch)


async def _illustrated(work: Coroutine[Any, Any, Page]) -> Page:
    page = await work
    if page.sketch:
        picture = await asyncio.to_thread(_draw, page.sketch)
        page.files.append(File("board.png", picture, shorten(page.sketch.description, _ALT_LENGTH)))
    return page


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deferring: asyncio.Task[None] | None = None
        self._deferred_privately: bool | None = None

    async def deliver(
        self,
        work: Coroutine[Any, Any, Page],
        *,
        private: bool = False,
        may_be_secret: bool = False,
        look: Look | None = None,
        screen: int = 0,
    ) -> None:
        """Send the page that `work` makes, or say in private why there is none."""
        late = asyncio.get_running_loop().call_later(
            DEFER_AFTER, self._start_defer, private or may_be_secret
        )
        try:
            try:
                page = await _illustrated(work)
            finally:
                late.cancel()
            allowed = self._interaction.app_permissions
            plain = bool(self._interaction.guild_id) and not allowed.embed_links
            message = page_message(page, look, screen, plain)
        except AlreadyDone:
            return
        except Exception as error:
            await self.refuse(error)
            return
        if page.aside:
            await self._send(refusal_message(Refusal(page.aside)), private=True)
        source = self._interaction.message
        in_place = bool(look and source and source.flags.ephemeral)
        if not await self._send(message, private=private, in_place=in_place):
            await self._last_word(page, private)

    async def _last_word(self, page: Page, private: bool) -> None:
        """The result is saved by now, so the table has to hear of it however it can."""
        words = f"{shorten(page.title, 400)}. Discord did not take the whole reply"
        if page.files:
            words += "; for its file, I may need the Attach Files permission"
        if number := page.footer.partition(" ")[0].removeprefix("#"):
            words += f". It is saved, so do not send it again: /log entry:{number} shows it"
        message, channel = refusal_message(Refusal(f"{words}.")), self._interaction.channel
        if not await self._send(message, private=private) and not private:
            with suppress(discord.HTTPException):  # the interaction is dead, so try the channel
                if isinstance(channel, discord.abc.Messageable):
                    await channel.send(message["content"])

    async def refuse(self, error: BaseException) -> None:
        await self._send(refusal_message(explain(error, self._interaction)), private=True)

    def _start_defer(self, private: bool) -> None:
        self._deferring = asyncio.create_task(self._defer(private))

    async def _defer(self, private: bool) -> None:
        try:
            await self._interaction.response.defer(ephemeral=private, thinking=True)
            self._deferred_privately = private
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            _log.warning("Discord did not take a defer: %s", error)

    async def _send(self, message: Message, *, private: bool, in_place: bool = False) -> bool:
        if self._deferring:
            await self._deferring
        interaction = self._interaction
        deferred, self._deferred_privately = self._deferred_privately, None
        new = {key: value for key, value in message.items() if value not in (None, [])}
        edit = {("attachments" if key == "files" else key): value for key, value in message.items()}
        try:
            if deferred == private:
                await interaction.edit_original_response(**edit)
            elif interaction.response.is_done():
                if deferred is not None:
                    # A defer fixes who sees it, so the wrong kind must go. It is filled first,
                    # because Discord puts a follow-up into a defer that is still empty.
                    await interaction.edit_original_response(content="…")
                    await interaction.delete_original_response()
                await interaction.followup.send(**new, ephemeral=private)
            elif in_place:
                await interaction.response.edit_message(**edit)
            else:
                await interaction.response.send_message(**new, ephemeral=private)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            _log.error("Discord did not take a reply in %s: %s", interaction.channel_id, error)
            self._deferred_privately = deferred
            return False
        return True
