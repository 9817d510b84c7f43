"""A stunt is its driver's choice, since the source says "may attempt"."""

import pytest

from rules.carwars import events
from rules.carwars.arena.mechanics.moves import Orders
from rules.carwars.arena.screens.planner import Planner
from rules.core.pages import dead_key
from tests.rules.carwars.arena.mechanics.test_moves import STRAIGHT, ace
from tests.rules.carwars.arena.screens.test_planner import plan
from tests.rules.carwars.mechanics.test_duel import car, duel
from tests.rules.ldb import support as ldb
from tests.support.tabletop import holds

UNDER_ONE_SIDE = "/arena ramp x:9.1 y:9.75 heading:0"
OBSTACLE = "/arena counter kind:obstacle x:10 y:8.2"
IN_A_WHEELIE = ["/drive move:wheelie", "/next", "/next"]


def tools(top):
    planner = Planner(top.rules, top.game, car(top), Orders(), lambda label, *_: dead_key(label))
    return [each.label for each in planner.page().tools]


@pytest.mark.parametrize(
    ("body", "move", "difficulty", "side"),
    [
        ("sedan", "straight", 1, None),
        ("sedan", "two-wheel", 5, "left"),
        ("van", "two-wheel", 7, "left"),
        ("oversized", "two-wheel", 9, "left"),
    ],
)
def test_a_ramp_under_one_side_is_only_clipped_unless_chosen(body, move, difficulty, side):
    top = ace(30, f"body:{body}", "hc:9", then=[UNDER_ONE_SIDE])
    if body == "oversized":
        top.do("/arena place x:10 y:10.5 heading:0")
    assert ("Two-wheel" in tools(top), "Two-wheel" in tools(ace(30))) == (True, False)
    assert f"difficulty {difficulty}" in plan(top, move)[1]["Control"]
    holds(top.do(f"/drive move:{move}"), difficulty=difficulty)
    assert car(top).raised_side == side


@pytest.mark.usefixtures("dealt_in_order")
@pytest.mark.parametrize(("move", "difficulty"), [("straight", 1), ("two-wheel", 5)])
def test_so_it_is_in_ldb(move, difficulty):
    top = ldb.staged(30, (10, 10, 0)).run(
        UNDER_ONE_SIDE, "/game rule name:advanced-maneuvers value:on"
    )
    ldb.play(top, Spark=f"move:{move}")
    assert [each.difficulty for each in top.events(events.Tested) if each.vehicle == 1] == [
        difficulty
    ]
    assert bool(ldb.car(top, 1).raised_side) == (move == "two-wheel")


@pytest.mark.parametrize(("move", "difficulty"), [("straight dice:1,1", 3), ("mount", 2)])
def test_a_wheelie_hits_an_obstacle_unless_it_is_mounted(move, difficulty):
    top = ace(30, "body:cycle", "hc:9", then=[OBSTACLE, *IN_A_WHEELIE])
    assert tools(top)[:2] == ["Come down", "Mount"]
    holds(top.do(f"/drive move:{move}"), difficulty=difficulty)


@pytest.mark.parametrize(("body", "stunt"), [("cycle", "wheelie"), ("van", "two-wheel")])
def test_a_vehicle_that_stops_comes_down(body, stunt):
    table = duel(f"body:{body} hc:9 speed:10").run(f"/carwars {stunt} action:start")
    top = ace(10, f"body:{body}", "hc:9", then=[UNDER_ONE_SIDE, f"/drive move:{stunt}"])
    for each in (table, top):
        assert car(each.run("/next")).stance
        assert "Ace is " in each.said  # whose roll it is, and why
        assert car(each).stance_in_words in each.said
        assert not car(each.run("/carwars speed speed:0")).stance
        assert not each.run("/next").events(events.Tested)


def test_a_wheelie_can_end_on_a_half_move():
    top = ace(15, "body:cycle", "hc:3", then=IN_A_WHEELIE)
    holds(top.do("/drive move:'come down'"), y=8.5, handling=3 - 2 - 1 + 2)


def test_a_stunt_with_nothing_to_try_it_on_goes_straight():
    top = ace(30)
    assert top.do("/drive move:two-wheel")["y"] == ace(30).do(STRAIGHT)["y"]
    assert not car(top).stance
