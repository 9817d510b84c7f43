"""A typed attack assumes nothing that its form would ask for."""

import pytest

from tests.rules.batmobile.test_opposition import hurt, mission
from tests.support.tabletop import ABSENT, Tabletop, holds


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
