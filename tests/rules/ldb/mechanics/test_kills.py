"""Wounds, death and kills."""

import pytest

from rules.core.events import Moved
from tests.rules.ldb.support import (
    FAR,
    arena,
    car,
    entrant,
    phase,
    reveal,
    shot,
    staged,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_two_lost_wheels_are_a_kill_only_once_it_stops():
    top = arena(5).run(
        *(f"/damage vehicle:'Car 1' part:front-{side}-tyre amount:9" for side in ("left", "right"))
    )
    reveal(top, dice="dice:6,6").do("/next")
    assert entrant(top, 1).out == ""
    assert entrant(reveal(top, Spark="speed:0"), 1).out == "wheels lost"


@pytest.mark.parametrize(
    ("dice", "skill", "out", "dead"),
    [
        ("1", -1, "", False),
        ("2", -2, "", False),
        ("3", -2, "driver out", False),
        ("5,2", -2, "driver out", True),
        ("5,3", -2, "driver out", False),
    ],
)
def test_wounds_and_the_death_roll(dice, skill, out, dead):
    top = reveal(arena(armour=0), Spark="fire:machine-gun target:3")
    top.run(shot(1, f"6,6,{dice}", "rear"), "/next")
    assert (car(top, 3).gunner_skill, entrant(top, 3).out, entrant(top, 3).dead) == (
        skill,
        out,
        dead,
    )


def test_a_driver_who_has_jumped_out_or_left_cannot_be_hurt():
    top = phase(phase(arena(10, armour=0), Spark="fire:bail-out"), Spark="fire:bail-out")
    reveal(top, Spark="fire:bail-out", Comet="fire:machine-gun target:1").do(
        shot(3, "6,6,6", "rear")
    )
    assert top.left("Car 1", "driver") == 3
    assert "left" in top.run("/ldb leave duellist:Flint").refused(
        "/ldb ram type:head-on vehicle:3 target:2"
    )


def test_an_overturned_car_is_a_kill():
    top = reveal(arena()).run("/ldb hazard vehicle:1 difficulty:9 dice:1,3,3,1,4,4", "/next")
    assert entrant(phase(phase(top)), 1).out == "overturned"


def test_a_car_stranded_by_a_collision_is_a_kill_at_once():
    top = reveal(arena(10))
    for tyre in ("front-left-tyre", "front-right-tyre"):
        top.do(f"/damage vehicle:'Car 3' part:{tyre} amount:99")
    assert not top.game.entrants[3].out
    top.do("/ldb ram type:fixed vehicle:3 dice:1")
    assert top.game.entrants[3].out == "wheels lost"


def test_a_plant_destroyed_between_phases_never_moves_again():
    top = arena(30, acceleration=10).run("/damage vehicle:'Car 3' part:plant amount:99")
    holds(top.do("/ldb resolve"), late=3)
    assert entrant(top, 3).out == "plant destroyed"
    assert 3 not in [moved.vehicle for moved in top.events(Moved)]


def test_damage_by_hand_past_the_last_dp_rolls_for_death():
    assert entrant(arena().run("/damage vehicle:'Car 1' part:driver amount:9"), 1).dead


def test_a_car_on_two_tyres_is_a_kill_as_it_brakes_to_a_stop_though_it_is_then_shunted():
    top = staged(20, (40, 40, 0), FAR, (40, 41.1, 0))
    for tyre in ("front-left-tyre", "front-right-tyre"):
        top.do(f"/damage vehicle:'Car 1' part:{tyre} amount:99")
    top.run("/ldb order duellist:Spark speed:0", "/ldb resolve")
    assert (entrant(top, 1).out, car(top, 1).speed) == ("wheels lost", 0)
