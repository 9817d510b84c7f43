"""Who is paid for what."""

import pytest

from rules.carwars import events
from rules.ldb.mechanics.pay import earnings
from tests.rules.ldb.support import (
    AT_9,
    arena,
    car,
    entrant,
    park,
    reveal,
    shot,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_the_best_sources_share_the_pay():
    top = arena(20, "/ldb setting name:damage-pay value:60", "/ldb setting name:hazard-pay value:0")
    reveal(top, Spark=AT_9, Flint=AT_9, Comet=AT_9)
    top.run(shot(1, "6,6,2"), shot(2, "6,6,1"), shot(3, "6,6,2"), "/next")
    assert [earnings(top.game, number) for number in (1, 2, 3)] == [150, 0, 150]


@pytest.mark.parametrize(
    ("ram", "paid"), [("head-on dice:1,1,1", [400, 400]), ("t-bone side:left dice:3", [350, 0])]
)
def test_a_head_on_pays_both_and_any_other_collision_its_cause(ram, paid):
    top = reveal(arena()).run(f"/ldb ram vehicle:1 target:3 type:{ram}", "/next")
    assert [earnings(top.game, number) for number in (1, 3)] == paid


def test_team_mates_earn_nothing_from_a_head_on():
    top = reveal(arena()).run("/ldb ram vehicle:1 target:2 type:head-on dice:3,3,3", "/next")
    holds(top.do("/ldb finish"), scores=[0, 0])


def test_damage_from_mines_is_paid_for_and_can_kill():
    top = reveal(arena(10))
    top.do("/ldb hazard vehicle:3 difficulty:1 by:1 damage:5 part:driver dice:2")
    assert top.game.entrants[3].dead  # at −2 DP, on a die of 2
    top.do("/next")
    assert [paid.points for paid in top.game.ledger if paid.cause == "damage"] == [5]


def test_a_head_on_into_a_wreck_pays_nobody():
    top = reveal(arena(40))
    park(top, 3)
    top.run("/damage vehicle:'Car 3' part:driver amount:3", "/next")
    reveal(top).run("/ldb ram type:head-on vehicle:1 target:3 dice:3,3,3", "/next")
    assert top.game.ledger == []


def test_the_ledger_keeps_to_what_was_scored_after_a_team_mates_death():
    top = reveal(arena(armour=0), at_own_side=["Spark"], Spark="fire:machine-gun target:2")
    top.run(
        "/damage vehicle:'Car 2' part:driver amount:2", f"{shot(1, '6,6,6,6,1')}", "/ldb finish"
    )
    assert entrant(top, 2).dead
    assert (top.game.teams[0].total, earnings(top.game, car(top, 1).id)) == (0, 0)


def test_a_mine_that_kills_is_one_hazard_paid_once():
    top = reveal(arena()).run("/ldb hazard vehicle:1 difficulty:3 by:3 damage:3 part:driver")
    assert (top.events(events.Tested), top.left("Car 1", "driver")) == ([], 0)
    assert ("keeps control" in top.said, "driver is out" in top.said) == (False, True)
    top.run("/next")
    assert [(each.cause, each.points) for each in top.game.ledger] == [("damage", 3), ("hazard", 3)]
