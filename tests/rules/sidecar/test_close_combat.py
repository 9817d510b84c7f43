"""Close combat, on the cycle and on foot."""

import pytest

from tests.rules.sidecar.support import conditions, group, opposed, owed
from tests.support.tabletop import holds


@pytest.mark.parametrize(
    ("before", "cards", "killed", "attacker_dies"),
    [
        ([], "R1,B0", 0, True),  # 5 against 3 + 3
        ([], "B0,B0", 1, True),  # a tie
        ([], "B1,B0,R2,B0", 2, False),  # 7 beats 6, and then 4 beats the lone gunner's 3
        (["crew seat:driver pinned:true"], "R4,B0", 1, True),  # 2 ties 3 − 4 + 3
        (["crew seat:gunner wounded:true"], "R3,B0", 1, True),  # a wounded man is no help
    ],
)
def test_close_combat(before, cards, killed, attacker_dies):
    facts = group(*before).do(f"/sidecar close-combat attacker:6 cards:{cards}")
    holds(facts, crew_killed=killed, attacker_killed=attacker_dies)


def test_a_stored_attacker_is_named_and_can_die():
    top, attack = opposed("4,3p,2"), "/sidecar close-combat vehicle:A attacker:4"
    assert "Which man" in top.refused(attack, "ben")
    assert "pinned" in top.refused(f"{attack} man:2", "ben")
    holds(top.do(f"{attack} man:3 cards:B0,B0", "ben"), attacker_killed=True)  # 4 against 3 + 3
    assert conditions(top, "Rifles") == ["ready", "pinned", "killed"]


def test_the_value_of_a_man_on_foot_is_his_own_players_to_give():
    top, attack = opposed(), "/sidecar close-combat vehicle:A attacker:4 man:1"
    top.do("/sidecar abandon", "ann")
    assert "own player" in top.refused(f"{attack} value:0", "ben")
    top.do(attack, "ben")
    assert ("GiveValue", 1) in owed(top)
    assert "still open" in top.refused(attack, "ben")
    assert not top.allows("/sidecar defend value:0", "ben")
    holds(top.do("/sidecar defend value:5 cards:B1,B0", "ann"), attacker_killed=True, crew_killed=1)
    assert ("GiveValue", 1) not in owed(top)


@pytest.mark.parametrize(
    "loss",
    [
        "/sidecar crew vehicle:A seat:driver killed:True",
        "/sidecar crew vehicle:Rifles man:1 killed:True",
        "/vehicle remove vehicle:Rifles",
    ],
)
def test_a_close_combat_is_off_once_either_man_is_lost(loss):
    top = opposed().run("/sidecar abandon")
    top.do("/sidecar close-combat vehicle:A attacker:4 man:1", "ben")
    assert ("GiveValue", 1) not in owed(top.run(loss))
