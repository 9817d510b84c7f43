"""The villain, stored miniatures, and the choices that an attack must leave alone."""

import pytest

from rules.batmobile.commands.options import read_pool
from rules.batmobile.data import FACES
from rules.core.views import View
from tests.support.tabletop import Tabletop, holds


def mission(*lines, engine=3, weapon=2, villain=True):
    """ann's electrified Batmobile and Robin, against ben's Bane and three thugs."""
    top = Tabletop("/game start game:batmobile")
    parts = f"armour:1 computer:2 engine:{engine} weapon:{weapon} accessory:1"
    top.do(f"/batmobile assemble max_level:15 {parts} defence:2 life:8", "ann")
    if villain:
        top.do("/batmobile assign seat:Villain", "ben")
    top.do("/batmobile add name:Robin side:hero life:4 defence:1")
    top.do("/batmobile add name:Bane side:villain life:6 defence:2")
    top.do("/batmobile add name:'3 thugs' side:villain life:2 defence:1")
    return top.run(*(line if line[0] == "/" else f"/batmobile {line}" for line in lines))


def lives(top):
    return {each.name: each.left for each in top.game.miniatures}


def hurt(top):
    return {each.name: each.wounds for each in top.game.miniatures if each.wounds}


def owed(top):
    return [type(duty).__name__ for duty in top.rules.owed(top.game) if not duty.moves_clock]


def test_white_and_black_have_stand_ins():
    assert (FACES["white"], FACES["black"]) == ([0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 2, 4])
    assert "the faces of white and black" in mission("hero pool:'white and black'").said


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Batgirl and Nightwing", ["Batgirl", "Nightwing"]),
        ("2 henchmen; Ivy", ["Henchman 1", "Henchman 2", "Ivy"]),
        ("two goons with guns", ["Goon with guns 1", "Goon with guns 2"]),
        ("2 bosses", ["Boss 1", "Boss 2"]),
        ("2 \u200dcops and \u200dIvy", ["Cop 1", "Cop 2", "Ivy"]),
        ("Two Face", ["Two Face"]),
        ("thug", ["Thug 4"]),
        ("Thugs x2", ["Thug 4", "Thug 5"]),
    ],
)
def test_adding_miniatures(typed, names):
    assert list(lives(mission(f"add name:'{typed}' side:villain life:1 defence:0")))[5:] == names


@pytest.mark.parametrize(
    "typed", ["robin", "Batmobile", "Someone else", ",", "0 thugs", "26 thugs", f"2 {'x' * 31}"]
)
def test_a_name_that_will_not_do(typed):
    assert not mission().allows(f"/batmobile add name:'{typed}' side:hero life:1 defence:0")


def test_a_mission_holds_forty():
    top = mission("add name:'25 goons' side:villain life:1 defence:0")
    assert "holds 40" in top.refused("/batmobile add name:'11 cops' side:hero life:1 defence:0")


@pytest.mark.parametrize(
    ("pushed", "rolled", "wounded"),
    [
        ("Robin and Batgirl", 2, ["Robin"]),
        ("2 goons", 2, []),
        ("2 thugs", 2, ["Thug 1", "Thug 2"]),
        ("thugs", 3, ["Thug 1", "Thug 2", "Thug 3"]),
        ("bane; thug 3 & Ivy", 3, ["Bane", "Thug 3"]),
    ],
)
def test_each_pushed_miniature_rolls(pushed, rolled, wounded):
    top, dice = mission("activate", "move"), ",".join(["1,0"] * rolled)
    holds(top.do(f"/batmobile land area:A pushed:'{pushed}' dice:{dice}"), wounds=[1] * rolled)
    assert hurt(top) == dict.fromkeys(wounded, 1)
    assert ("not stored" in top.said) == (rolled > len(wounded))


@pytest.mark.parametrize(
    ("lists", "cause"),
    [
        ("pushed:'4 thugs'", "too often"),
        ("pushed:Robin,Robin", "too often"),
        ("pushed:Robin trapped:Robin", "too often"),
        ("pushed:'2 thugs'", "by its number"),
    ],
)
def test_a_list_is_never_guessed_at(lists, cause):
    top = mission("hero pool:2 target:'Thug 1'", "activate", "move")
    assert cause in top.refused(f"/batmobile land area:A {lists}")


def test_the_trapped_are_neutralised():
    top = mission("activate", "move")
    holds(top.do("/batmobile land area:A pushed:thug trapped:'2 thugs' dice:0,0"), neutralised=2)
    assert "Thug 2 and Thug 3 are neutralised" in top.said


@pytest.mark.parametrize("areas", ["A, B and C", "A; B; C", "A, B, and C", "A and B and C"])
def test_a_missions_lists(areas):
    top = mission(f"mission areas:'{areas}' without:'rifle and engine 1'")
    assert (top.game.areas, top.game.withheld) == (list("ABC"), {"engine": [1], "weapon": [1]})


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


