"""Every game's quick rolls work in any channel, and there touch nothing."""

import pytest

from tests.support.seating import quick_table

ROLLS = {
    "battlecars": ["/skid cause:oil speed:6", "/crash speed:6", "/check ammo rounds:3 mount:pod"],
    "carwars": [
        "/carwars hit-location stance:wheelie",
        "/carwars hazard difficulty:6 speed:60 handling:0",
    ],
    "sidecar": ["/sidecar fire range:3 strength:2 defenders:3,2", "/roll expression:card"],
    "batmobile": ["/batmobile fire weapon:3 defence:1", "/batmobile hero pool:'2 red'"],
}


@pytest.mark.parametrize("game", [*ROLLS, "ldb"])
async def test_another_games_quick_roll_leaves_the_table_as_it_was(table, game):
    await quick_table(table, game, "deadline:1h")
    if game == "ldb":
        await table.do("/ldb order duellist:Spark speed:20", "ann")
    placed = await table.do("/marker add kind:oil", "ann")
    before = await table.stored()
    home = "carwars" if game == "ldb" else game
    for line in (line for other, lines in ROLLS.items() if other != home for line in lines):
        answer = await table.do(line, "ben")
        assert not (answer.private or answer.pinged or await table.events()), line
        after = await table.stored()
        assert (after.snapshot, after.seating.pace.dues) == (
            before.snapshot,
            before.seating.pace.dues,
        )
    assert not (await placed.press("Undo", "ann")).refused


async def test_its_dice_and_odds_need_no_gm(table):
    await quick_table(table, "carwars")
    await table.do("/batmobile hero pool:'2 red' dice:3,2", "ann")
    assert (await table.facts())["successes"] == 5
    assert "Exact odds" in (await table.send("/batmobile hero pool:'2 red' odds:True", "ann")).text


async def test_it_cannot_name_a_sheet(table):
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper")
    assert "Leave out vehicle" in await table.refused("/sidecar fire range:3 vehicle:Viper")
