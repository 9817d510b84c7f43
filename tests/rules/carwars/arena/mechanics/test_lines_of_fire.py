"""Fire that nobody aims at what it hits: links, weapons on automatic, and misses."""

from fractions import Fraction

import pytest

from rules.carwars.data.combat_charts import EXPLODES_ON
from rules.carwars.data.markers import box_of
from rules.core.events import Hit
from tests.rules.carwars.arena.staging import kinds
from tests.rules.carwars.mechanics.test_gunnery import AUTOMATIC, GMS_DROPPERS, UNLIKE, from_below
from tests.rules.common.test_recap import recap
from tests.support.gunnery import (
    A_TURN,
    FIRE,
    hurt,
    in_the_arena,
    outfit,
    planned,
    sedan,
    shots_left,
    trike,
)
from tests.support.tabletop import ABSENT, Tabletop, holds

# Ace's front gun is at 10, 19½. These show it their left sides, 2" and 5" from it.
NEAR, BEHIND = (10, 17.25, 270), (10, 14.25, 270)
STRAIGHT = "/drive vehicle:Ace move:straight"


def test_the_return_shot_through_a_flames_cloud_is_at_minus_two():
    """p56, and −1 for each ½" of smoke."""
    top = in_the_arena(sedan("FT front"), (10, 11, 180))
    assert "it leaves smoke" in planned(top)
    top.run(f"{FIRE} dice:1,1", "/next")
    holds(top.do("/carwars fire vehicle:Rig target:Ace dice:1,2"), to_hit=3 + 2 - 1 - 2 - 2)


@pytest.mark.parametrize(("aimed", "dice"), [("MG", "1,2,5,3,3,1,1"), ("RL", "2,2,1,1,3,2,5")])
def test_the_bot_rolls_for_the_unaimed_part_of_a_link(aimed, dice):
    """p33. Each roll is the least that hits: the computer's +2 helps only the aimed weapon."""
    top = in_the_arena(UNLIKE, NEAR)
    holds(top.do(f"{FIRE} aimed:{aimed} dice:{dice}"), hits=2, damage=7)
    assert (hurt(top), shots_left(top)) == ({"left": 7}, [19, 9])


def test_an_unaimed_gun_fires_straight_out_and_a_linked_dropper_drops():
    top = in_the_arena(
        sedan("laser front, MG back, MD back, Link (laser, MG, MD)"), NEAR, (10, 23, 90)
    )
    assert "machine gun fires unaimed at Cub, 83%; it drops mines" in planned(top)  # 7, at +2
    assert "fires unaimed at Cub" in planned(top, drop="link-1").partition("Drops:")[2]
    top.do(f"{FIRE} dice:1,1,2,3,4")
    assert (hurt(top), hurt(top, "Cub"), kinds(top)) == ({}, {"left": 4}, ["mines"])


@pytest.mark.parametrize(
    ("rig", "dice", "hits"), [(NEAR, "6,6,1,6,6,1", 2), ((7, 18, 0), "6,6,1", ABSENT)]
)
def test_a_trikes_sides_aim_together_only_ahead(rig, dice, hits):
    """p54. Otherwise the other side's gun fires straight out."""
    top = in_the_arena(trike("2 linked MGs (left and right)"), rig)
    holds(top.do(f"{FIRE} dice:{dice}"), hits=hits)
    assert shots_left(top) == [19, 19]


@pytest.mark.parametrize(("heading", "modifier"), [(180, -3 - 2), (270, -2 - 2)])
def test_a_light_trikes_top_is_at_minus_five_from_the_front(heading, modifier):
    """p26."""
    top = in_the_arena(sedan(), (10, 17, heading, trike(size="Light")))
    holds(top.do(f"{FIRE} side:top dice:1,1"), to_hit=2 + 2 + modifier)


@pytest.mark.parametrize(
    ("heading", "allowed"), [(90, True), (270, False), (180, True), (190, False)]
)
def test_a_sidecar_is_seen_from_its_side_of_the_centre_line_or_on_it(heading, allowed):
    """p26."""
    assert (
        in_the_arena(sedan(), (10, 17, heading, outfit())).allows(f"{FIRE} aim:sidecar") == allowed
    )


def test_a_gun_on_automatic_fires_as_the_turn_ends_with_no_computer_or_sustained_fire():
    """p31-32."""
    top = in_the_arena(sedan("MG front, hi-res targeting computer"), NEAR).run(AUTOMATIC)
    assert shots_left(top.run(*A_TURN[1:])) == [20]
    assert "On automatic: its front machine gun fires unaimed at Rig, 83%" in planned(top)
    assert "Ace's front machine gun" in top.run("/next dice:2,3,4").said
    holds(top.run(*A_TURN[1:]).do("/next dice:2,2"), hit=False)
    assert (hurt(top), shots_left(top)) == ({"left": 4}, [18])


def test_an_automatic_weapon_stops_when_it_is_empty():
    top = in_the_arena(sedan("heavy rocket front"), (20, 20, 0)).run(AUTOMATIC, *A_TURN)
    assert (shots_left(top), top.game.find("Ace").weapons.popitem()[1].automatic) == ([0], False)


@pytest.mark.parametrize(
    ("speed", "places"), [(0, [21]), (20, [20, 19]), (50, [20, 19, 18, 17, 16])]
)
def test_a_smokescreen_on_automatic_lays_a_line(speed, places):
    """p33."""
    top = in_the_arena(sedan("smokescreen back"), (30, 30, 0), speed=speed)
    top.run("/carwars drop vehicle:Ace automatic:true")
    assert ("On automatic: it drops smoke" in planned(top)) == bool(speed)
    top.run(*A_TURN[1:], *([STRAIGHT] if speed == 50 else []))
    assert [marker.lies[1] for marker in top.game.markers] == places


