"""The ace's orders in staged positions."""

import pytest

from tests.rules.ldb.support import play, staged
from tests.support.choices import choice

pytestmark = pytest.mark.usefixtures("dealt_in_order")

FAR = (80, 80, 0)


def order(own, mate, rival, *then, speed=40):
    """Give Spark's order, once every duellist has been revealed and put in place."""
    top = staged(speed, hc=3)
    play(top, **dict.fromkeys(["Spark", "Flint", "Comet", "Anvil"], "fire:oil"))
    for number, (x, y, heading) in enumerate([own, mate, rival, (70, 80, 0)], 1):
        top.do(f"/arena place vehicle:'Car {number}' x:{x} y:{y} heading:{heading}")
    return choice(top.run(*then), top.game.teams[0].seat)


def test_it_fires_at_a_rival_in_the_clear():
    assert order((40, 50, 0), FAR, (40, 45, 0)).target.car == 3


def test_it_wastes_no_shot_through_smoke():
    smoke = [f"/arena counter kind:smoke x:{x / 2} y:{y}" for x in range(78, 83) for y in (45, 46)]
    assert not order((40, 50, 0), FAR, (40, 45, 0), *smoke).target


def test_it_holds_a_shot_that_could_fly_on_into_its_team_mate():
    assert not order((40, 50, 0), (40, 43, 0), (40, 45, 0)).target


def test_it_drifts_round_mines_as_it_fires():
    given = order((40, 50, 0), FAR, (40, 44, 0), "/arena counter kind:mines x:40.3 y:47.6")
    assert (given.move.kind, given.move.side, given.target.car) == ("steep-drift", "left", 3)


@pytest.mark.parametrize("advanced", ["on", "off"])
def test_it_skids_on_purpose_only_under_the_house_rule(advanced):
    wall = "/arena wall x:30 y:49 to_x:50 to_y:49"
    rule = f"/game rule name:advanced-maneuvers value:{advanced}"
    turn = order((40, 50, 0), FAR, (48, 52, 90), wall, rule).move
    assert bool(turn and turn.skid) == (advanced == "on")
