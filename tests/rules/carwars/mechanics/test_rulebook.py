"""Driving and crashing, against Car Wars Classic. Page numbers are its own."""

import pytest

from rules.carwars.events import Crashed, Fishtailed
from tests.rules.carwars.mechanics.test_duel import AT_RIG, car, damage, duel
from tests.support.tabletop import Tabletop, holds

A_TURN = ["/next"] * 5
SEDAN = "body:sedan hc:3 speed:20"


def test_a_head_on_costs_control_at_the_speed_before_it():
    """40 mph lost is D4, to −4, which needs a 2 at 40 mph and is safe at rest (p20)."""
    heavy = "body:sedan hc:0 speed:40 armour:99"
    top = duel(heavy, heavy)
    facts = top.do(f"/carwars ram vehicle:Ace target:Rig type:head-on dice:{'1,' * 11}1,1,1,1,6")
    holds(facts, speed=0, kept_control=False)


def test_each_deals_the_roll_by_its_own_weight():
    """At 40 mph, 14 from ⅔ is 9 (p19)."""
    ram = "/carwars ram type:head-on speed:20 target_speed:20 weight:2300 target_weight:6600"
    holds(Tabletop().do(f"{ram} dice:4,5,5"), target_damage=9, rammer_damage=14)


def test_a_tree_that_stands_deals_back_what_it_takes():
    """12 each way at 40 mph (p22)."""
    facts = Tabletop().do("/carwars ram type:fixed dp:20 speed:40 weight:6600 dice:4,4,4")
    holds(facts, target_damage=12, rammer_damage=12, speed=0)


def test_after_a_sideswipe_the_rear_swings_away_with_no_die():
    top = duel("body:sedan hc:9 speed:60", "body:sedan hc:-3 speed:40")
    top.do("/carwars ram vehicle:Ace target:Rig type:sideswipe side:left dice:1,1,1,1")
    assert [(each.degrees, each.side) for each in top.events(Fishtailed)] == [(15, "right")]


def test_braking_is_read_at_the_speed_before_it():
    """D3 from HC 0 is −3: a 2 at 50 mph, and safe at 25 (p14)."""
    top = duel("body:sedan hc:0 speed:50")
    holds(top.do("/carwars speed speed:25 dice:2"), difficulty=3, kept_control=True)


def test_a_turns_braking_is_summed():
    top = duel("body:sedan hc:9 speed:90")
    costs = [top.do(f"/carwars speed speed:{mph}")["difficulty"] for mph in (80, 70, 60)]
    assert (costs, car(top).handling) == ([0, 2, 3], 9 - 5)
    assert "15 at most" in top.refused("/carwars speed speed:40")
    assert top.run(*A_TURN).do("/carwars speed speed:50")["difficulty"] == 0


def test_a_failed_t_stop_is_worse_by_its_speed_and_allows_no_aim():
    top = duel("body:sedan hc:-1 speed:30", SEDAN)
    holds(top.do("/carwars maneuver vehicle:Ace type:t-stop"), kept_control=True)
    assert "T-stop" in top.refused(f"{AT_RIG} range:2 side:left")
    top = duel("body:sedan hc:-3 speed:30")
    holds(top.do("/carwars maneuver type:t-stop dice:1,1,1"), crash_roll=2 - 1 + 0 + 2)


@pytest.mark.parametrize(("body", "hc"), [("sedan", 0), ("cycle", 1), ("trike", 2)])
def test_off_road(body, hc):
    top = duel(f"body:{body} hc:3 speed:10")
    holds(top.do("/carwars maneuver type:drift surface:off-road"), difficulty=2, handling=hc - 2)
    holds(top.do("/carwars hazard difficulty:1 surface:off-road"), difficulty=1)


def test_off_road_takes_3_from_the_crash_roll():
    roll = "/carwars maneuver type:drift speed:40 handling:-5 surface:off-road dice:1,4,4"
    holds(Tabletop().do(roll), crash_roll=8 + 0 - 1 - 3)


def test_a_fishtail_of_9_allows_no_aimed_fire():
    top = duel("body:sedan hc:-1 speed:40")
    holds(top.do("/carwars hazard difficulty:3 dice:1,4,5,1,1,1"), then="trivial-skid")
    assert car(top).aim is None


def test_an_obstacle_and_a_landing_hurt_the_tyres():
    top = duel("body:sedan hc:9 speed:30", None, "/marker add kind:obstacle")
    top.do("/carwars hazard marker:'Obstacle 1' dice:3,4,5,6")
    assert list(damage(top, "Ace").values()) == [1, 2, 3]
    top.do("/carwars jump")  # solids take nothing, and roll nothing
    assert top.entries[-1].dice == []
    top.run("/vehicle edit field:tyres-boxes value:9", "/carwars jump dice:3,4,4,1")
    assert list(damage(top, "Ace").values()) == [1, 1, 2, 4]


