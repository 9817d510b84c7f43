"""A phase as a whole: its moves, and the hazard, fire and recovery at its end."""

import pytest

from tests.rules.carwars.arena.test_invariants import check_places
from tests.rules.ldb.support import (
    AT_9,
    arena,
    car,
    entrant,
    phase,
    place,
    play,
    reveal,
    shot,
    staged,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


@pytest.mark.parametrize(
    ("hc", "level", "statuses"), [(2, 0, [-3, -2, -1]), (2, 1, [-2, 0, 2, 2]), (3, 0, [-3, -1, 0])]
)
def test_recovery(hc, level, statuses):
    top = arena(10, f"/ldb setting name:speciality-level value:{level}", hc=hc)
    reveal(top, Spark="move:'drift left'").run(
        f"/ldb hazard vehicle:1 difficulty:{hc + 3}", "/next"
    )
    found = [car(top, 1).handling] + [car(phase(top), 1).handling for _ in statuses[1:]]
    assert (found, car(top, 1).hc) == (statuses, hc)


def test_only_the_worst_hazard_of_a_phase_is_taken():
    top = reveal(arena(60, hc=4), Spark=AT_9)
    top.run(
        shot(1, "6,6,6"), "/ldb ram type:t-bone vehicle:9 target:10 side:left dice:1,1,1,1,1,1,1"
    )
    assert [hit.hazard for hit in entrant(top, 9).hits] == [2, 3]
    assert car(top.run("/next"), 9).handling == 4 - 3 + 2


@pytest.mark.parametrize(
    ("extinguisher", "die", "burning"),
    [
        ("standard", 2, False),
        ("standard", 3, True),
        ("improved", 3, False),
        ("portable", 2, True),
        ("portable", 1, False),
    ],
)
@pytest.mark.parametrize(
    ("rule", "hurt"), [("one-or-three", [1, 1, 0, 0]), ("one-to-three", [1, 1, 0, 1])]
)
def test_burning(extinguisher, die, burning, rule, hurt):
    top = arena(20, f"/game rule name:burn value:{rule}", more=f'extinguisher = "{extinguisher}"')
    reveal(top, Spark="fire:flamethrower target:9").do(shot(1, "6,6,1,1", "top"), spare=True)
    top.do(f"/next dice:2,2,1,3,4,2{',6' * 10},{die}")
    tracks = car(top, 9).tracks
    assert [tracks[face].damage for face in ("front", "rear", "left", "right")] == hurt
    assert car(top, 9).burning == burning


def test_sand_slows_recovery():
    top = arena().run("/ldb finish", "/ldb arena template:stock speed:20 surface:off-road")
    assert car(phase(top, Spark="move:'left 15'"), 1).handling == -2  # HC 0 there, and D1 + 1


def test_the_bowl_deals_each_car_to_a_gate_and_one_action_plays_the_phase():
    top = arena().run("/ldb finish", "/ldb arena template:stock speed:30 layout:bowl")
    assert sorted(place(top, n)[2] for n in range(1, 13)) == list(range(0, 360, 30))
    holds(top.do("/ldb resolve"), round=1, phase=2, late=4, shots=0)
    assert (place(top, 1), top.game.stage) == ((15, 28.45, 0), "orders")
    assert all(entrant(top, n).hidden for n in range(1, 13))
    assert "finds the shots" in top.refused("/ldb ram type:fixed vehicle:1")


@pytest.mark.parametrize("speed", [0, 30, 100])
def test_twelve_cars_flat_out_into_the_centre_never_overlap(speed):
    top = arena(acceleration=15, armour=99).run("/ldb finish")
    top.do(f"/ldb arena template:stock speed:{speed} layout:bowl")
    for _ in range(18):
        if top.game.stage == "orders":
            play(top)
            check_places(top.game)
    events = [event for entry in top.entries for event in entry.events]
    assert len({event["vehicle"] for event in events if event["event"] == "collided"}) == 12


def test_cars_move_together_so_two_that_follow_closely_do_not_collide():
    top = staged(60, (40, 41.1, 0), (40, 40, 0))
    play(top)
    assert (place(top, 1), place(top, 2), top.entries[-1].dice) == ((40, 39.1, 0), (40, 38, 0), [])
