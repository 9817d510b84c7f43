"""Ordered shots, on either map."""

import pytest

from rules.carwars import events
from tests.rules.ldb.support import (
    AT_9,
    FAR,
    GUN,
    arena,
    car,
    entrant,
    play,
    reveal,
    shot,
    staged,
)
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_a_hazard_spoils_the_aim_and_a_maneuver_does_not():
    top = reveal(arena(), Spark=f"move:'bend 45 left' {AT_9}")
    top.do("/ldb hazard vehicle:1 difficulty:2")
    before = top.table
    assert not top.do(shot(1, "4,4"))["hit"]
    top.table = before
    assert top.do(shot(1, "4,5,1"))["hit"]  # to-hit 7 needs a 9


def test_a_weapon_fires_every_phase_with_no_bonus_for_keeping_on():
    top = arena()
    for _ in range(4):
        assert "shot" in reveal(top, Spark=AT_9).refused("/next")
        assert top.do(shot(1, "1,2"))["to_hit"] == 3
        top.do("/next")


def test_two_cars_that_shoot_each_other_aim_alike():
    top = reveal(arena(), Spark="fire:machine-gun target:3", Comet="fire:machine-gun target:1")
    assert top.do(shot(1, "6,6,6"))["to_hit"] == top.do(shot(3, "6,6,6"))["to_hit"]


def test_a_tyre_that_is_shot_off_joins_the_one_hazard_and_pays_for_it():
    top = reveal(arena(hc=3), Spark=AT_9).run(f"{shot(1, '6,6,6,1')} aim:tyre")
    assert (entrant(top, 9).worst_hazard, top.events(events.Tested)) == (6, [])
    assert ("hazard", 6) in [(each.cause, each.points) for each in top.run("/next").game.ledger]


@pytest.mark.parametrize(
    ("target", "hit"), [("3", 3), ("nearest", 2), ("'4 or nearest'", 2), ("'Car 3 or nearest'", 3)]
)
def test_a_target_and_its_fallback(target, hit):
    top = staged(0, (40, 40, 0), (42, 40, 0), (40, 36, 0), (44, 40, 0))  # 2 hides 4
    play(top, "6,6,1", Spark=f"{GUN}{target}")
    assert [n for n in range(1, 5) if car(top, n).damage_in_all] == [hit]


def test_with_no_line_nothing_is_spent_and_the_nearest_spares_a_known_team_mate():
    top = staged(0, (40, 40, 0), (42, 40, 0), (40, 36, 0), (44, 40, 0))
    play(top, Spark=f"{GUN}4", Flint="fire:oil")
    assert (car(top, 1).weapons["turret-machine-gun"].shots, top.entries[-1].dice) == (20, [])
    play(top, "6,6,1", Spark=f"{GUN}nearest")
    assert (car(top, 3).damage_in_all, car(top, 2).damage_in_all) == (1, 0)


def test_shots_are_all_at_once_even_if_the_first_kills():
    top = staged(0, (40, 40, 0), FAR, (42, 40, 0), armour=0)
    play(top, "6,6,3,6,6,6,3,6", Spark=f"{GUN}3", Comet=f"{GUN}1")
    assert (entrant(top, 1).out, entrant(top, 3).out) == ("driver out", "driver out")


def test_a_shot_with_no_chance_spends_nothing():
    top = staged(30, (40, 80, 0), FAR, (40, 40, 0))
    holds(play(top, Spark="fire:machine-gun target:3"), shots=0)