def skidding():
    """A moderate skid of 2" on oil, with 1" and a trivial skid still to come."""
    top = duel("body:sedan hc:3 speed:60")
    return top.run("/carwars maneuver type:bend angle:60 surface:oil dice:2,1,1")


@pytest.mark.parametrize(
    "line",
    ["maneuver type:drift", "speed speed:55", "jump", "two-wheel action:start"],
)
def test_a_skidding_car_cannot_steer_speed_up_or_start_a_stunt(line):
    top = skidding()
    assert "skidding" in top.refused(f"/carwars {line}")
    assert "skidding" in top.run("/next").refused(f"/carwars {line}")
    assert top.allows("/carwars speed speed:45")


def test_what_it_owes_agrees_with_what_the_phase_said():
    top = skidding().run("/next")
    assert 'skids 1"' in top.said
    assert top.rules.owed(top.game)[0].what == 'skid 1"'
    top.run("/next")
    assert 'skids ½", then moves ½"' in top.said
    assert 'moves 1"' not in top.said


def test_of_two_crashes_only_the_worse_applies():
    top = skidding()
    top.do(
        "/carwars hazard difficulty:3 surface:dry dice:1,4,4,1,1,1"
    )  # a fishtail, then a minor skid
    assert (car(top).skid_owed, car(top).next_skid, car(top).speed) == (1, "trivial-skid", 50)
    top.do("/carwars hazard difficulty:3 dice:1,4,4,1,4,4,1,1,1,1")
    assert car(top).tumble == "spinout"
    top.do("/carwars hazard difficulty:3 dice:1,4,4,1,1,1")  # as Wildman Al's (p17)
    assert (car(top).tumble, car(top).skid_owed) == ("spinout", 0)
    assert "spinout" in top.refused("/carwars jump")


def test_a_fishtail_leaves_a_chosen_skid_to_be_adjusted():
    top = duel("body:sedan hc:0 speed:60 skill:1", SEDAN)
    top.do("/carwars maneuver vehicle:Ace type:bend angle:15 skid:True dice:6,2")
    top.do("/carwars fire vehicle:Rig target:Ace range:1/2 side:left dice:6,6,1,1,1,1,1")
    assert car(top).skid_die == 2


@pytest.mark.parametrize(
    ("sheet", "line", "why"),
    [
        ("body:cycle speed:0", "wheelie action:start", "standing still"),
        ("body:sedan speed:0", "ram type:t-bone side:left target:Rig", "standing still"),
        ("body:sedan speed:0", "ram type:fixed", "standing still"),
        ("body:sedan speed:30", "maneuver type:drift angle:45", "no angle"),
        ("body:sedan speed:30", "maneuver type:tight-bend angle:15", "over 75"),
        ("body:sedan speed:0", "ram type:sideswipe side:left target:Rig", "standing still"),
        ("body:sedan speed:0", "maneuver type:t-stop", "stopped already"),
        ("body:sedan speed:0", "fire range:2 side:underside target:Rig", "on its wheels"),
        ("body:sedan speed:25", "jump", "takes 30 mph"),
    ],
)
def test_the_impossible_is_refused(sheet, line, why):
    assert why in duel(f"hc:3 {sheet}", SEDAN).refused(f"/carwars {line} vehicle:Ace")


def test_a_typed_handling_is_noted():
    assert "sheet had 3" in duel().run("/carwars maneuver type:drift handling:9").said


@pytest.mark.parametrize("line", ["fire range:1/2 side:left", "ram type:sideswipe side:left"])
def test_the_target_is_still_on_its_oil(line):
    top = duel(SEDAN, "body:sedan hc:9 speed:10")
    top.do("/carwars hazard vehicle:Rig difficulty:1 surface:oil")
    top.do(f"/carwars {line} vehicle:Ace target:Rig dice:5,5,5", spare=True)
    assert car(top, "Rig").handling == 9 - 3 - 3
    assert car(top.run(*A_TURN), "Rig").surface == "dry"


