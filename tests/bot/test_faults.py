"""A failing database, a failing Discord, and places that are not a plain channel."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

import bot.limits
import bot.messages.failures
import bot.storage.database
from bot.errors import SetupError
from bot.storage.connections import Connection, Writer
from tests.support.simulator import Answer, Table

CALLBACK = "/interactions/*/*/callback"
ORIGINAL = "/webhooks/*/*/messages/@original"


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(bot.messages.failures, "PAUSES", (0, 0, 0))


async def test_a_locked_database_is_told_truly_and_recovers(server, table, errors):
    await table.do("/game start game:battlecars")
    await server.env.bot.store._connections[0].rows("PRAGMA busy_timeout = 50")
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "not saved" in await table.refused("/next")
    assert "/next failed" in errors.pop().getMessage()
    assert "Round 2" in (await table.do("/next")).text


async def test_a_full_disk_loses_nothing_that_was_announced(server, table, errors):
    await table.do("/game start game:battlecars")
    writing = server.env.bot.store._connections[0]
    await writing.rows("PRAGMA max_page_count = 1")  # SQLite keeps what it has
    added = 0
    while not (await table.send("/marker add kind:oil", note="x" * 200)).refused:
        added += 1
    assert "full" in str(errors.pop().exc_info[1])
    await writing.rows("PRAGMA max_page_count = 100000")
    assert f"Oil {added + 1} " in (await table.do("/marker add kind:oil")).text


async def test_one_failed_write_takes_no_other_with_it(tmp_path):
    connection = await Connection.open(tmp_path / "t.db")
    try:
        await connection.rows("CREATE TABLE t (n UNIQUE)")
        writer = Writer(connection)
        writes = ({"INSERT INTO t VALUES (?)": [(n,), (m,)]} for n, m in ((1, 2), (3, 3), (4, 5)))
        results = await asyncio.gather(*map(writer.write, writes), return_exceptions=True)
        assert [bool(result) for result in results] == [False, True, False]
        assert await connection.rows("SELECT n FROM t") == [(1,), (2,), (4,), (5,)]
    finally:
        await connection.close()


@pytest.mark.parametrize(
    ("script", "works"), [("CREATE TABLE a (n)", True), ("CREATE TABLE a (n); OOPS", False)]
)
def test_a_migration_is_backed_up_first_and_is_all_or_nothing(tmp_path, monkeypatch, script, works):
    def tables(path):
        with closing(sqlite3.connect(path)) as db:
            return {name for (name,) in db.execute("SELECT name FROM sqlite_master")}

    path, scripts = tmp_path / "game.db", bot.storage.database.migrations()
    bot.storage.database.prepare(path)
    before = tables(path)
    monkeypatch.setattr(bot.storage.database, "migrations", lambda: [*scripts, script])
    if works:
        bot.storage.database.prepare(path)
    else:
        with pytest.raises(SetupError, match="left as it was"):
            bot.storage.database.prepare(path)
    assert tables(path) == before | ({"a"} if works else set())
    assert tables(tmp_path / f"game.db.v{len(scripts)}.backup") == before


@pytest.mark.usefixtures("no_pauses")
@pytest.mark.parametrize(("status", "code"), [(500, 0), (404, 10062)])
async def test_a_saved_roll_is_heard_of_when_discord_fails_or_expires(
    server, table, errors, status, code
):
    server.env.inject_error("POST", CALLBACK, status=status, code=code, times=4)
    await server.deliver(table.payload("/roll expression:d1000"))
    errors.pop()
    (heard,) = table.posts
    assert "By gm" in heard.text
    (entry,) = await server.env.bot.store.archive(table.channel.id).entries(upto=1, limit=1)
    assert (f"Rolled: {entry.facts['total']}\n" in heard.text, heard.buttons[0]) == (
        True,
        "Roll again",
    )


async def test_without_the_embed_permission_it_answers_in_plain_text(server):
    denied = {
        server.guild.default_role: discord.PermissionOverwrite(
            embed_links=False, attach_files=False
        )
    }
    table = Table(server, server.guild.create_text_channel("plain", overwrites=denied))
    answer = await table.send("/roll expression:500d1000")
    assert (answer.messages[0].embeds, answer.private) == ([], False)
    assert "Rolled" in answer.text


async def test_a_thread_a_forum_post_and_a_direct_message_are_tables_of_their_own(server, table):
    await table.do("/game start game:sidecar")
    client, forum = server.env.bot, server.guild.create_forum_channel("games")
    await client.get_channel(table.channel.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    await client.get_channel(forum.id).create_thread(name="post", content="Let us play")
    for thread in (table.channel.threads[0], forum.threads[0]):
        assert "#1 " in (await Table(server, thread).do("/game start game:battlecars")).text
    direct = await server.env.create_user("solo").slash("game start", game="ldb")
    assert "#1 " in Answer(table, direct).text


async def test_a_game_goes_on_when_its_gm_has_left(server, table):
    await table.do("/game start game:battlecars")
    server.guild.remove_member(server.people["gm"])
    assert "Manage Channels" in (await table.send("/game gm", by="ann")).text
    await table.do("/game gm player:ann", by="mod")
    await table.do("/next", by="ann")


async def test_a_flood_is_refused_for_that_user_and_channel_alone(server, table, monkeypatch):
    monkeypatch.setattr(bot.limits, "MOST_COMMANDS", 3)
    assert [(await table.send("/help", "ann")).refused for _ in range(4)] == [False] * 3 + [True]
    await table.do("/help", "ben")
    await server.table().do("/help", "ann")
    await server.env.advance_time(bot.limits.IN_SECONDS + 1)
    await table.do("/help", "ann")


def test_a_burst_of_500_passes_and_the_limit_stays_small():
    limit = bot.limits.RateLimit()
    assert all(limit.allows("ann", 0) for _ in range(500))
    for user in range(20_000):
        limit.allows(user, 0)
    assert len(limit._cooldowns) <= 4096


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (413, 40005), (403, 200000)])
async def test_a_file_that_discord_rejects_loses_neither_the_result_nor_the_game(
    server, table, errors, status, code
):
    await table.do("/game start game:battlecars")
    server.env.inject_error("PATCH", ORIGINAL, status=status, code=code)
    answer = await table.send("/map new")
    assert "Discord did not take" in errors.pop().getMessage()
    assert not answer.private
    assert all(words in answer.text for words in ("laid out", "/log entry:2"))
    assert ("Attach Files" in answer.text) == (code == 50013)
    assert (await table.state())["board"]


async def test_a_look_that_discord_rejects_is_not_said_to_be_saved(server, table, errors):
    await table.do("/roll expression:d6")
    server.env.inject_error("POST", CALLBACK, status=400, code=50035)
    answer = await table.send("/log entry:1")
    errors.pop()
    assert answer.text.endswith("Discord did not take the whole message.")
