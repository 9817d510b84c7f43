"""The cycle's gun, and what its fire does to each man."""

from itertools import product

import pytest

from rules.referee.caller import Caller
from rules.referee.forms import form_of
from rules.sidecar.commands.gun import Fire
from tests.rules.sidecar.support import FIRE, conditions, group, opposed
from tests.support.tabletop import holds


@pytest.mark.parametrize(("distance", "firepower"), list(enumerate([2, 3, 4, 5, 6, 6])))
def test_firepower(distance, firepower):
    def fired(top):
        heroes = ("", "hero:black", "hero:red")
        return [top.do(f"/sidecar fire range:{distance} {hero}")["firepower"] for hero in heroes]

    assert fired(group()) == [firepower, 2 * firepower, firepower]
    assert fired(group("crew seat:gunner wounded:true")) == [firepower // 2, firepower, firepower]


def test_moving_halves_the_cards_and_not_the_firepower():
    facts = group("move").do("/sidecar fire range:5 strength:5 modifier:-1")
    holds(facts, firepower=6, strength=1)
    assert "firepower 2" in group().refused("/sidecar fire range:0 strength:5 needs:3")


@pytest.mark.parametrize(
    ("defender", "card", "result"),
    [
        ("4", "B0", "none"),
        ("4", "B1", "pinned"),
        ("4", "B4", "pinned"),
        ("4", "B5", "killed"),
        ("2", "R2", "none"),
        ("4p", "B1", "none"),
        ("4 pinned", "B2", "panicked"),
        ("4p", "B5", "panicked"),
        ("4p", "B6", "killed"),
        ("4p/3", "B0", "panicked"),
        ("4/5/6", "B3", "killed"),
    ],
)
def test_one_card_against_one_man(top, defender, card, result):
    facts = top.do(f"/sidecar fire range:3 strength:3 defenders:'{defender}' cards:{card}")
    assert facts["results"] == [result]


def test_a_jammed_gun_costs_the_gunner_a_point_of_morale():
    top = group("fire range:1 strength:1 defenders:3 cards:R6")
    assert top.do("/sidecar attacked by:ordnance strength:2 cards:B0,B0")["results"] == [
        "none",
        "pinned",
    ]


@pytest.mark.parametrize(("colour", "number"), list(product("BR", range(7))))
def test_repair(colour, number):
    top = group("fire range:1 strength:1 defenders:3 cards:R6")
    weapon = {
        "B": ["malfunctioned"] + ["working"] * 6,
        "R": ["malfunctioned"] * 4 + ["removed"] * 3,
    }
    assert top.do(f"/sidecar repair cards:{colour}{number}")["weapon"] == weapon[colour][number]


def test_a_wounded_gunner_needs_a_black_card_to_try_a_repair():
    top = group("fire range:1 strength:1 defenders:3 cards:R6", "crew seat:gunner wounded:true")
    assert top.do("/sidecar repair cards:R5")["weapon"] == "malfunctioned"
    assert top.do("/sidecar repair cards:'black 0, black 1'")["weapon"] == "working"


def test_a_jammed_gunners_lower_morale_is_explained_wherever_it_shows():
    top = group("fire range:1 strength:1 defenders:3 cards:R6")
    assert "1 lower while the gun is out" in top.said
    assert "1 lower" in top.rules.sheet(top.game, top.game.find("B"), whole=True)[2].text
    attack = "/sidecar attacked by:ordnance strength:2 cards:B0,B0"
    assert "Morale 2 (3 − 1 while his gun is out)" in top.run(attack).said
    assert "Panic 3 (4 − 1 while his gun is out)" in top.run(attack).said


def test_stored_men_keep_their_pins_and_losses():
    top = opposed()
    holds(
        top.do(f"{FIRE} defenders:rifles cards:B5,B0,R2", "ann"),
        results=["killed", "pinned", "none"],
    )
    holds(top.do(f"{FIRE} defenders:Rifles cards:B1,B0", "ann"), results=["panicked", "pinned"])
    assert conditions(top, "Rifles") == ["killed", "panicked", "pinned"]
    top.do("/undo")
    assert conditions(top, "Rifles") == ["killed", "pinned", "ready"]


def test_a_number_is_a_morale_even_where_a_group_has_that_name():
    top = opposed().run("/vehicle edit vehicle:Rifles field:name value:2")
    holds(top.do(f"{FIRE} defenders:2 cards:B0", "ann"), results=["pinned"])
    assert conditions(top, "2") == ["ready"] * 3


def test_a_mistyped_target_is_suggested():
    assert "Did you mean Rifles?" in opposed().refused(f"{FIRE} defenders:Rifels", "ann")


def test_a_cycle_is_fired_at_and_overrun_without_its_terrain():
    top = opposed().run("/sidecar add name:B side:Allies", "/sidecar stop vehicle:B terrain:brush")
    facts = top.do(f"{FIRE} defenders:B modifier:-2 cards:B0,B1", "ann")
    holds(facts, strength=2, results=["none", "pinned"])
    facts = top.do("/sidecar overrun defenders:B modifier:-2 cards:B4,R5,B0,B0", "ann")
    holds(facts, strength=2, destroyed=True)  # the brush is cover all the same
    assert "its own target" in opposed().refused(f"{FIRE} defenders:A", "ann")


@pytest.mark.parametrize(
    ("wounded", "known", "firepower"),
    [
        (False, {}, [2, 3, 4, 5, 6, 6]),
        (False, {"hero": "black"}, [4, 6, 8, 10, 12, 12]),
        (True, {}, [1, 1, 2, 2, 3, 3]),
    ],
)
def test_the_fire_form_shows_the_firepower_and_offers_the_enemy(wounded, known, firepower):
    top = opposed("4,3p").run(f"/sidecar crew seat:gunner wounded:{wounded}")
    menus = {i.name: i.choices for i in form_of(Caller(top.context("ann")), Fire, known).inputs}
    assert [int(label.split()[-1]) for label in menus["range"].values()] == firepower
    assert menus["defenders"] == {"#2": "Rifles: Morale 4, 3 pinned"}
    assert "Nothing was drawn" in top.refused(
        f"/sidecar fire range:0 needs:{max(menus['needs'], key=int)} strength:3 defenders:#2", "ann"
    )