def test_wounds_take_skill_and_then_the_driver():
    top = duel("body:sedan hc:-3 speed:40 skill:1 gunner_skill:1", SEDAN)
    top.do("/damage vehicle:Ace part:driver amount:1")
    holds(top.do(f"{AT_RIG} range:2 side:left dice:1,2"), to_hit=3 + 1 - 2)
    holds(top.do("/carwars maneuver vehicle:Ace type:drift dice:1,1,1"), crash_roll=2 - 2 + 1)
    top.run("/damage vehicle:Ace part:driver amount:1", *A_TURN)
    assert (car(top).speed, top.rules.winners(top.game)) == (35, (2,))


def test_a_cycle_falls_with_its_rider():
    top = duel(SEDAN, "body:cycle hc:3 speed:20")
    top.do(f"{AT_RIG} range:1/2 side:left dice:6,6,2,1,1,1,1")
    # The dice show 2, less 2 for its speed, and 4 more with its rider out.
    assert [(each.roll, each.result) for each in top.events(Crashed)] == [(4, "minor-skid")]


def test_with_no_plant_it_slows_and_has_no_laser_or_extinguisher():
    top = duel(SEDAN, SEDAN, "/carwars arm vehicle:Ace weapon:L face:front")
    for edit in ("extinguisher value:improved", "burning value:yes"):
        top.do(f"/vehicle edit vehicle:Ace field:{edit}")
    top.do("/damage vehicle:Ace part:plant amount:99")
    assert "no plant" in top.refused(f"{AT_RIG} range:2 side:left weapon:laser")
    assert (car(top.run(*A_TURN)).speed, car(top).burning) == (15, True)


def shoot_off(top, side, end, more=""):
    top.do(f"/vehicle edit vehicle:Rig field:{end}-{side}-tyre-boxes value:1")
    top.do(f"{AT_RIG} range:1/2 side:{side} tyre:{end} dice:6,6,1{more}")


def test_a_wheel_that_is_shot_off_costs_3_and_two_end_the_drive():
    top = duel(SEDAN, "body:sedan hc:3 speed:10")
    shoot_off(top, "left", "front", ",6")
    assert (car(top, "Rig").handling, car(top, "Rig").hc_now) == (-6, 3)
    assert car(top.run(*A_TURN), "Rig").hc_now == 0
    top.do("/vehicle edit vehicle:Rig field:speed value:40")
    shoot_off(top, "left", "rear", ",6,1,1")
    assert top.events(Crashed)[-1].result == "moderate-skid"  # 2, and 3 for D6
    assert "too few wheels" in top.refused("/carwars speed vehicle:Rig speed:25")
    assert car(top.run(*A_TURN), "Rig").speed == 0


@pytest.mark.parametrize(("die", "skill", "hc"), [(4, 0, 3), (5, 0, 4), (6, 0, 5), (4, 2, 5)])
def test_reflexes(die, skill, hc):
    top = Tabletop("/game start game:carwars", "/game rule name:reflexes value:on")
    top.do(f"/carwars add name:Ace body:sedan hc:3 skill:{skill} dice:{die}")
    assert (car(top).hc_now, car(top).handling) == (hc, hc)


def test_fire_modifiers_add_up_over_three_turns():
    """A flamethrower, then a laser, then the laser and flaming oil: 4, 5 and 8 (p31)."""
    top = duel(SEDAN, "body:sedan hc:9 speed:10", "/marker add kind:'flaming oil'")
    for weapon in ("FT", "L"):
        top.do(f"/carwars arm vehicle:Ace weapon:{weapon} face:front")
    for weapon, dice, against in (("FT", "1", "5,6"), ("L", "1,1,1", "3,3"), ("L", "1,1,1", "3,4")):
        top.do(f"{AT_RIG} range:2 side:left weapon:{weapon} dice:6,6,{dice}")
        if against == "3,4":
            top.do("/carwars hazard vehicle:Rig marker:'Flaming oil 1' dice:1,1,1,1,1")
        assert car(top, "Rig").fire_modifier == {"5,6": 4, "3,3": 5, "3,4": 8}[against]
        top.run(*A_TURN[1:], f"/next dice:{against}")
        assert car(top, "Rig").burning == (against == "3,4")


@pytest.mark.parametrize(("weapon", "most"), [("MG", 2), ("LL", 4)])
def test_a_hit_on_the_plant_may_start_a_fire(weapon, most):
    for die in (most, most + 1):
        top = duel(
            SEDAN, f"{SEDAN} armour:0", f"/carwars arm vehicle:Ace weapon:{weapon} face:rear"
        )
        top.run(f"{AT_RIG} range:2 side:left weapon:{weapon} dice:6,6,1,1", *A_TURN[1:])
        assert car(top.run(f"/next dice:{die}"), "Rig").burning == (die == most)


