"""The rules that read and write the record sheets."""

import pytest

from rules.text.refusals import Question
from tests.support.tabletop import ABSENT, Tabletop, holds

AT_HOG = "/fire vehicle:Viper target:Hog"


def fight(viper="", hog="", *more):
    return Tabletop(
        "/game start game:battlecars",
        f"/vehicle add name:Viper speed:6 {viper}",
        f"/vehicle add name:Hog speed:4 {hog}",
        *more,
    )


def test_a_skid_reads_speed_and_kit_and_marks_the_sheet():
    top = fight("kit:'auto steer' tyre:4")
    assert top.do("/skid vehicle:Viper cause:corner angle:135 dice:1")["sd"] == 1
    top.do("/skid vehicle:Viper cause:oil dice:1,3")
    assert (top.left("Viper", "front-tyre"), top.left("Viper", "rear-tyre")) == (3, 3)
    assert "next round" in top.refused(f"{AT_HOG} weapon:flame range:1")
    assert "0 to 3" in top.refused("/speed vehicle:Viper speed:4")
    assert top.run("/next").allows(f"{AT_HOG} weapon:flame range:1")


def test_destroyed_kit_stops_working():
    top = fight("kit:auto-steer", "", "/damage vehicle:Viper part:auto-steer amount:1")
    assert top.do("/skid vehicle:Viper cause:corner angle:135")["sd"] == 2


@pytest.mark.parametrize(
    ("ram", "side", "target_left", "rammer_left"),
    [
        ("head-on dice:1,2", "front", 15, 15),
        ("shunt dice:8", "rear", 13, 17),
        ("side side:right dice:1", "right", 16, 18),
    ],
)
def test_each_ram_hits_its_own_side(ram, side, target_left, rammer_left):
    top = fight("armour:20", "armour:20", f"/ram vehicle:Viper target:Hog type:{ram}")
    assert (top.left("Hog", side), top.left("Viper", "front")) == (target_left, rammer_left)
    assert [machine.speed for machine in top.game.vehicles] == [0, 0]
    assert top.allows("/fire vehicle:Hog weapon:flame range:1") == (side != "right")


def test_stun_stays_until_a_gm_clears_it():
    top = fight("armour:50", "armour:50", "/vehicle assign vehicle:Hog player:ann")
    top.run("/ram vehicle:Viper target:Hog type:head-on speed:10", "/next")
    assert [machine.stunned for machine in top.game.vehicles] == [True, True]
    assert "GM" in top.refused("/vehicle edit field:stunned value:no", by="ann")
    assert not top.run("/vehicle edit vehicle:Hog field:stunned value:no").game.find("Hog").stunned


@pytest.mark.parametrize(("rule", "top_speed"), [("add", 4), ("larger", 6)])
def test_damage_cuts_top_speed(rule, top_speed):
    top = fight("", "", f"/game rule name:speed-penalties value:{rule}")
    top.run(
        "/damage vehicle:Viper part:engine amount:1",
        "/damage vehicle:Viper part:rear-tyre amount:9",
    )
    assert f"2 to {top_speed} this round" in top.refused("/speed vehicle:Viper speed:7")


def test_speed_is_measured_from_the_start_of_the_round():
    top = fight("", "", "/speed vehicle:Hog speed:7")
    assert "0 to 7" in top.refused("/speed vehicle:Hog speed:8")
    assert top.run("/next").allows("/speed vehicle:Hog speed:10")
    assert "reverse" in top.refused("/speed vehicle:Hog speed:-1")


@pytest.mark.parametrize(
    ("face", "side", "part"),
    [
        *((face, "front", f"pod-{letter}") for face, letter in enumerate("abcde", 1)),
        (6, "front", "supercharger"),
        (7, "front", "engine"),
        (8, "left", "driver"),
        (8, "rear", "fuel-tank"),
    ],
)
def test_damage_past_the_armour_goes_inside(face, side, part):
    top = fight("", "armour:2 kit:supercharger")
    top.do(f"{AT_HOG} weapon:machine-gun range:1 side:{side} dice:8,6,{face}")
    damaged = {name: t.damage for name, t in top.game.find("Hog").tracks.items() if t.damage}
    assert damaged == {side: 2, part: 1}


def test_a_hit_on_nothing_moves_down_the_table():
    top = fight("", "armour:0", f"{AT_HOG} weapon:machine-gun range:1 dice:8,5,6")
    assert top.game.find("Hog").tracks["engine"].damage == 2


def test_a_killed_driver_skids_and_the_last_one_wins():
    top = fight("", "armour:0")
    facts = top.do(f"{AT_HOG} weapon:machine-gun range:1 dice:8,8,8,7,1")
    holds(facts, sd=4, drift=2, winners=[1], target_wrecked=True)
    assert top.game.find("Hog").speed == 0
    assert "out of the fight" in top.refused("/speed vehicle:Hog speed:1")


