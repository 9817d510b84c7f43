"""How an arena and a championship end, other than by the last team standing."""

from random import Random

import pytest

from rules.chance.branches import SampleDice
from rules.common.board.markers import AddMarker
from rules.common.scenarios.goals import score_lines
from rules.core.engine import apply
from rules.core.events import Decided, Tied, Won
from rules.core.views import View
from rules.referee.store import Template
from tests.rules.ldb.support import (
    AT_9,
    DUELLISTS,
    arena,
    entrant,
    phase,
    play,
    reveal,
    shot,
    staged,
)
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


GREENS = "/ldb team name:Greens first:Moss second:Fern"


def three_teams():
    """The Greens enter first, so they have cars 1 and 2."""
    return arena(0, GREENS)


def score(top):
    return "".join(line.text for line in score_lines(top.rules, top.game))


def test_a_team_that_concedes_leaves_the_arena_and_is_dealt_no_more():
    top = three_teams().run("/ldb order duellist:Moss speed:max", "/concede vehicle:Greens")
    assert [entrant(top, car).out for car in (1, 2, 3)] == ["left", "left", ""]
    assert (top.up, top.events(Decided)) == (["Reds", "Blues"], [])
    top.run("/ldb finish", NEXT_RUN)
    assert "4 duellists and 8 phantoms" in top.said
    assert not top.allows("/ldb order duellist:Moss speed:max")
    assert "3. Greens (conceded)" in top.run("/ldb finish").said


@pytest.mark.parametrize("between_runs", [False, True])
def test_the_last_team_left_wins_whatever_the_others_had_earned(between_runs):
    top = earn(arena()).run(*["/ldb finish"] * between_runs, "/concede vehicle:Reds")
    assert top.events(Decided) == [Won((-4,), "conceded")]
    assert "The championship goes to Blues" in top.said
    assert "is over" in top.refused(NEXT_RUN)


def test_a_team_that_has_conceded_is_never_champion():
    top = earn(arena(20, "/ldb setting name:runs value:2")).run("/ldb finish", GREENS)
    top.run("/concede vehicle:Reds", NEXT_RUN, "/ldb finish")
    assert top.events(Decided) == [Tied()]  # the other two are level


def test_a_draw_is_offered_by_each_arenas_own_clock_and_finishes_only_that_arena():
    top = arena(0)
    earn(phase(phase(phase(top))))  # harm in second 2
    top.run("/ldb finish", NEXT_RUN)
    for _ in range(30):
        assert not top.allows("/draw")
        top.run("/ldb resolve", "/next")
    top.do("/draw")
    assert (top.game.runs_finished, top.rules.result(top.game)) == (2, None)
    assert not top.allows("/draw")
    assert not top.run(NEXT_RUN).allows("/draw")


def test_an_arena_in_which_no_duellist_can_move_or_fire_is_finished():
    """A cycle with one wheel shot off cannot be ridden, and yet is no kill."""
    top = arena(0).run("/ldb finish")
    top.templates["cycle"] = Template('name = "cycle"\nbody = "cycle"\nhc = 2\nweapons = []', None)
    top.do("/ldb arena template:cycle droppers:oil")
    for name in DUELLISTS:  # to stand still gives each away
        top.do(f"/ldb order duellist:{name} speed:0")
    top.run("/next", "/next")
    top.run(*(f"/damage vehicle:'Car {n}' part:front-tyre amount:99" for n in range(1, 5)))
    game = top.game
    for cycle, stage in zip(game.vehicles, ["orders"] * 3 + ["paddock"], strict=False):
        cycle.shot_off = cycle.blown = ["front-tyre"]
        view = View(game, top.table.snapshot.secrets)
        assert apply(top.rules, view, AddMarker("flag"), SampleDice(Random(0))).game.stage == stage


def test_the_score_line_holds_each_teams_total_so_far():
    top = earn(arena())
    assert score(top) == "Reds $450 · Blues $0"  # 4 damage at $100, and a D1 hazard at $50
    assert score(top.run("/ldb finish", NEXT_RUN)) == "Reds $900 · Blues $0"


@pytest.mark.parametrize("rammer", [3, 8])
def test_it_tells_neither_a_phantoms_pay_nor_a_hidden_duellists(rammer):
    top = reveal(arena()).run(f"/ldb ram vehicle:{rammer} target:9 type:t-bone side:left", "/next")
    assert top.game.ledger
    assert entrant(top, rammer).hidden
    assert score(top) == "Reds $0 · Blues $0"


@pytest.mark.parametrize(
    ("fate", "pay"),
    [([], "Reds: Spark $450 × 2 (alive) = $900"),
     (["/ldb leave duellist:Spark"], "Reds: Spark $450 × 1 (left) = $450")],
)  # fmt: skip
def test_a_runs_result_shows_its_multipliers(fate, pay):
    assert pay in earn(arena()).run(*fate, "/ldb finish").said


def test_the_score_warns_of_the_multiplier_once_an_earner_has_lost_it():
    top = earn(arena()).run("/ldb leave duellist:Spark")
    assert score(top) == "Reds $450 · Blues $0 · before ×2 for survivors"
