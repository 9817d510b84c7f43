"""Feeds interactions straight to a discord.py client, and times each until its reply is sent."""

import asyncio
import contextlib
import itertools
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from time import perf_counter, time_ns
from typing import Any
from unittest.mock import patch

import aiosqlite
import discord
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter

_USER = {"id": "7", "username": "player", "discriminator": "0", "avatar": None}
_SERVER = {"id": "1000000", "name": "Benchmarks"}
_MEMBER = {"user": _USER, "roles": [], "flags": 0, "permissions": "0"}
POSTED = {"id": "1", "type": 0, "content": "", "author": _USER}
_KINDS = {str: 3, int: 4, bool: 5, bytes: 11}
_LAYOUT = discord.MessageFlags(components_v2=True).value
_DEFERS = (
    discord.InteractionResponseType.deferred_channel_message.value,
    discord.InteractionResponseType.deferred_message_update.value,
)
last_file = bytearray()  # that came with a reply or a post
last_post = bytearray()
last_reply: dict[str, Any] = {}
posted = asyncio.Event()  # once the bot has posted unasked
_uploads: dict[str, bytes] = {}
# Ids are new to each process, since a repeated one gets no answer. As times, they fall in 2018.
_ids = itertools.count(time_ns() // 4)
_waiting: dict[str | None, asyncio.Future[tuple[float, str]]] = {}


def _keep_the_first(files: Sequence[discord.File]) -> None:
    if files:
        files[0].reset()
        last_file[:] = files[0].fp.read()


async def _answered(
    self: AsyncWebhookAdapter,
    route: Route,
    session: object,
    *,
    payload: object = None,
    multipart: Sequence[Mapping[str, str]] = (),
    files: Sequence[discord.File] = (),
    **_: object,
) -> object:
    """Stands where the network would be. After a defer, the reply is the edit that follows."""
    body = json.dumps(payload) if payload else multipart[0]["value"]
    sent = perf_counter()
    _keep_the_first(files)
    if json.loads(body).get("type") not in _DEFERS:
        _waiting.pop(route.webhook_token).set_result((sent, body))
    if route.path.endswith("callback"):
        return {"interaction": {"id": route.webhook_token, "type": 2}}
    return POSTED


async def _posted(
    *_: object,
    json: object = None,
    form: Sequence[Mapping[str, str]] = (),
    files: Sequence[discord.File] = (),
    **__: object,
) -> object:
    last_post[:] = str(json or form[:1]).encode()
    _keep_the_first(files)
    posted.set()
    return POSTED


async def _downloaded(_: object, url: str) -> bytes:
    return _uploads.pop(url)


AsyncWebhookAdapter.request, discord.http.HTTPClient.request = _answered, _posted
discord.http.HTTPClient.get_from_cdn = _downloaded


def _attachment(content: bytes) -> dict[str, object]:
    id = str(next(_ids))
    _uploads[id] = content
    return {"id": id, "size": len(content), "filename": "file", "url": id, "proxy_url": id}


async def send(
    client: discord.Client, channel: int, command: str, **options: str | int | bytes
) -> float:
    """The seconds from the interaction's arrival to its reply. A refusal is an error."""
    name, *subcommand = command.split()
    typed = [{"name": k, "type": _KINDS[type(v)], "value": v} for k, v in options.items()]
    files = {}
    for option in typed:
        if isinstance(option["value"], bytes):
            file = _attachment(option["value"])
            files[file["id"]], option["value"] = file, file["id"]
    data = {
        "id": "1",
        "name": name,
        "type": 1,
        "options": [{"name": subcommand[0], "type": 1, "options": typed}] if subcommand else typed,
        "resolved": {"attachments": files},
    }
    return await _interact(client, channel, {"type": 2, "data": data})


async def press(client: discord.Client, channel: int, label: str) -> float:
    """As `send`, for a button on the last reply."""
    rows = last_reply["components"]
    button = next(
        each for row in rows for each in row.get("components", ()) if each.get("label") == label
    )
    data = {"custom_id": button["custom_id"], "component_type": button["type"]}
    message = POSTED | {
        "id": str(next(_ids)),
        "components": rows,
        "flags": last_reply.get("flags", 0),
    }
    return await _interact(client, channel, {"type": 3, "data": data, "message": message})


async def _interact(client: discord.Client, channel: int, what: dict[str, object]) -> float:
    token = str(next(_ids))
    payload = what | {
        "id": token,
        "application_id": "42",
        "token": token,
        "version": 1,
        "guild_id": _SERVER["id"],
        "member": _MEMBER,
        "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
        "app_permissions": str(discord.Permissions.all().value),
        "attachment_size_limit": 10 * 2**20,
    }
    _waiting[token] = reply = asyncio.get_running_loop().create_future()
    start = perf_counter()
    client._connection.parse_interaction_create(payload)
    end, body = await reply
    message = json.loads(body)
    last_reply.clear()
    last_reply.update(message.get("data", message))
    is_bare = type(client) is discord.Client
    is_news = (last_reply.get("content") or "").startswith("**")
    is_page = is_news or last_reply.get("embeds") or last_reply.get("flags", 0) & _LAYOUT
    is_taken = is_page or "Sealed for" in body or "% or better." in body
    assert is_bare or is_taken, body  # a refusal is no page, nor is a private receipt
    await asyncio.sleep(0)
    return end - start


@contextlib.asynccontextmanager
async def _logged_in(client: discord.Client) -> AsyncIterator[None]:
    async with client:
        client._connection.user = discord.ClientUser(state=client._connection, data=_USER)
        client._connection.application_id = 42
        client._connection._add_guild_from_data(_SERVER)
        await client.setup_hook()
        client._ready.set()
        client.dispatch("shard_ready", 0)
        yield


async def _no_sync() -> list[object]:
    return []


@contextlib.asynccontextmanager
async def rollcage(database: Path) -> AsyncIterator[discord.Client]:
    from bot.app import create_bot  # here, or it would count in the bare bot's memory
    from bot.settings import Settings

    client = create_bot(Settings(database=database))
    client.rate_limit.allows = lambda *_: True  # one user plays every command here
    client.tree.sync = _no_sync
    client.get_channel = client.get_partial_messageable  # as if the gateway had told of them all
    async with _logged_in(client):
        yield client


@contextlib.asynccontextmanager
async def bare(database: Path) -> AsyncIterator[discord.Client]:
    """The yardstick: a command that commits one row, as durably as Rollcage does, and replies."""
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree, turn = discord.app_commands.CommandTree(client), asyncio.Lock()
    async with aiosqlite.connect(database) as db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE rolls (channel INTEGER, cause TEXT)"
        )

        @tree.command()
        async def skid(
            interaction: discord.Interaction, cause: str, vehicle: str, speed: int
        ) -> None:
            async with turn:
                await db.execute("INSERT INTO rolls VALUES (?, ?)", (interaction.channel_id, cause))
                await db.commit()
            await interaction.response.send_message(f"{vehicle} skids at {speed}, and it is saved")

        async with _logged_in(client):
            yield client


def without_pictures() -> AbstractContextManager[object]:
    """All but the drawing: the shapes are still worked out, and a file is still sent."""
    return patch("bot.messages.announcer._draw", lambda sketch: b"")
