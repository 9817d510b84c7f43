"""Dice that a player rolled at their own table."""

import pytest

from rules.core.pages import Redirect


def test_dice_that_run_short_name_the_next_one(top):
    with pytest.raises(Redirect, match="d8 for facing") as short:
        top.do("/skid cause:oil speed:7 dice:3")
    assert short.value.retry == "/skid cause:oil speed:7 dice:3,"


def test_spare_and_impossible_dice(top):
    top.do("/crash speed:4 dice:'3 5, 6'", spare=True)
    assert "entered: 3. Unused: 5, 6." in top.said
    assert "1 to 8" in top.refused("/crash speed:4 dice:0")
    assert "no die face" in top.refused("/crash speed:4 dice:3,five")
    assert "B7" in top.refused("/sidecar fire range:1 strength:1 defenders:3 cards:b7")


def test_a_house_rule_keeps_entered_dice_for_the_gm(top):
    top.run("/game start game:battlecars", "/game rule name:'Entered Dice' value:GM")
    assert "GM" in top.refused("/roll expression:d6 dice:6", by="ann")
    assert top.allows("/roll expression:d6", by="ann")
    assert top.allows("/roll expression:d6 dice:6")
