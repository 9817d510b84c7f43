"""Attacks on the Batmobile, its wounds, and its counterattack."""

import pytest

from tests.rules.batmobile.support import car, hurt, mission, owed
from tests.support.tabletop import holds


def test_defence_and_counterattack():
    top = car(accessory=1)
    holds(top.do("/batmobile defend successes:1"), wounds=0, life=8)
    assert not top.allows("/batmobile counter")
    holds(top.do("/batmobile defend successes:5 melee:true"), wounds=3, life=5)
    holds(top.do("/batmobile counter defence:2 dice:1,1"), wounds=0)
    assert not top.allows("/batmobile counter")
    holds(top.do("/batmobile defend successes:9 melee:true"), life=0)
    assert "neutralised" in top.refused("/batmobile counter")
    assert not car("defend successes:1 melee:true").allows("/batmobile counter")


def test_a_counterattack_is_taken_at_once_or_not_at_all():
    assert not car("defend successes:1 melee:true", "activate", accessory=1).allows(
        "/batmobile counter"
    )


@pytest.mark.parametrize(
    "attack", ["defend successes:3", "attack target:Batmobile pool:3 melee:false"]
)
@pytest.mark.parametrize(
    ("weapon", "opening", "choice"),
    [
        (1, "fire dice:0,1", "reroll which:first"),
        (2, "fire target:'Thug 1' dice:3,2", "burst target:Bane"),
        (2, "defend successes:0 melee:true", "counter"),
    ],
)
def test_an_attack_leaves_the_controllers_choice_open(attack, weapon, opening, choice):
    top = mission("activate", opening, weapon=weapon, villain=False)
    holds(top.do(f"/batmobile {attack}", "ben"), wounds=1, life=7)
    assert [top.allows(f"/batmobile {choice}", by) for by in ("ann", "ben")] == [True, False]


def test_each_melee_attack_earns_a_counterattack_on_its_attacker():
    melee = "attack target:Batmobile pool:0 melee:true attacker:"
    top = mission(f"{melee}Bane", f"{melee}'Thug 1'", f"{melee}'Thug 1'")
    assert "just attacked" in top.refused("/batmobile counter target:'Thug 2'")
    top.run("/batmobile counter target:'Thug 1' dice:1,1", "/batmobile counter dice:2,1")
    assert hurt(top) == {"Thug 1": 1 + 2, "Bane": 1 + 2}
    assert "MayCounter" not in owed(top), "the other was on a thug that is neutralised"


def test_a_choice_that_goes_with_the_batmobile_is_named():
    top = mission("defend successes:0 melee:true", "defend successes:20")
    assert "goes without 1 counterattack" in top.said


@pytest.mark.parametrize(
    "attack", ["defend successes:3", "attack target:Batmobile pool:red melee:false"]
)
def test_a_house_rule_keeps_attacks_to_the_owner(attack):
    top = mission("/game rule name:declare-attacks value:owner")
    assert "declare-attacks" in top.refused(f"/batmobile {attack}", "ben")
    assert top.allows(f"/batmobile {attack}", "ann")
    assert top.allows("/batmobile attack target:Robin pool:red", "ben")


@pytest.mark.parametrize(
    "correction",
    [
        "/batmobile armour defence:2 life:{}",
        "/vehicle edit field:life value:{}",
        "/batmobile assemble max_level:15 armour:2 computer:1 engine:1 weapon:1 accessory:1 "
        "life:{} override:true",
    ],
)
def test_correcting_its_life_keeps_every_wound_and_says_if_that_neutralises_it(correction):
    top = mission("defend successes:7", correction.format(3))
    assert "Batmobile is out" in top.entries[-1].text.verdict
    assert top.run(correction.format(9)).left("Batmobile", "life") == 9 - 5


def test_wounds_past_a_mistyped_life_count_once_it_is_corrected():
    top = mission("armour defence:2 life:1", "defend successes:6")
    assert top.run("/batmobile armour defence:2 life:10").left("Batmobile", "life") == 10 - 4
    top.run("/batmobile defend successes:20", "/repair part:life amount:3")
    assert top.run("/batmobile armour defence:2 life:11").left("Batmobile", "life") == 3 + 1


def test_damage_still_means_the_batmobile():
    holds(mission().do("/damage part:life amount:3"), remaining=5)


def test_an_attack_on_an_electrified_body_asks_whether_it_is_melee():
    top = mission()
    assert "melee" in top.refused("/batmobile attack target:Batmobile pool:3", "ben")
    holds(top.do("/batmobile attack target:Robin pool:3", "ben"), wounds=2)


def test_a_counterattack_asks_which_of_several_attackers():
    melee = "defend successes:0 melee:true attacker:"
    top = mission(f"{melee}Bane", f"{melee}'Thug 2'")
    assert "Bane or Thug 2" in top.refused("/batmobile counter")
    top.run("/batmobile counter target:'Thug 2' dice:0,0", "/batmobile counter dice:2,2")
    assert list(hurt(top)) == ["Bane"]
