"""The rules that read and write the sheets, and those that run through the phases."""

from fractions import Fraction

import pytest

from rules.carwars.events import Crashed
from rules.carwars.garage.screens.sheets import SHEETS
from rules.core.events import Skidded
from rules.text.refusals import Refusal
from tests.support.tabletop import ABSENT, Tabletop, holds
from tests.support.templates import TEMPLATES

AT_RIG = "/carwars fire vehicle:Ace target:Rig"


def duel(ace="body:sedan hc:3 speed:40", rig=None, *more):
    cars = [
        f"/carwars add name:{name} tyre:12 {car}"
        for name, car in (("Ace", ace), ("Rig", rig))
        if car
    ]
    return Tabletop("/game start game:carwars", *cars, *more)


def car(top, name="Ace"):
    return top.game.find(name)


def damage(top, name):
    return {part: track.damage for part, track in car(top, name).tracks.items() if track.damage}


def test_a_long_skid_and_its_follow_up_are_carried_through_the_phases():
    top = duel("body:sedan hc:3 speed:60")
    facts = top.do("/carwars maneuver type:bend angle:60 surface:oil dice:2,1,1")
    holds(facts, difficulty=6, crash_roll=6, crash="moderate-skid", inches=2, speed=50)
    assert top.left("Ace", "rear-left-tyre") == 10
    assert (car(top.run("/next")).slid, car(top).next_skid) == (1, "trivial-skid")
    assert (len(top.run("/next").events(Skidded)), car(top).last_skid) == (1, "trivial-skid")
    assert not car(top.run("/next")).is_skidding


@pytest.mark.parametrize(("hc", "skill", "status"), [(2, 0, -2), (2, 1, -1), (0, 0, -5), (3, 4, 3)])
def test_handling_recovers_only_at_the_turns_end(hc, skill, status):
    top = duel(
        f"body:sedan hc:{hc} skill:{skill}", None, "/carwars hazard difficulty:6", *["/next"] * 4
    )
    assert car(top).handling == hc - 6
    holds(top.do("/next"), round=2, phase=1)
    assert car(top).handling == status


def test_a_spinout_slows_each_turn_until_a_roll_ends_it():
    top = duel("body:sedan hc:2 speed:60")
    holds(top.do("/carwars maneuver type:tight-bend dice:1,2,3,1,2,3,4"), crash="spinout")
    assert "spinout" in top.refused("/carwars maneuver type:drift")
    assert "no aimed fire" in top.refused("/carwars fire range:1 side:left target_speed:0")
    top.run(*["/next"] * 4, "/next dice:3")  # 40 mph at −6 needs a 4
    assert (car(top).tumble, car(top).speed) == ("spinout", 40)
    top.run(*["/next"] * 4, "/next dice:3")  # 20 mph needs a 3
    assert (car(top).tumble, car(top).speed) == (None, 20)


def test_a_roll_lands_on_each_face_and_may_end_on_its_side():
    top = duel("body:sedan hc:0 speed:20")
    holds(top.do("/carwars maneuver type:tight-bend dice:1,6,6,4"), crash="burning-roll")
    top.run("/next dice:1", "/next dice:2", "/next dice:3")
    assert damage(top, "Ace") == {"right": 1, "top": 2, "left": 3}
    top.run("/next dice:4,1,1,1", "/next")  # its tyres take the landing, and then it burns (p18)
    taken = damage(top, "Ace")
    assert (taken["front-left-tyre"], taken["underside"], taken["plant"]) == (5, 1, 1)
    assert (car(top).speed, car(top).tumble) == (0, None)


def test_a_vault_flies_lands_and_rolls():
    top = duel("body:sedan hc:0 speed:50 weight:5000")
    holds(top.do("/carwars maneuver type:tight-bend dice:1,6,6,1,1,1,2,2,2,2"), crash="vault")
    top.run("/next", "/next dice:1,1,1,1,2")
    holds(damage(top, "Ace"), top=6, driver=1, **{"front-left-tyre": 3, "rear-left-tyre": 6})
    assert car(top).tumble == "roll"


