"""A restored database never rolls from a seed or a key that has been published."""

import json
import shutil

import pytest

from bot.storage.database import backup
from rules.record import savefile
from rules.record.verify import verify
from tests.support.exports import independently_checked_dice
from tests.support.seating import duel

SECRET = "/roll expression:d20 secret:me"


async def stop(server):
    await server.env.bot.scheduler.stop()
    await server.env.bot.store.close()
    assert list(server.database.parent.glob("*-wal")) == []


async def take_a_backup(server, copy):
    backup(server.database, copy)


async def copy_the_file(server, copy):
    await stop(server)
    shutil.copy(server.database, copy)
    await server.restart()


async def restore(server, copy, put_back=shutil.move):
    await stop(server)
    put_back(copy, server.database)
    await server.restart()


@pytest.mark.parametrize(
    ("save", "put_back"), [(take_a_backup, shutil.copyfile), (copy_the_file, shutil.move)]
)
async def test_every_channel_goes_on_with_a_fresh_seed_and_key(server, tmp_path, save, put_back):
    tables = [server.table(), server.table()]
    for table in tables:
        await table.do("/roll expression:3d1000")
    await save(server, tmp_path / "copy.db")
    published = set()
    for table in tables:
        for line in (SECRET, "/reveal", "/game reveal"):
            await table.do(line)
        _, secret, _, reveal = (await table.export())["entries"]
        published |= {secret["facts"]["key"], reveal["commitment"]}
    await restore(server, tmp_path / "copy.db", put_back)
    for table in tables:
        log = (await table.do("/log")).text
        assert "restored from a backup" in (await table.do(SECRET)).text
        for line in ("/reveal", "/roll expression:d6", "/game reveal"):
            await table.do(line)
        export = await table.export()
        secret = export["entries"][2]
        assert not published & {secret["commitment"], secret["facts"]["key"]}
        assert secret["commitment"] in log
        findings = verify(savefile.read(json.dumps(export).encode()))
        assert (findings.fault, findings.dice, independently_checked_dice(export)) == ("", 5, 4)


async def test_a_restart_keeps_the_seed(server, table):
    await table.do("/roll expression:d6")
    await server.restart()
    await table.do("/roll expression:d6")
    first, second = (await table.export())["entries"]
    assert first["commitment"] == second["commitment"]


async def test_a_backup_of_a_restored_copy_and_a_deadline_keep_the_log_whole(
    server, table, tmp_path
):
    await duel(table, "mode:auto deadline:10m")
    before = await table.export()
    for name in ("one.db", "two.db"):
        backup(server.database, tmp_path / name)
        await restore(server, tmp_path / name)
    await server.wait(601)
    await table.do("/undo")
    export = await table.export()
    assert export["state"] == before["state"]
    assert export["entries"][-1]["commitment"] != before["entries"][-1]["commitment"]
    assert verify(savefile.read(json.dumps(export).encode())).fault == ""
