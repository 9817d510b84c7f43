"""The computer plays to a game's goals: it races, flees, cuts off and does stunts."""

from random import Random

import pytest

from benchmarks.matches import thought_out
from benchmarks.scenarios import against_random, among_computers
from rules.chance.branches import SampleDice
from rules.chance.computer import choose
from rules.core.engine import apply
from rules.core.events import Collided, Hit
from rules.core.goals import Result
from rules.core.views import View
from tests.support.choices import choice
from tests.support.tabletop import Tabletop

A = 1
PARKED_FAR_OFF = (38, 38, 180)


def play(top, rounds, until=lambda game: False):
    """The ace drives A, and the others do what time would. Gives the game and its events."""
    rules, view, dice, events = top.rules, View(top.game), SampleDice(Random(0)), []
    while view.game.round <= rounds and not (rules.is_over(view.game) or until(view.game)):
        duty = rules.owed(view.game)[0]
        is_its = duty.seat == A
        move = thought_out(choose(rules, view, duty, "ace"))[0] if is_its else duty.default(view)
        scene = apply(rules, view, move, dice)
        view = scene.view
        events += scene.events
    return view.game, events


def crashes(events):
    return [each for each in events if isinstance(each, Collided) and each.vehicle == A]


def arena(start, goals, model="hornet", speed=30, other=PARKED_FAR_OFF):
    top = Tabletop("/game start game:carwars", "/arena new width:40 height:40")
    for name, mph, (x, y, heading) in (("A", speed, start), ("B", 0, other)):
        top.do(f"/carwars add name:{name} template:{model} speed:{mph}")
        top.do(f"/arena place vehicle:{name} x:{x} y:{y} heading:{heading}")
    return top.run(f"/game goal {goals}")


def board(goals, a="J18 facing:N", b="A1 facing:N", sides=("Reds", "Blues"), speeds=(4, 0)):
    top = Tabletop("/game start game:battlecars")
    for name, side, speed in zip("AB", sides, speeds, strict=True):
        top.do(f"/vehicle add name:{name} template:bike side:{side} speed:{speed}")
    top.run("/map new layout:open width:20 height:20", "/turn order dice:1")
    top.run(f"/map place vehicle:A at:{a}", f"/map place vehicle:B at:{b}")
    return top.run(f"/game goal {goals}")


def test_a_bike_goes_round_a_building_and_takes_the_checkpoint_first():
    top = board("checkpoints:J3 finish:R17").run("/map paint terrain:building at:D9-P11")
    game, events = play(top, 8)
    assert game.contest.result == Result((A,), "finish")
    assert not crashes(events)


def test_a_chased_bike_flees_to_the_finish_rather_than_fight():
    top = board("finish:T1-T20 side:Reds", a="J10 facing:N", b="G10 facing:W")
    assert play(top, 2)[0].contest.result == Result((A,), "finish")


def test_a_hunter_makes_for_where_its_quarry_is_going():
    top = board("finish:R1 side:Blues", a="J5 facing:E", b="R20 facing:N", speeds=(4, 4))
    game, _ = play(top, 1, until=lambda game: game.find("A").done)
    column, row = game.find("A").point
    assert column > 12
    assert row < 12


def test_a_bike_neither_rams_nor_shoots_the_ally_in_its_way():
    top = board("finish:J2", b="J15 facing:N", sides=("Reds", "Reds"))
    game, events = play(top, 4)
    assert game.contest.result.how == "finish"
    assert not any(isinstance(each, Collided | Hit) for each in events)


def test_a_car_drives_round_a_wall_to_the_finish():
    top = arena((20, 30, 0), "finish:18,14-22,14").run("/arena wall x:8 y:20 to_x:26 to_y:20")
    game, events = play(top, 9)
    assert game.contest.result == Result((A,), "finish")
    assert not crashes(events)


def test_a_car_speeds_up_on_a_straight_and_brakes_for_a_hairpin():
    straight = arena((20, 38, 0), "finish:16,2-24,2", speed=50)
    hairpin = arena((20, 14, 0), "checkpoints:16,10-24,10 finish:16,36-24,36", speed=50)
    assert choice(hairpin, A).speed < 50 < choice(straight, A).speed


def test_a_car_neither_rams_nor_shoots_the_ally_in_its_way():
    top = Tabletop("/game start game:carwars")
    for name, side, speed in (("A", "Reds", 40), ("B", "Reds", 0), ("C", "Blues", 0)):
        top.do(f"/carwars add name:{name} template:hornet speed:{speed} side:{side}")
    top.run("/arena new width:40 height:40", "/game goal finish:18,18-22,18")
    for name, x, y in (("A", 20, 30), ("B", 20, 25), ("C", 2, 2)):
        top.do(f"/arena place vehicle:{name} x:{x} y:{y} heading:0")
    game, _ = play(top, 5)
    assert game.contest.result == Result((1, 2), "finish")
    assert game.find("B").damage_in_all == 0


@pytest.mark.parametrize(("points", "side"), [("kill:1 lap:5", "left"), ("kill:20 lap:1", "right")])
def test_a_car_goes_for_laps_or_kills_by_their_worth(points, side):
    goals = f"checkpoints:'8,16-8,24; 20,2-28,2' {points}"
    top = arena((20, 20, 0), goals, speed=50, other=(32, 20, 90))
    assert choice(top, A).orders.maneuver.side == side


def test_a_car_seeks_out_a_ramp_for_each_stunt_that_it_has_yet_to_score():
    top = arena((16, 36, 0), "stunt:1").run(
        "/arena ramp x:20 y:24 heading:0", "/arena ramp x:22 y:8 heading:0"
    )
    game, _ = play(top, 12, until=lambda game: len(game.contest.of(A).stunts) == 2)
    assert sorted(game.contest.of(A).stunts) == ["jump", "two-wheel"]


def test_a_cycle_holds_a_wheelie_for_a_turn_only_where_that_scores():
    scored, _ = play(arena((20, 36, 0), "stunt:1", "whippet"), 3)
    assert scored.contest.of(A).stunts == ["wheelie"]
    assert not scored.find("A").stance
    assert not play(arena((20, 36, 0), "kill:1", "whippet"), 1)[0].find("A").stance


@pytest.mark.parametrize("name", ["Two-lap race", "Chase"])
async def test_the_scenario_benchmark_plays_a_fight_to_its_result(name):
    assert await among_computers(name, 0) in ("place 1", "place 2")
    assert against_random(name, 0) == "ace"
