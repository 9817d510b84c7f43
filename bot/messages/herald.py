"""Turning pages into messages, and all that the bot posts or edits of its own accord."""

import asyncio
import logging
from collections.abc import Generator
from dataclasses import replace as with_changes
from functools import partial
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from msgspec.structs import replace

from bot.messages.markdown import Linker, linker, shorten
from bot.messages.message import Message
from bot.messages.posting import edit, permissions_in, post, why_not_posted
from bot.messages.render import page_message
from bot.messages.retrying import REQUEST_ERRORS
from rules.core.pages import File, Page, Picture
from rules.core.reels import Film
from rules.referee.posts import Posts
from rules.referee.referee import Referee
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch
from rules.workers import PICTURES

_ALT_LENGTH = 1024

_log = logging.getLogger(__name__)


def _draw(sketch: Picture) -> bytes:
    from bot.pictures import painting  # Pillow is large, and many hosts never draw a picture

    return painting.draw(sketch)


def _animate(frames: Film) -> Generator[None, None, bytes | None]:
    from bot.pictures import film

    return (yield from film.draw(frames))


class Herald:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.client, self.referee = client, referee
        self._command_ids: dict[str, int] = {}
        self._counting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def learn(self, commands: list[app_commands.AppCommand]) -> None:
        """The commands that replies can link to."""
        self._command_ids = {}
        for command in commands:
            groups = [e for e in command.options if isinstance(e, app_commands.AppCommandGroup)]
            paths = [each.qualified_name for each in groups] or [command.name]
            self._command_ids |= dict.fromkeys(paths, command.id)

    def linker(self, players_text: str) -> Linker:
        return linker(self._command_ids, players_text)

    async def message_for(
        self, page: Page, may: discord.Permissions, screen: int = 0, typed: str = ""
    ) -> Message:
        if isinstance(page.picture, Sketch | ArenaSketch):
            picture = await PICTURES.run(partial(_draw, page.picture))
            words = shorten(page.picture.description, _ALT_LENGTH)
            name = "board.png" if isinstance(page.picture, Sketch) else "arena.png"
            page.files.append(File(name, picture, words))
        elif isinstance(film := page.picture, Film):
            gif, words = await PICTURES.in_slices(_animate(film)), film.description
            page.files += [File("recap.gif", gif, shorten(words, _ALT_LENGTH))] if gif else []
        return page_message(
            page, screen, not may.embed_links, self.linker(page.players_text + typed)
        )

    async def own_message_for(self, page: Page, channel: int) -> Message:
        """Without its picture, where that would have the whole of it refused."""
        may = permissions_in(self.client, channel)
        message = await self.message_for(page, may)
        if message.files and not may.attach_files:
            await self.tell_once(channel, "I cannot show the board", "I lack Attach Files here")
            return with_changes(message, files=())
        return message

    async def announce(self, channel: int, server: int, page: Page) -> None:
        """Tell the table what happened when nobody had typed."""
        try:
            message = await self.own_message_for(page, channel)
            try:
                await post(self.client, channel, message)
            except discord.Forbidden:
                if not message.files:
                    raise
                # An archived thread's permissions are not known, and the ping matters most.
                await post(self.client, channel, with_changes(message, files=()))
        except REQUEST_ERRORS as error:
            _log.warning("Discord did not take a post in %s: %s", channel, error)
            missed = "I could not post about a deadline"
            cause = why_not_posted(error, self.client, None if server == channel else server)
            await self.tell_once(channel, missed, f"{cause}. /log shows what I did")

    async def count(self, channel: int, page: Page, message: Message) -> None:
        """Edit it into the last count of the same thing, or else post it. This may raise."""
        async with self._counting.setdefault(channel, asyncio.Lock()):
            table = await self.referee.store.load(channel)
            posts = table.seating.posts if table else Posts()
            if posts.count_shows > page.seen:
                return
            id = posts.count if posts.count_of == page.counts else 0
            if id:
                try:
                    await edit(self.client, channel, id, message)
                except discord.HTTPException:  # such as one that was deleted
                    id = 0
            id = id or await post(self.client, channel, message)
            await self.note(channel, count=id, count_of=page.counts, count_shows=page.seen)

    async def note(self, channel: int, **changes: object) -> None:
        async with self.referee.amending(channel) as table:
            table.seating.posts = replace(table.seating.posts, **changes)

    async def tell_once(self, channel: int, what: str, cause: str) -> None:
        """In the table's next reply, since a reply needs no permission."""
        async with self.referee.amending(channel) as table:
            posts = table.seating.posts
            if cause not in posts.causes_told:
                trouble = f"{posts.trouble} {what}, because {cause}.".strip()
                told = posts.causes_told | {cause}
                table.seating.posts = replace(posts, trouble=trouble, causes_told=told)
