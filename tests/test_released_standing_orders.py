"""The standing orders of the release before plans become plans, and play on.

Its fixtures hold an order to return fire and a duellist's repeated order. The others are written
into a copy, as that release stored them.
"""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from tests.support.exports import RELEASE_2, as_file
from tests.support.seating import made_by_the_bot, quick_table
from tests.support.simulator import running

pytestmark = pytest.mark.usefixtures("errors")

GAMES = ["battlecars", "carwars", "ldb", "sidecar"]  # in the order of their channels
DAYS_PLAYED = 2
SPARK, BLUES = 2, -4


def give_orders(database, game, standing):
    """They stand now, and stood before every step that can be undone."""
    places = [("channels", "snapshot", "id"), ("undo_steps", "body", "channel")]
    with closing(sqlite3.connect(database)) as db, db:
        channel = db.execute("SELECT id FROM channels ORDER BY id").fetchall()[GAMES.index(game)]
        for rows, column, key in places:
            found = db.execute(f"SELECT rowid, {column} FROM {rows} WHERE {key} = ?", channel)
            for row, body in found.fetchall():
                edited = json.dumps(json.loads(body) | {"standing": standing}).encode()
                db.execute(f"UPDATE {rows} SET {column} = ? WHERE rowid = ?", [edited, row])


@asynccontextmanager
async def upgraded(folder, game, standing=None):
    database = shutil.copy(RELEASE_2 / "rollcage.db", folder)
    if standing:
        give_orders(database, game, standing)
    async with running(database, ids_of_the_fixtures=True) as server:
        tables = {each: server.table() for each in GAMES}
        await server.wait(DAYS_PLAYED * 24 * 3600 + 60)
        yield tables[game]


async def plans(table):
    return (await table.stored()).snapshot.plans


async def is_answered(table):
    """Whether Hog shoots back at Viper, with nobody asked."""
    await table.do("/map place vehicle:Viper at:H9 facing:N")
    before = len(await made_by_the_bot(table))
    await table.do("/fire weapon:shell target:Hog", "ann")
    return (await made_by_the_bot(table))[before:] == ["fire"]


async def test_an_order_to_return_fire_is_still_obeyed(tmp_path):
    async with upgraded(tmp_path, "battlecars") as table:
        assert await is_answered(table)


async def test_undoing_that_order_takes_its_plan_away(tmp_path):
    async with upgraded(tmp_path, "battlecars") as table:
        await table.do("/undo")
        assert not await is_answered(table)


async def test_an_order_that_is_dropped_does_not_come_back(tmp_path):
    async with upgraded(tmp_path, "battlecars") as table:
        await table.do("/turn standing order:none", "ben")
        await table.server.restart()
        assert not await is_answered(table)
        for _ in range(3):
            await table.do("/undo")
        assert await is_answered(table)


async def stop_viper(table):
    """The GM ends its turn out of Hog's way."""
    await table.do("/map place vehicle:Viper at:N16 facing:N")
    await table.do("/turn end vehicle:Viper override:true")


@pytest.mark.parametrize("undoes", [False, True])
async def test_a_bike_cruises_on(tmp_path, undoes):
    async with upgraded(tmp_path, "battlecars", {"2": ["cruise", "always-return-fire"]}) as table:
        if undoes:
            await table.do("/undo")
        await stop_viper(table)
        state = await table.state()
        assert (state["round"], state["vehicles"][1]["at"]) == (3, "H9")  # 4 points on from H5


@pytest.mark.parametrize("undoes", [False, True])
@pytest.mark.parametrize(
    ("game", "ann", "move"),
    [("carwars", "Ace", "/drive move:straight"), ("sidecar", "Group A", "/turn end")],
)
async def test_a_cruise_goes_on_to_the_next_turn(tmp_path, game, ann, move, undoes):
    async with upgraded(tmp_path, game, {"2": ["cruise"]}) as table:
        if undoes:
            await table.do("/undo")
            await table.do("/game pace mode:auto")  # as a GM's undo pauses the table
        start = (await table.state())["round"]
        while (await table.state())["round"] == start:
            await table.do(move, "ann")
            assert await table.up() == [ann]


async def make_room(table):
    """By now the cars are near enough to each other for a repeated order to stop and ask."""
    await table.do("/arena new width:96 height:96")


async def end_the_phase(table):
    """Those who are asked give the harmless order. Returns who they were."""
    state = await table.state()
    asked = [d["name"] for team in state["teams"] for d in team["duellists"] if not d.get("order")]
    for by in ("ann", "ben"):
        await table.do("/turn end", by)
    return asked


async def test_a_duellists_repeated_order_is_sealed_anew(tmp_path):
    async with upgraded(tmp_path, "ldb") as table:
        await make_room(table)
        for _ in range(3):
            assert await end_the_phase(table) == ["Flint", "Comet", "Anvil"]
        assert list(await plans(table)) == [SPARK]


async def test_that_order_is_a_plan_again_when_a_later_step_is_undone(tmp_path):
    async with upgraded(tmp_path, "ldb") as table:
        await table.do("/ldb order duellist:Spark speed:max", "ann")
        assert not (await plans(table))[SPARK].moves
        await table.do("/undo")
        assert (await plans(table))[SPARK].order
        await table.do("/undo")
        assert not await plans(table)


@pytest.mark.parametrize("undoes", [False, True])
async def test_a_team_goes_on_repeating_its_orders(tmp_path, undoes):
    async with upgraded(tmp_path, "ldb", {str(BLUES): ["repeat"]}) as table:
        if undoes:
            await table.do("/undo")
        await make_room(table)
        before = await table.state()
        for _ in range(2):
            await table.do("/turn end", "ann")
            assert await table.up() == ["Reds"]
        assert (await table.state())["round"] == before["round"] + 1


async def test_a_save_files_orders_wait_for_whoever_claims_the_vehicle(table):
    old = json.loads((RELEASE_2 / "battlecars.json").read_bytes())
    old["standing"] = {"2": ["always-return-fire", "cruise"]}
    resumed = await table.do("/game import", file=as_file(old))
    await resumed.press("Claim Viper", "ann")
    assert "It comes with a plan" in (await resumed.press("Claim Hog", "ben")).text
    await stop_viper(table)
    assert ((await table.state())["round"], await table.up()) == (3, ["Viper"])
    assert (await plans(table))[2].answers == "always"


async def test_a_save_files_order_to_repeat_is_for_both_of_a_teams_duellists(server, table):
    await quick_table(table, "ldb")
    for by, duellists in (("ann", "Spark Flint"), ("ben", "Comet Anvil")):
        for duellist in duellists.split():  # which reveals it, so that the game can be resumed
            await table.do(f"/ldb order duellist:{duellist} speed:25", by)
    there, old = server.table(), await table.export() | {"standing": {str(BLUES): ["repeat"]}}
    resumed = await there.do("/game import", file=as_file(old))
    await resumed.press("Claim Reds", "ann")
    await resumed.press("Claim Blues", "ben")
    await there.do("/turn end", "ann")
    assert ((await there.state())["phase"], await there.up()) == (3, ["Reds"])
