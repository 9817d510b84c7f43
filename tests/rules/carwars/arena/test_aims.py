"""Each aim does what it says, in the ready arenas."""

from math import dist

import pytest

from rules.core.events import Collided
from tests.support.planning import Arena

pytestmark = pytest.mark.parametrize("layout", ["foundry", "bowl"])

PARKED = (15, 3, 90, 0)


async def staged(layout, own, other):
    """Each car is its x, y, heading and mph."""
    cars = {"Ace": own, "Rig": other}
    return await Arena().run(
        "/game start game:carwars",
        *(f"/carwars add name:{name} template:hornet speed:{car[3]}" for name, car in cars.items()),
        f"/arena new layout:{layout}",
        *(f"/arena place vehicle:{n} x:{c[0]} y:{c[1]} heading:{c[2]}" for n, c in cars.items()),
        "/game pace mode:auto",
    )


async def play(room, aim, turns, against="straight"):
    """Give the aim turn by turn, and return why it stopped, if it did."""
    for _ in range(turns):
        await room.do(f"/plan vehicle:Rig moves:'{against}' fire:hold turns:1")
        await room.do(f"/plan vehicle:Ace moves:'{aim}' fire:hold turns:1")
        if why := room.table.snapshot.plans[1].why:
            return why
    return ""


def place_of(room, name):
    return room.car(name).map_counter.pose.xy


def struck(room):
    """The id of each vehicle that Ace ran into, with None for a wall."""
    return {each.other for each in room.events(Collided) if each.vehicle == 1}


@pytest.mark.parametrize(
    ("start", "point"),
    [((6, 12, 0, 30), "24,16"), ((24, 11, 270, 0), "20,11"), ((5, 12, 0, 40), "7,12")],
    ids=["across the floor", "behind the foundry's screen", "inside its turn"],
)
async def test_to_arrives(layout, start, point):
    room = await staged(layout, start, PARKED)
    assert await play(room, f"to {point}", 8) == "it has arrived"
    assert not struck(room)


async def test_away_from_a_parked_car_gets_far_off_and_stays_there(layout):
    room = await staged(layout, (6, 12, 0, 30), (6, 7, 180, 0))
    await play(room, "away from Rig", 10)
    assert dist(place_of(room, "Ace"), place_of(room, "Rig")) > 15
    assert not struck(room)


async def test_away_from_a_pursuer_is_never_cornered(layout):
    room = await staged(layout, (6, 12, 0, 30), (6, 17, 0, 30))
    for _ in range(8):
        assert not await play(room, "away from Rig", 1, against="towards Ace")
        assert dist(place_of(room, "Ace"), place_of(room, "Rig")) > 4
    assert not struck(room)


@pytest.mark.parametrize(
    ("start", "quarry"),
    [
        ((6, 12, 0, 30), (24, 12, 0, 0)),
        ((12, 7, 0, 30), (12, 9, 0, 0)),
        ((6, 12, 0, 30), (24, 12, 0, 20)),
    ],
    ids=["far off", "just behind", "moving"],
)
async def test_ram_hits_its_quarry_and_nothing_else(layout, start, quarry):
    room = await staged(layout, start, quarry)
    assert await play(room, "ram Rig", 8)
    assert struck(room) == {2}


async def test_straight_holds_its_heading_and_stops_short_of_the_wall(layout):
    room = await staged(layout, (6, 12, 70, 40), PARKED)
    await play(room, "straight", 2)
    assert room.car("Ace").speed == 40
    await play(room, "straight", 5)
    assert (room.car("Ace").speed, room.car("Ace").map_counter.pose.heading) == (0, 70)
    assert not struck(room)


async def test_two_that_chase_each_other_close_in_without_colliding(layout):
    room, gaps = await staged(layout, (10, 7, 0, 30), (17, 7, 180, 30)), []
    for _ in range(5):
        await play(room, "towards Rig", 1, against="towards Ace")
        gaps.append(dist(place_of(room, "Ace"), place_of(room, "Rig")))
    assert min(gaps) < 4
    assert not struck(room)
