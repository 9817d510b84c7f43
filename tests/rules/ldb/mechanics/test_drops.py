"""Dropping things, and bailing out."""

import pytest

from tests.rules.ldb.support import (
    AT_9,
    arena,
    car,
    entrant,
    paid,
    phase,
    play,
    reveal,
)

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_bailing_out_takes_three_actions_and_the_belt_goes_first():
    top = arena(20)
    assert "straight" in top.refused(
        "/ldb order duellist:Spark speed:max fire:bail-out move:'left 15'"
    )
    reveal(top, Spark="fire:bail-out").do("/ldb ram type:head-on vehicle:1 target:9 dice:1,1,1,3")
    assert (top.left("Car 1", "driver"), top.left("Car 9", "driver")) == (2, 3)  # 10 mph is d6 − 2
    phase(top.run("/next"), Spark="fire:bail-out")
    assert entrant(reveal(top, Spark="fire:bail-out"), 1).out == "bailed out"


def test_droppers_go_before_guns():
    top = reveal(arena(), Spark=AT_9, Anvil="fire:oil")
    assert [marker.label for marker in top.game.markers] == ["Oil 1"]
    assert top.game.shooters == [car(top, 1)]


def test_a_sealed_drop_on_a_full_board_is_no_refusal(monkeypatch):
    monkeypatch.setattr("rules.ldb.mechanics.drops.MOST_MARKERS", 0)
    top = reveal(arena(), Spark="fire:oil")
    assert (top.game.markers, "holds only" in top.said) == ([], True)


def test_a_real_dropper_spends_its_shots_and_its_mines_score():
    top = arena(hc=9)
    sheet = top.templates["stock"].sheet.replace(
        "weapons = [", 'weapons = [{weapon="minedropper",face="rear",shots=1},'
    )
    top.templates["stock"] = type(top.templates["stock"])(sheet, None)
    top.run(
        "/ldb finish",
        "/ldb arena template:stock speed:30 layout:open",
        "/arena new width:96 height:96",
    )
    top.run(
        "/arena place vehicle:'Car 1' x:40 y:40 heading:0",
        "/arena place vehicle:'Car 3' x:40 y:42 heading:0",
    )
    play(top, Spark="fire:mines")
    assert "no shots left" in top.refused("/ldb order duellist:Spark speed:hold fire:mines")
    play(top, "1,2,2,1,1,1,1")
    assert paid(top) == {1: 850}  # 4 below and 1 to each tyre, and a D1


def test_a_drop_on_the_gms_map_records_its_dropper():
    top = reveal(arena(), Anvil="fire:oil")
    assert [marker.by for marker in top.game.markers] == [car(top, 4).id]