def test_a_lost_tyre_is_a_hazard_of_its_own():
    top = duel("body:sedan hc:3 speed:10", None, "/damage part:front-left-tyre amount:12")
    assert "owes a hazard" in top.said
    top.do("/next dice:2")
    assert (car(top).handling, car(top).hc_now) == (-6, 3)
    assert top.run("/next").entries[-1].dice == []
    assert car(top.run(*["/next"] * 3)).hc_now == 1


def test_markers_are_hazards():
    top = duel("body:sedan hc:3 speed:20", None, "/marker add kind:debris", "/marker add kind:oil")
    holds(top.do("/carwars hazard marker:'debris 1' dice:6,3,1,4"), difficulty=1)
    assert damage(top, "Ace") == {"front-left-tyre": 3, "rear-right-tyre": 1}
    holds(top.do("/carwars hazard marker:'oil 1'"), difficulty=2)


def test_special_maneuvers():
    assert "20 to 35" in duel().refused("/carwars maneuver type:bootlegger")
    assert "Cycles" in duel("body:cycle hc:2 speed:30").refused("/carwars maneuver type:bootlegger")
    assert "7½ mph or less" in duel().refused("/carwars maneuver type:pivot")
    top = duel()
    holds(top.do("/carwars maneuver type:t-stop"), difficulty=4, speed=0)
    assert top.left("Ace", "front-left-tyre") == 10


def test_acceleration_is_by_the_turn():
    top = duel("body:sedan hc:3 speed:40 acceleration:10", None, "/carwars speed speed:45")
    assert "reach 50" in top.refused("/carwars speed speed:55")
    assert top.run(*["/next"] * 5).allows("/carwars speed speed:55")


def test_the_driver_shifts_an_intentional_skid_by_up_to_their_skill():
    top = duel("body:sedan hc:5 speed:70 skill:1")
    holds(
        top.do("/carwars maneuver type:swerve angle:15 skid:true dice:5"),
        skid_die=5,
        crash=ABSENT,
        speed=60,
    )
    assert "adjust" in top.refused("/carwars speed speed:60")
    assert not top.allows("/carwars adjust by:-2")
    holds(top.do("/carwars adjust by:-1"), crash="minor-skid", inches=0.75, speed=55)
    assert not top.allows("/carwars adjust by:0")


def test_a_wheelie_rolls_each_phase_and_can_cross_an_obstacle():
    top = duel("body:cycle hc:3 speed:60", None, "/carwars wheelie action:start")
    assert "higher" in top.refused("/carwars wheelie action:mount height:higher")
    holds(
        top.do("/carwars wheelie action:mount height:half uneven:true"), difficulty=2, handling=-1
    )
    top.do("/next dice:2")
    holds(top.do("/carwars wheelie action:dismount dice:3"), feet=20, difficulty=1, handling=-3)
    top.do("/next dice:2,1,1")  # it fails: 2 + 1 for speed − 3 is a trivial skid
    assert (car(top).stance, top.events(Crashed)[0].result) == ("", "trivial-skid")


@pytest.mark.parametrize(
    ("body", "difficulty", "crash"),
    [("luxury", 5, "fishtail"), ("van", 7, "skid"), ("oversized", 9, "skid")],
)
def test_two_wheeling(body, difficulty, crash):
    top = duel(f"body:{body} hc:7 speed:10")
    holds(top.do("/carwars two-wheel action:start"), difficulty=difficulty)
    holds(top.do("/carwars two-wheel action:end"), difficulty=1, handling=min(11 - difficulty, 7))
    top = duel(f"body:{body} hc:-1 speed:10")
    assert crash in top.do("/carwars two-wheel action:start dice:1,1,1,1", spare=True)["crash"]


