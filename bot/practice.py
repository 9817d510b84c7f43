"""The practice table: the real bot in a browser, on a simulated server and a scratch database.

This is the only module that knows simcord.
"""

import asyncio
import os
import sys
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path

import simcord

from bot.app import Rollcage, create_bot
from bot.settings import Settings

_GM, _ONE, _TWO = "GM", "Player 1", "Player 2"
_CROWDED, _RECENT, _PUBLIC_KEPT = 40, 8, 20  # messages


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


async def practise(game: str, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database=Path(folder, "practice.db")))
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                await _host(env, bot, game, open_browser)
        finally:
            await bot.close()


async def _host(env: simcord.Env, bot: Rollcage, game: str, open_browser: bool) -> None:
    env.backend.bot_user.name = "Rollcage"
    bot.announcer.learn([])  # the simulator would show a link to a command as its raw markup
    bot.announcer.only_grows = True  # or its page would stop following new messages
    guild = env.create_guild("Rollcage practice")
    topic = "Type / for commands. Change player with Viewing as."
    channel = guild.create_text_channel("practice", topic=topic)
    people = {name: guild.add_member(env.create_user(name)) for name in (_GM, _ONE, _TWO)}
    # Opened on a message, the page would stay by it. Opened on none, it follows each new one.
    async with env.preview(channel, viewers=list(people.values()), layout="channel") as preview:
        # The page opens at the top, so it is at the bottom too only while one message is all.
        await people[_GM].slash(channel, "game start", game=game)
        print(f"The practice table is at {preview.url}")
        print("Nothing there reaches Discord or is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser and _has_desktop():
            await asyncio.to_thread(webbrowser.open, preview.url)
        chores = [
            asyncio.create_task(_let_time_pass(env, bot, preview)),
            asyncio.create_task(_keep_it_short(env, channel, people, preview)),
        ]
        try:
            await preview.wait_closed()
        finally:
            for chore in chores:
                chore.cancel()


async def _keep_it_short(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    people: dict[str, simcord.MemberActor],
    preview: simcord.Preview,
) -> None:
    """The page holds 50 messages, and stops following once each new one pushes out another.

    So old ones are deleted before that, while nothing new is arriving.
    """
    before: list[int] = []
    while True:
        await asyncio.sleep(1)
        history = max((channel.history(viewer=each) for each in people.values()), key=len)
        ids = [each.id for each in history]
        if len(ids) > _CROWDED and ids == before:
            older = [each for each in history[:-_RECENT] if not each.pinned]
            kept = [each for each in older if not each.flags.ephemeral][-_PUBLIC_KEPT:]
            with suppress(simcord.SetupError):  # it is busy with a player's command
                await preview.refresh()
                for each in set(older) - set(kept):
                    env.backend.delete_message(channel.id, each.id)
                await preview.refresh()
        before = ids


async def _let_time_pass(env: simcord.Env, bot: Rollcage, preview: simcord.Preview) -> None:
    """The simulator's clock stands still unless it is told, and deadlines need it to move."""
    while True:
        await asyncio.sleep(1)
        if alarm := await bot.store.next_alarm(after=0):
            with suppress(simcord.SetupError):  # it is busy with a player's command
                await env.advance_time(1)
                if alarm <= env.now().timestamp():
                    await preview.refresh()