@pytest.mark.parametrize(("die", "people_left"), [(1, 0), (2, 2)])
def test_burning_rockets_explode_on_a_1(die, people_left):
    top = duel(SEDAN, None, "/carwars arm weapon:RL face:rear")
    top.run("/vehicle edit field:burning value:yes", *A_TURN[1:], f"/next dice:{die}")
    assert top.left("Ace", "driver") == people_left


def test_a_vault_hurts_each_occupant_as_it_lands():
    top = duel("body:sedan hc:-3 speed:80 armour:30")
    top.do("/carwars maneuver type:tight-bend dice:1,6,6,1,1,1,1,1,1,1")
    top.do(f"/next dice:{'1,' * 11}")
    assert top.left("Ace", "driver") == 2


def test_braking_in_steps_wears_the_tyres_as_at_one_go():
    """45 mph is 1d+3: 2 at 35, then 1d−2, then 3."""
    top = duel("body:sedan hc:9 speed:45 acceleration:10")
    top.run("/carwars speed speed:10", "/carwars speed speed:5 dice:4,4,4,4")
    assert "cannot speed up" in top.refused("/carwars speed speed:10")
    assert top.run("/carwars speed speed:0").left("Ace", "front-left-tyre") == 12 - 7


@pytest.mark.parametrize("table_1", ["1,1", "4,4", "6,6"])
def test_a_car_that_a_wall_stops_owes_no_skid_roll_or_flight(table_1):
    top = duel("body:sedan hc:-2 speed:60 armour:40")
    top.do(f"/carwars ram type:fixed dice:{'1,' * 7}1,6,5,1,{table_1}")
    assert (car(top).is_skidding, car(top).tumble) == (False, None)


def test_the_headline_names_the_crash_that_applies():
    top = skidding().run("/carwars hazard difficulty:3 dice:1,4,4,1,1,1")
    assert "minor skid" not in top.entries[-1].text.verdict
    assert car(top).surface == "oil"


def test_a_tyre_can_be_chosen_and_none_is_shot_twice():
    top = duel(SEDAN, "body:sedan hc:9 speed:0")
    top.do(f"{AT_RIG} range:1/2 side:left tyre:rear dice:6,6,2")
    top.run("/damage vehicle:Rig part:rear-left-tyre amount:99", *A_TURN)
    top.do(f"{AT_RIG} range:1/2 side:left aim:tyre dice:6,6,3")
    assert damage(top, "Rig") == {"front-left-tyre": 3, "rear-left-tyre": 12}


def rolling(body="sedan", *then):
    """A roll at 20 mph, which has four phases to run and so ends on its wheels."""
    top = duel(f"body:{body} hc:0 speed:20 armour:20")
    holds(top.do("/carwars maneuver type:tight-bend dice:1,5,5"), crash="roll")
    return top.run(*then, "/next dice:1", "/next dice:1", "/next dice:1")


def burst(*corners):
    return [f"/damage part:{corner}-tyre amount:12" for corner in corners]


CORNERS = ("front-left", "front-right", "rear-left", "rear-right")


@pytest.mark.parametrize(
    ("then", "dice", "hurt"),
    [
        ([], "3,3,3,3", {"rear-right-tyre": 3}),
        (["/vehicle edit field:surface value:off-road"], "3,3,3,3", {"rear-right-tyre": 1}),
        (burst(*CORNERS[:3]), "3", {"rear-right-tyre": 3}),
        (burst(*CORNERS), "3", {"rear-right-tyre": 12, "underside": 3}),
    ],
)
def test_a_roll_reaches_the_underside_only_once_the_tyres_are_gone(then, dice, hurt):
    """Off the road each die does 2 less (p18, 24)."""
    taken = damage(rolling("sedan", *then).run(f"/next dice:{dice}"), "Ace")
    assert {part: taken[part] for part in ("rear-right-tyre", "underside") if part in taken} == hurt


@pytest.mark.parametrize(
    ("body", "lost", "drives"),
    [
        ("sedan", CORNERS[:1], True),
        ("sedan", CORNERS[:2], False),
        ("trike", (), True),
        ("trike", ["front"], False),
        ("cycle", (), False),
    ],
)
def test_driving_on_after_a_roll_takes_tyres_on_three_corners(body, lost, drives):
    top = duel(f"body:{body} hc:0 speed:20 armour:20").run(
        "/carwars maneuver type:tight-bend dice:1,5,5", *burst(*lost)
    )
    for _ in range(5):
        top.do(f"/next dice:{','.join('1' * 9)}", spare=True)
    assert (car(top).tumble, top.allows("/carwars speed speed:5")) == (None, drives)