@pytest.mark.parametrize(
    ("ram", "ace", "rig", "speeds"),
    [
        # Ace is 6,000 lb at 40 mph and Rig 2,000 lb at 20, so they keep ¾ and ¼ of their speeds.
        ("head-on dice:1,1,1,1,1,1,3", {"front": 3}, {"front": 9}, [25, 0]),
        ("rear-end dice:6", {"front": 2}, {"rear": 6}, [35, 35]),
        ("t-bone side:left dice:2,2,3", {"front": 2}, {"left": 7}, [30, 20]),
        ("sideswipe side:left dice:6", {}, {"left": 2}, [40, 20]),
        ("sideswipe side:left opposed:true dice:5", {"left": 1}, {"left": 4}, [40, 20]),
    ],
)
def test_collisions(ram, ace, rig, speeds):
    top = duel("body:sedan hc:5 speed:40 weight:6000", "body:compact hc:5 speed:20 weight:2000")
    top.do(f"/carwars ram vehicle:Ace target:Rig type:{ram}")
    assert (damage(top, "Ace"), damage(top, "Rig")) == (ace, rig)
    assert [each.speed for each in top.game.vehicles] == speeds
    assert car(top).handling == 5 - max(-(-(40 - speeds[0]) // 10), 1) - ("opposed" in ram)


@pytest.mark.parametrize(("dp", "taken", "speed"), [("", 9, 0), ("dp:10", 9, 0), ("dp:4", 4, 20)])
def test_fixed_objects(dp, taken, speed):
    holds(duel().do(f"/carwars ram type:fixed {dp} dice:3,3,3"), rammer_damage=taken, speed=speed)


@pytest.mark.parametrize(
    ("rig", "shot", "modifier"),
    [
        ("body:sedan speed:20", "range:3 side:left", 0),
        ("body:sedan speed:0", "range:3/4 side:left", 5),
        ("body:sedan speed:35", "range:8 side:rear", -3),
        ("body:compact speed:90", "range:1 side:left", -7),
        ("body:cycle speed:20", "range:1 side:left", -2),
        ("body:cycle speed:20", "range:1 side:front", -3),
        ("body:sedan speed:20", "range:1 side:left aim:tyre smoke:1", -5),
    ],
)
def test_to_hit(rig, shot, modifier):
    facts = duel("body:sedan hc:3 speed:40", f"hc:3 {rig}").do(f"{AT_RIG} {shot} dice:1,1")
    holds(facts, to_hit=2 + modifier, hit=False)  # a natural 2 misses whatever it comes to


def test_maneuvers_skill_and_sustained_fire_change_the_aim():
    top = duel("body:sedan hc:3 speed:20 gunner_skill:1", "body:sedan hc:3 speed:20")
    shot, rolls = f"{AT_RIG} range:1 side:left dice:1,1", []
    top.do("/carwars maneuver vehicle:Ace type:bend angle:30")
    for _ in range(4):
        rolls.append(top.do(shot)["to_hit"])
        assert "once a turn" in top.refused(shot)
        top.run(*["/next"] * 5)
    assert rolls == [1, 4, 5, 5]


@pytest.mark.parametrize(
    ("side", "dice", "expected", "status"),
    [
        ("front", "6,6,6", {"front": 2, "front-machine-gun": 3, "plant": 10, "driver": 3}, 0),
        ("rear", "2,2,2", {"rear": 2, "driver": 3, "plant": 1}, 1),
        ("left", "5,4,4,1", {"left": 2, "plant": 10, "right": 1}, 2),
        ("left", "1,1,1,4", {"left": 2, "driver": 1}, 2),
    ],
)
def test_damage_goes_through_the_vehicle_and_is_a_hazard(side, dice, expected, status):
    top = duel("template:enforcer", "body:sedan hc:5 armour:2")
    top.do(f"{AT_RIG} weapon:autocannon range:1 side:{side} dice:6,6,{dice}")
    assert (damage(top, "Rig"), car(top, "Rig").handling) == (expected, status)


def test_a_shot_at_a_raised_side_rolls_for_its_location():
    top = duel(
        "body:sedan hc:3",
        "body:sedan hc:9 speed:10",
        "/carwars two-wheel vehicle:Rig action:start side:right",
    )
    top.do(f"{AT_RIG} range:1 side:right dice:6,6,3,6,5")
    assert damage(top, "Rig") == {"rear-right-tyre": 3}


def test_heat_lasts_its_turns_and_an_extinguisher_comes_before_the_damage():
    top = duel("template:courier", "template:enforcer")
    top.do(f"{AT_RIG} weapon:flamethrower range:1 side:left dice:6,6,1")
    turn = ["/next"] * 4
    top.run(*turn, "/next dice:2,3", *turn, "/next dice:2,2,3")
    assert damage(top, "Rig") == {"left": 1}
    top.run(*turn, "/next dice:1,1,4")
    assert damage(top, "Rig") == dict.fromkeys(car(top, "Rig").tracks, 1) | {"left": 2}
    top.run(*turn, "/next dice:1", *turn, "/next")
    assert (car(top, "Rig").heat, top.entries[-1].dice) == ([], [])


@pytest.mark.parametrize("name", [*SHEETS.samples, *TEMPLATES])
def test_a_sample_sheet_survives_a_round_trip(name):
    sample = SHEETS.read(SHEETS.samples.get(name) or TEMPLATES[name].sheet)
    assert ("weight" in sample.stand_ins) == (name in TEMPLATES)
    assert SHEETS.read(SHEETS.write(sample, sample.name)) == sample


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('game = "battlecars"', "for battlecars"),
        ('weapons = [{weapon = "sword", face = "top"}]', r"weapons\[0\].weapon.*sword"),
        ("boxes.wing = 3", "boxes.wing"),
    ],
)
def test_a_bad_sheet_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        SHEETS.read(f'name = "A"\nbody = "van"\nhc = 2\n{text}')


