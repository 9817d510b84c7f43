"""Erasing: who may, what is left afterwards, and what the purge takes by itself."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

import bot.storage.store
from rules.record import savefile
from rules.record.verify import verify

ERASE = "/privacy erase-channel confirm:true"


def dump(server):
    with closing(sqlite3.connect(server.database)) as db:
        db.text_factory = bytes
        names = [
            name.decode()
            for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}


def on_disk(server):
    files = server.database.parent.glob(f"{server.database.name}*")
    return b"".join(file.read_bytes() for file in files if not file.name.endswith("-shm"))


def join(server, name):
    server.people[name] = server.guild.add_member(server.env.create_user(name))
    return server.people[name]


async def with_a_template(table, by="gm"):
    await table.do("/game start game:battlecars", by)
    await table.do("/vehicle add name:Viper", by)
    await table.do("/template save name:Racer", by)
    return table


async def test_a_player_is_erased_everywhere_and_the_log_still_verifies(server):
    zed, tables = join(server, "zedekiah"), [server.table(), server.table()]
    for table in tables:
        await table.do("/game start game:battlecars")
        await table.do("/vehicle add name:Viper speed:4", by="zedekiah")
        await table.do("/game gm player:zedekiah")
        await table.do("/skid cause:oil")
    await table.do("/template save name:Racer", by="zedekiah")
    assert b"zedekiah" in on_disk(server)
    asked = await tables[0].do("/privacy erase-me", by="zedekiah")
    assert "2 tables" in (await asked.press("Erase me", by="zedekiah")).text
    assert (b"zedekiah" in on_disk(server), zed.id.to_bytes(8) in on_disk(server)) == (False, False)
    assert "an erased player" in (await tables[1].do("/log")).text
    assert not verify(savefile.read(json.dumps(await tables[1].export()).encode())).fault


async def test_an_erased_player_holds_nothing_even_after_an_undo(table):
    await table.do("/game start game:battlecars", by="ann")
    await table.do("/vehicle add name:Viper", by="ann")
    await table.do("/marker add kind:oil", by="ben")
    await table.do("/privacy erase-me confirm:true", by="ann")
    await table.do("/undo", by="ben")
    await (await table.do("/status")).press("Claim Viper", by="ben")
    assert "Manage Channels" in await table.refused("/next", by="ann")
    await table.do("/game gm player:ben", by="mod")
    await table.do("/next", by="ben")


async def test_a_gm_erases_a_channel(server, table):
    await table.do("/game start game:battlecars")
    await table.do("/game reveal")
    await table.do("/roll expression:d6", by="ann")
    assert "confirm:True" in await table.refused("/privacy erase-channel")
    assert "GM" in await table.refused(ERASE, by="ann")
    await table.do(ERASE)
    assert not any(dump(server).values())
    assert "#1 " in (await table.do("/game start game:sidecar")).text


async def test_buttons_from_before_an_erasure_do_nothing_to_the_next_game(table):
    await table.do("/game start game:sidecar")
    added = await table.do("/sidecar add name:A")
    await table.do(ERASE)
    for line in (None, "/game start game:sidecar", "/sidecar add name:B"):
        new = line and await table.do(line)
        for label in ("Move", "Fire", "Undo"):
            assert "was erased" in (await added.press(label)).text
    assert not (await new.press("Move")).refused
    assert (await table.export())["entries"][-1]["action"] == "sidecar move"


async def test_erased_text_is_nowhere_in_the_files(server):
    tables = {f"whisper-{letter}": server.table() for letter in "abc"}
    for table in tables.values():
        await table.do("/game start game:battlecars")
    for length in range(1, 19, 2):
        for word, table in tables.items():
            await table.do("/marker add kind:oil", note=word * length)
    for word, table in tables.items():
        assert word.encode() in on_disk(server)
        assert "within the hour" not in (await table.do(ERASE)).text
        assert word.encode() not in on_disk(server)


async def test_a_large_file_is_rewritten_by_the_next_purge(server, table, monkeypatch):
    monkeypatch.setattr(bot.storage.store, "_QUICK_SCRUB_BYTES", 0)
    await table.do("/roll expression:d6 label:whisper")
    assert "within the hour" in (await table.do(ERASE, by="mod")).text
    await server.restart()
    assert dump(server)["scrub_owed"]
    await server.env.bot.store.purge({server.guild.id}, server.env.now())
    assert (dump(server)["scrub_owed"], b"whisper" in on_disk(server)) == ([], False)


async def test_starting_a_game_gives_no_right_to_erase_the_ones_before(table):
    await table.do("/roll expression:d6", by="ann")
    assert "every game" in await table.refused(ERASE, by="ann")
    await table.do("/game start game:battlecars")
    await table.do("/game gm player:ben")
    await (await table.do("/game end")).press("End the game")
    await table.do("/game start game:sidecar", by="ann")
    for member in ("ann", "gm", "ben"):
        assert "every game" in await table.refused(ERASE, by=member)
    await table.do("/game gm player:ben", by="ann")
    await table.do(ERASE, by="ben")


async def test_a_template_is_its_authors_and_the_managers(server, table):
    manager = server.guild.create_role("boss", permissions=discord.Permissions(manage_guild=True))
    server.people["boss"] = server.guild.add_member(server.env.create_user("boss"), roles=[manager])
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper", by="ann")
    await table.do("/template save name:Racer", by="ann")
    file = ("racer.toml", await (await table.do("/template export name:Racer")).file())
    for member in ("gm", "mod"):
        for line in ("/template save name:racer replace:true", "/template remove name:Racer"):
            assert "Manage Server" in await table.refused(line, by=member)
        assert "Manage Server" in await table.refused(
            "/template import replace:true", member, file=file
        )
    await table.do("/template import name:Copy", by="ben", file=file)
    await table.do("/template import replace:true", by="ann", file=file)
    await table.do("/template remove name:Racer", by="ann")
    await table.do("/template remove name:Copy", by="boss")
    assert dump(server)["templates"] == []


@pytest.fixture
def first_channel(server, monkeypatch):
    """As in an old server, it has the server's own id."""
    with monkeypatch.context() as patch:
        patch.setattr(server.env.backend, "snowflake", lambda: server.guild.id)
        return server.table()


