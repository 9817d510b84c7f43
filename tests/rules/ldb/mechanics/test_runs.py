"""Opening a run and finishing it."""

import pytest

from rules.ldb.screens.standings import driven_by
from tests.rules.ldb.support import (
    AT_9,
    GUN,
    arena,
    car,
    play,
    reveal,
    shot,
    staged,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_the_end_of_a_run():
    top = reveal(
        arena(armour=0),
        at_own_side=["Flint"],
        Spark="fire:machine-gun target:3",
        Flint="fire:machine-gun target:1",
        Comet=AT_9,
    )
    top.run(
        shot(3, "6,6,1", "front"), shot(1, "6,6,5,1", "rear"), shot(2, "6,6,1", "front"), "/next"
    )
    # Spark doubles $500 + $100 for the D2 of a wound. Flint hit a team-mate. Comet died.
    holds(top.do("/ldb finish"), scores=[1200, 150])
    spark, flint, recruit, anvil = top.game.duellists
    assert (flint.points, spark.points) == ({"driver": 1, "gunner": 2}, {"driver": 2, "gunner": 1})
    assert [each.prestige for each in (spark, recruit, anvil)] == [2, 0, 1]
    assert top.allows(f"/ldb recruit duellist:'{recruit.name}' name:Ember")


def test_the_stock_cars_cannot_be_changed_or_claimed():
    top = arena()
    for line in ("edit field:hc value:9", "assign", "remove"):
        assert "stock car" in top.refused(f"/vehicle {line} vehicle:'Car 1'")
    assert "GM" in top.refused("/repair vehicle:'Car 1' part:front amount:1", by="ann")


def test_finishing_waits_for_the_shots_and_leaves_no_oil_behind():
    top = reveal(arena(), Spark=AT_9, Comet="fire:oil")
    assert "Resolve the shot of Car 1" in top.refused("/ldb finish")
    assert top.run("/ldb no-shot vehicle:1", "/ldb finish").game.markers == []


def test_the_arena_finishes_once_one_team_is_left():
    top = staged().run("/ldb leave duellist:Comet")
    assert (top.game.stage, car(top, 3).counter) == ("orders", None)
    play(top, Spark=f"{GUN}nearest")
    assert top.run("/ldb leave duellist:Anvil").game.stage == "paddock"
    assert top.run("/ldb arena template:stock").game.arena is None


def test_a_dead_duellist_keeps_their_name_once_a_recruit_has_stepped_in():
    top = staged().run("/damage vehicle:'Car 1' part:driver amount:9", "/ldb finish")
    assert "Spark" not in [each.name for each in top.game.duellists]
    assert top.rules.called(top.game, car(top, 1)) == "Spark of Reds"
    assert driven_by(top.game, car(top, 1).id) == "Spark of Reds, who died"
