"""Each place is worked by hand from the rulebook's geometry."""

import pytest

from tests.rules.carwars.arena.staging import place, staged
from tests.support.tabletop import holds

STRAIGHT = "/drive vehicle:Ace move:straight"


def ace(speed, *more, then=()):
    return staged(("Ace", speed, 10, 10, 0, *more), then=then)


@pytest.mark.parametrize(
    ("speed", "more", "move", "ends"),
    [
        (30, "hc:6", "steep drift left", (9.5, 9, 0)),
        (30, "hc:6", "right 30", (10.28, 8.94, 30)),  # ¼ − ¼cos + ½sin, and ½ + ¼sin + ½cos
        (30, "hc:6", "L30°", (9.72, 8.94, 330)),
        (30, "hc:6", "tight bend left", (9.25, 9.25, 270)),
        (30, "body:cycle", "right 90", (11, 9.5, 90)),  # a car's front half
        (60, "hc:6", "right 90", (11.75, 9.25, 90)),
        (60, "hc:6", "right 90 at 2", (10.75, 8.25, 90)),
        (5, "hc:6", "pivot right 90", (10.75, 10, 90)),  # about the corner at 10¼, 10¼
        (5, "hc:6", "straight", (10, 9.5, 0)),
        (300, "hc:6", "straight", (10, 4, 0)),
    ],
)
def test_where_a_maneuver_ends(speed, more, move, ends):
    top = ace(speed, more)
    top.do(f"/drive move:'{move}'")
    assert place(top) == ends


