"""Positions in which one kind of move is plainly best, and the ace finds it."""

import pytest

from rules.carwars.arena.mechanics.targets import prospects
from rules.carwars.events import Jumped, Tripped
from rules.core.events import Collided
from tests.support.choices import choice, duel

NORTHWARDS = (20, 30, 0)
AHEAD, FAR_AHEAD, TO_THE_RIGHT = (20, 22, 0), (20, 14, 0), (30, 22, 90)
RAMP = "/arena ramp x:20 y:28.7 heading:0"
KNOCK_OUT = "/damage vehicle:A part:driver amount:2"


def make(top):
    """Make the ace's move, and give the maneuver in it."""
    move = choice(top, 1)
    top.do(f"/drive vehicle:A move:'{move.move}' speed:{move.speed or top.game.find('A').speed:g}")
    return move.orders.maneuver


def events_in(top, phases):
    """List what befalls the first car as it goes straight on."""
    events = []
    for _ in range(phases):
        top.do("/next")
        events += top.events(Collided) + top.events(Tripped) + top.events(Jumped)
    return [type(each) for each in events if each.vehicle == 1]


@pytest.mark.parametrize(("kind", "drift"), [("obstacle", "drift"), ("mines", "steep-drift")])
def test_it_drifts_round_litter_and_keeps_its_guns_on_target(kind, drift):
    top = duel(NORTHWARDS, AHEAD, speed=45).run(f"/arena counter kind:{kind} x:20.3 y:28")
    turn = make(top)
    assert (turn.kind, turn.side) == (drift, "left")
    assert events_in(top, 4) == []
    assert any(prospects(top.game, top.game.find("A")))
    assert top.game.find("A").damage_in_all == 0


def test_it_goes_straight_where_nothing_is_in_its_way():
    top = duel(NORTHWARDS, AHEAD, speed=45).run("/arena counter kind:obstacle x:20.6 y:28")
    assert not choice(top, 1).orders.maneuver


def test_it_swerves_to_pass_outside_what_a_bend_would_meet():
    top = duel(NORTHWARDS, TO_THE_RIGHT, speed=45)
    top.run("/arena counter kind:obstacle x:21.6 y:28.6", "/arena counter kind:mines x:20.3 y:27")
    turn = choice(top, 1).orders.maneuver
    assert (turn.kind, turn.side) == ("swerve", "right")


def test_a_controlled_skid_takes_it_round_the_end_of_a_wall():
    top = duel(NORTHWARDS, TO_THE_RIGHT, speed=45)
    top.do("/arena wall x:20.8 y:28.8 to_x:20.8 to_y:32.8 height:low")
    turn = make(top)
    assert (turn.side, bool(turn.controlled)) == ("right", True)
    assert events_in(top, 4) == []


@pytest.mark.parametrize("speed", [40, 60])
def test_it_skids_on_purpose_where_no_bend_would_miss_the_wall(speed):
    top = duel((12, 0.9, 0), (22, 3, 90), speed=speed)
    turn = choice(top, 1).orders.maneuver
    assert (turn.skid, turn.side, turn.angle) == (True, "right", 90)


@pytest.mark.parametrize(
    ("speed", "beyond"),
    [
        (30, ["/arena wall x:12 y:27.45 to_x:28 to_y:27.45 height:low"]),
        (40, [f"/arena counter kind:mines x:{x / 2} y:27.4" for x in range(34, 47)]),
    ],
    ids=["a low wall", "mines"],
)
def test_it_speeds_up_to_jump(speed, beyond):
    top = duel(NORTHWARDS, FAR_AHEAD, speed=speed).run(RAMP, *beyond)
    assert not make(top)
    assert events_in(top, 6) == [Jumped]


@pytest.mark.parametrize("beyond", [[], ["/arena wall x:12 y:26.5 to_x:28 to_y:26.5"]])
def test_it_keeps_off_a_ramp_that_leads_to_nothing_or_to_a_high_wall(beyond):
    top = duel(NORTHWARDS, FAR_AHEAD, speed=40).run(RAMP, *beyond)
    make(top)
    assert Jumped not in events_in(top, 3)


def with_a_substitute(*then):
    return duel(NORTHWARDS, (20, 27.5, 0), speed=40, model="magistrate").run(KNOCK_OUT, *then)


def test_a_substitute_leaves_the_wheel_alone_to_take_a_good_shot():
    top = with_a_substitute()
    orders = choice(top, 1).orders
    assert (orders.maneuver, orders.speed) == (None, None)


@pytest.mark.parametrize(("rival", "fires"), [((18, 30, 0), True), ((18, 4, 0), False)])
def test_a_substitute_holds_fire_if_it_must_steer_later_in_the_turn(rival, fires):
    top = duel((20, *rival[1:]), rival, speed=40, model="magistrate").run(KNOCK_OUT)
    top.run("/drive vehicle:A move:straight", "/drive vehicle:B move:straight")
    assert (choice(top, 1).slash == "carwars fire") == fires