def test_successes_count_as_entered_dice():
    top = mission("/game rule name:entered-dice value:gm")
    assert "entered-dice" in top.refused("/batmobile attack target:Robin pool:4", "ben")


def test_the_villains_turn_follows_the_heroes():
    top = mission("activate")
    assert (owed(top), top.allows("/turn end", "ben")) == (["TakeTurn"], False)
    top.do("/turn end", "ann")
    assert owed(top) == ["VillainsTurn"]
    assert "turn is over" in top.refused("/batmobile fire", "ann")
    top.do("/turn end", "ben")
    assert (owed(top), owed(top.run("/next"))) == ([], ["TakeTurn"])


def test_without_a_villain_there_is_one_turn_and_no_winner():
    top = mission("mission villain:false", "/turn end")
    assert (owed(top), top.table.snapshot.owners) == ([], {1: 2})
    assert (
        " win" not in top.run("/batmobile correct miniatures:'thugs, Bane' what:wounds to:9").said
    )


def test_a_batmobile_that_never_lands_does_not_cost_the_villain_a_turn():
    top = mission("activate", "move", "/next", engine=1)
    landing = top.rules.owed(top.game)[0]
    top.unasked(landing.default(View(top.game)))
    assert owed(top) == ["VillainsTurn"]


def test_the_heroes_fight_on_without_the_batmobile_until_the_last_is_neutralised():
    top = mission("attack target:Batmobile pool:10 melee:false")
    assert (" win" in top.said, owed(top)) == (False, ["TakeTurn"])
    top.do("/batmobile attack target:Robin pool:5", "ben")
    assert top.entries[-1].text.verdict.endswith("Robin is neutralised; the villain wins")
    assert owed(top.run("/next")) == ["VillainsTurn"]


def test_each_side_corrects_its_own():
    top = mission("hero target:Bane pool:7")
    lines = ["correct miniatures:Bane what:life to:3", "remove miniatures:Bane"]
    assert not any(top.allows(f"/batmobile {line}", "ann") for line in lines)
    assert "Did you mean Bane" in top.refused("/batmobile remove miniatures:Bnae", "ben")
    top.do(f"/batmobile {lines[0]}", "ben")
    assert "Bane is neutralised" in top.said
    top.do("/batmobile correct miniatures:Bane what:life to:7", "ben")
    top.do("/batmobile remove miniatures:thugs", "ben")
    assert lives(top) == {"Robin": 4, "Bane": 7 - 5}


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


@pytest.mark.parametrize(
    ("typed", "thugs"),
    [
        *(("thugs 1 and 3", [1, 3]), ("Thug 1, 2 and 3", [1, 2, 3]), ("thugs 2-3", [2, 3])),
        *(("thug2", [2]), ("Thug #3", [3]), ("a thug", [1]), ("both thugs", [1, 2])),
        *(("the thugs", [1, 2, 3]), ("all 3 thugs", [1, 2, 3]), ("none", []), ("No one.", [])),
    ],
)
def test_a_landing_wounds_stored_miniatures_however_they_are_shortened(typed, thugs):
    top = mission("activate", "move")
    dice = f"dice:{','.join('10' * len(thugs))}" if thugs else ""
    holds(top.do(f"/batmobile land area:Docks pushed:'{typed}' {dice}"), wounds=[1] * len(thugs))
    assert hurt(top) == {f"Thug {number}": 1 for number in thugs}


def test_a_landing_rolls_nothing_for_a_mistyped_name():
    top = mission("activate", "move")
    for option in ("pushed", "trapped"):
        assert "Did you mean Robin" in top.refused(f"/batmobile land area:Docks {option}:Robn")
    top.do("/batmobile land area:Docks pushed:'The Joker' others:Robyn dice:1,0,1,1")
    assert ("The Joker (not stored)" in top.said, hurt(top)) == (True, {})


@pytest.mark.parametrize("typed", ["two red and an orange", "2 red, a orange", "Two red one o"])
def test_dice_are_counted_in_words_too(typed):
    assert read_pool(typed) == ["red", "red", "orange"]


def test_the_loser_cannot_correct_his_way_out_of_the_result():
    top = mission("remove miniatures:thugs", "hero target:Bane pool:8")
    assert top.entries[-1].text.verdict.endswith("the heroes win")
    for line in ("correct miniatures:Bane what:wounds to:0", "remove miniatures:Bane"):
        assert "Only a GM" in top.refused(f"/batmobile {line}", "ben")
        assert top.allows(f"/batmobile {line}")
    assert top.allows("/batmobile add name:Ivy side:villain life:3 defence:1", "ben")
