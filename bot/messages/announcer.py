"""Turning pages into messages, and what all of the bot's sending has in common."""

import asyncio
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot.clock import now
from bot.messages.markdown import Linker, linker, shorten
from bot.messages.message import Message
from bot.messages.render import page_message
from rules.core.pages import File, Page, Picture
from rules.core.record_sheets import Overview, RecordSheet
from rules.core.reels import Film
from rules.referee.posts import REFUSAL_SECONDS
from rules.referee.referee import Referee
from rules.space.arena_sketch import ArenaSketch
from rules.space.sketch import Sketch
from rules.workers import PICTURES

_ALT_LENGTH = 1024
_FILE_NAMES: dict[type, str] = {
    Sketch: "board.png",
    ArenaSketch: "arena.png",
    RecordSheet: "sheet.png",
    Overview: "table.png",
}
_GRACE_SECONDS = 5
MOST_REFUSALS = 5000  # Discord bans a bot for twice as many


def _draw(sketch: Picture) -> bytes:
    from bot.pictures import sketches  # Pillow is large, and many hosts never draw a picture

    return sketches.draw(sketch)


def _animate(frames: Film) -> Generator[None, None, bytes | None]:
    from bot.pictures import sketches

    return (yield from sketches.animate(frames))


class Announcer:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self.client, self.referee = client, referee
        self._command_ids: dict[str, int] = {}
        self.only_grows = False  # as the practice table needs, and growing.py explains
        self.counting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._telling: dict[str, asyncio.Future[None]] = {}  # by nonce
        self._refusals: deque[float] = deque(maxlen=MOST_REFUSALS)  # when the latest were

    def learn(self, commands: list[app_commands.AppCommand]) -> None:
        """Remember the commands' ids, so that replies can link to them."""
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
        if page.picture_in_words and not may.attach_files:
            page = replace(page, lines=[*page.lines, *page.picture_in_words])
        if page.picture and (name := _FILE_NAMES.get(type(page.picture))):
            picture = await PICTURES.run(_draw, page.picture)
            words = shorten(page.picture.description, _ALT_LENGTH)
            page.files.append(File(name, picture, words))
        elif isinstance(film := page.picture, Film):
            gif, words = await PICTURES.in_slices(_animate(film)), film.description
            page.files += [File("recap.gif", gif, shorten(words, _ALT_LENGTH))] if gif else []
        return page_message(
            page, screen, not may.embed_links, self.linker(page.players_text + typed)
        )

    @contextmanager
    def telling(self, nonce: str) -> Iterator[None]:
        """While news is on its way, it is not taken for news that has gone missing."""
        self._telling[nonce] = done = asyncio.get_running_loop().create_future()
        try:
            yield
        finally:
            self._telling.pop(nonce, None)
            done.set_result(None)

    def is_telling(self, nonce: str) -> bool:
        return nonce in self._telling

    async def finish(self) -> None:
        """A reply that is cut off before it is marked as told would be told again."""
        if self._telling:
            await asyncio.wait(self._telling.values(), timeout=_GRACE_SECONDS)

    @contextmanager
    def noting_refusals(self) -> Iterator[None]:
        try:
            yield
        except discord.Forbidden:
            self._refusals.append(now())
            raise

    @property
    def quiet_until(self) -> float:
        """Until this time, more refused requests would bring a ban too near."""
        is_full = len(self._refusals) == MOST_REFUSALS
        return self._refusals[0] + REFUSAL_SECONDS if is_full else 0
