"""A channel that refuses the bot costs next to no refused requests, and is told what is missing."""

from collections import deque

import pytest

import bot.messages.announcer
from bot.messages.access import INVITE_PERMISSIONS
from tests.support.seating import duel

POSTS = "/channels/*/messages"
EDITS = "/channels/*/messages/*"
TIMED = "mode:auto deadline:10m"
THREE_DEADLINES = 1810


def own_requests(server):
    return server.requests("POST", POSTS) + server.requests("PATCH", EDITS)


async def playing(table):
    await duel(table, TIMED, board=True)
    await table.do("/game table")
    return table


def test_the_invite_asks_for_what_pinning_needs():
    assert (INVITE_PERMISSIONS.pin_messages, INVITE_PERMISSIONS.read_message_history) == (
        True,
        True,
    )


async def test_a_missing_permission_costs_no_request_and_is_named(server):
    table = await playing(server.table(denied=["Send Messages"]))
    await server.wait(THREE_DEADLINES)
    assert own_requests(server) == 0
    assert "I lack the Send Messages permission here" in (await table.do("/next")).text


async def test_so_it_is_in_an_archived_thread(server):
    thread = await playing(await server.thread(denied=["Send Messages in Threads"]))
    await thread.archive()
    await server.wait(THREE_DEADLINES)
    assert own_requests(server) == 0
    assert "I lack the Send Messages in Threads permission" in (await thread.do("/next")).text


async def test_a_server_without_the_bot_user_costs_no_request(server, table, monkeypatch):
    await duel(table, TIMED, board=True)
    monkeypatch.setattr(server.env.bot, "get_guild", lambda _: None)
    await table.do("/game table")
    await server.wait(THREE_DEADLINES)
    assert own_requests(server) == 0
    assert "without my bot user" in (await table.do("/next")).text


async def test_a_refusal_is_remembered_until_somebody_plays_again(server, table):
    await playing(table)
    server.env.inject_error("POST", POSTS, status=403, code=50001)
    await server.wait(500)
    await server.restart()
    await server.wait(THREE_DEADLINES)
    assert own_requests(server) == 1
    await table.do("/next")
    await server.wait(451)
    assert len(table.posts) == 1


async def test_a_refusal_is_forgotten_when_the_permissions_change(server, table):
    await playing(table)
    server.env.inject_error("POST", POSTS, status=403, code=50001)
    await server.wait(500)
    channel = server.env.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, add_reactions=False)
    await server.wait(101)
    assert [post.pinged for post in table.posts] == [["ben"]]


async def test_the_clock_rests_before_refusals_can_bring_a_ban(server, monkeypatch):
    monkeypatch.setattr(bot.messages.announcer, "MOST_REFUSALS", 1)
    monkeypatch.setattr(server.env.bot.announcer, "_refusals", deque(maxlen=1))
    server.env.inject_error("POST", POSTS, status=403, code=50001, times=None)
    for _ in range(2):
        await duel(server.table(), TIMED)
        await server.wait(10)
    await server.wait(1000)
    assert own_requests(server) == 1
    await server.wait(60)
    assert own_requests(server) == 2


@pytest.mark.parametrize(
    ("denied", "words"),
    [
        (["Send Messages"], "or sealed orders, because I lack the Send Messages permission here"),
        (["Attach Files"], "I cannot show pictures, because I lack the Attach Files permission"),
        (["Pin Messages", "Read Message History"], "Pin Messages and Read Message History"),
    ],
)
async def test_a_start_and_an_import_say_what_is_missing(server, table, denied, words):
    assert "I cannot" not in (await table.do("/game start game:battlecars")).text
    save = await (await table.do("/game export")).file()
    assert words in (await server.table(denied).do("/game start game:battlecars")).text
    assert words in (await server.table(denied).do("/game import", file=("a.json", save))).text
