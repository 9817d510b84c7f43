"""Shots that the arena measures, and what is dropped in it."""

import pytest

from rules.carwars.data.combat_charts import EXPLODES_ON
from rules.core.game import MOST_MARKERS
from tests.rules.carwars.arena.staging import kinds, staged
from tests.support.tabletop import holds

FIRE = "/carwars fire vehicle:Ace target:Rig"
STRAIGHT = "/drive vehicle:Ace move:straight"


def facing(x, y, heading, *others, then=()):
    """Ace stands at 10, 10 with its gun at 10, 9½. Both stand still, for +2."""
    return staged(("Ace", 0, 10, 10, 0), ("Rig", 0, x, y, heading), *others, then=then)


def arm(weapon, face):
    return f"/carwars arm vehicle:Ace weapon:{weapon} face:{face}"


@pytest.mark.parametrize(
    ("rig", "range", "side", "to_hit"),
    [
        ((10, 5, 0), 4, "rear", 2),  # −1 for range, and −1 for an end
        ((10, 5.01, 180), 3.99, "front", 3),
        ((10, 8.5, 270), 0.75, "left", 8),
        ((12.9, 5, 0), 5.48, "left", 3),  # in arc from 12.65, 4.7, where the diagonal meets it
    ],
)
def test_range_and_face(rig, range, side, to_hit):
    facts = facing(*rig).do(f"{FIRE} dice:1,1")
    holds(facts, side=side, to_hit=to_hit)
    assert facts["range"] == range


def test_a_front_arc_is_53_degrees_and_a_turret_has_them_all():
    top = facing(13.1, 5, 0)  # its nearest corner is 27.4° off the nose
    assert "outside the arc" in top.refused(FIRE)
    assert facing(12.9, 5, 0).allows(FIRE)
    assert top.run(arm("laser", "top")).allows(FIRE)


def test_a_trikes_side_weapon_covers_its_front():
    for body, allowed in (("trike", True), ("sedan", False)):
        top = staged(("Ace", 0, 10, 10, 0, f"body:{body}"), ("Rig", 0, 10, 5, 0))
        assert top.run(arm("laser", "left")).allows(f"{FIRE} weapon:laser") == allowed


@pytest.mark.parametrize(
    ("screen", "blocked"),
    [
        ("/arena wall x:8 y:7 to_x:12 to_y:7", True),
        ("/arena wall x:8 y:7 to_x:12 to_y:7 height:low", False),
        ("/arena wall x:8 y:7 to_x:10.1 to_y:7", False),  # its nose shows past the end
        ("/arena place vehicle:Cub x:10 y:7 heading:90", True),
    ],
)
def test_what_blocks_a_line(screen, blocked):
    top = facing(10, 5, 90, ("Cub", 0, 20, 20, 0), then=[screen])
    assert "is hidden from" in top.refused(FIRE) if blocked else top.allows(FIRE)


def test_smoke_is_measured_along_the_line_once_and_stops_a_laser():
    smoke = [f"/arena counter kind:smoke x:10 y:{y}" for y in (7, 7.25)]
    top = facing(10, 5.01, 180, then=[*smoke, arm("laser", "front")])
    assert "stops a laser" in top.refused(f"{FIRE} weapon:laser")
    holds(top.do(f"{FIRE} dice:1,1"), to_hit=0)  # 1¼" is −3


def test_another_face_is_at_minus_two_and_one_turned_away_is_refused():
    top = facing(11, 6, 0)
    for side in ("front", "right", "top", "underside"):
        assert "not turned towards" in top.refused(f"{FIRE} side:{side}")
    holds(top.do(f"{FIRE} side:left dice:1,1"), side="left", to_hit=2)


def test_nobody_but_a_gm_types_what_is_measured():
    top = facing(10, 5, 0)
    assert "leave out range" in top.refused(f"{FIRE} range:1/2")
    holds(top.do(f"{FIRE} range:1/2 override:true dice:1,1"), range=0.5, to_hit=7)


def test_a_vehicle_fires_with_what_it_had_when_the_fire_began():
    top = facing(10, 8, 180, then=["/damage vehicle:Rig part:front amount:60"])
    top.run(
        "/damage vehicle:Rig part:front-machine-gun amount:2",
        "/damage vehicle:Rig part:plant amount:10",
    )
    top.run("/damage vehicle:Rig part:driver amount:1", f"{FIRE} dice:6,6,6")
    assert (top.rules.winners(top.game), top.game.find("Rig").has("driver")) == ((), False)
    holds(top.do("/carwars fire vehicle:Rig target:Ace dice:6,6,2"), hit=True)
    assert top.rules.winners(top.game) == (top.game.find("Ace").id,)


def test_a_flame_leaves_one_cloud_at_the_weapon():
    """p56. The return shot goes through 1", for −2."""
    top = facing(10, 6, 180, then=[arm("flamethrower", "front")])
    top.do(f"{FIRE} weapon:flamethrower dice:1,1")
    assert [marker.lies for marker in top.game.markers] == [(10, 9, 0)]


@pytest.mark.parametrize(
    ("weapon", "face", "lies"),
    [
        ("smokescreen", "rear", (10, 11, 0)),
        ("minedropper", "rear", (10, 10.75, 0)),
        ("oil-jet", "front", (10, 10, 0)),
        ("oil-jet", "underside", (10, 10.5, 0)),
        ("oil-jet", "left", (9.5, 10.5, 0)),
    ],
)
def test_where_a_drop_lies(weapon, face, lies):
    top = facing(20, 20, 0, then=[arm(weapon, face), "/carwars drop vehicle:Ace"])
    assert [marker.lies for marker in top.game.markers] == [lies]


