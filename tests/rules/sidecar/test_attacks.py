"""Fire and ordnance that a player declares on a group, and who may declare them."""

import pytest

from tests.rules.sidecar.support import FIRE, conditions, group, opposed
from tests.support.tabletop import holds


@pytest.mark.parametrize(
    ("by", "strength", "destroyed"),
    [
        ("infantry", 3, False),
        ("flamethrower", 3, False),
        ("ordnance", 4, False),
        ("boxed", 4, True),
        ("minefield", 4, True),
    ],
)
def test_incoming_fire_ignores_terrain_and_movement(by, strength, destroyed):
    top = group("move")
    facts = top.do(f"/sidecar attacked by:{by} strength:4 modifier:-2 cards:R6,R6")
    holds(facts, strength=strength, destroyed=destroyed)
    assert top.game.find("B").moving != destroyed


def test_on_foot_the_men_are_plain_infantry():
    top = group("stop terrain:woods", "bog red:true", "abandon", "crew seat:driver killed:true")
    assert not top.game.find("B").bogged
    facts = top.do("/sidecar attacked by:infantry strength:5 modifier:-2 cards:B0")
    holds(facts, strength=3, results=["pinned"])


@pytest.mark.parametrize(
    ("to_hit", "hitting"),
    [
        ("0-2", [0, 1]),
        ("0-1", [0]),
        ("0", [1]),
        ("1", [2]),
        ("0-2 modifier:-2", [1]),
        ("1 modifier:1", [1]),
    ],
)
def test_ordnance_is_one_harder_to_hit(to_hit, hitting):
    def hits(top, colour):
        shot = f"/sidecar ordnance to_hit:{to_hit} cards:{colour}"
        return [number for number in range(7) if top.do(f"{shot}{number}")["hit"]]

    assert hits(group(), "B") == hits(group(), "R") == hits(group("move"), "B") == hitting
    assert hits(group("move"), "R") == []


@pytest.mark.parametrize(
    ("to_hit", "says"),
    [
        ("5", "Hits on 6:"),
        ("6", "Cannot hit"),
        ("0 modifier:-9", "Cannot hit"),
        ("0-6 modifier:3", "Hits on 0-6:"),
    ],
)
def test_ordnance_hits_only_on_numbers_that_a_card_has(to_hit, says):
    assert says in group(f"ordnance to_hit:{to_hit}").said


ATTACKS = ["attacked by:infantry strength:2", "ordnance to_hit:0", "close-combat attacker:3 man:1"]


@pytest.mark.parametrize("attack", ATTACKS)
def test_any_player_declares_an_attack_unless_the_house_rule_keeps_it_to_the_owner(attack):
    top = opposed()
    assert top.allows(f"/sidecar {attack} vehicle:A", "ben")
    top.do("/game rule name:declare-attacks value:owner")
    assert "house rule" in top.refused(f"/sidecar {attack} vehicle:A", "ben")
    assert top.allows(f"/sidecar {attack.removesuffix(' man:1')}", "ann")


def test_that_house_rule_shields_a_cycle_from_another_and_leaves_infantry_open_to_it():
    top = opposed().run("/game rule name:declare-attacks value:owner")
    top.do("/sidecar add name:B", "ben")
    assert "house rule" in top.refused(f"{FIRE} defenders:B", "ann")
    assert "house rule" in top.refused("/sidecar overrun defenders:B", "ann")
    assert top.allows(f"{FIRE} defenders:Rifles", "ann")


@pytest.mark.parametrize(("moving", "hit"), [(True, False), (False, True)])
def test_red_ordnance_misses_men_who_move_on_foot(moving, hit):
    top, shot = opposed("3"), "/sidecar ordnance vehicle:Rifles to_hit:0-2"
    assert "Is Rifles moving" in top.refused(f"{shot} strength:5")
    holds(top.do(f"{shot} strength:5 moving:{moving} cards:R1,B0", spare=True), hit=hit)
    assert conditions(top, "Rifles") == ["pinned" if hit else "ready"]
    assert "Is Rifles moving" in top.refused(f"{shot} cards:R1")
    assert "is stopped" in top.refused("/sidecar ordnance vehicle:A to_hit:0 moving:True")
