"""The order of a round, sides, how a fight ends, and a car's sections."""

import json
from pathlib import Path

import pytest

from tests.support.tabletop import Tabletop, holds

KILL = "/damage part:driver amount:9 vehicle:"


def fight(*names, lines=()):
    top = Tabletop("/game start game:battlecars")
    for name, by in zip(names, ("ann", "ben", "gm", "gm"), strict=False):
        top.do(f"/vehicle add name:{name}", by)
    return top.run(*lines)


def order(top):
    return [machine.name for machine in top.game.order]


def test_a_late_joiner_goes_last_in_this_round_and_the_next():
    top = fight("Viper", "Hog", lines=["/turn order dice:2", "/turn end", "/vehicle add name:Wasp"])
    assert (top.game.to_move.name, order(top)) == ("Viper", ["Hog", "Viper", "Wasp"])
    assert order(top.run("/next")) == ["Hog", "Viper", "Wasp"]
    assert order(top.run("/turn order dice:2")) == ["Hog", "Wasp", "Viper"]


def test_a_wreck_that_a_gm_brings_back_does_not_take_the_turn_in_progress():
    top = fight("Viper", "Hog", "Wasp", lines=["/turn order dice:1", f"{KILL}Viper"])
    assert top.run("/repair vehicle:Viper part:driver amount:1").game.to_move.name == "Hog"
    assert top.run("/next").game.to_move.name == "Viper"


@pytest.mark.parametrize("early", ["/turn end", "/move end:true"])
def test_nobody_moves_or_ends_a_turn_before_the_speeds_are_sealed(early):
    lines = ["/map new layout:open", "/turn order dice:1", "/game rule name:sealed-speeds value:on"]
    top = fight("Viper", "Hog", lines=lines)
    assert "Still to seal one with /speed: Viper and Hog" in top.refused(early, "ann")
    assert top.run("/turn reveal").allows(early, "ann")


def test_sealing_that_begins_in_mid_round_waits_only_for_those_who_can():
    top = fight("Viper", "Hog", lines=["/map new layout:open", "/turn order dice:1"])
    top.run("/move vehicle:Viper speed:2 path:1", "/game rule name:sealed-speeds value:on")
    holds(top.do("/speed speed:3", "ben"), speed=3)
    assert top.allows("/move path:1", "ann")


@pytest.mark.parametrize("lines", [[], ["/turn order dice:1"], ["/map new"]])
def test_speed_stands_once_the_turn_is_over(lines):
    top = fight("Viper", "Hog", lines=[*lines, "/turn end vehicle:Viper"])
    assert "turn is over" in top.refused("/speed speed:2", "ann")
    assert "Only a GM" in top.refused("/vehicle edit field:speed value:2", "ann")
    assert top.run("/next").allows("/speed speed:2", "ann")


@pytest.mark.parametrize(
    "way_out",
    [
        "/repair part:driver amount:1",
        "/vehicle edit field:driver value:9",
        "/vehicle edit field:side value:Red",
        "/vehicle add name:Phoenix",
    ],
)
def test_only_a_gm_reopens_a_result(way_out):
    top = fight("Viper side:Red", "Hog", lines=[f"{KILL}Hog"])
    assert "Only a GM" in top.refused(way_out, "ben")
    assert top.allows(
        way_out.replace(" part:", " vehicle:Hog part:").replace(" field:", " vehicle:Hog field:")
    )


def test_only_a_gm_brings_a_wreck_back_while_the_fight_goes_on():
    top = fight("Viper", "Hog", "Wasp", lines=[f"{KILL}Hog"])
    assert "bring Hog back" in top.refused("/repair part:driver amount:1", "ben")


def test_the_last_side_wins_with_its_wrecks():
    top = fight("Viper side:Red", "Hog side:red")
    assert not top.game.is_decided
    top.run("/vehicle add name:Wasp", "/vehicle add name:Moth side:RED", f"{KILL}Viper")
    holds(top.do(f"{KILL}Wasp"), winners=[1, 2, 4], draw=False)
    assert "Viper, Hog and Moth win" in top.said
    assert "Winner: Red, with" in top.said