async def test_erasing_takes_a_direct_messages_templates_but_never_a_servers(server, first_channel):
    await (await with_a_template(first_channel)).do(ERASE)
    solo = server.env.create_user("solo")
    await solo.slash("game start", game="battlecars")
    await solo.slash("vehicle add", name="Viper")
    await solo.slash("template save", name="Mine")
    assert len(dump(server)["templates"]) == 2
    await solo.slash("privacy erase-channel", confirm=True)
    assert [row[0] for row in dump(server)["templates"]] == [server.guild.id]


async def test_a_first_channel_and_its_server_are_purged_apart(server, table, first_channel):
    await with_a_template(table)
    await first_channel.do("/roll expression:d6")
    await server.env.bot.store.note_deletion(first_channel.channel.id, server.env.now())
    assert await purge_on(server, 31, server.guild.id) == {table.channel.id}
    await first_channel.do("/roll expression:d6")
    await purge_on(server, 32)
    assert await purge_on(server, 63) == set()


async def test_a_direct_message_is_never_purged(server):
    await server.env.create_user("solo").slash("game start", game="battlecars")
    await purge_on(server, 0)
    assert len(await purge_on(server, 1000)) == 1


async def purge_on(server, day, *present):
    await server.env.bot.store.purge(set(present), server.env.now() + timedelta(days=day))
    return {row[0] for row in dump(server)["entries"]}


async def test_what_discord_no_longer_has_is_purged_after_30_days(server):
    kept, deleted = server.table(), server.table()
    left, returned = (server.elsewhere().table() for _ in "12")
    for table in (kept, deleted, left, returned):
        await table.do("/game start game:battlecars")
    await server.env.bot.get_channel(deleted.channel.id).delete()
    await server.env.settle()
    here = (server.guild.id, returned.server.guild.id)
    await purge_on(server, 0, server.guild.id)
    assert len(await purge_on(server, 29, *here)) == 4
    assert await purge_on(server, 31, *here) == {kept.channel.id, returned.channel.id}


async def test_a_server_with_only_the_commands_is_kept_until_a_year_of_silence(
    server, table, monkeypatch
):
    monkeypatch.setattr(server.env.bot, "get_guild", lambda id: None)
    await with_a_template(table)
    for day in (0, 31, 364):
        assert await purge_on(server, day) == {table.channel.id}
    await table.do("/status")
    for day in (366, 730):
        assert await purge_on(server, day) == {table.channel.id}
    assert dump(server)["templates"]
    await purge_on(server, 732)
    assert not any(dump(server).values())


async def test_any_use_stops_the_clock_of_a_server_that_was_left(server, table):
    await table.do("/game start game:battlecars")
    await purge_on(server, 0)
    await table.do("/status")
    await server.restart()
    assert await purge_on(server, 31) == {table.channel.id}


async def test_the_templates_of_a_server_with_no_channel_left_are_purged(server, table):
    await (await with_a_template(table)).do(ERASE)
    await purge_on(server, 0)
    assert dump(server)["templates"]
    await purge_on(server, 31)
    assert not any(dump(server).values())


async def test_an_erased_players_sealed_orders_are_not_up_for_grabs(table):
    for line in ("/game start game:ldb", "/game samples"):
        await table.do(line)
    await table.do("/ldb assign team:Reds", by="ann")
    await table.do("/privacy erase-me confirm:true", by="ann")
    await table.do("/marker add kind:oil")
    assert "Only a GM" in await table.refused("/ldb assign team:Reds", by="ben")
    assert "known to an erased player" in (await table.do("/ldb assign team:Reds player:ben")).text
