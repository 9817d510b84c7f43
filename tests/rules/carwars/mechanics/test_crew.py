"""Substitute drivers (p30, 38) and concussion (p21-22)."""

import pytest

from rules.carwars import events
from tests.rules.carwars.arena.screens.test_planner import plan
from tests.rules.carwars.arena.staging import place, staged
from tests.rules.carwars.mechanics.test_duel import AT_RIG, car, duel
from tests.rules.ldb import support as ldb
from tests.support.tabletop import Tabletop, holds

A_TURN = ["/next"] * 5
KNOCK_OUT = "/damage vehicle:Ace part:driver amount:2"
CONCUSSION = "/game rule name:concussion value:on"
EITHER_WAY = pytest.mark.parametrize("arena", [False, True])


def crewed(speed, arena, rival=0):
    """Ace is a van with a gunner and a turret."""
    top = Tabletop(
        "/game start game:carwars",
        f"/carwars add name:Ace template:bastion speed:{speed}",
        f"/carwars add name:Rig body:sedan hc:3 speed:{rival} armour:99",
    )
    places = ("Ace x:10 y:20 heading:0", "Rig x:14 y:18 heading:0")
    return top.run(*(["/arena new", *(f"/arena place vehicle:{at}" for at in places)] * arena))


def drift(arena):
    return "/carwars maneuver vehicle:Ace type:drift" + " side:left" * arena


def shot(arena):
    return f"{AT_RIG} dice:1,1" + ("" if arena else " range:4 side:left")


@EITHER_WAY
def test_a_car_has_not_lost_while_its_gunner_is_awake(arena):
    top = crewed(0, arena).run(KNOCK_OUT)
    assert (top.rules.is_decided(top.game), top.allows(shot(arena))) == (False, True)
    assert top.rules.winners(top.run(KNOCK_OUT.replace("driver", "gunner")).game) == (2,)


@EITHER_WAY
def test_a_substitute_steers_at_d2_more_and_then_cannot_fire(arena):
    top = crewed(10, arena).run(KNOCK_OUT)
    if arena:
        assert "difficulty 3" in plan(top, "drift left")[1]["Control"]
    holds(top.do(drift(arena)), difficulty=1 + 2)
    assert "cannot fire too" in top.refused(shot(arena))
    assert top.run(*A_TURN, "/next").allows(shot(arena))


@EITHER_WAY
def test_a_substitute_who_fires_cannot_drive_in_that_turn(arena):
    top = crewed(20, arena).run(KNOCK_OUT, "/next", shot(arena))
    assert "cannot drive too" in top.refused("/carwars speed vehicle:Ace speed:10")
    top.run(*["/next"] * 4)
    assert (car(top).speed, top.allows(drift(arena))) == (15, True)


def test_a_sidecars_passenger_only_steers():
    line = (
        "Heavy cycle, hvy. suspension, super cycle PP, 2 PR tires, cyclist. Armor: F10, B10. "
        "Heavy sidecar, imp. suspension, PR tire, passenger. Armor: F5, R5, L5, B5"
    )
    top = Tabletop("/game start game:carwars", f"/garage add name:Ace speed:20 line:'{line}'")
    holds(top.run(KNOCK_OUT).do(drift(False)), difficulty=1)
    assert not any(top.allows(f"/carwars speed speed:{mph}") for mph in (15, 25))
    assert car(top.run(*A_TURN)).speed == 15


@EITHER_WAY
def test_five_turns_at_rest_put_the_gunner_at_the_wheel(arena):
    top = crewed(0, arena).run(KNOCK_OUT, *A_TURN * 4)
    assert car(top).substitute == "gunner"
    top.run(*A_TURN, "/carwars speed vehicle:Ace speed:5")
    assert (top.left("Ace", "driver"), top.left("Ace", "gunner")) == (3, 1)
    assert top.run("/next").allows(shot(arena))  # a driver may do both


@pytest.mark.parametrize(("dice", "hazard"), [("2,2", 4), ("1,2", 4 + 2)])
def test_a_driver_rolls_against_the_change_in_speed(dice, hazard):
    """35 mph lost needs a 4, and a stunned driver adds D2."""
    top = duel("body:sedan hc:9 speed:35 armour:99", None, CONCUSSION)
    top.do(f"/carwars ram type:fixed dice:1,1,{dice}")
    assert [each.difficulty for each in top.events(events.Tested)] == [hazard]
    for _ in range(5):
        assert top.allows("/carwars speed speed:5") == (hazard == 4)
        top.do("/next")
    assert top.allows("/carwars speed speed:5")


def test_a_stun_lasts_as_many_phases_as_the_roll_missed_by():
    top = duel("body:sedan hc:9 speed:60 armour:99", None, CONCUSSION, *["/next"] * 4)
    top.do(f"/carwars ram type:fixed dice:{'1,' * 7}1,2")
    assert [bool(car(top.run("/next")).stunned) for _ in range(4)] == [True] * 3 + [False]


def test_in_a_t_bone_both_crews_roll_against_the_rammers_change():
    """The book's own example: 70 mph falls by 35, which needs a 4."""
    heavy = "body:sedan hc:9 armour:99 weight:5000"
    top = duel(f"{heavy} speed:70", f"{heavy} speed:0", CONCUSSION)
    top.do(f"/carwars ram vehicle:Ace target:Rig type:t-bone side:left dice:{'1,' * 9}2,2,1,2")
    assert [(each.vehicle, each.stunned) for each in top.events(events.Shaken)] == [
        (1, False),
        (2, True),
    ]


def test_concussion_is_off_unless_chosen():
    assert not duel().run("/carwars ram type:fixed").events(events.Shaken)


@pytest.mark.usefixtures("dealt_in_order")
def test_concussion_on_the_bots_map():
    top = staged(("Ace", 35, 10, 1, 0, "hc:9"), ("Rig", 0, 20, 20, 0), then=[CONCUSSION])
    assert "Concussion" in plan(top)[1]
    top.do("/drive vehicle:Ace move:straight dice:1,1,1,2")
    assert ([each.difficulty for each in top.events(events.Tested)], place(top)) == (
        [6],
        (10, 0.5, 0),
    )
    assert not top.rules.is_decided(top.game)

    league = ldb.staged(35, (10, 1, 0)).run(CONCUSSION)
    ldb.play(league, "1,1,1,2")
    assert [each.difficulty for each in league.events(events.Tested)] == [6]
    assert "stunned" in league.refused(f"/ldb order duellist:Spark speed:hold {ldb.AT_9}")
    ldb.play(league)
    ldb.play(league)
    assert league.allows(f"/ldb order duellist:Spark speed:hold {ldb.AT_9}")
