"""A transaction on a shared connection lands whole or not at all, however its task ends."""

import asyncio

import pytest

from bot.storage.connections import Connection

TWO_STEPS = {"INSERT INTO t VALUES (?)": [(1,)], "INSERT INTO t VALUES (1 + ?)": [(1,)]}


@pytest.mark.parametrize("turns", range(1, 8))
async def test_a_cancelled_commit_leaves_no_half_for_the_next_to_save(tmp_path, turns):
    connection = await Connection.open(tmp_path / "t.db")
    try:
        await connection.rows("CREATE TABLE t (n)")
        committing = asyncio.create_task(connection.commit(TWO_STEPS))
        for _ in range(turns):
            await asyncio.sleep(0)
        while not committing.done():
            committing.cancel()  # again and again, so that the rollback is interrupted too
            await asyncio.sleep(0)
        await connection.commit({"INSERT INTO t VALUES (?)": [(3,)]})
        assert await connection.rows("SELECT n FROM t") in ([(3,)], [(1,), (2,), (3,)])
    finally:
        await connection.close()
