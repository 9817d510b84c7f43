"""Slow turns, jumping out, and what a wreck goes on to do."""

import pytest

from rules.carwars.events import Impacted
from tests.rules.ldb.support import FAR, arena, car, entrant, phase, place, play, reveal, staged
from tests.support.pressing import Room

pytestmark = pytest.mark.usefixtures("dealt_in_order")

BAIL = "fire:bail-out"


@pytest.mark.parametrize("mph", [2.5, 5, 7.5, 10])
async def test_at_every_low_speed_the_sheet_offers_a_turn(mph):
    room = Room()
    for line in (
        "/game start game:ldb",
        "/ldb team name:Reds first:Spark second:Flint",
        "/ldb team name:Blues first:Comet second:Anvil",
        f"/ldb arena template:hornet layout:bowl speed:{mph}",
    ):
        await room.type(line)
    await room.type("/ldb order duellist:Spark speed:hold")
    page = await room.type("/ldb order duellist:Spark")
    (moves,) = [[each.value for each in m.choices] for m in page.menus if m.option == "move"]
    assert ("left 90" if mph == 10 else "pivot left 90") in moves


def test_a_pivot_at_7_and_a_half_mph_goes_on_for_its_last_quarter_inch():
    top = staged(7.5, FAR)
    play(top, Spark="move:'pivot right 90'")
    assert place(top, 1) == (21, 20, 90)


@pytest.mark.parametrize(
    ("mph", "dice", "left", "dead"),
    [(10, "", 3, False), (20, "4", 1, False), (60, "1,1,1,1,1,2", 0, True)],
)
def test_a_jump_hurts_as_a_collision_at_10_mph_less(mph, dice, left, dead):
    """10 mph is 1d−2 and 50 mph is 5d (p45). At −2 DP a 2 is death."""
    on_a_map, off_it = staged(mph, (40, 60, 0)), arena(mph)
    for _ in range(2):
        play(on_a_map, Spark=BAIL)
        phase(off_it, Spark=BAIL)
    play(on_a_map, dice, Spark=BAIL)
    reveal(off_it, dice and f"dice:{dice}", Spark=BAIL)
    for top in (on_a_map, off_it):
        fate = entrant(top, 1).out, entrant(top, 1).dead
        assert (top.left("Car 1", "driver"), *fate) == (left, "bailed out", dead)


def test_a_wreck_rolls_on_and_loses_5_mph_a_second():
    top = staged(30, (40, 60, 0)).run("/damage vehicle:'Car 1' part:driver amount:3")
    for _ in range(3):
        play(top)
    assert (entrant(top, 1).out, place(top, 1), car(top, 1).speed) == (
        "driver out",
        (40, 57, 0),
        25,
    )
    for _ in range(3):
        play(top)
    assert (place(top, 1), car(top, 1).speed) == ((40, 54.5, 0), 20)


def test_the_car_of_a_driver_who_has_jumped_rolls_on_into_the_wall():
    top = staged(30, (40, 4, 0))
    for dice in ("", "", "1"):
        play(top, dice, Spark=BAIL)
    play(top)
    assert [each.mph for each in top.events(Impacted) if each.vehicle == 1] == [25]
    assert (place(top, 1), car(top, 1).speed, top.left("Car 1", "driver")) == ((40, 0.5, 0), 0, 2)


def test_on_the_gms_map_a_wrecks_move_is_told():
    top = phase(arena(30).run("/damage vehicle:'Car 1' part:driver amount:3"))
    assert 'rolls on 1"' in reveal(top).said
