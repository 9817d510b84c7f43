"""Waking each table when a deadline, a post or an edit is due. Alarms live in the store."""

import asyncio
import logging
import secrets
import sqlite3
from collections import deque
from contextlib import suppress
from math import inf

import discord

from bot.clock import now
from bot.messages import news, pinned_table
from bot.messages.announcer import Announcer
from bot.messages.channel import Channel
from bot.storage.store import SqliteStore
from rules.common.results.answers import followed_up
from rules.common.results.page import result_page
from rules.referee.requests import Request
from rules.referee.store import ChangeSet
from rules.referee.table import THE_BOT

# Discord takes 50 requests a second, and a table may need three.
TABLES_A_SECOND = 15
_MOST_AT_ONCE = 60
_REST_SECONDS = 60  # after a fault, before that table is tried again
_LONGEST_SLEEP = 3600  # in case the machine's own clock is set meanwhile
_SLACK = 0.001  # so that a sleep never ends a hair early
_GRACE_SECONDS = 5
_ALARM_SET = "alarm_set"  # a client's event, since the practice table's clock drives only those

_log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, announcer: Announcer, store: SqliteStore) -> None:
        self._announcer, self._client, self._store = announcer, announcer.client, store
        self._running: asyncio.Task[None] | None = None
        self._waking: dict[int, asyncio.Task[None]] = {}
        self._resting: dict[int, float] = {}  # until when
        self._woken: deque[float] = deque(maxlen=TABLES_A_SECOND)  # when the last few were
        self._next = inf
        self._shards: set[int] = set()  # those that are ready, so their permissions are known
        announcer.referee.listeners.append(self._hear)

    def start(self) -> None:
        self._running = asyncio.create_task(self._run())

    async def stop(self) -> None:
        """Whatever has been saved gets its chance to be told."""
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running, *self._waking.values()], timeout=_GRACE_SECONDS)
            for task in self._waking.values():
                task.cancel()

    def take_on(self, shard: int) -> None:
        """Shards start five seconds apart, so a table waits for its own and not for the last."""
        self._shards.add(shard)
        self._look_again(0)

    def _hear(self, channel: int, change_set: ChangeSet) -> None:
        if (alarm := change_set.after.alarm) is not None:
            self._look_again(alarm)

    def _look_again(self, at: float) -> None:
        if at < self._next:
            self._next = at
            self._client.dispatch(_ALARM_SET)

    async def _run(self) -> None:
        while True:
            self._next = inf
            try:
                upcoming = await self._wake_the_due()
            except sqlite3.Error as error:
                _log.error("The alarms could not be read, and will be again: %s", error)
                upcoming = now() + _REST_SECONDS
            self._next = min(self._next, upcoming)
            while (sleep := self._next - now()) > 0:
                with suppress(TimeoutError):
                    timeout = min(sleep + _SLACK, _LONGEST_SLEEP) if sleep < inf else None
                    await self._client.wait_for(_ALARM_SET, timeout=timeout)

    async def _wake_the_due(self) -> float:
        """Wake the tables that are due, and return when to look again."""
        time = now()
        if self._announcer.quiet_until > time:
            return self._announcer.quiet_until
        self._resting = {channel: until for channel, until in self._resting.items() if until > time}
        taken = self._waking.keys() | self._resting.keys()
        most = len(taken) + TABLES_A_SECOND + 1
        shard_count = self._client.shard_count or 1
        for channel, server in await self._store.due(time, most, self._shards, shard_count):
            if channel in taken:
                continue
            is_hasty = len(self._woken) == TABLES_A_SECOND and self._woken[0] > now() - 1
            if is_hasty or len(self._waking) >= _MOST_AT_ONCE:
                return now() + 1
            self._woken.append(now())
            self._waking[channel] = asyncio.create_task(self._wake(channel, server))
        return min([await self._store.next_alarm(time) or inf, *self._resting.values()])

    async def _wake(self, channel: int, server: int) -> None:
        time = discord.utils.utcnow().isoformat(timespec="seconds")
        nonce, referee = secrets.token_hex(8), self._announcer.referee
        is_direct = server == channel and not self._client.get_guild(server)
        request = Request(channel, server, THE_BOT, nonce, time, direct=is_direct)
        try:
            is_own_dm = is_direct and not await self._store.is_shared(server)
            posting = Channel(self._announcer, channel, None if is_own_dm else server)
            if page := await referee.keep_time(request, result_page):
                await news.announce(posting, await followed_up(referee, request, page), nonce)
            await news.catch_up(posting, request)
            await pinned_table.refresh(posting, request)
            await pinned_table.sweep(posting)
        except Exception:
            _log.exception("The scheduler failed in channel %d, and will try again", channel)
            self._resting[channel] = now() + _REST_SECONDS
        finally:
            del self._waking[channel]
            self._look_again(0)
