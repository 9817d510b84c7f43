import json
import sqlite3
from contextlib import closing
from datetime import timedelta

from rules.core import savefile
from rules.core.verify import verify


def dump(server):
    with closing(sqlite3.connect(server.database)) as db:
        db.text_factory = bytes
        names = [
            name.decode()
            for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}


async def test_a_player_is_erased_everywhere_and_the_log_still_verifies(server):
    server.people["zed"] = zed = server.guild.add_member(server.env.create_user("zed"))
    tables = [server.table(), server.table()]
    for table in tables:
        await table.do("/game start game:battlecars")
        await table.do("/vehicle add name:Viper speed:4", by="zed")
        await table.do("/game gm player:zed")
        await table.do("/skid cause:oil")
    assert "zed" in str(dump(server))
    asked = await tables[0].do("/privacy erase-me", by="zed")
    assert "2 tables" in (await asked.press("Erase me", by="zed")).text
    assert ("zed" in str(dump(server)), str(zed.id) in str(dump(server))) == (False, False)
    assert "an erased player" in (await tables[1].do("/status")).text
    assert not verify(savefile.read(json.dumps(await tables[1].export()).encode())).fault


async def test_a_gm_erases_a_channel(server, table):
    await table.do("/game start game:battlecars")
    await table.do("/game reveal")
    await table.do("/roll expression:d6", by="ann")
    assert "confirm:True" in await table.refused("/privacy erase-channel")
    assert "GM" in await table.refused("/privacy erase-channel confirm:true", by="ann")
    await table.do("/privacy erase-channel confirm:true")
    assert not any(dump(server).values())
    assert "#1 " in (await table.do("/game start game:sidecar")).text


async def test_what_discord_no_longer_has_is_purged_after_30_days(server):
    kept, deleted, left, returned = (
        server.table(),
        server.table(),
        *(server.elsewhere().table() for _ in "12"),
    )
    for table in (kept, deleted, left, returned):
        await table.do("/game start game:battlecars")
    await server.env.bot.get_channel(deleted.channel.id).delete()
    await server.env.settle()
    store, now, here = server.env.bot.store, server.env.now(), {server.guild.id}
    await store.purge(here, now)
    await store.purge(here | {returned.server.guild.id}, now + timedelta(days=29))
    assert len(dump(server)["channels"]) == 4
    await store.purge(here | {returned.server.guild.id}, now + timedelta(days=31))
    assert {row[0] for row in dump(server)["entries"]} == {kept.channel.id, returned.channel.id}
