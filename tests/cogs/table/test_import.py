"""An imported game comes back as it was."""

import json

import pytest

from tests.support.exports import RELEASE_2, as_file
from tests.support.seating import actions, drivers, duel, quick_table


async def moved(table):
    there = table.server.elsewhere().table()
    return there, await there.do("/game import", file=as_file(await table.export()))


async def test_the_pace_and_deadline_travel_and_a_plan_stays_behind(server, table):
    await duel(table, "mode:auto deadline:10m")
    await table.do("/turn standing order:cruise", "ben")
    assert "cruise" not in json.dumps(await table.export())
    there, resumed = await moved(table)
    assert await there.state() == await table.state()
    await resumed.press("Claim Viper", "ann")
    await resumed.press("Claim Hog", "ben")
    assert (await there.do("/turn end", "ann")).pinged == ["ben"]
    await server.wait(603)
    assert "Time is up for Hog" in there.posts[-1].text
    assert (await there.state())["round"] == 2


async def test_one_tap_claims_all_that_a_player_had_and_one_pins_the_table(table):
    await duel(table)
    await table.do("/vehicle add name:Asp", "ann")
    there, resumed = await moved(table)
    assert resumed.buttons[:3] == ["Claim Viper and Asp", "Claim Hog", "Pin the table"]
    await resumed.press("Claim Viper and Asp", "ann")
    assert await drivers(there) == {"Viper": "ann", "Hog": None, "Asp": "ann"}
    assert (await resumed.press("Pin the table", "ann")).refused
    await resumed.press("Pin the table")
    assert ["Asp (ann)" in each.text for each in there.pinned] == [True]


async def test_each_of_twelve_players_has_a_button(server, table):
    await table.do("/game start game:battlecars")
    for n in range(12):
        await table.do(f"/vehicle add name:'Road hog {n}'", server.newcomer(f"p{n}"))
    _, resumed = await moved(table)
    assert resumed.buttons[:13] == [*(f"Claim Road hog {n}" for n in range(12)), "Pin the table"]


async def test_a_paused_table_stays_paused(server, table):
    await duel(table, "mode:auto deadline:10m")
    for line in ("/turn end", "/undo"):
        await table.do(line)
    there, resumed = await moved(table)
    await server.wait(3600)
    assert ("paused" in resumed.text, await actions(there)) == (True, [(1, "game import")])


async def test_an_older_file_has_the_pace_that_its_log_tells_of(table):
    old = json.loads((RELEASE_2 / "carwars.json").read_bytes())
    await table.do("/game import", file=as_file(old))
    pace = (await table.stored()).seating.pace
    assert (pace.auto, pace.deadline) == (True, 86_400)


async def only_phantoms_hidden(table):
    await quick_table(table, "ldb")
    for by, duellists in (("ann", "Spark Flint"), ("ben", "Comet Anvil")):
        for duellist in duellists.split():  # a phantom never slows down
            assert not (await table.export())["resumable"]
            await table.do(f"/ldb order duellist:{duellist} speed:25", by)


async def test_a_league_resumes_once_only_phantoms_are_hidden(table):
    await only_phantoms_hidden(table)
    assert any(car.get("hidden") for car in (await table.state())["entrants"].values())
    there, resumed = await moved(table)
    assert await there.state() == await table.state()
    for team, by in (("Reds", "ann"), ("Blues", "ben")):
        await resumed.press(f"Claim {team}", by)
        await there.do("/turn end", by)
    assert (await there.state())["phase"] != (await table.state())["phase"]
    await there.do("/ldb finish")


async def test_no_file_holds_a_secret_that_cannot_be_worked_out(table):
    await only_phantoms_hidden(table)
    await table.do("/ldb order duellist:Spark speed:20", "ann")
    export = await table.export()
    assert (export["resumable"], export["known"]) == (False, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pace": {"deadline": 5}}, "deadline"),
        ({"pace": {"mode": "fast"}}, "mode"),
        ({"standing": {"1": ["dance"]}}, "standing orders"),
        ({"known": ["x"]}, "secrets"),
        ({"known": [f"{'0' * 32}:0"]}, "sealed"),
    ],
)
async def test_an_edited_file_is_refused_with_its_cause(server, table, change, cause):
    await duel(table)
    edited = as_file(await table.export() | change)
    assert cause in await server.table().refused("/game import", file=edited)
