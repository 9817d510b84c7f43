"""A planner that has been used or outdated says so, and loses its keys."""

import pytest

from tests.support.seating import duel, solo

PLANNERS = [
    ("battlecars", "Plan turn", "Go"),
    ("carwars", "Plan", "Go"),
    ("ldb", "Give orders", "Seal"),
]
_RECEIPTS = {"battlecars": "done", "carwars": "straight on for 3 turns", "ldb": "sealed"}


@pytest.fixture(params=["quick", "slow"])
def _at_either_pace(request, server, monkeypatch):
    if request.param == "slow":
        server.slow_down(monkeypatch)


@pytest.mark.parametrize(("game", "opener", "go"), PLANNERS)
async def test_the_picture_sits_directly_above_the_keys(table, game, opener, go):
    planner = await (await solo(table, game)).press(opener)
    words, gallery, *rows = planner.messages[-1].components
    assert ("Ammo" in words["content"], len(gallery["items"])) == (True, 1)
    assert {row["type"] for row in rows} == {1}
    assert go in planner.buttons


@pytest.mark.parametrize(("game", "opener", "go"), PLANNERS)
@pytest.mark.usefixtures("_at_either_pace")
async def test_a_used_planner_says_so(table, game, opener, go):
    planner = await (await solo(table, game)).press(opener)
    answer = await planner.press(go)
    assert _RECEIPTS[game] in planner.text.lower()
    assert (go in planner.buttons, planner.messages[-1].attachments) == (False, [])
    assert not answer.private


@pytest.mark.usefixtures("_at_either_pace")
async def test_an_outdated_planner_says_so(table):
    await duel(table, board=True)
    planner = await table.do("/move", "ann")
    keys = set(planner.buttons)
    await table.do("/turn end override:true")
    await planner.press("Go", "ann")
    assert "did nothing" in planner.text
    assert (keys & set(planner.buttons), planner.messages[-1].attachments) == (set(), [])


@pytest.mark.usefixtures("_at_either_pace")
async def test_a_planner_that_cannot_be_redrawn_says_why(table):
    await duel(table, board=True)
    planner = await table.do("/move", "ann")
    await table.do("/vehicle remove vehicle:Viper")
    await planner.press(planner.buttons[0], "ann")
    assert ("no vehicle" in planner.text, planner.controls) == (True, [])
