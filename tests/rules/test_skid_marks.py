"""Skid marks stay where the tyres slid, for as long as the map does."""

from random import Random

import pytest

from rules.battlecars.state import MOST_SKID_MARKS as MOST_ON_A_BOARD
from rules.carwars.arena.commands.drive import Drive
from rules.carwars.state import MOST_SKID_MARKS
from rules.chance.branches import SampleDice
from rules.common.board.maps import picture_of
from rules.common.recap.board_reel import BoardReel
from rules.core.engine import apply
from rules.core.events import Moved
from rules.core.views import View
from rules.space.plane import Pose
from tests.support.tabletop import Tabletop, events_in


def arena(speed=30):
    return Tabletop(
        "/game start game:carwars",
        f"/carwars add name:Ace body:sedan hc:9 tyre:20 speed:{speed}",
        "/arena new layout:bowl",
        "/arena place vehicle:Ace x:15 y:20 heading:0",
    )


def board():
    return Tabletop(
        "/game start game:battlecars",
        "/vehicle add name:Viper speed:4",
        "/map new layout:open",
        "/map place vehicle:Viper at:H15 facing:N",
    )


def marks(top):
    return list(picture_of(top.rules, top.game).skid_marks)


def everything_in(top):
    return [event for logged in top.logged_events for event in events_in(logged)]


def test_steady_driving_and_gentle_braking_leave_none():
    top = arena(50).run("/drive move:'right 30'", "/next", "/drive speed:40")
    assert marks(top) == []


def test_hard_braking_marks_the_last_stretch_and_undo_takes_that_back():
    top = arena(50).run("/drive move:straight", "/next", "/drive speed:30")
    assert marks(top) == [(Pose(15, 20), Pose(15, 19), 1)]
    assert marks(top.run("/undo")) == []


def test_a_t_stop_leaves_a_mark_that_stays_until_the_arena_goes():
    top = arena().run("/drive move:'t-stop right'")
    assert marks(top) == [(Pose(15, 20, 0), Pose(15, 19, 90), 1)]
    assert marks(top.run("/arena place vehicle:Ace x:10 y:10"))
    assert marks(top.run("/arena new layout:open")) == []


@pytest.mark.parametrize("owed", ["fishtail", "spinout", "skid"])
def test_a_crash_leaves_its_mark_when_the_counter_moves(owed):
    top = arena()
    game = top.game.copy()
    car = game.vehicles[0]
    if owed == "fishtail":
        car.counter.fishtail(30, "left")
    else:
        car.counter.throw()
        car.tumble, car.skid_owed = ("spinout", 0) if owed == "spinout" else (None, 0.5)
    scene = apply(top.rules, View(game), Drive(vehicle=car.id), SampleDice(Random(0)))
    (mark,) = scene.game.skids
    assert mark.start == Pose(15, 20, 0)
    assert mark.end.heading == {"fishtail": 30, "spinout": 90, "skid": 0}[owed]
    assert owed == "fishtail" or mark.end.y == {"spinout": 19, "skid": 19.5}[owed]


def test_an_arena_keeps_only_the_latest():
    game = arena().game.copy()
    for heading in range(1, MOST_SKID_MARKS + 11):
        game.leave_skid_mark(game.vehicles[0], Pose(9, 9), Pose(9, 8, heading))
    assert [each.end.heading for each in game.skids] == list(range(11, MOST_SKID_MARKS + 11))


def test_an_arenas_replay_lays_each_mark_in_its_turn():
    top = arena().run("/drive move:'t-stop right'")
    reel = top.rules.reel(top.game, events := everything_in(top))
    assert not reel.frame().skid_marks
    for event in events:
        reel.play(event)
    assert reel.frame().skid_marks == marks(top) != []


def test_an_arenas_replay_shows_a_wheelie_from_when_it_began():
    top = Tabletop(
        "/game start game:carwars",
        "/carwars add name:Rig body:cycle hc:9 speed:50",
        "/arena new layout:bowl",
        *("/drive move:straight", "/next", "/drive move:wheelie"),
    )
    reel, postures = top.rules.reel(top.game, events := everything_in(top)), []
    for event in events:
        reel.play(event)
        postures += [reel.frame().pieces[0].appearance.posture] * isinstance(event, Moved)
    assert postures == ["", "wheelie"]


@pytest.mark.parametrize("gone", [["/map new"], ["/map remove", "/map new"], ["/undo"]])
def test_a_skid_marks_the_points_that_it_drifts_through(gone):
    top = board().run("/skid cause:oil dice:1,1")
    drift = top.entries[-1].facts["drift"]
    assert [list(map(str, each)) for each in marks(top)] == [
        [f"H{15 - n}" for n in range(drift + 1)]
    ]
    assert "Skid marks from H15" in picture_of(top.rules, top.game).description
    reel = BoardReel(top.rules, top.game, events := everything_in(top))
    assert not reel.frame().skid_marks
    for event in events:
        reel.play(event)
    assert reel.frame().skid_marks == marks(top)
    assert marks(top.run(*gone)) == []


def test_a_board_keeps_only_the_latest():
    top = board()
    for _ in range(MOST_ON_A_BOARD + 2):
        top.run(
            "/map place vehicle:Viper at:H15 facing:N",
            "/skid cause:oil speed:4 dice:1,1 override:True",
        )
    assert len(marks(top)) == MOST_ON_A_BOARD