def test_a_declared_drop_waits_for_all_to_move_and_spares_its_own_car():
    top = staged(("Ace", 60, 10, 10, 0), ("Rig", 50, 20, 20, 0), then=[arm("minedropper", "front")])
    assert "once all have moved" in top.refused("/carwars drop vehicle:Ace")
    assert kinds(top.run(f"{STRAIGHT} drop:minedropper")) == []
    assert kinds(top.run("/drive vehicle:Rig move:straight", "/next", STRAIGHT)) == ["mines"]
    assert not top.entries[-1].dice


@pytest.mark.parametrize(
    ("x", "dice", "hit"),
    [(10, "4,1,1,1,1", True), (10, "5", False), (10.7, "3", False), (10.7, "2,1,1,1,1", True)],
)
def test_spikes_are_tested_once_a_pass(x, dice, hit):
    top = staged(("Ace", 50, 10, 10, 0), then=[f"/arena counter kind:spikes x:{x} y:8.5"])
    holds(top.do(f"{STRAIGHT} dice:{dice}"), hit=hit)
    assert top.left("Ace", "rear-left-tyre") == 6 - hit
    assert not top.run("/next", STRAIGHT).entries[-1].dice


def test_mines_reach_only_the_tyres_within_an_inch_and_are_gone():
    top = staged(("Ace", 50, 10, 10, 0), then=["/arena counter kind:mines x:10.7 y:8.5"])
    top.do(f"{STRAIGHT} dice:1,2,2,3,3")
    tyres = [top.left("Ace", tyre) for tyre in top.game.find("Ace").tyres]
    assert (top.left("Ace", "underside"), tyres, kinds(top)) == (56, [3, 3, 6, 6], [])


def test_debris_counts_once_a_phase():
    debris = [f"/arena counter kind:debris x:10 y:{y}" for y in (9, 8)]
    holds(
        staged(("Ace", 100, 10, 10, 0, "hc:6"), then=debris).do(f"{STRAIGHT} dice:1,1,1,1"),
        handling=5,
    )


def test_counters_pass_with_time():
    laid = [f"/arena counter kind:{kind} x:3 y:3" for kind in ("paint", "flaming-oil", "oil")]
    top = staged(("Ace", 0, 10, 10, 0), then=[*laid, *["/next"] * 9])
    assert kinds(top) == ["paint", "flaming oil", "oil"]
    assert kinds(top.run("/next")) == ["flaming oil", "oil"]
    assert kinds(top.run(*["/next"] * 17)) == ["oil", "smoke"]


def test_old_smoke_makes_way_for_a_drop_but_not_for_a_gm():
    top = facing(20, 20, 0, then=[arm("minedropper", "rear")])
    smoke = "".join("[[counters]]\nkind='smoke'\nx=3\ny=3\n" for _ in range(MOST_MARKERS))
    top.do("/arena import name:Fog", file=f"width=24\nheight=24\n{smoke}".encode())
    assert "500 counters" in top.run("/arena new layout:Fog").refused(
        "/arena counter kind:oil x:1 y:1"
    )
    markers = top.run("/carwars drop vehicle:Ace").game.markers
    assert (len(markers), markers[0].label, markers[-1].label) == (500, "Smoke 2", "Mines 1")


def test_a_planned_drop_into_a_full_arena_is_skipped_and_holds_nobody_up():
    top = staged(("Ace", 50, 10, 10, 0), ("Rig", 40, 20, 20, 0), then=[arm("minedropper", "rear")])
    mines = "".join("[[counters]]\nkind='mines'\nx=12\ny=12\n" for _ in range(MOST_MARKERS))
    top.do("/arena import name:Full", file=f"width=24\nheight=24\n{mines}".encode())
    top.run("/arena new layout:Full", f"{STRAIGHT} drop:minedropper")
    assert "Ace drops nothing" in top.run("/drive vehicle:Rig move:straight").said
    assert top.game.find("Ace").weapons["rear-minedropper"].shots == 10


def test_one_that_has_fired_from_rest_cannot_then_set_off():
    top = facing(10, 5, 0)
    assert top.allows(f"{STRAIGHT} speed:10")
    assert "has fired in this phase" in top.run(f"{FIRE} dice:1,1").refused(f"{STRAIGHT} speed:10")


def test_paint_reaches_a_vehicle_that_stands_still_and_a_marker_changes_its_surface():
    top = facing(20, 20, 0, then=["/arena counter kind:paint x:10 y:10", "/next"])
    assert top.game.find("Ace").painted == 4
    assert top.run("/marker add kind:oil at:'10, 10'").game.find("Ace").surface == "oil"


def test_an_explosion_hits_the_facing_side_of_whatever_is_within_two_inches():
    top = facing(12.4, 10, 0, ("Far", 0, 7.4, 10, 0), then=[arm("flamethrower", "front")])
    top.run("/vehicle edit vehicle:Ace field:burning value:yes", *["/next"] * 4)
    top.do(f"/next dice:{EXPLODES_ON},4,1,2,3,4,6")
    assert (top.left("Rig", "left"), top.left("Far", "right")) == (56, 60)
    assert kinds(top) == ["debris"] * 5  # p22


def test_a_gms_weapon_answers_to_its_short_name():
    top = facing(
        10, 5, 0, then=["/garage weapon name:zapper like:laser short:ZP", arm("ZP", "top")]
    )
    holds(top.do(f"{FIRE} weapon:zp dice:1,1"), hit=False)
    mounts = top.game.find("Ace").weapons.values()
    assert [each.weapon for each in mounts if each.fired_in] == ["zapper"]
