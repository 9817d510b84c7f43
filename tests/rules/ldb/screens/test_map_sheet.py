"""What the order sheet on the bot's map foresees of a shot."""

import pytest

from tests.support.pressing import Room

pytestmark = pytest.mark.usefixtures("dealt_in_order")

ORDER = "/ldb order duellist:Spark"
NO_SHOT = {"In arc": "nobody that it could hit", "Fires at": "nobody, and spends nothing"}


async def aiming(speed):
    """Spark drives Car 1, with Car 3 and then Car 4 ahead of it and the rest far off."""
    room = Room()
    for line in (
        "/game start game:ldb",
        "/ldb team name:Reds first:Spark second:Flint",
        "/ldb team name:Blues first:Comet second:Anvil",
        "/ldb arena template:hornet speed:10",
        "/arena new width:96 height:96",
        "/arena place vehicle:'Car 1' x:40 y:40 heading:0",
        "/arena place vehicle:'Car 3' x:40 y:37 heading:0",
        "/arena place vehicle:'Car 4' x:41.5 y:35 heading:0",
        f"{ORDER} speed:{speed} fire:#1 target:nearest",
    ):
        await room.type(line)
    return room


async def foreseen(room):
    page = await room.type(ORDER)
    return {line.label: line.text for line in page.lines if line.label in NO_SHOT}


async def test_a_car_that_is_a_kill_before_the_shots_is_shown_none():
    """A car that has lost two tyres is a kill as soon as it stops."""
    room = await aiming(speed=0)
    assert (await foreseen(room))["Fires at"] == "Car 3"
    for tyre in ("front-left-tyre", "front-right-tyre"):
        await room.type(f"/damage vehicle:'Car 1' part:{tyre} amount:99")
    assert await foreseen(room) == NO_SHOT


async def test_a_target_that_is_a_kill_before_the_shots_is_passed_over():
    room = await aiming(speed=10)
    assert (await foreseen(room))["Fires at"] == "Car 3"
    await room.type("/damage vehicle:'Car 3' part:plant amount:99")
    seen = await foreseen(room)
    assert seen["Fires at"] == "Car 4"
    assert "Car 3" not in seen["In arc"]


async def test_a_car_that_will_lose_its_gun_on_the_way_is_shown_no_shot():
    room = await aiming(speed=10)
    await room.type("/arena place vehicle:'Car 3' x:40 y:38.5 heading:180")
    await room.type("/damage vehicle:'Car 1' part:front-machine-gun amount:2")  # of its 3 DP
    assert (await foreseen(room))["Fires at"] == "Car 3"
    await room.type("/damage vehicle:'Car 1' part:front amount:99")
    assert await foreseen(room) == NO_SHOT