def test_a_driver_killed_by_hand_owes_a_skid():
    top = fight("", "", "/damage vehicle:Hog part:driver amount:9")
    assert top.game.find("Hog").owes_skid
    assert top.do("/skid vehicle:Hog cause:driver-killed")["sd"] == 4
    assert not top.game.find("Hog").owes_skid


@pytest.mark.parametrize(
    ("hog", "shot", "exploded"),
    [
        ("", "flame range:3 dice:1,5", True),
        ("", "flame range:3 dice:1,4", False),
        ("kit:extinguisher", "flame range:3 dice:1", False),
        ("kind:car", "flame range:3 side:rear dice:1,5", True),
        ("kind:car", "flame range:3 side:left section:rear dice:1,5", True),
        ("kind:car", "flame range:3 side:left dice:1", False),
        ("", "shell range:1 side:rear dice:1,2", False),
        ("armour:0", "shell range:1 side:rear dice:1,2,8,6", True),
        ("armour:0", "shell range:1 side:rear dice:1,2,8,5", False),
        ("armour:0", "machine-gun range:1 side:rear dice:1,4,8", False),
    ],
)
def test_a_damaged_tank_is_tested_by_itself(hog, shot, exploded):
    top = fight("", hog, "/damage vehicle:Hog part:fuel-tank amount:2", f"{AT_HOG} weapon:{shot}")
    assert (top.game.find("Hog").exploded, top.game.find("Hog").dead) == (exploded, exploded)


@pytest.mark.parametrize(
    ("hog", "shot", "facts"),
    [
        ("", "dice:1,4,1,7,6,8", dict(detonated=2, directions=[])),
        ("kit:gunnery-computer", "dice:1,4,1", dict(detonated=0)),
        ("", "dice:1,4,5", dict(detonated=ABSENT)),  # passives never go off
        ("kind:car", "side:left dice:1,2,5,7,5", dict(detonated=1, directions=["right"])),
    ],
)
def test_struck_rounds_are_tested_by_themselves(hog, shot, facts):
    holds(fight("", f"armour:0 {hog}").do(f"{AT_HOG} weapon:shell range:1 {shot}"), **facts)


def test_mines_pass_the_armour_and_their_marker_stays():
    top = fight("armour:50 tyre:4", "", "/drop vehicle:Hog kind:mines at:F7")
    facts = top.do("/hazard vehicle:Viper marker:'mines 1' dice:5,8,4,1,7")
    holds(facts, avoided=False, tyre_hits=[5, 1], internal_damage=3, sd=ABSENT)
    assert [top.left("Viper", part) for part in ("front-tyre", "rear-tyre", "engine")] == [0, 3, 2]
    assert [marker.label for marker in top.run("/next").game.markers] == ["Mines 1"]


def test_spikes_and_their_skid_both_cut_the_tyres():
    top = fight("tyre:9", "", "/hazard vehicle:Viper kind:spikes dice:1,5,3,1,1")
    assert (top.left("Viper", "front-tyre"), top.left("Viper", "rear-tyre")) == (6, 8)


@pytest.mark.parametrize(("kit", "most"), [("none", 2), ("gunnery-computer", 3)])
def test_targets_a_turn(kit, most):
    top = fight(f"kit:{kit}", "", f"{AT_HOG} weapon:shell range:20")
    assert "One round at each" in top.refused(f"{AT_HOG} weapon:flame range:1")
    top.run(*["/fire vehicle:Viper weapon:shell range:20 target_kind:bike"] * (most - 1))
    assert f"{most} targets" in top.refused(
        "/fire vehicle:Viper weapon:shell range:20 target_kind:bike"
    )


def test_ammunition_runs_out_and_a_gm_can_override():
    top = fight(
        "",
        "",
        "/load vehicle:Viper pod:B ammo:shell rounds:1",
        f"{AT_HOG} weapon:shell range:20",
        "/next",
    )
    top.do("/vehicle assign vehicle:Viper player:ann")
    assert "no shell" in top.refused(f"{AT_HOG} weapon:shell range:20", by="ann")
    assert "GM" in top.refused(f"{AT_HOG} weapon:shell range:20 override:true", by="ann")
    assert top.do(f"{AT_HOG} weapon:shell range:20 override:true")["override"]
    assert "GM override" in top.said


def test_return_fire_is_one_round_out_of_turn():
    answer = "/fire vehicle:Hog target:Viper weapon:shell range:20"
    top = fight("", "", "/turn order dice:1")
    assert "no shot" in top.refused(f"{answer} return_fire:true")
    top.do(f"{AT_HOG} weapon:shell range:20")
    assert "Viper's turn" in top.refused(answer)
    top.do(f"{answer} return_fire:true")
    assert not top.allows(f"{answer} return_fire:true")
    assert not top.allows(f"{AT_HOG} weapon:shell range:20 return_fire:true")
    assert top.run("/turn end").allows(answer)


def test_one_drop_a_pod_a_turn():
    top = fight("template:scout", "", "/drop vehicle:Viper kind:oil")
    assert "once a turn" in top.refused("/drop vehicle:Viper kind:smoke")
    assert top.allows("/drop vehicle:Viper kind:mines")