@pytest.mark.parametrize(
    ("speed", "move", "cause"),
    [
        (5, "left 15", "half move"),
        (30, "left 15 at 2", "no whole inch 2"),
        (30, "sideways", "I cannot read “sideways”"),
        (30, "left 120", "90° at most"),
        (30, "left", "How sharp"),
        (30, "t-stop", "Which way"),
        (40, "bootlegger left", "20 to 35 mph"),
        (30, "wheelie", "Only cycles and trikes"),
        (30, "reverse", "stand still for a turn"),
        (0, "left 15", "standing still"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(speed, move, cause):
    assert cause in ace(speed).refused(f"/drive move:'{move}'")


def test_a_t_stop_slides_broadside_and_loses_20_mph_an_inch():
    top = ace(40, "hc:6")
    holds(top.do("/drive move:'t-stop right'"), x=10, y=9, heading=90, speed=20, difficulty=4)
    top.run("/next")
    assert "no move" in top.refused(STRAIGHT)
    assert "T-stop" in top.run("/next").refused("/drive move:'left 15'")
    holds(top.do(STRAIGHT), x=10, y=8, heading=90, speed=0)


def test_a_bootlegger_takes_two_moving_phases():
    top = ace(30, "hc:7")
    holds(top.do("/drive move:'bootlegger left'"), heading=270, speed=30)
    holds(top.run("/next", "/next").do(STRAIGHT), x=9.5, y=7, heading=180, speed=0)


def test_reverse_is_tail_first_at_a_fifth_of_top_speed_after_a_turn_at_rest():
    top = ace(0, then=["/vehicle edit field:top-speed value:50"])
    assert "10 mph in reverse" in top.refused("/drive move:straight speed:-15")
    holds(top.do("/drive move:'right 90' speed:-10"), x=9.25, y=10.75, heading=90, difficulty=7)
    top.run(*["/next"] * 5, "/carwars speed speed:0")
    assert "once a turn" in top.run("/next").refused("/drive move:reverse")
    holds(top.run(*["/next"] * 4).do("/drive move:straight speed:10"), x=10.25)
    assert "cannot reverse" in ace(0, "body:cycle").refused("/drive move:reverse")


def test_speed_changes_once_a_turn_sets_the_move_and_keeps_the_order():
    top = staged(("Ace", 50, 10, 10, 0), ("Rig", 45, 15, 10, 0), ("Cub", 70, 20, 10, 0))
    top.run("/drive vehicle:Cub move:straight", "/carwars speed vehicle:Rig speed:60")
    assert "Ace goes before Rig" in top.refused("/drive vehicle:Rig move:straight")
    top.do(STRAIGHT)
    assert "has moved" in top.refused("/carwars speed vehicle:Ace speed:55")
    holds(top.do("/drive vehicle:Rig move:straight"), y=8)
    top.run("/next", "/drive vehicle:Cub move:straight")
    assert "once a turn" in top.refused("/drive vehicle:Rig move:straight speed:55")


def test_a_speed_that_changes_before_anyone_moves_sets_the_order():
    """p8."""
    top = staged(("Ace", 50, 10, 10, 0), ("Rig", 45, 15, 10, 0))
    top.do("/carwars speed vehicle:Rig speed:60")
    assert "Rig goes before Ace" in top.refused(STRAIGHT)
    holds(top.do("/drive vehicle:Rig move:straight"), y=8)


def test_a_lost_maneuver_is_still_made_and_its_skid_comes_with_the_next_move():
    top = ace(60, "hc:0")  # 2 + 1 for speed + 3 for D6: a moderate skid, ¾" + ¼" for 60 mph
    holds(top.do("/drive move:'right 90' dice:1,1,1"), x=11.75, y=9.25, inches=1, speed=50)
    holds(top.run("/next").do(STRAIGHT), x=11.75, y=8.25, heading=90)
    holds(top.run("/next").do(STRAIGHT), x=12.5, y=8, heading=90)  # the trivial one that follows


def test_a_skid_on_ice_is_carried_through_the_phases():
    top = ace(60, "hc:0", then=["/arena floor surface:ice"])  # D5; a minor skid, (½" + ¼") × 3
    top.do("/vehicle edit field:skill value:2")
    holds(top.do("/drive move:'right 15' dice:1,1,1"), crash="minor-skid", inches=2.25)
    x, y, _ = place(top)
    for far in (1, 2):
        top.run("/next", STRAIGHT)
        assert place(top) == (x, round(y - far, 2), 15)
    top.run("/next", STRAIGHT)  # ¼" of skid, and ¾" along the nose
    assert place(top) == pytest.approx((x + 0.194, y - 2.25 - 0.724, 15), abs=0.011)


def test_the_surface_is_the_worst_under_that_inch():
    oil = "/arena counter kind:oil x:10 y:8.2"
    holds(ace(30, then=[oil]).do("/drive move:'drift left'"), difficulty=3)
    holds(ace(30, then=[oil.replace("8.2", "7.9")]).do("/drive move:'drift left'"), difficulty=1)
    dry = ["/arena floor surface:ice", "/arena patch surface:dry x:10 y:10 length:4 width:4"]
    holds(ace(30, then=dry).do("/drive move:'drift left'"), difficulty=1)


def test_an_intentional_skid_turns_on_the_spot_and_waits_for_its_die_to_be_adjusted():
    top = ace(40, "hc:6", "skill:1")
    holds(top.do("/drive move:'right 90 skid' dice:3"), x=10, y=10, heading=90, skid_die=3)
    assert "adjust" in top.refused(STRAIGHT)
    holds(top.do("/carwars adjust by:-1"), x=10.75, y=9.75, crash="trivial-skid", speed=30)


def test_a_fishtail_swings_the_tail_about_the_opposite_front_corner():
    top = ace(50, "hc:0", then=[STRAIGHT, "/carwars hazard difficulty:3 dice:1,2,2,1", "/next"])
    top.do(STRAIGHT)  # 30° about 10¼, 8½, which leaves its centre at 9.78, 8.81; then 1" on
    assert place(top) == (10.28, 7.94, 30)


def test_a_spinout_a_roll_and_a_vault_go_along_the_old_line():
    spin = ace(50, "hc:0", "tyre:12", then=["/drive move:'left 90' dice:1,2,3,1,1,1,1", "/next"])
    holds(spin.do(STRAIGHT), x=9.25, y=8.25, heading=180)
    roll = ace(50, "hc:0", then=["/drive move:'left 90' dice:1,3,4", "/next"])
    holds(roll.do(f"{STRAIGHT} dice:2"), x=9.25, y=8.25, heading=270)
    assert roll.left("Ace", "right") == 58
    vault = ace(50, "hc:0", "tyre:12", then=["/drive move:'left 90' dice:1,6,6,1,1,1,1,1,1,2"])
    vault.run("/arena wall x:8 y:8.25 to_x:11 to_y:8.25 height:low", "/next", STRAIGHT)
    assert (place(vault), vault.game.find("Ace").map_counter.aloft) == ((9.25, 8.25, 270), True)
    vault.run("/next", f"{STRAIGHT} dice:1,1,1,1,1")
    assert (place(vault), vault.left("Ace", "top")) == ((9.25, 7.25, 270), 55)


RAMP = "/arena ramp x:10 y:9.75 heading:0"  # its lip is at 9


def test_a_jump_flies_through_the_phases_over_a_vehicle_and_a_low_wall():
    wall = "/arena wall x:9 y:8.5 to_x:11 to_y:8.5 height:low"
    top = staged(("Ace", 50, 10, 10, 0), ("Rig", 0, 10, 7.8, 90), then=[RAMP, wall])
    holds(top.do(STRAIGHT), feet=45, y=9, collision=None)
    assert "in the air" in top.run("/next").refused("/drive vehicle:Ace move:'left 15'")
    top.run(STRAIGHT, "/next", STRAIGHT, "/next")
    holds(top.do(f"{STRAIGHT} dice:1,6,6,6"), y=6, difficulty=2, collision=None)
    assert (top.game.find("Ace").map_counter.aloft, top.left("Ace", "front-left-tyre")) == (
        False,
        5,
    )


def test_coming_down_on_a_vehicle_is_a_collision():
    top = staged(("Ace", 30, 10, 10, 0), ("Rig", 0, 10, 8.25, 90), then=[RAMP, STRAIGHT])
    top.run("/next", "/next")
    holds(top.do(f"{STRAIGHT} dice:6,6,6,6,4"), collision="t-bone", collision_speed=30)
    assert (top.left("Ace", "underside"), top.left("Rig", "top")) == (56, 56)


def test_a_ramp_under_one_side_lets_a_driver_go_up_on_two_wheels():
    top = ace(30, "hc:6", then=[RAMP.replace("x:10", "x:9.1")])
    holds(top.do("/drive move:two-wheel"), difficulty=5, y=9)
    assert top.game.find("Ace").raised_side == "left"
    holds(top.run("/next", "/next").do("/carwars two-wheel action:end"), y=8, handling=5)


def test_a_wheelie_rides_over_a_car_but_not_a_van():
    for body, collision in (("sedan", None), ("van", "t-bone")):
        top = staged(
            ("Ace", 30, 10, 10, 0, "body:cycle", "hc:9"), ("Rig", 0, 10, 8, 90, f"body:{body}")
        )
        top.run("/drive vehicle:Ace move:wheelie", "/next", "/next")
        holds(top.do("/drive vehicle:Ace move:mount"), collision=collision)
        assert bool(top.game.find("Ace").obstacle) == (not collision)
        if not collision:
            holds(top.run("/next", "/next").do(STRAIGHT), feet=5, y=7, collision=None)
            assert not top.game.find("Ace").map_counter.aloft


def test_the_older_commands_ask_for_what_they_lack_and_move_the_counter():
    top = ace(30)
    assert "Which way" in top.refused("/carwars maneuver type:bend angle:90")
    assert "/drive" in top.refused("/carwars ram type:fixed")
    assert "leave out speed" in top.refused("/carwars hazard difficulty:1 speed:90")
    holds(top.do("/carwars maneuver type:bend angle:90 side:right"), x=10.75, y=9.25)


def test_next_moves_whoever_has_not_and_a_driverless_car_moves_by_itself():
    top = staged(("Ace", 50, 10, 10, 0), ("Rig", 60, 15, 10, 0), ("Cub", 0, 20, 10, 0))
    top.run("/damage vehicle:Rig part:driver amount:3", "/next")
    assert (place(top), place(top, "Rig")) == ((10, 9, 0), (15, 7, 0))


@pytest.mark.parametrize(
    "typed", ["↰45", "L 45.", "Left 45 degrees", "turn left 45 in inch 1", "45 l"]
)
def test_a_move_is_read_as_people_type_it(typed):
    holds(ace(30).do(f"/drive move:'{typed}'"), x=9.57, y=8.97)


def test_a_skid_that_is_owed_turns_with_a_car_that_the_gm_turns():
    top = ace(60, "hc:0", then=["/drive move:'right 90' dice:1,1,1", "/next"])
    holds(top.run("/arena place x:5 y:15 heading:270").do(STRAIGHT), x=5, y=16)


def test_a_latecomer_does_not_start_on_anothers_tail():
    top = ace(30, then=["/arena new", STRAIGHT, "/carwars add name:Rig body:sedan hc:3"])
    assert place(top, "Rig")[2] != place(top)[2]