def test_a_crash_from_a_burst_tyre_is_in_the_verdict_and_the_odds():
    top = duel(
        "body:sedan hc:3 speed:60",
        None,
        "/marker add kind:debris",
        "/damage part:front-left-tyre amount:10",
    )
    # The tyre bursts on a 5 or 6, and then 60 mph at −6 fails on 1 to 4.
    assert top.odds("/carwars hazard marker:'Debris 1'").spreads["Keeps control"][
        False
    ] == Fraction(2, 9)
    facts = top.do("/carwars hazard marker:'Debris 1' dice:6,1,1,1,1,1,1,1")
    holds(facts, difficulty=1, kept_control=False, handling=-6, crash="major-fishtail")
    assert "loses control" in top.entries[-1].text.verdict


def test_the_move_goes_on_after_a_skid_but_a_skid_does_not_after_a_wall():
    top = duel("body:sedan hc:3 speed:100", None, "/carwars skid length:1/2")
    assert top.do("/next")["moves"] == [2]
    top = duel(
        "body:sedan hc:3 speed:20",
        None,
        "/carwars skid length:1 surface:ice",
        "/carwars ram type:fixed",
    )
    assert top.do("/next")["moves"] == [0]


def test_a_debris_marker_stretches_a_skid_as_gravel_does():
    top = duel("body:sedan hc:3 speed:60", None, "/marker add kind:debris")
    facts = top.do("/carwars hazard marker:'Debris 1' handling:-5 dice:1,6,5,1,2,2,1,1,1,1")
    holds(facts, difficulty=1, then="minor-skid", inches=(1 / 2 + 1 / 4) * 1.5)


def test_no_phase_holds_more_than_an_inch_of_skid():
    top = duel("body:sedan hc:9 speed:140", None, "/vehicle edit field:tyres-boxes value:30")
    top.do("/carwars maneuver type:bend angle:15 skid:True surface:ice dice:5")
    while car(top).next_skid:
        moves = top.do("/next")["moves"]
    assert car(top).skid_owed and moves == [1]


def test_being_shot_leaves_the_road_as_it_was():
    top = duel("body:sedan hc:3 speed:10", "body:sedan hc:9 speed:10")
    top.do("/carwars maneuver vehicle:Rig type:drift surface:ice")
    top.do(f"{AT_RIG} range:1/2 side:left dice:6,6,1")
    assert car(top, "Rig").surface == "ice"
