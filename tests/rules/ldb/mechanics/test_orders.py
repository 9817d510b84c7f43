"""Which orders are legal."""

import pytest

from rules.core.events import Skidded
from rules.text.refusals import Question
from tests.rules.ldb.support import (
    FAR,
    GUN,
    arena,
    car,
    entrant,
    phase,
    place,
    play,
    reveal,
    staged,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_acceleration_is_halved_and_phantoms_go_flat_out():
    top = arena(10, acceleration=5)
    assert "0 to 12½" in top.refused("/ldb order duellist:Spark speed:15")
    assert "steps" in top.refused("/ldb order duellist:Spark speed:11")
    assert [each.speed for each in reveal(top).game.vehicles] == [12.5] * 12
    assert all(each.hidden for each in top.game.entrants.values())


def test_two_maneuvers_need_two_inches():
    top, allowed = arena(45), []
    for _ in range(3):
        allowed.append(
            top.allows("/ldb order duellist:Spark speed:hold move:'left 15' then:'drift right'")
        )
        phase(top)
    assert allowed == [True, False, False]


def test_a_braking_car_goes_straight_for_its_first_inch():
    assert "first inch" in arena(35).refused("/ldb order duellist:Spark speed:30 move:'left 15'")
    for speed, inch in ((40, 2), (45, 1)):
        top = reveal(arena(45), Spark=f"speed:{speed} move:'left 15'")
        assert [turn.inch for turn in entrant(top, 1).last_order.turns] == [inch]


def test_the_advanced_maneuvers_are_a_house_rule():
    order = "/ldb order duellist:Spark speed:max move:'left 15 skid'"
    assert "house rule" in arena(70).refused(order)
    top = arena(70, "/game rule name:advanced-maneuvers value:on")
    reveal(top, "dice:1", Spark="move:'left 15 skid'")
    assert [skid.distance for skid in top.events(Skidded)] == [0.5]


def test_a_car_reverses_from_rest_for_one_more_d():
    top = arena(0, acceleration=20)
    reveal(
        top.run(
            "/ldb order duellist:Spark speed:'reverse 10' move:'left 15'", "/ldb resolve", "/next"
        )
    )
    assert (top.game.is_reversing(car(top, 1)), car(top, 1).speed) == (True, 20)
    assert "must stop" in arena().refused("/ldb order duellist:Spark speed:-5")


def test_stunts_take_the_house_rule():
    line = "/ldb order duellist:Spark speed:hold move:'two wheel left'"
    assert "advanced-maneuvers" in arena().refused(line)
    top = arena(20, "/game rule name:advanced-maneuvers value:on", hc=6).run(line, "/ldb resolve")
    assert (car(top, 1).raised_side, car(top, 1).handling) == ("left", 1)


def test_a_revealed_car_can_be_named_by_its_driver():
    top = staged(30, (40, 44, 0), FAR, (40, 40, 0))
    assert "no vehicle called" in top.refused(
        "/ldb order duellist:Spark speed:hold fire:mg target:Comet"
    )
    play(top, Comet="move:'left 15'")
    holds(play(top, Spark="fire:machine-gun target:Comet"), shots=1)


def test_a_ramp_lifts_no_side_without_the_advanced_maneuvers():
    top = staged(30, (40, 40, 0)).run("/arena ramp x:40.85 y:39.5 heading:0")
    play(top)
    assert (place(top, 1), car(top, 1).stance) == ((40, 39, 0), "")


def test_flat_out_stops_at_the_stock_cars_own_top_speed():
    top = staged(55, acceleration=15, more="fittings = {top-speed = 60}")
    play(top)
    assert car(top, 1).speed == 60


def test_a_gun_with_no_target_asks_for_one():
    top = staged(0, (40, 40, 0), FAR, (40, 36, 0))
    with pytest.raises(Question) as asked:
        play(top, Spark="fire:machine-gun")
    assert "Car 1" not in asked.value.answers
    play(top, "6,6,1", Spark=f"{GUN}'{asked.value.answers['Car 3']}'")
    assert car(top, 3).damage_in_all == 1
