"""Shots and damage, and what a design's equipment does to them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.carwars.car import Car
from rules.carwars.data import parts
from rules.carwars.data.bodies import BODIES, FACES, OPPOSITE
from rules.carwars.mechanics.damage import Harm, crush, strike
from rules.carwars.mechanics.hit_locations import through
from rules.carwars.ruleset import CarWarsRules
from rules.carwars.state import CarWars
from rules.chance.branches import SampleDice
from rules.core.engine import Scene
from rules.core.vehicles import Track
from rules.core.views import View
from tests.rules.carwars.mechanics.test_duel import AT_RIG, car, damage, duel
from tests.support.tabletop import Tabletop, holds

A_TURN = ["/next"] * 5
SEDAN = "body:sedan hc:9 speed:20"
SHOT = f"{AT_RIG} range:2 side:left"
MG, MG_2 = "front-machine-gun", "front-machine-gun-2"


def garage(ace="MG front", rig="", ace_armour="", rig_armour="", speed=20):
    """Two sedans that differ by these items."""
    top = Tabletop("/game start game:carwars")
    for name, items, armour in (("Ace", ace, ace_armour), ("Rig", rig, rig_armour)):
        base = "Sedan, x-hvy chassis, hvy suspension, super power plant, 4 PR tires, driver"
        line = f"{base}, {items}. {armour or 'Armor: F20, R20, L20, B20, T20, U20'}"
        assert not top.do(f"/garage add name:{name} speed:{speed} line:'{line}'")["unknown"]
    return top


@pytest.mark.parametrize(
    ("face", "more", "modifier"),
    [
        ("front", "side:front", -1 - 2),  # T/2
        ("front", "side:rear", -1 - 0),  # (T−F)/2
        ("front", "side:left", -6),
        ("rear", "side:front", -1 - 0),
        ("rear", "side:rear", -1 - 2),
        ("left", "side:rear", -1 - 2),
        ("left", "side:left", -1),  # T−F
        ("left", "side:left closing:True", -6),
        ("top", "side:rear", -1 - 2),
        ("top", "side:rear arc:front", -1),
        ("left", "side:left oblique:True", -1 - 2),
        ("left", "side:left dark:True", -1 - 3),
        ("left", "side:left surface:light-rain", -1 - 2),
    ],
)
def test_speed_is_relative(face, more, modifier):
    """The target does 80 mph, and the firer 50 (p27)."""
    top = duel("body:sedan hc:3 speed:50", "body:sedan hc:3 speed:80")
    top.do(f"/carwars arm vehicle:Ace weapon:RR face:{face}")
    holds(top.do(f"{AT_RIG} range:2 weapon:RR {more} dice:1,1"), to_hit=2 + modifier)


@pytest.mark.parametrize(
    ("weight", "end", "side"), [(1600, -3, -2), (2100, -2, -1), (2800, -1, -1), (3500, -1, 0)]
)
def test_a_trike_is_a_small_target_by_its_size(weight, end, side):
    for face, modifier in (("rear", end), ("left", side)):
        top = duel(SEDAN, f"body:trike hc:3 speed:20 weight:{weight}")
        holds(top.do(f"{AT_RIG} range:2 side:{face} dice:1,1"), to_hit=2 + modifier)


def test_the_books_shot_at_a_cycles_tyre_at_night():
    """A computer, point blank, a tyre, a cycle and darkness come to −3 (p27)."""
    top = garage("MG front, targeting computer").run("/vehicle remove vehicle:Rig")
    top.do("/carwars add name:Rig body:cycle hc:2 speed:20")
    holds(top.do(f"{AT_RIG} range:1/2 side:left aim:tyre dark:True dice:4,5"), to_hit=6, hit=False)


@pytest.mark.parametrize(
    ("side", "dice", "part"),
    [
        ("left", "2,3", "driver"),
        ("left", "3,3", "plant"),
        ("left", "5,5", MG),
        ("left", "5,6,4", "rear-tyre"),
        ("front", "5,5", "front"),
        ("front", "5,6", "front-tyre"),
    ],
)
def test_a_cycle_is_hit_in_one_part(side, dice, part):
    top = duel(SEDAN, "body:cycle hc:9 speed:10")
    top.do(f"{AT_RIG} range:1/2 side:{side} dice:6,6,1,{dice}")
    assert damage(top, "Rig") == {part: 1}


def test_what_a_cycles_part_cannot_hold_is_lost():
    top = duel(SEDAN, "body:cycle hc:9 speed:10 armour:1")
    top.do(f"{AT_RIG} range:1/2 side:rear dice:6,6,6,1,1,3,4")
    assert damage(top, "Rig") == {"rear": 1, "plant": 3}


def test_lasers_rockets_and_flamethrowers():
    top = garage("laser front, heavy rocket front, flamethrower left")
    assert "stops a laser" in top.refused(f"{SHOT} weapon:laser smoke:1/2")
    assert 'reaches 10"' in top.refused(f"{AT_RIG} range:11 side:left weapon:FT")
    top.run(f"{SHOT} weapon:HR dice:1,1", *A_TURN)
    assert "no shots" in top.refused(f"{SHOT} weapon:HR")
    assert car(top).weapons["front-laser"].shots == 0
    assert top.allows(f"{SHOT} weapon:laser")
    top.do("/vehicle edit vehicle:Ace field:front-heavy-rocket-shots value:1")
    assert top.allows(f"{SHOT} weapon:HR")


def test_each_person_has_a_firing_action_and_a_skill():
    top = garage("gunner, MG front, RR front, RL front, hi-res targeting computer")
    top.do("/vehicle edit vehicle:Ace field:driver-gunnery value:1")
    holds(top.do(f"{SHOT} dice:1,1"), to_hit=2 + 2)
    assert "once a turn" in top.refused(f"{SHOT} by:gunner")
    holds(top.do(f"{SHOT} dice:1,1"), to_hit=2 + 1)
    assert "once a turn" in top.refused(SHOT)


def test_each_linked_hit_is_a_hazard_and_an_unlike_weapon_is_not_aimed():
    top = garage("2 MGs front, SS back, Link (MGs, SS)")
    holds(top.do(f"{SHOT} dice:6,6,2,6,6,6"), damage=8, hits=2)
    assert (car(top, "Rig").handling, top.game.markers[0].kind) == (3 - 1 - 2, "smoke")
    assert [mount.shots for mount in car(top).weapons.values()] == [19, 19, 9]
    holds(top.run(*A_TURN).do(f"{SHOT} weapon:{MG_2} dice:1,1"), to_hit=2 + 1)
    assert [mount.shots for mount in car(top).weapons.values()] == [19, 18, 9]


@pytest.mark.parametrize(("weapon", "more", "left"), [("MFR", "", 0), ("VFRP", "salvo:6", 24)])
def test_a_pod_rolls_for_each_rocket_and_is_one_hazard(weapon, more, left):
    top = garage(f"{weapon} front")
    holds(top.do(f"{SHOT} {more} dice:{'6,6,2,' * 5}1,1"), damage=10, hits=5)
    (mount,) = car(top).weapons.values()
    assert (car(top, "Rig").handling, mount.shots) == (0, left)


@pytest.mark.parametrize(
    ("weapon", "dice", "marked"),
    [
        ("VMG", "5,2", {"left": 3}),
        ("VMG", "6,1", {"left-metal": 1, "left": 3}),
        ("RR", "5,6", {"left-metal": 2, "left": 7}),
    ],
)
def test_metal_stops_its_value_on_every_hit(weapon, dice, marked):
    top = garage(f"{weapon} front", rig_armour="Armor: F4/20, R4/20, L4/20, B4/20, T5, U5")
    top.do(f"{SHOT} dice:6,6,{dice}")
    assert damage(top, "Rig") == marked


def test_metal_in_a_collision():
    """8 points stop 24 of 29, and 4 of them are left (p30)."""
    top = garage(ace_armour="Metal armor: F8, R1, L1, B1, T1, U1", speed=60)
    top.do("/vehicle edit vehicle:Ace field:weight value:5000")
    top.do("/carwars ram vehicle:Ace type:fixed dice:5,4,4,4,4,4,4,6")
    assert damage(top, "Ace") == {"front-metal": 4, MG: 3, "plant": 2}


def test_a_collision_is_shared_where_a_shot_picks_one():
    """Two bare machine guns take 2 and 1 (p29)."""
    top = garage("2 MGs front", "2 MGs front", *["Armor: F0, R5, L5, B5, T5, U5"] * 2)
    top.do(f"{AT_RIG} range:1/2 side:front dice:6,6,3,4")
    top.do("/vehicle edit vehicle:Ace field:weight value:5000")
    top.do("/carwars ram vehicle:Ace type:fixed dice:3")
    assert (damage(top, "Ace"), damage(top, "Rig")) == ({MG: 2, MG_2: 1}, {MG_2: 3})


def test_a_ramplate_deals_double_and_takes_half_while_front_armour_lasts():
    top = garage("MG front, ramplate").run("/vehicle edit vehicle:Rig field:weight value:5000")
    ram = "/carwars ram vehicle:Ace target:Rig type:t-bone side:left dice:5"
    holds(top.do(ram), target_damage=10, rammer_damage=2)
    top.run("/damage vehicle:Ace part:front amount:99", "/carwars speed vehicle:Ace speed:20")
    holds(top.do(ram), target_damage=5, rammer_damage=5)


def test_reflective_armour_halves_a_laser_and_fireproof_does_not_light():
    top = garage("laser front", rig_armour="LR armor: F20, R20, L20, B20, T5, U5")
    holds(top.do(f"{SHOT} dice:6,6,3,3,3"), damage=4)
    assert car(top, "Rig").fire_modifier == 0
    top = garage("FT front", rig_armour="FP armor: F20, R20, L6, B20, T5, U5")
    assert top.run(f"{SHOT} dice:6,6,5", *A_TURN).entries[-1].dice == []
    top.run(f"{SHOT} dice:6,6,1", *A_TURN[1:], "/next dice:1,1")
    assert car(top, "Rig").burning


@pytest.mark.parametrize(("die", "part"), [(4, "front-left-guard"), (5, "front-left-tyre")])
def test_a_wheelguard_takes_a_tyres_hit(die, part):
    top = garage(rig="4 10-pt wheelguards")
    top.do(f"{AT_RIG} range:1/2 side:left aim:tyre dice:6,6,3,1,{die}")
    assert damage(top, "Rig") == {part: 3}


def test_body_armour_takes_a_shot_but_no_collision():
    top = garage(rig="body armor", rig_armour="Armor: F9, R9, L9, B0, T5, U5")
    top.do(f"{AT_RIG} range:1/2 side:rear dice:6,6,2")
    assert (damage(top, "Rig"), car(top, "Rig").handling) == ({"driver-body-armour": 2}, 3 - 1)
    top.do("/carwars speed vehicle:Rig speed:10")
    top.do("/vehicle edit vehicle:Ace field:weight value:5000")
    top.do("/carwars ram vehicle:Ace target:Rig type:rear-end dice:3")
    assert damage(top, "Rig") == {"driver-body-armour": 2, "driver": 1}


def test_a_flechette_hurts_only_people_and_tyres():
    top = garage("flechette gun front")
    holds(top.do(f"{SHOT} dice:6,6,6"), hit=True, damage=0)
    holds(top.run(*A_TURN).do(f"{SHOT} aim:tyre dice:6,6,3,1"), damage=4)


def test_a_spoiler_an_airdam_and_top_speed():
    top = garage("spoiler, airdam", speed=60)
    assert car(top).hc_now == 3
    holds(top.do("/carwars maneuver vehicle:Ace type:steep-drift"), difficulty=2)
    assert car(top.run("/carwars speed vehicle:Ace speed:65")).hc_now == 4
    fastest = int(car(top).fittings.top_speed)
    top.run(*A_TURN, f"/vehicle edit vehicle:Ace field:speed value:{fastest}")
    assert "top speed" in top.refused(f"/carwars speed vehicle:Ace speed:{fastest + 5}")


def test_dropping_is_a_firing_action_and_mines_go_off_once():
    top = garage("MG front, MD back").run("/carwars drop vehicle:Ace at:'the gate'")
    assert "once a turn" in top.refused(SHOT)
    meet = "/carwars hazard vehicle:Rig marker:'Mines 1'"
    holds(top.do(f"{meet} near:True dice:3"), hit=False, handling=3)
    holds(top.do(f"{meet} dice:4,3,4,1,2,3,4"), damage=7, handling=3 - 2)
    assert (list(damage(top, "Rig").values()), top.game.markers) == ([7, 1, 2, 3, 4], [])


def test_spikes_stay_and_are_halved_for_solids():
    top = duel(SEDAN, None, "/marker add kind:spikes")
    holds(top.do("/carwars hazard marker:'Spikes 1' dice:1,2,3,5,6"), handling=9)
    assert (list(damage(top, "Ace").values()), len(top.game.markers)) == ([1, 1, 2, 3], 1)


def test_paint_spoils_aim_for_that_turn_and_three_more():
    top = duel(SEDAN, SEDAN, "/marker add kind:paint")
    top.do("/carwars hazard vehicle:Ace marker:'Paint 1'")
    found = []
    for _ in range(5):
        found.append(top.do("/carwars fire vehicle:Ace range:2 side:left target_speed:5 dice:1,1"))
        top.run(*A_TURN)
    assert [facts["to_hit"] for facts in found] == [0, 0, 0, 0, 2]


@st.composite
def cars(draw):
    built = Car.blank("Rig", draw(st.sampled_from(list(BODIES))))
    built.id = 1
    for face in draw(st.lists(st.sampled_from(FACES), max_size=6)):
        built.arm("machine-gun", face)
    built.tracks |= {p: Track(3) for p in draw(st.sets(st.sampled_from(parts.PEOPLE[1:6])))}
    for part in draw(st.sets(st.sampled_from(["plant", *built.people, *built.weapons]))):
        built.tracks[parts.armour_on(part)] = Track(draw(st.integers(1, 10)))
    for track in built.tracks.values():
        track.take(draw(st.integers(0, track.boxes)))
    return built


@settings(max_examples=300)
@given(cars(), st.sampled_from(FACES), st.integers(0, 60), st.booleans(), st.integers())
def test_damage_is_never_created_or_lost_on_its_way(built, face, amount, collides, seed):
    """With armour enough on the far side, all of it is marked somewhere."""
    built.tracks[OPPOSITE[face]] = Track(99)
    view = View(CarWars(vehicles=[built], next_vehicle=2), {})
    scene = Scene(CarWarsRules(), view, SampleDice(random.Random(seed)), False)
    (hit,) = scene.game.vehicles
    before = sum(track.damage for track in hit.tracks.values())
    if collides:
        crush(scene, hit, Harm(amount, "collision"), face)
    else:
        strike(scene, hit, Harm(amount, "shot"), through(scene, hit, face))
    hit.check()
    marked = sum(track.damage for track in hit.tracks.values()) - before
    passed = [int(line.text.split()[0]) for line in scene.working if "is lost" in line.text]
    assert marked + sum(passed) == amount
    assert not passed or (hit.size == "cycle" and not collides)
