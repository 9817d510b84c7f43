"""The practice table: the real bot in a browser, on a simulated server and a scratch database.

This is the only module that knows simcord.
"""

import asyncio
import os
import sys
import tempfile
import webbrowser
from pathlib import Path
from typing import Any

import simcord

from bot.app import create_bot
from bot.settings import Settings

_GM, _ONE, _TWO = "GM", "Player 1", "Player 2"
_SAMPLES: dict[str, list[tuple[str, str, dict[str, Any]]]] = {
    "battlecars": [
        (_ONE, "vehicle add", {"name": "Viper", "kind": "bike", "speed": 7}),
        (_TWO, "vehicle add", {"name": "Hog", "kind": "bike", "speed": 4}),
        (_GM, "marker add", {"kind": "oil", "at": "the crossroads"}),
        (_GM, "marker add", {"kind": "smoke", "at": "the barn"}),
    ],
    "carwars": [
        (_ONE, "carwars add", {"name": "Ace", "template": "courier", "speed": 60, "skill": 1}),
        (_TWO, "carwars add", {"name": "Rig", "template": "dart", "speed": 40}),
        (_GM, "marker add", {"kind": "debris", "at": "the north gate"}),
    ],
    "ldb": [
        (_ONE, "ldb team", {"name": "Reds", "first": "Spark", "second": "Flint"}),
        (_TWO, "ldb team", {"name": "Blues", "first": "Comet", "second": "Anvil"}),
        (_GM, "ldb arena", {"template": "courier", "speed": "30"}),
    ],
    "sidecar": [
        (_ONE, "sidecar add", {"name": "Group A"}),
        (_TWO, "sidecar add", {"name": "Group B"}),
    ],
    "batmobile": [
        (
            _ONE,
            "batmobile assemble",
            dict.fromkeys(["armour", "computer", "engine", "weapon", "accessory"], 2)
            | {"max_level": 10, "defence": 2, "life": 8, "area": "Docks"},
        )
    ],
}


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())


async def practise(game: str, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot = create_bot(Settings(database=Path(folder, "practice.db")))
        try:
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                await _host(env, game, open_browser)
        finally:
            await bot.close()


async def _host(env: simcord.Env, game: str, open_browser: bool) -> None:
    env.backend.bot_user.name = "Rollcage"
    guild = env.create_guild("Rollcage practice")
    topic = "Type / for commands. Change player with Viewing as."
    channel = guild.create_text_channel("practice", topic=topic)
    people = {name: guild.add_member(env.create_user(name)) for name in (_GM, _ONE, _TWO)}
    script = [(_GM, "game start", {"game": game}), *_SAMPLES.get(game, []), (_GM, "status", {})]
    for who, command, options in script:
        await people[who].slash(channel, command, **options)
    async with env.preview(channel, viewers=list(people.values()), layout="channel") as preview:
        print(f"The practice table is at {preview.url}")
        print("Nothing there reaches Discord or is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser and _has_desktop():
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
