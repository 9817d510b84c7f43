from collections import Counter
from itertools import product

import pytest

from tests.support.tabletop import ABSENT, Tabletop, holds

CONDITIONS = ["ready", "pinned", "wounded", "pinned wounded", "killed"]


def group(*lines):
    return Tabletop(
        "/game start game:sidecar", "/sidecar add name:B", *(f"/sidecar {x}" for x in lines)
    )


@pytest.mark.parametrize(
    ("driver", "gunner", "moving"), list(product(CONDITIONS, CONDITIONS, [False, True]))
)
def test_every_crew_and_motion_against_the_rules(driver, gunner, moving):
    top = group(*["move"] * moving)
    for seat, condition in (("driver", driver), ("gunner", gunner)):
        marks = " ".join(f"{mark}:{mark in condition}" for mark in ("pinned", "wounded", "killed"))
        facts = top.do(f"/sidecar crew seat:{seat} {marks}")
    both, anyone = "killed" not in (driver, gunner), (driver, gunner) != ("killed", "killed")
    fires = driver == "ready" and (gunner == "ready" or (gunner == "wounded" and not moving))
    expected = {
        "swap": both and not moving,  # rule 1
        "take-over": driver == "killed" and anyone,  # rule 1
        "move": driver == "ready",  # rule 2
        "fire range:3": fires,  # rule 4
        "abandon": anyone and not moving,  # rule 6
        "overrun defenders:3": driver == gunner == "ready",  # rule 8
    }
    assert {action: top.allows(f"/sidecar {action}") for action in expected} == expected
    holds(facts, can_move=expected["move"], can_fire=fires)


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


def test_bogging():
    top = group("move")
    assert "marsh" in top.refused("/sidecar stop terrain:marsh")
    assert "column 6" in top.run("/sidecar stop terrain:wire").said
    holds(top.do("/sidecar bog red:true"), can_move=False, can_fire=True)
    assert not top.allows("/sidecar overrun defenders:3")
    holds(top.do("/sidecar unbog"), can_move=True)
    assert top.entries[-1].dice == []


def test_an_overrun_wrecks_only_against_an_unpinned_man_in_cover():
    holds(group().do("/sidecar overrun defenders:3 cards:B1,R5"), destroyed=False)
    holds(group().do("/sidecar overrun defenders:3p cover:true cards:B1,R5"), destroyed=False)
    top = group()
    facts = top.do("/sidecar overrun defenders:3,3 terrain:brush cards:B1,R6,R3,B2")
    holds(facts, destroyed=True, malfunction=True, results=["none"])
    assert [man.pinned for man in top.game.find("B").men] == [True, False]


def test_an_overrun_minds_the_terrain():
    top = group()
    assert "pillbox" in top.refused("/sidecar overrun defenders:3 terrain:pillbox")
    assert "bog check" in top.refused("/sidecar overrun defenders:3 terrain:woods")
    holds(
        top.do("/sidecar overrun defenders:3 terrain:woods bog_red:true"), bogged=True, results=[]
    )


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


def test_the_deck_is_drawn_without_replacement_and_then_reshuffled():
    top = group()
    for _ in range(162):
        top.do("/sidecar ordnance to_hit:0")
    drawn = Counter(die.value for entry in top.entries for die in entry.dice)
    assert drawn == {f"{c}{n}": k for c in "BR" for n, k in enumerate([18, 16, 14, 12, 10, 7, 4])}
    assert "reshuffled" in top.run("/sidecar ordnance to_hit:0").said
    assert sum(top.game.undrawn) == 161


def test_a_gm_replaces_the_stand_in_deck():
    top = group("deck black:0,0,3,0,0,0,0 red:0,0,0,0,0,0,0", "ordnance to_hit:0")
    assert (top.entries[-1].faces, "Stand-in" in top.said) == ("B2", False)
    assert "7 numbers" in top.refused("/sidecar deck black:1,2")
    assert "GM" in top.refused("/sidecar deck", by="ann")


def test_a_minefield_attacks_before_the_group_moves_on():
    assert "minefield" in group("move", "stop terrain:minefield").refused("/sidecar move")


@pytest.mark.parametrize("escape", ["move", "stop terrain:brush", "abandon"])
def test_there_is_no_way_out_of_a_minefields_attack(escape):
    assert "minefield" in group("move", "stop terrain:minefield").refused(f"/sidecar {escape}")


def test_cycles_are_handed_out_at_set_up():
    top = group().run("/next")
    assert "set-up" in top.refused("/sidecar add name:Late")
    assert top.allows("/sidecar add name:Late override:True")


@pytest.mark.parametrize(("terrain", "column"), {"gully": 4, "woods": 4, "stream": 4}.items())
def test_each_terrain_bogs_in_its_column(top, terrain, column):
    top.run("/game start game:sidecar", "/sidecar add name:A", "/sidecar move")
    assert f"column {column}" in top.run(f"/sidecar stop terrain:{terrain}").said


@pytest.mark.parametrize("terrain", ["open", "hill", "brush", "buildings", "wall"])
def test_firm_ground_bogs_nothing(terrain):
    facts = group().do(f"/sidecar overrun defenders:3 terrain:{terrain} bog_red:true cards:B0,B3")
    holds(facts, bogged=ABSENT, results=["pinned"])
    top = group("move", f"stop terrain:{terrain}")
    holds(top.do("/sidecar bog red:false"), bogged=False, can_move=True)
    holds(top.do("/sidecar bog red:true"), bogged=False, can_move=True)
    assert "counts only in gully, woods, stream or wire" in top.said


@pytest.mark.parametrize("check", ["bog red:true", "overrun defenders:3 bog_red:true"])
def test_a_red_bog_check_is_believed_where_no_terrain_was_named(check):
    top = group("move")
    holds(top.do(f"/sidecar {check}"), bogged=True)
    cycle = top.game.find("B")
    assert not cycle.moving
    assert "cycle bogged · " in top.rules.sheet(top.game, cycle, whole=True)[0].text


def test_an_owed_bog_check_is_on_the_panel_and_no_button_drops_it():
    top = group("move", "stop terrain:wire")
    game, cycle = top.game, top.game.find("B")
    assert "owes a bog check, in column 6" in top.rules.sheet(game, cycle, whole=True)[0].text
    assert not {"Move", "Overrun"} & {each.label for each in top.rules.panel(game, cycle)}
    for way_round in ("overrun defenders:3", "stop terrain:brush"):
        assert "owes a bog check" in top.refused(f"/sidecar {way_round}")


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


def test_a_jammed_gunners_lower_morale_is_explained_wherever_it_shows():
    top = group("fire range:1 strength:1 defenders:3 cards:R6")
    assert "1 lower while the gun is out" in top.said
    assert "1 lower" in top.rules.sheet(top.game, top.game.find("B"), whole=True)[2].text
    attack = "/sidecar attacked by:ordnance strength:2 cards:B0,B0"
    assert "Morale 2 (3 − 1 while his gun is out)" in top.run(attack).said
    assert "Panic 3 (4 − 1 while his gun is out)" in top.run(attack).said
