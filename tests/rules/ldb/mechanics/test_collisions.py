"""Collisions, and who provoked them."""

import pytest

from rules.carwars.events import Wedged
from rules.core.events import Collided
from tests.rules.ldb.support import (
    FAR,
    arena,
    car,
    paid,
    place,
    play,
    reveal,
    staged,
)
from tests.support.tabletop import events_in

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_a_long_sideswipe_does_damage_each_phase():
    top = reveal(arena(), Spark="speed:10")
    top.run("/ldb ram type:sideswipe vehicle:9 target:1 side:left long:true dice:6", "/next")
    reveal(top).run("/next dice:5")
    reveal(top).run("/ldb separate vehicle:1", "/next")
    assert top.left("Car 1", "left") == 50 - 2 - 1


def test_an_unbelted_drivers_wound_is_a_hazard_and_is_paid_for():
    top = reveal(arena(60), Spark="fire:bail-out")
    top.do("/ldb ram type:t-bone vehicle:3 target:1 side:left dice:1,1,1,1,1,1,1,2")
    (hit,) = top.game.entrants[1].hits
    assert top.left("Car 1", "driver") == 1
    assert (hit.hazard, hit.damage) == (2, 50 - top.left("Car 1", "left") + 2)


def test_a_head_on_is_met_half_way_and_shared():
    top = staged(30, (40, 41, 0), FAR, (40, 39, 180))
    play(top, "1,1,1,1,1,1,1")
    assert (place(top, 1), place(top, 3)) == ((40, 40.5, 0), (40, 39.5, 180))
    assert paid(top) == {1: 850, 3: 850}  # half of 7 × $100 and of D3 × $50, from each


def test_a_t_bone_pays_whoever_struck_and_both_go_on_straight():
    top = staged(60, (40, 41.25, 0), FAR, (39.5, 40, 90))
    play(top, "1,1,1,1,1,1,1", Spark="move:'left 45 at 2'")
    assert (place(top, 1)[2], list(paid(top))) == (0, [1])


def test_whoever_turned_provoked_a_sideswipe_and_it_lasts_while_they_touch():
    top = staged(30, (40, 40, 0), FAR, (40.6, 40, 0))
    play(top, Comet="move:'drift left'")
    assert paid(top) == {3: 50}  # at one speed there is no damage, and a D1
    play(top)
    assert ({each.how for each in top.events(Collided)}, paid(top)) == ({"sideswipe"}, {3: 100})
    play(top, Spark="move:'drift left'")
    assert (top.game.swipes, paid(top)) == ([], {3: 100})


def test_a_car_that_goes_nowhere_in_a_pile_up_has_no_speed_left_and_has_crashed():
    top = arena(acceleration=15, armour=99, hc=9).run("/ldb finish")
    top.do("/ldb arena template:stock speed:60 layout:bowl")
    while top.game.stage == "orders" and top.game.round < 5:
        stood = [place(top, n) for n in range(1, 13)]
        play(top)
        met = {each.vehicle for each in top.events(Collided)}
        for number, was in enumerate(stood, 1):
            if place(top, number) == was and car(top, number).id not in met:
                assert car(top, number).speed <= 20
    assert any(events_in(entry.events, Wedged) for entry in top.entries)
