"""Kinds, faces and pushing. Sedans weigh 5,000 lb, so each deals what is rolled."""

import pytest

from tests.rules.carwars.arena.staging import kinds, place, staged
from tests.support.tabletop import holds

STRAIGHT = "/drive vehicle:Ace move:straight"
STEADY = "hc:9"


def meeting(rig, speed=40, *more, then=()):
    return staged(("Ace", speed, 10, 10, 0, STEADY, *more), ("Rig", *rig, STEADY), then=then)


def faces_hit(top, name):
    return [face for face in ("front", "rear", "left", "right") if top.left(name, face) < 60]


@pytest.mark.parametrize(
    ("rig", "kind", "mph", "own", "its"),
    [
        ((20, 10, 8.5, 180), "head-on", 60, "front", "front"),
        ((10, 10.1, 8.5, 20), "rear-end", 30, "front", "rear"),
        ((0, 10, 8.5, 0), "rear-end", 40, "front", "rear"),
        ((30, 10, 8.75, 270), "t-bone", 40, "front", "left"),
        ((20, 10.5, 8.9, 345), "sideswipe", 5, "right", "left"),
        ((20, 9.5, 8.9, 195), "sideswipe", 15, "left", "left"),
        ((20, 10.5, 8.5, 180), "sideswipe", 15, "right", "right"),  # corner to corner
    ],
)
def test_the_kind_its_speed_and_the_faces(rig, kind, mph, own, its):
    top = meeting(rig)
    dice = ",".join("6" * max(mph // 5 - 5, 1))
    holds(top.do(f"{STRAIGHT} dice:{dice}"), collision=kind, collision_speed=mph)
    assert (faces_hit(top, "Ace"), faces_hit(top, "Rig")) == ([own], [its])


def test_a_t_bone_pushes_on_and_staying_in_contact_is_no_new_collision():
    top = meeting((0, 10, 8.75, 90), then=[f"{STRAIGHT} dice:1,1,1"])
    assert (place(top), place(top, "Rig")) == ((10, 9, 0), (10, 8.25, 90))
    holds(top.run("/next", "/next").do(STRAIGHT), y=8, collision=None)


def test_a_blow_near_one_end_turns_the_other_aside():
    top = meeting((0, 10.6, 8.75, 90), then=[f"{STRAIGHT} dice:1,1,1"])
    assert (place(top), place(top, "Rig")[2] != 90) == ((10, 9, 0), True)


@pytest.mark.parametrize(("weight", "y"), [(5000, 9.5), (9000, 9)])
def test_after_a_rear_end_only_the_heavier_finishes(weight, y):
    holds(meeting((10, 10, 8.5, 0), 40, f"weight:{weight}").do(f"{STRAIGHT} dice:1"), y=y)


def test_where_pushing_makes_no_room_the_mover_stays_and_then_stops():
    top = staged(("Ace", 40, 10, 1.5, 0, STEADY), ("Rig", 0, 10, 0.25, 90))
    holds(top.do(f"{STRAIGHT} dice:1,1,1"), y=1, speed=20)
    holds(top.run("/next", "/next").do(STRAIGHT), y=1, speed=0, collision=None)


def test_in_a_skid_the_leading_side_takes_the_blow():
    top = staged(("Ace", 60, 10, 0.9, 0, STEADY))
    holds(top.do("/drive move:'right 90 skid' dice:5,1,1,1"), collision="wall", y=0.25)
    assert faces_hit(top, "Ace") == ["left"]


def test_a_wall_met_at_under_45_degrees_is_a_sideswipe_and_turns_the_vehicle():
    top = staged(("Ace", 50, 0.75, 10, 330, STEADY))
    facts = top.do(f"{STRAIGHT} dice:4")
    holds(facts, collision="wall-sideswipe", collision_speed=15, rammer_damage=3, speed=50)
    holds(facts, x=0.25, heading=0)
    holds(top.run("/next").do(STRAIGHT), x=0.25, collision=None)
    holds(staged(("Ace", 50, 0.75, 10, 315, STEADY)).do(STRAIGHT), collision="wall", speed=0)


def test_the_bowls_wall_is_one_long_scrape():
    top = staged(("Ace", 100, 1, 15, 350, STEADY), layout="bowl")
    found = [top.do(STRAIGHT)["collision"] for _ in range(8) if top.run("/next")]
    assert "wall" not in found
    assert (found.count("wall-sideswipe") <= 1, place(top)[2] > 45) == (True, True)


@pytest.mark.parametrize(
    ("dice", "damage", "speed", "y"), [("3,3,1", 7, 0, 9.62), ("3,3,3", 8, 20, 9)]
)
def test_an_inner_wall_breaks_at_twice_its_dp(dice, damage, speed, y):
    top = staged(("Ace", 40, 10, 10, 0, STEADY), then=["/arena wall x:5 y:9 to_x:15 to_y:9 dp:4"])
    holds(top.do(f"{STRAIGHT} dice:{dice}"), collision="wall", rammer_damage=damage, speed=speed)
    assert place(top)[1] == pytest.approx(y, abs=0.011)
    assert len(top.game.arena.walls) == (2 if speed else 1)


def test_nothing_is_too_fast_for_a_thin_wall():
    top = staged(("Ace", 300, 10, 10, 0), then=["/arena wall x:5 y:6 to_x:15 to_y:6 dp:999"])
    holds(top.do(STRAIGHT), collision="wall", speed=0)
    assert place(top)[1] == pytest.approx(6.625, abs=0.011)


def test_a_cycle_pivots_away_from_the_wall_that_stopped_it():
    top = staged(("Ace", 10, 10, 0.75, 0, "body:cycle"), then=[STRAIGHT, *["/next"] * 5])
    holds(top.do("/drive move:'pivot left 180' speed:5"), heading=180, collision=None)


@pytest.mark.parametrize(("dice", "shed"), [("3,3,3", []), ("3,3,4", ["debris"])])
def test_ten_damage_sheds_debris_beside_the_face(dice, shed):
    top = staged(("Ace", 40, 10, 1, 0, STEADY), then=[f"{STRAIGHT} dice:{dice}"])
    assert kinds(top) == shed
    heavy = meeting((0, 10, 8.75, 90), 50, then=[f"{STRAIGHT} dice:4,4,4,4,4"])
    assert kinds(heavy) == ["obstacle", "obstacle"]


def test_a_cycle_that_touches_a_bus_cannot_shove_it():
    top = staged(("Ace", 10, 10, 10, 0, "body:cycle"), ("Rig", 0, 10, 8.5, 0, "body:oversized"))
    top.run(STRAIGHT, *["/next"] * 5)
    holds(top.do(f"{STRAIGHT} speed:10"), speed=0, y=9.75)
    assert place(top, "Rig") == (10, 8.5, 0)


def test_catching_up_with_one_that_is_as_fast_is_no_collision_and_is_told_so():
    top = staged(("Ace", 60, 10, 11.1, 0), ("Rig", 60, 10, 10, 0))
    holds(top.do("/drive vehicle:Ace move:straight"), collision=None, y=11)
    assert top.said.startswith("Ace is held up by Rig")
