"""The Batmobile's weapons, with their rerolls and burst."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from rules.batmobile.data import WEAPONS
from rules.batmobile.mechanics.weapons import expected_wounds
from rules.batmobile.state import Batmobile
from tests.rules.batmobile.support import car, hurt, mission
from tests.support.tabletop import ABSENT, Tabletop, holds


@pytest.mark.parametrize(
    ("weapon", "accessory", "shot", "facts"),
    [
        (1, 2, "defence:0 rerolls:none dice:0,2", dict(successes=2, wounds=2, burst=0)),
        (1, 2, "rerolls:blanks dice:0,0,0,1", dict(successes=1)),
        (2, 2, "defence:1 dice:3,2", dict(successes=5, wounds=4, burst=1)),
        (3, 2, "defence:3 dice:1,1,1", dict(wounds=0)),
        (3, 2, "defence:2 dice:1,1,1", dict(wounds=3)),
        (2, 1, "defence:0 dice:1,0", dict(wounds=1)),  # the body's electricity is for counters
        (2, 3, "dice:1,0", dict(successes=2)),
        (2, 3, "dice:0,0", dict(successes=0)),
    ],
)
def test_weapons(weapon, accessory, shot, facts):
    holds(
        car("activate", weapon=weapon, accessory=accessory).do(f"/batmobile fire {shot}"), **facts
    )


def test_each_rifle_die_has_one_free_reroll():
    top = car("activate", "fire dice:0,1", weapon=1)
    holds(top.do("/batmobile reroll which:first dice:1"), successes=2)
    assert not top.allows("/batmobile reroll which:first")
    holds(top.do("/batmobile reroll which:second dice:0"), successes=1)
    assert "cannot pay" in top.refused("/batmobile reroll which:second")
    assert not car("activate", "fire").allows("/batmobile reroll which:first")


def test_burst_carries_spare_successes_to_one_more_target():
    top = car("activate", "fire defence:1 dice:3,2")
    assert "nothing is left" in top.refused("/batmobile burst life:4")
    holds(top.do("/batmobile burst life:1 defence:1"), successes=3, wounds=2)
    assert not top.allows("/batmobile burst life:1")


def test_the_designator_helps_heroes_and_by_house_rule_itself():
    top = car("activate", accessory=3).run("/game rule name:designator-self value:no")
    holds(top.do("/batmobile fire dice:1,0"), successes=1)
    holds(
        top.do("/batmobile hero pool:'2 red + orange' designated:true defence:1 dice:3,0,1"),
        wounds=4,
    )
    assert not car().allows("/batmobile hero pool:red designated:true")


@pytest.mark.parametrize(("defence", "designated"), list(product(range(5), [False, True])))
def test_expected_wounds_agree_with_icepool(defence, designated):
    orange, red = icepool.Die([0, 0, 1, 1, 2, 2]), icepool.Die([0, 1, 1, 2, 2, 3])
    pools = {1: (2 @ orange.reroll([0], depth=1), 0), 2: (red + orange, 0), 3: (3 @ red, 2)}
    for level, (pool, shock) in pools.items():
        scored = pool.map(lambda n: n + 1 if n and designated else n)
        wounds = scored.map(lambda n, shock=shock: n - defence + shock if n > defence else 0)
        found = expected_wounds(Batmobile(), WEAPONS[level], defence, designated)
        assert found == Fraction(wounds.mean())


def test_a_target_has_its_stored_defence_unless_a_total_is_given():
    top = mission("activate", "fire target:Bane dice:2,1", "fire target:Bane defence:0 dice:2,1")
    assert hurt(top) == {"Bane": 1 + 3}


def test_a_shot_with_no_target_harms_no_stored_miniature():
    top = mission("activate")
    assert "defence?" in top.refused("/batmobile fire target:'someone else'")
    holds(top.do("/batmobile fire defence:2 dice:3,2"), wounds=3)
    assert "add the life" in top.refused("/batmobile burst target:Bane")
    assert hurt(top.run("/batmobile burst life:1", "/batmobile hero pool:9")) == {}


def test_a_burst_needs_its_first_target_neutralised():
    assert not mission("activate", "fire target:Bane dice:3,2").allows("/batmobile burst life:1")
    top = mission("activate", "fire target:'Thug 1' dice:3,2")
    assert "neutralised already" in top.refused("/batmobile burst target:'Thug 1'")
    assert "had life 2" in top.refused("/batmobile burst life:1 target:Bane")


@pytest.mark.parametrize(
    ("ending", "wounds"),
    [
        ("/batmobile reroll which:keep", 2),
        ("/batmobile reroll which:second dice:2", 3),
        ("/batmobile move", 2),
        ("/turn end vehicle:Batmobile", 2),
        ("/next", 2),
    ],
)
def test_a_rifles_target_is_wounded_once_however_the_shot_ends(ending, wounds):
    top = mission("activate", "fire target:'Thug 1' dice:2,1", weapon=1)
    assert hurt(top) == {}
    assert hurt(top.run(ending)) == {"Thug 1": wounds}
    assert "Thug 1 is neutralised" in top.entries[-1].text.verdict


@pytest.mark.parametrize(
    ("weapon", "before", "attack", "successes"),
    [
        (2, ["activate"], "fire dice:3,2", 5),
        (1, ["activate", "fire dice:0,1"], "reroll which:keep", 1),
        (2, ["activate", "fire target:'Thug 1' dice:3,2"], "burst", 2),
        (2, ["defend successes:0 melee:true"], "counter dice:2,1", 3),
        (2, [], "hero pool:4", 4),
        (2, [], "attack target:'someone else' pool:4", 4),
    ],
)
def test_with_no_defence_there_are_successes_and_no_wounds(weapon, before, attack, successes):
    top = mission(*before, weapon=weapon)
    facts = top.do(f"/batmobile {attack}")
    holds(facts, successes=successes, wounds=ABSENT, hurts=ABSENT)
    assert "wound" not in top.entries[-1].text.verdict
    assert top.game.car.shot is None


def test_a_quick_roll_counts_wounds_only_against_a_defence_that_was_given():
    fire = "/batmobile fire weapon:2"
    holds(Tabletop().do(f"{fire} dice:3,2"), successes=5, wounds=ABSENT)
    holds(Tabletop().do(f"{fire} defence:0 dice:3,2"), wounds=5)
    assert list(Tabletop().odds(fire).spreads) == ["Successes"]
