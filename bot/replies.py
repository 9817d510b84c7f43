"""The one path by which an interaction is answered, and the one place where errors end."""

import asyncio
import logging
import sqlite3
from collections.abc import Coroutine
from typing import Any

import discord

from bot.markdown import shorten
from bot.pictures import draw
from bot.render import Message, page_message, refusal_message
from rules.core.commands import Look
from rules.core.errors import AlreadyDone, Refusal
from rules.core.pages import File, Page

DEFER_AFTER = 2.0  # seconds; Discord allows three
_ALT_LENGTH = 1024

_log = logging.getLogger(__name__)


def explain(error: BaseException) -> Refusal:
    """What to tell the player about any error."""
    if isinstance(error, Refusal):
        return error
    _log.error("A command failed", exc_info=error)
    if isinstance(error, sqlite3.Error):
        return Refusal(
            "My database is not answering, so that may not have been saved. Check /status before "
            "you try again, and tell whoever hosts the bot if it goes on."
        )
    return Refusal(
        "Something went wrong on my side. /status shows where the game stands, "
        "and whoever hosts the bot will find the details in its log."
    )


async def _illustrated(work: Coroutine[Any, Any, Page]) -> Page:
    page = await work
    if page.sketch:
        picture = await asyncio.to_thread(draw, page.sketch)
        page.files.append(File("board.png", picture, shorten(page.sketch.description, _ALT_LENGTH)))
    return page


class Reply:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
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
        task = asyncio.create_task(_illustrated(work))
        done, _ = await asyncio.wait([task], timeout=DEFER_AFTER)
        if not done:
            await self._defer(private or may_be_secret)
        try:
            page = await task
            message = page_message(page, look, screen)
        except AlreadyDone:
            return
        except Exception as error:
            await self.refuse(error)
            return
        if page.aside:
            await self._send(refusal_message(Refusal(page.aside)), private=True)
        source = self._interaction.message
        in_place = bool(look and source and source.flags.ephemeral)
        await self._send(message, private=private, in_place=in_place)

    async def refuse(self, error: BaseException) -> None:
        await self._send(refusal_message(explain(error)), private=True)

    async def _defer(self, private: bool) -> None:
        try:
            await self._interaction.response.defer(ephemeral=private, thinking=True)
            self._deferred_privately = private
        except discord.HTTPException as error:
            _log.warning("Discord did not take a defer: %s", error)

    async def _send(self, message: Message, *, private: bool, in_place: bool = False) -> None:
        interaction = self._interaction
        deferred, self._deferred_privately = self._deferred_privately, None
        new = {key: value for key, value in message.items() if value}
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
        except discord.HTTPException as error:
            _log.error(
                "Discord did not take a reply; /log still shows whatever was saved: %s", error
            )
