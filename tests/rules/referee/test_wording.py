"""What a reply says, where a plainer word or one line fewer matters to a player."""

import pytest

from tests.support.planning import Arena

BIKES = ("/game start game:battlecars", "/vehicle add name:Viper speed:3", "/vehicle add name:Hog")
BOARD = (*BIKES, "/map new layout:open", "/map place vehicle:Viper at:C3 facing:N")


async def test_a_path_is_told_as_far_as_it_was_driven():
    room = await Arena().run(*BOARD, "/move vehicle:Viper path:3 end:True")
    await room.tap("Go", "gm")
    assert "Path: from C3, 2 N, 1 point short of its plan" in room.said


async def test_a_bike_with_no_equipment_has_lost_none():
    room = await Arena().run(*BIKES, "/damage vehicle:Hog part:front amount:8")
    await room.do("/fire vehicle:Viper target:Hog weapon:shell range:1 side:front dice:8,2,6,8")
    assert "d8 [6] it has no equipment, so engine takes" in room.said


async def test_the_log_spells_out_what_a_button_abbreviates():
    room = await Arena().run(*BOARD, "/map place vehicle:Hog at:C1 facing:N")
    await room.do("/move vehicle:Viper speed:0 fire:shell#2 end:True dice:1,1,1")
    assert "fire:shell at Hog" in room.log[-1].text.command


@pytest.mark.parametrize("name", ["'Car 3'", "car3", "7", "nearest", "'the closest'"])
async def test_a_duellist_cannot_be_named_as_a_target_is(name):
    room = await Arena().run("/game start game:ldb")
    said = await room.refused(f"/ldb team name:Reds first:Carl second:{name}", "gm")
    assert "would mean a car" in said


async def test_a_hazard_and_its_roll_are_one_line_and_so_are_a_crashs_effects():
    """60 mph at −3 needs a 3, and 2d6 + 1 + 3 is a severe skid at 7 or 8."""
    room = await Arena().run("/game start game:carwars")
    await room.do("/carwars add name:Ace body:sedan hc:3 speed:60")
    await room.do("/carwars maneuver type:bend angle:90 dice:1,1,2")
    lines = room.said.splitlines()
    assert "Ace takes D6: 90° bend · handling −3 at 60 mph needs 3: d6 [1] fails" in lines
    (effects,) = [line for line in lines if line.startswith("So: ")]
    assert "it loses 20 mph" in effects and "no aimed fire this turn" in effects


async def test_help_is_given_the_first_time_in_each_game(table):
    for _ in range(2):
        await table.do("/game start game:batmobile")
        told = [(await table.do("/batmobile hero pool:'2 red'")).text for _ in range(2)]
        assert ["No defence was given" in each for each in told] == [True, False]
        await (await table.do("/game end")).press("End the game")


async def test_once_a_fight_is_decided_the_status_names_the_winner_and_nobody_is_nudged():
    room = await Arena().run(*BOARD, "/damage vehicle:Hog part:driver amount:99", "/next")
    assert (await room.do("/status")).title.endswith("Viper wins")
    assert "nobody to nudge" in await room.refused("/nudge", "ann")