def test_two_who_wreck_each_other_draw():
    top = fight("Viper armour:0 speed:4", "Hog armour:0 speed:4")
    facts = top.do("/ram vehicle:Viper target:Hog type:head-on dice:4,4,7,7")
    holds(facts, winners=[], draw=True)
    assert top.entries[-1].text.verdict.endswith("Viper and Hog are out; it is a draw")


@pytest.mark.parametrize(("die", "part"), [(2, "left-front"), (3, "left"), (7, "left-rear")])
def test_a_cars_side_has_three_sections(die, part):
    top = fight("Viper speed:4 armour:9", "Hog kind:car armour:9")
    top.do(f"/ram vehicle:Viper target:Hog side:left dice:4,{die}")
    tracks = top.game.find("Hog").tracks
    assert {name: each.damage for name, each in tracks.items() if each.damage} == {part: 5}
    top.do("/fire vehicle:Viper target:Hog weapon:flame range:0 side:right section:rear dice:1")
    assert (top.left("Hog", "right-rear"), top.left("Hog", "right")) == (5, 9)
    holds(top.do("/damage vehicle:Hog part:'Right center' amount:2"), remaining=7)


def test_a_pod_or_turret_is_removed_before_the_fight():
    top = fight("Viper", "Hog kind:car", lines=["/vehicle remove-pod vehicle:Hog pod:turret"])
    top.do("/vehicle remove-pod pod:b", "ann")
    assert "turret" not in top.game.find("Hog").tracks
    assert "has no shell" in top.refused("/fire weapon:shell range:1 target:Hog", "ann")
    assert "before the fight" in top.run("/next").refused("/vehicle remove-pod pod:a", "ann")


def test_a_stored_fight_keeps_its_facings_order_and_armour():
    save = json.loads((Path(__file__).parents[3] / "fixtures/state-1/halted.json").read_bytes())
    state = json.loads(fight("Viper", "Hog kind:car", "Wasp").export())["state"]
    del state["late_from"]
    for flank in ("left-front", "left-rear", "right-front", "right-rear"):
        del state["vehicles"][1]["tracks"][flank]
    state["vehicles"][1]["tracks"]["left"]["damage"], state["first"] = 5, 2
    top = Tabletop()
    top.do("/game import", file=json.dumps(save | {"state": state}).encode())
    assert top.game.house_rules == {"final-facing": "choose"}
    assert [top.left("Hog", part) for part in ("left-front", "left-rear", "right-rear")] == [
        9,
        9,
        14,
    ]
    assert order(top.run("/vehicle add name:Moth")) == ["Hog", "Wasp", "Viper", "Moth"]


SEALING = "/game rule name:sealed-speeds value:on"


def test_a_sealed_speed_of_0_stands_but_a_vehicle_that_was_stopped_starts_afresh():
    top = fight("Viper speed:3 armour:30", "Hog speed:3 armour:30", lines=[SEALING])
    top.run("/speed vehicle:Hog speed:0", "/speed vehicle:Viper speed:4")
    assert "revealed" in top.refused("/speed speed:3", "ben")
    assert "Only a GM" in top.refused("/vehicle edit field:speed value:3", "ben")
    assert top.run("/ram vehicle:Viper target:Hog side:rear").allows("/speed speed:3", "ben")


@pytest.mark.parametrize(
    "early",
    [
        "/ram target:Hog type:head-on",
        "/skid cause:corner angle:90",
        "/drop kind:oil",
        "/fire weapon:shell target:Hog range:1",
    ],
)
def test_off_the_board_too_nobody_acts_before_the_reveal(early):
    assert "revealed" in fight("Viper", "Hog", lines=[SEALING]).refused(early, "ann")


def test_sides_are_fixed_by_the_first_shot_and_a_design_by_the_first_at_it():
    top = fight("Viper side:Red", "Hog", "Wasp")
    top.do("/fire vehicle:Wasp target:Viper weapon:shell range:9 dice:1")
    assert "Only a GM" in top.refused("/vehicle edit field:side value:Red", "ben")
    assert top.allows("/load pod:a ammo:flame", "ben")
    assert "before the fight" in top.refused("/load pod:a ammo:flame", "ann")
