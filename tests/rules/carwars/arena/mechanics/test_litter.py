"""Which of the counters on the floor a vehicle meets (p22-23)."""

import pytest

from rules.carwars import events
from tests.rules.carwars.arena.mechanics.test_moves import STRAIGHT, ace
from tests.rules.carwars.arena.screens.test_planner import plan
from tests.rules.carwars.arena.staging import kinds, staged
from tests.rules.ldb import support as ldb

pytestmark = pytest.mark.usefixtures("dealt_in_order")


@pytest.mark.parametrize(("kind", "difficulty"), [("debris", 1), ("obstacle", 3)])
@pytest.mark.parametrize(("y", "is_met"), [(9.6, False), (9, True)])
def test_what_it_starts_the_phase_on_does_not_hurt_it(kind, difficulty, y, is_met):
    counter = f"/arena counter kind:{kind} x:10 y:{y}"
    top, league = ace(30, then=[counter]), ldb.staged(30, (10, 10, 0)).run(counter)
    assert ("no roll" not in plan(top)[1]["Control"]) == is_met
    top.do(STRAIGHT)
    ldb.play(league)
    for each in (top, league):
        assert [test.difficulty for test in each.events(events.Tested)] == [difficulty] * is_met


def test_a_pushed_vehicle_sets_off_mines():
    top = staged(("Ace", 50, 10, 10, 0), ("Rig", 0, 10, 9.2, 90))
    top.run("/arena counter kind:mines x:10 y:8.4")
    top.do(f"{STRAIGHT} dice:{','.join('1' * 40)}", spare=True)
    assert ([each.vehicle for each in top.events(events.Mined)], "mines" in kinds(top)) == (
        [2],
        False,
    )