@pytest.mark.usefixtures("unhurried")
def test_a_miss_is_rolled_for_the_next_in_line_at_its_range_and_minus_two():
    """p37. It needs 7, with +2 for standing still, −1 for 5" and −2: an 8."""
    top = in_the_arena(sedan(), NEAR, BEHIND)
    assert "a miss flies on at Cub, 42%" in planned(top)
    assert top.odds(FIRE).spreads["A miss hits another"] == {True: Fraction(6 * 15, 36 * 36)}
    holds(top.do(f"{FIRE} dice:2,2,4,3"), hit=False, stray_damage=ABSENT)
    top = in_the_arena(sedan(), NEAR, BEHIND)
    holds(top.do(f"{FIRE} aim:tyre dice:2,2,4,4,5"), hit=False, damage=0, stray_damage=5)
    assert (hurt(top), hurt(top, "Cub")) == ({}, {"left": 5})
    assert top.events(Hit) == [Hit(3, 5, by=1)]
    assert [recap(top)[name] for name in ("Ace", "Rig", "Cub")] == [
        "dealt 5 · took 0",
        "dealt 0 · took 0",
        "dealt 0 · took 5",
    ]


@pytest.mark.parametrize(
    ("gun", "behind", "then"),
    [
        ("MG", BEHIND, ["/arena wall x:8 y:16 to_x:12 to_y:16"]),
        ("MG", BEHIND, ["/damage vehicle:Cub part:driver amount:3"]),
        ("MG", (10.6, 14, 0), []),
        ("FT", (10, 9, 270), []),  # past its 10"
        ("laser", BEHIND, ["/arena counter kind:smoke x:10 y:16"]),
    ],
)
def test_what_stops_a_miss_is_foreseen_too(gun, behind, then):
    top = in_the_arena(sedan(f"{gun} front"), NEAR, behind).run(*then)
    assert "flies on" not in planned(top)
    assert len(top.run(f"{FIRE} dice:1,1").entries[-1].dice) == 2


def test_a_gun_that_touches_its_target_still_points_at_it():
    top = in_the_arena(sedan("FT back"), (10, 20.75, 90), (10, 23, 90))
    holds(top.do(f"{FIRE} dice:1,1,6,6,3"), stray_damage=3)
    assert top.game.markers[0].lies == (10, 21, 180)


def test_no_debris_from_an_explosion_lands_on_a_vehicle_or_a_wall():
    """p22."""
    top = in_the_arena(sedan("FT front"), (10, 18.9, 90))
    top.run("/arena wall x:11 y:15 to_x:11 to_y:25")
    top.run("/vehicle edit vehicle:Ace field:burning value:yes", *A_TURN[1:])
    top.do(f"/next dice:{EXPLODES_ON},1,1,1,1,1,1")
    game = top.game
    assert kinds(top) == ["debris"] * 5
    assert not any(game.in_the_way(box_of(each), game.find("Ace")) for each in game.markers)


@pytest.mark.parametrize(("figures", "dice", "underside", "tyre"), GMS_DROPPERS)
def test_a_gms_dropper_does_its_own_damage(figures, dice, underside, tyre):
    define = f"/garage weapon name:nasty {figures}"
    top = in_the_arena(sedan(), (10, 15, 0, sedan("nasty back")), speed=10, first=[define])
    top.run(STRAIGHT, "/carwars drop vehicle:Rig", "/arena place vehicle:Rig x:30 y:30 heading:0")
    top.run("/arena place vehicle:Ace x:10 y:17.1 heading:0", *A_TURN)
    top.do(f"{STRAIGHT} dice:{dice}")
    assert hurt(top, "Ace") == from_below(underside, tyre)


@pytest.mark.parametrize(
    ("then", "inches"), [([], 5), (["/arena wall x:8 y:23.6 to_x:12 to_y:23.6"], 3)]
)
def test_a_gas_streamer_lays_five_inches_straight_out(then, inches):
    top = in_the_arena(sedan("GS back"), NEAR).run(*then, "/carwars drop vehicle:Ace")
    assert [each.lies for each in top.game.markers] == [(10, 21 + n, 180) for n in range(inches)]


def test_all_of_a_gms_stream_does_its_damage():
    define = "/garage weapon name:nasty like:GS damage:1d"
    top = in_the_arena(sedan("nasty back"), NEAR, first=[define]).run("/carwars drop vehicle:Ace")
    assert list(top.game.loads) == [f"Smoke {n}" for n in range(1, 6)]


@pytest.mark.parametrize(
    "line",
    [
        f"{AUTOMATIC} weapon:BC",
        "/carwars drop vehicle:Ace",
        "/carwars drop vehicle:Ace automatic:true",
        "/carwars fire vehicle:Ace target:wall dice:6,6,6,6,6,6",
        f"{FIRE} weapon:MG dice:1,1,6,6,6",
    ],
)
def test_the_game_is_saved_and_undone_whole(line):
    define = "/garage weapon name:nasty like:MD damage:3d"
    ace = sedan("BC front, MG right, nasty back")
    top = in_the_arena(ace, (12, 20, 0), (14, 20, 0), first=[define])
    before = top.run("/arena wall x:8 y:18 to_x:12 to_y:18").state
    there = Tabletop()
    assert there.do("/game import", file=top.run(line).export())["verified"]
    assert before != top.state == there.state
    assert top.run("/undo").state == before