@pytest.mark.parametrize(
    ("vehicle", "load", "fault"),
    [
        ("Viper", "pod:A ammo:rocket", "no rockets"),
        ("Viper", "pod:C ammo:shell", "front or rear"),
        ("Viper", "pod:A ammo:oil", "forward"),
        ("Hog", "pod:turret ammo:flame", "only machine-gun"),
        ("Hog", "pod:A ammo:rocket rounds:7", "room for 6"),
    ],
)
def test_loading_rules(vehicle, load, fault):
    assert fault in fight("", "kind:car").refused(f"/load vehicle:{vehicle} {load}")


def test_a_pod_mixes_passives_but_not_missiles():
    top = fight("", "", "/load vehicle:Viper pod:E ammo:flame rounds:2")
    top.run(
        "/load vehicle:Viper pod:E ammo:oil rounds:2",
        "/load vehicle:Viper pod:E ammo:mines rounds:3",
    )
    assert top.game.find("Viper").pods["pod-e"].load == {"oil": 2, "mines": 3}


def test_a_pedestrian_has_no_armour_and_never_skids():
    top = Tabletop(
        "/game start game:battlecars",
        "/vehicle add name:Viper",
        "/vehicle add name:Hog kind:pedestrian",
    )
    assert "on foot" in top.refused("/skid vehicle:Hog cause:oil")
    holds(top.do(f"{AT_HOG} weapon:shell range:2 dice:1,8"), to_hit=2, target_wrecked=True)


def test_a_car_uses_stand_in_figures_until_it_has_its_own():
    top = fight("kind:car", "", "/skid vehicle:Viper cause:corner angle:90")
    assert "Stand-in" in top.said
    top.do("/vehicle edit vehicle:Viper field:corners-road value:8,5,3,1")
    assert top.do("/skid vehicle:Viper cause:corner angle:90 dice:1")["sd"] == 1
    assert "Stand-in" not in top.said


def test_a_player_cannot_harm_a_sheet_with_a_quick_roll():
    top = fight()
    assert "your own" in top.refused("/ram type:shunt speed:9 target:Hog", by="ann")
    assert "your own" in top.refused("/fire weapon:flame range:1 target:Hog", by="ann")


def test_loading_ends_when_a_vehicle_has_fought():
    top = fight("", "", f"{AT_HOG} weapon:shell range:20")
    assert "before the fight" in top.refused("/load vehicle:Viper pod:B ammo:shell")
    assert top.run("/next", "/vehicle add name:Late").allows("/load vehicle:Late pod:B ammo:flame")


def test_a_dead_driver_dodges_nothing():
    top = fight("", "", "/damage vehicle:Hog part:driver amount:9")
    assert top.do("/hazard vehicle:Hog kind:spikes dice:8,8,1,1")["tyre_hits"] == [5, 5]


def test_a_revealed_speed_cannot_be_chosen_again():
    top = fight(
        "", "", "/game rule name:sealed-speeds value:on", "/vehicle assign vehicle:Hog player:ben"
    )
    top.do("/speed vehicle:Viper speed:8")
    top.do("/speed speed:2", by="ben")
    assert "GM" in top.refused("/undo", by="ben")
    assert "revealed" in top.refused("/speed speed:7", by="ben")


def test_damage_slows_a_vehicle_at_the_rounds_end():
    top = fight("tyre:4", "", "/vehicle edit vehicle:Viper field:speed value:10")
    top.run("/damage vehicle:Viper part:front-tyre amount:4", "/next")
    assert top.game.find("Viper").speed == 10 - 4


@pytest.mark.parametrize(
    ("line", "damage"),
    [("/fire weapon:flame range:1 side:left dice:1", 1 + 3 - 1), ("/ram side:left dice:1", 1 + 3)],
)
def test_a_target_that_is_left_out_is_the_only_rival_or_else_asked_for(line, damage):
    top, line = fight("side:Red", "armour:9"), f"{line} vehicle:Viper"
    top.run("/vehicle add name:Ally side:Red", line)
    assert top.left("Hog", "left") == 9 - damage
    top.run("/undo", "/vehicle add name:Wasp")
    with pytest.raises(Question) as asked:
        top.do(line)
    assert (asked.value.option, list(asked.value.answers)) == ("target", ["Hog", "Wasp"])
    top.do(f"{line} target_kind:bike")
    assert top.left("Hog", "left") == 9


def test_return_fire_with_no_target_answers_whoever_fired():
    top = fight("armour:9", "", "/vehicle add name:Wasp")
    top.do("/fire vehicle:Hog target:Viper weapon:shell range:1 side:front dice:1,1")
    top.do("/fire vehicle:Viper weapon:shell return_fire:true dice:1,1")
    hits = [event["vehicle"] for event in top.entries[-1].events if event["event"] == "hit"]
    assert hits == [top.game.find("Hog").id]
