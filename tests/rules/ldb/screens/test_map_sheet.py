"""What the order sheet on the bot's map foresees of a shot."""

import pytest

from tests.support.pressing import Room

pytestmark = pytest.mark.usefixtures("dealt_in_order")

ORDER = "/ldb order duellist:Spark"
NO_SHOT = {"In arc": "nobody that it could hit", "Fires at": "nobody, and spends nothing"}


async def aiming(speed, at=10):
    """Spark drives Car 1, with Car 3 and then Car 4 ahead of it and the rest far off."""
    room = Room()
    for line in (
        "/game start game:ldb",
        "/ldb team name:Reds first:Spark second:Flint",
        "/ldb team name:Blues first:Comet second:Anvil",
        f"/ldb arena template:hornet speed:{at}",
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
    assert (await foreseen(room))["Fires at"].startswith("Car 3:")
    for tyre in ("front-left-tyre", "front-right-tyre"):
        await room.type(f"/damage vehicle:'Car 1' part:{tyre} amount:99")
    assert await foreseen(room) == NO_SHOT


async def test_a_target_that_is_a_kill_before_the_shots_is_passed_over():
    room = await aiming(speed=10)
    assert (await foreseen(room))["Fires at"].startswith("Car 3:")
    await room.type("/damage vehicle:'Car 3' part:plant amount:99")
    seen = await foreseen(room)
    assert seen["Fires at"].startswith("Car 4:")
    assert "Car 3" not in seen["In arc"]


async def test_a_car_that_will_lose_its_gun_on_the_way_is_shown_no_shot():
    room = await aiming(speed=10)
    await room.type("/arena place vehicle:'Car 3' x:40 y:38.5 heading:180")
    await room.type("/damage vehicle:'Car 1' part:front-machine-gun amount:2")  # of its 3 DP
    assert (await foreseen(room))["Fires at"].startswith("Car 3:")
    await room.type("/damage vehicle:'Car 1' part:front amount:99")
    assert await foreseen(room) == NO_SHOT


async def test_an_order_with_no_shot_says_that_another_target_has_one():
    room = await aiming(speed=10)
    await room.type(f"{ORDER} speed:10 fire:#1 target:'Car 3'")
    await room.type("/arena place vehicle:'Car 3' x:40 y:60 heading:0")
    page = await room.type(ORDER)
    assert (await foreseen(room))["Fires at"] == NO_SHOT["Fires at"]
    assert any("Choose a target" in line.text for line in page.lines)


async def test_the_collision_shown_is_its_own_and_not_the_other_cars_earlier_one():
    """Car 3 meets Car 4 head-on and stops. Then Car 1 runs into it, at its own 40 mph."""
    room = await aiming(speed=40, at=40)
    await room.type("/arena place vehicle:'Car 3' x:40 y:38.5 heading:0")
    await room.type("/arena place vehicle:'Car 4' x:40 y:37.4 heading:180")
    page = await room.type(ORDER)
    (collision,) = [line.text for line in page.lines if line.label == "Collision"]
    assert collision.startswith("at 40 mph")


async def test_a_miss_is_foreseen_to_fly_on_at_a_car_but_not_at_a_wreck():
    """At rest the gun needs 7 less 2, and 5 more as a stray at a compact's end."""
    room = await aiming(speed=0, at=0)
    await room.type("/ldb setting name:top-speed value:0")
    await room.type("/arena place vehicle:'Car 4' x:40 y:35 heading:0")
    assert (await foreseen(room))["Fires at"].endswith("a miss flies on at Car 4, 17%")
    await room.type("/damage vehicle:'Car 4' part:plant amount:99")
    assert "flies on" not in (await foreseen(room))["Fires at"]
