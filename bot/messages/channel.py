"""The bot's own posts and edits in one channel, which are tied to no interaction.

Discord bans a bot for too many refused requests. So none is made that is known to be refused, and
a refusal that came all the same is remembered.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace as with_changes

import discord
from msgspec.structs import replace

from bot.clock import now
from bot.messages import failures
from bot.messages.access import NO_BOT_USER, UNLIMITED, Access
from bot.messages.announcer import Announcer
from bot.messages.failures import REQUEST_ERRORS, Barred, Code, FilesBarred, retried
from bot.messages.growing import apart_from_its_keys
from bot.messages.message import Message
from rules.core.pages import Page
from rules.referee.posts import Posts, Refused

_NOT_IN_SIGHT = -1

_log = logging.getLogger(__name__)


def _bar(cause: str) -> None:
    if cause:
        raise Barred(cause)


class Channel:
    """An instance lasts for one reply or one waking. Its requests raise REQUEST_ERRORS."""

    def __init__(
        self, announcer: Announcer, id: int, server: int | None, access: Access | None = None
    ) -> None:
        self.announcer, self.id = announcer, id
        self._client, self._server, self._access = announcer.client, server, access
        self._messages = announcer.client.get_partial_messageable(id)

    async def posts(self) -> Posts:
        table = await self.announcer.referee.store.load(self.id)
        return table.seating.posts if table else Posts()

    async def amend(self, change: Callable[[Posts], Posts]) -> None:
        async with self.announcer.referee.amending(self.id) as table:
            table.seating.posts = change(table.seating.posts)

    async def failure_of(
        self, request: Awaitable[object], level: int = logging.WARNING
    ) -> Exception | None:
        try:
            await request
        except Barred as barred:  # a server is free to forbid things, so that is no fault
            return barred
        except REQUEST_ERRORS as error:
            _log.log(level, "Discord did not take a message in %s: %s", self.id, error)
            return error
        return None

    async def tell_once(self, what: str, cause: str) -> None:
        """Put the trouble in the table's next reply, since a reply needs no permission."""

        def with_trouble(posts: Posts) -> Posts:
            if cause in posts.causes_told:
                return posts
            trouble = f"{posts.trouble} {what}, because {cause}.".strip()
            return replace(posts, trouble=trouble, causes_told=posts.causes_told | {cause})

        await self.amend(with_trouble)

    async def message_for(self, page: Page) -> Message:
        """A page loses its picture where that would have the whole message refused."""
        access = await self._need_to_post()
        if page.picture and access.why_not_attach:
            await self.tell_once("I cannot show the board", access.why_not_attach)
            page = with_changes(page, picture=None)
        return await self.announcer.message_for(page, access.may)

    async def post(self, message: Message, nonce: str) -> int:
        """Discord keeps one post for each nonce in a few minutes, so trying again is safe."""
        await self._need_to_post(message)
        message, keys = (
            apart_from_its_keys(message) if self.announcer.only_grows else (message, None)
        )
        async with self._remembering_a_refusal(may_blame_files=bool(message.files)):
            sent = await retried(lambda: self._messages.send(**message.as_new(), nonce=nonce))
            if keys:
                await self._messages.send(**keys.as_new())
        return sent.id

    async def edit(self, id: int, message: Message) -> None:
        await self._need_to_post(message)
        posted = self._messages.get_partial_message(id)
        async with self._remembering_a_refusal():
            await retried(lambda: posted.edit(**message.as_edit()))

    async def count(self, page: Page, message: Message, nonce: str) -> None:
        """Edit the message into the last count of the same thing, or else post it."""
        async with self.announcer.counting.setdefault(self.id, asyncio.Lock()):
            posts = await self.posts()
            if posts.count_shows > page.seen:
                return
            id = posts.count if posts.count_of == page.counts else 0
            if id:
                try:
                    await self.edit(id, message)
                except discord.HTTPException as error:  # such as one that was deleted
                    if failures.may_pass(error):
                        raise
                    id = 0
            id = id or await self.post(message, nonce)
            shown = {"count": id, "count_of": page.counts, "count_shows": page.seen}
            await self.amend(lambda posts: replace(posts.settling(nonce), **shown))

    async def pin(self, id: int) -> None:
        with self.announcer.noting_refusals():
            _bar((await self._find_access()).why_not_pin)
            await retried(self._messages.get_partial_message(id).pin)

    async def unpin(self, id: int) -> None:
        """Unpinning never raises, since a pin too many does no harm."""
        with suppress(*REQUEST_ERRORS), self.announcer.noting_refusals():
            _bar((await self._find_access()).why_not_pin)
            await self._messages.get_partial_message(id).unpin()

    async def delete(self, id: int) -> None:
        try:
            with self.announcer.noting_refusals():
                _bar((await self._find_access()).why_not_reach)
                posted = self._messages.get_partial_message(id)
                await self.even_if_archived(lambda: retried(posted.delete))
        except discord.NotFound as error:
            if not failures.is_gone(error):
                raise

    async def even_if_archived(self, request: Callable[[], Awaitable[None]]) -> None:
        """Reopening a thread posts nothing. Closing it again takes Manage Threads."""
        try:
            await request()
        except discord.HTTPException as error:
            access = await self._find_access()
            if failures.code_of(error) != Code.THREAD_ARCHIVED or not access.thread:
                raise
            thread = access.thread
            _bar(access.why_not_post)
            await retried(lambda: thread.edit(archived=False))
            await request()
            if access.may.manage_threads:
                with suppress(*REQUEST_ERRORS):
                    await thread.edit(archived=True)

    async def _need_to_post(self, message: Message | None = None) -> Access:
        refused = (await self.posts()).refused
        if refused and refused.known == self._known:
            raise Barred(refused.cause)
        async with self._remembering_a_refusal():
            access = await self._find_access()
        _bar(access.why_not_post)
        if message and message.files and access.why_not_attach:
            raise FilesBarred(access.why_not_attach)
        return access

    async def _find_access(self) -> Access:
        """Find what the bot may do here. An archived thread is in no cache, so it is fetched."""
        if self._access:
            return self._access
        if not self._server:
            return UNLIMITED
        if not self._client.get_guild(self._server):
            return NO_BOT_USER
        channel = self._client.get_channel(self.id)
        self._access = Access.to(channel or await self._client.fetch_channel(self.id))
        return self._access

    @property
    def _known(self) -> int:
        """This mark changes with the bot's permissions, and as a thread is reopened or joined."""
        channel = self._client.get_channel(self.id)
        return Access.to(channel).may.value if channel else _NOT_IN_SIGHT

    @asynccontextmanager
    async def _remembering_a_refusal(self, may_blame_files: bool = False) -> AsyncIterator[None]:
        try:
            with self.announcer.noting_refusals():
                yield
        except discord.Forbidden as error:
            is_for_files = may_blame_files and error.code == Code.MISSING_PERMISSIONS
            if not (is_for_files or error.code == Code.BLOCKED_BY_AUTOMOD):
                refused = Refused(failures.cause_of(error), now(), self._known)
                await self.amend(lambda posts: replace(posts, refused=refused))
            raise
