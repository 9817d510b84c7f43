"""How an arena and a championship end, other than by the last team standing."""

import pytest

from rules.core.events import Won
from tests.rules.ldb.support import AT_9, arena, phase, play, reveal, shot, staged
from tests.support.tabletop import Tabletop

pytestmark = pytest.mark.usefixtures("dealt_in_order")

NEXT_RUN = "/ldb arena template:stock"


def earn(top):
    """Spark of the Reds does 4 damage to a phantom."""
    return reveal(top, Spark=AT_9).run(shot(1, "6,6,4"), "/next")


@pytest.mark.parametrize(("runs", "setting"), [(5, ()), (1, ("1",)), (7, ("7",))])
def test_a_championship_lasts_five_runs_unless_the_gm_says(runs, setting):
    top = earn(arena(20, *(f"/ldb setting name:runs value:{n}" for n in setting)))
    for _ in range(runs - 1):
        assert "champions" not in top.do("/ldb finish")
        top.do(NEXT_RUN)
    assert top.do("/ldb finish")["champions"] == [1]
    assert top.events(Won) == [Won((-1,))]
    assert f"over after {runs} run" in top.refused(NEXT_RUN)


def test_the_runs_cannot_be_fewer_than_have_begun():
    top = arena().run("/ldb finish", NEXT_RUN)
    assert "Run 1 has been played" in top.refused("/ldb setting name:runs value:1")
    assert "1 to 20" in top.refused("/ldb setting name:runs value:0")
    assert top.run("/ldb setting name:runs value:2").game.runs == 2


@pytest.mark.parametrize("setting", ["/ldb setting name:seconds value:2", "/game goal limit:2"])
@pytest.mark.parametrize(("opening", "step"), [(arena, phase), (staged, play)])
def test_each_arena_finishes_after_its_last_second_on_either_map(setting, opening, step):
    top = opening(0).run(setting)
    for run in (1, 2):
        for _ in range(6):
            assert top.game.stage == "orders"
            step(top)
        assert (top.game.stage, top.game.runs_finished, top.rules.result(top.game)) == (
            "paddock",
            run,
            None,
        )
        top.do(NEXT_RUN + (" layout:bowl" if step is play else ""))


def test_only_what_the_bot_sets_up_has_a_limit_unasked():
    assert not arena().game.contest.goals.limit
    assert Tabletop("/game start game:ldb", "/game quick").game.contest.goals.limit
    lifted = arena(20, "/game goal limit:2", "/ldb setting name:seconds value:None")
    assert not lifted.game.contest.goals.limit


@pytest.mark.parametrize(
    "goal", ["kill:2", "finish:4,10-8,10", "laps:2 limit:9", "side:Reds", "points:3", "stunt:1"]
)
def test_the_league_takes_no_goal_but_a_limit(goal):
    assert "LDB keeps its own pay" in staged().refused(f"/game goal {goal}")
