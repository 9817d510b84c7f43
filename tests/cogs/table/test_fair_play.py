"""Nobody at a table gets an edge: from a second team's secrets, chosen dice, or a GM's rights."""

import pytest

from tests.support.seating import drivers, duel, quick_table, solo


async def sees_its_car(table, by, duellist):
    sheet = await table.send(f"/ldb order duellist:{duellist}", by)
    order = await table.send(f"/ldb order duellist:{duellist} speed:max", by)
    assert sheet.refused == order.refused
    return not sheet.refused


async def league(table):
    await table.do("/game start game:ldb")
    await table.do("/game samples")
    await table.do("/ldb assign team:Reds", "ann")


async def test_handing_a_team_on_does_not_free_a_player_for_another(server, table):
    await league(table)
    assert await sees_its_car(table, "ann", "Spark")
    assert "known to ann" in (await table.do("/ldb assign team:Reds player:ben", "ann")).text
    await server.restart()
    assert "has seen the secrets of Reds" in await table.refused("/ldb assign team:Blues", "ann")
    assert "has seen" in await table.refused("/ldb assign team:Blues player:ann")
    assert not await sees_its_car(table, "ann", "Comet")
    await table.do("/ldb finish")
    await table.do("/ldb assign team:Blues", "ann")


async def test_a_team_is_not_handed_to_its_opponent(table):
    await league(table)
    await table.do("/ldb assign team:Blues", "ben")
    assert "ben plays Blues" in await table.refused("/ldb assign team:Reds player:ben", "ann")


async def test_erasing_oneself_is_no_way_to_a_second_team(table):
    await league(table)
    await table.do("/ldb assign team:Reds player:ben", "ann")
    await table.do("/privacy erase-me confirm:true", "ann")
    assert "An erased player" in await table.refused("/ldb assign team:Blues", "ann")
    assert "An erased player" in await table.refused("/ldb assign team:Blues player:ann")
    await table.do("/ldb assign team:Blues")


async def test_an_undo_makes_nobody_forget(table):
    await table.do("/game start game:ldb")
    for line in ("/game samples", "/ldb assign team:Blues", "/undo"):
        await table.do(line)
    assert "has seen the secrets of Blues" in await table.refused("/ldb assign team:Reds")


async def test_a_gm_who_plays_cannot_take_the_computers_team(table):
    await solo(table, "ldb")
    assert "gm plays Reds" in await table.refused("/ldb assign team:Blues")
    await table.do("/rival release vehicle:Blues")
    assert "gm plays Reds" in await table.refused("/ldb assign team:Blues")


async def test_whoever_gives_up_a_team_to_read_anothers_order_does_not_get_it_back(table):
    await solo(table, "ldb")
    for duellist in ("Spark", "Flint"):  # this reveals both cars, so Reds have no secret left
        await table.do(f"/ldb order duellist:{duellist} speed:25")
    for line in ("/ldb assign team:Reds player:ann", "/ldb assign team:Blues", "/undo"):
        await table.do(line)
    assert "It has no owner now" in (await table.do("/undo")).text
    assert (await drivers(table))["Reds"] is None


async def test_nobody_sees_into_a_computer_that_they_play_against(table):
    await table.do("/game start game:ldb")
    await table.do("/ldb team name:Reds first:Spark second:Flint", "ann")
    await table.do("/ldb team name:Blues first:Comet second:Anvil", "ann")
    await table.do("/rival take vehicle:Blues", "ann")
    await table.do("/ldb arena template:hornet layout:bowl")
    assert [await sees_its_car(table, "ann", name) for name in ("Spark", "Comet")] == [True, False]
    assert "ann plays Reds" in await table.refused("/rival release vehicle:Blues", "ann")


async def test_a_player_takes_their_own_team_back_from_a_stand_in(table):
    await quick_table(table, "ldb")
    await table.do("/rival take vehicle:Reds", "ann")
    await table.do("/rival release vehicle:Reds", "ann")
    await table.do("/ldb assign team:Reds player:mod", "ann")
    await table.do("/ldb assign team:Reds player:ann", "mod")
    assert await sees_its_car(table, "ann", "Spark")


@pytest.mark.parametrize("game", ["battlecars", "carwars", "ldb", "sidecar", "batmobile"])
async def test_at_a_table_that_the_bot_set_up_only_a_gm_enters_dice(table, game):
    await quick_table(table, game)
    assert "entered-dice" in await table.refused("/roll expression:d6 dice:6", "ann")
    await table.do("/roll expression:d6 dice:6")
    await table.do("/game rule name:entered-dice value:anyone")
    await table.do("/roll expression:d6 dice:6", "ann")


async def test_a_group_with_its_own_table_or_house_rule_enters_its_dice(server):
    own, ruled = server.table(), server.table()
    await duel(own)
    await ruled.do("/game start game:battlecars")
    await ruled.do("/game rule name:entered-dice value:anyone")
    await ruled.do("/game samples quick_start:True")
    for table in (own, ruled):
        await table.do("/roll expression:d6 dice:6", "ann")


async def test_a_gm_who_plays_is_asked_before_an_opponents_button_acts(server, table):
    up = await duel(table)
    await table.do("/vehicle assign vehicle:Hog")
    before = await table.export()
    asked = await up.press("End Viper's turn")
    assert (asked.refused, asked.buttons, await table.export()) == (True, ["Act for Viper"], before)
    await server.restart()
    assert "The GM acted for ann" in (await asked.press("Act for Viper")).text
    assert (await asked.press("Act for Viper")).refused
    await (await table.do("/status")).press("End Hog's turn")
    assert (await table.state())["round"] == 2


async def test_a_gm_who_plays_is_asked_once_before_an_opponents_form(table):
    up = await duel(table)
    await table.do("/vehicle assign vehicle:Hog")
    asked = await up.press("Speed")
    await asked.press("Act for Viper", speed=3)
    assert (await table.state())["vehicles"][0]["speed"] == 3


async def test_a_gm_who_does_not_play_or_who_types_is_not_asked(table):
    assert "The GM acted for ann" in (await (await duel(table)).press("End Viper's turn")).text
    await table.do("/vehicle assign vehicle:Viper")
    await table.do("/turn end vehicle:Hog")


async def test_a_gm_who_plays_is_asked_before_cutting_an_opponent_short(table):
    await league(table)
    await table.do("/ldb assign team:Blues")
    await table.do("/ldb order duellist:Spark speed:25", "ann")
    asked = await (await table.do("/status")).press("Reveal without them")
    assert (asked.refused, "Flint may still give orders" in asked.text) == (True, True)
    assert not (await asked.press("Go on without them")).refused
    assert "Seen by all" in (await table.do("/undo")).text
