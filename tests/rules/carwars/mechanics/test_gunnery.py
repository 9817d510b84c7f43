"""Links, automatic fire, small targets, walls and a GM's droppers, on the players' own map."""

from fractions import Fraction

import pytest

from tests.support.gunnery import A_TURN, FIRE, at_the_table, hurt, outfit, sedan, shots_left, trike
from tests.support.tabletop import holds

SHOT = f"{FIRE} range:2"  # Both stand still, for +2.
UNLIKE = sedan("MG front, RL front, Link (MG, RL), hi-res targeting computer")
AUTOMATIC = "/carwars fire vehicle:Ace automatic:true"


@pytest.mark.parametrize(
    ("aimed", "other"),
    [("", "RL"), ("aimed:RL", "MG"), ("weapon:link-1+front-rocket-launcher", "MG")],
)
def test_of_unlike_weapons_one_is_aimed_and_the_other_has_no_computer(aimed, other):
    """p31, 33."""
    top = at_the_table(UNLIKE, sedan())
    holds(top.do(f"{SHOT} side:left {aimed} dice:1,1"), to_hit=2 + 2 + 2)
    assert "cannot pick out" in top.refused(f"{SHOT} side:left weapon:{other} aim:tyre")
    holds(top.do(f"{SHOT} side:left weapon:{other} dice:1,1"), to_hit=2 + 2)
    assert (shots_left(top), top.allows(f"{SHOT} side:left")) == ([19, 9], False)


@pytest.mark.parametrize(
    ("arc", "dice", "damage"), [("", "6,6,1,6,6,2", 3), ("arc:side", "6,6,1", 1)]
)
def test_a_trikes_sides_aim_together_only_ahead(arc, dice, damage):
    """p54."""
    top = at_the_table(trike("2 linked MGs (left and right)"), sedan())
    holds(top.do(f"{SHOT} side:left {arc} dice:{dice}"), damage=damage)
    assert shots_left(top) == [19, 19]


def test_a_gun_on_automatic_fires_each_turn_and_leaves_the_crew_free():
    """p31-32."""
    top = at_the_table(sedan("MG front, RL back, laser in turret"), sedan())
    assert "turret" in top.refused(f"{AUTOMATIC} weapon:laser")
    assert "once a turn" in top.run(f"{AUTOMATIC} weapon:MG").refused(f"{SHOT} side:left weapon:RL")
    assert shots_left(top.run(*A_TURN[1:]))[0] == 19
    holds(top.do(f"{SHOT} side:left weapon:MG dice:3,2,4"), hit=True, damage=4)
    assert "on automatic" in top.run("/next").refused(f"{SHOT} side:left weapon:MG")
    top.run(f"{SHOT} side:left weapon:RL dice:1,1", *A_TURN)
    top.run("/carwars fire vehicle:Ace automatic:false", *A_TURN)
    assert shots_left(top)[:2] == [18, 9]


@pytest.mark.parametrize(("speed", "in_a_turn"), [(0, 1), (20, 2), (100, 5)])
def test_a_dropper_on_automatic_drops_with_each_move_or_once_at_rest(speed, in_a_turn):
    """p32."""
    top = at_the_table(sedan("spikedropper back"), speed=speed)
    top.run("/carwars drop automatic:true", *A_TURN[1:])
    assert (len(top.game.markers), shots_left(top)) == (in_a_turn, [10 - in_a_turn])


@pytest.mark.parametrize(
    ("rig", "options", "modifier", "dice", "harm"),
    [
        (outfit(), "side:left aim:rider", -2 - 3, "2", {"driver": 2}),
        # What passes through hits a sidecar on a roll of its 3 spaces or less.
        (outfit(), "side:left aim:rider", -2 - 3, "5,3", {"driver": 3, "sidecar-left": 2}),
        (outfit(), "side:left aim:rider", -2 - 3, "5,4", {"driver": 3}),
        (outfit(), "side:right aim:sidecar", -2 - 2, "6", {"sidecar-right": 5, "passenger": 1}),
        (outfit(), "side:right tyre:sidecar", -2 - 3, "4", {"sidecar-tyre": 4}),
        (outfit(), "side:right", -2, "2,5", {"sidecar-right": 2}),
        (outfit(), "side:right", -2, "2,4,3,3", {"plant": 2}),
        (trike(), "side:front", -1, "4,5,6", {"front-tyre": 4}),
        (trike(), "side:front", -1, "4,5,5", {"front": 4}),
        (trike(), "side:rear", -1, "4", {"rear": 4}),
        (trike(size="Reversed heavy"), "side:rear", -1, "4,6,6", {"rear-tyre": 4}),
        (trike(size="Reversed heavy"), "side:front", -1, "4", {"front": 4}),
    ],
)
def test_riders_sidecars_and_a_trikes_one_wheel(rig, options, modifier, dice, harm):
    """p26-27."""
    top = at_the_table(sedan(), rig)
    holds(top.do(f"{SHOT} {options} dice:6,6,{dice}"), to_hit=12 + 2 + modifier)
    assert hurt(top) == harm


@pytest.mark.parametrize(
    ("rig", "options"),
    [
        (outfit(), "side:front aim:rider"),
        (outfit(), "side:left aim:sidecar"),
        (outfit(), "side:left tyre:sidecar"),
        (sedan(), "side:left aim:rider"),
        (sedan(), "side:right tyre:sidecar"),
        (sedan(), "side:left tyre:right"),
        (sedan(), "side:front tyre:rear"),
    ],
)
def test_what_is_out_of_sight_cannot_be_aimed_at(rig, options):
    assert not at_the_table(sedan(), rig).allows(f"{SHOT} {options}")


@pytest.mark.parametrize(
    ("die", "harm"),
    [(4, {}), (5, {"passenger": 1}), (6, {"sidecar-right-metal": 1, "passenger": 2})],
)
def test_a_sidecars_metal_stops_its_value_and_wears_on_a_six(die, harm):
    top = at_the_table(sedan(), outfit("Metal armor: F4, R4, L4, B4, U4"))
    assert hurt(top.run(f"{SHOT} side:right aim:sidecar dice:6,6,{die}")) == harm


def test_a_sidecars_metal_stops_three_times_its_value_in_a_collision():
    """p30. At 30 mph a sedan deals 1d, and the metal loses 1 for each 3 that it stops."""
    top = at_the_table(sedan(), outfit("Metal armor: F4, R4, L4, B4, U4"), speed=30)
    top.do("/carwars ram vehicle:Ace target:Rig type:t-bone side:right dice:6,6,6", spare=True)
    assert hurt(top) == {"sidecar-right-metal": 2}


def test_a_flame_tells_of_its_one_cloud():
    assert "one cloud" in at_the_table(sedan("FT front"), sedan()).run(f"{SHOT} side:left").said


def test_a_wall_is_breached_by_one_hit_of_its_dp():
    """p36. It is +10 to hit, which holds the bonus for a still target."""
    top, line = at_the_table(sedan("RR front")), "/carwars fire target:wall range:8"
    assert "Add dp" in top.refused(line)
    assert "13 damage in one hit" in top.refused(f"{line} dp:13")
    assert top.odds(f"{line} dp:10").spreads["Breaches a wall"][True] == Fraction(35, 36 * 6)
    holds(top.do(f"{line} dp:10 dice:1,2,4,5"), to_hit=3 + 10 + 1 - 2, breached=False)
    holds(top.run(*A_TURN).do(f"{line} dp:10 dice:1,2,5,5"), breached=True)


TYRES = ("front-left-tyre", "front-right-tyre", "rear-left-tyre", "rear-right-tyre")
# How a GM defines it, the dice once it is met, and the damage to the underside and to each tyre.
GMS_DROPPERS = [
    ("like:minedropper damage:3d+1", "4,1,2,3,2,2,2,2", 7, 2),
    ("like:spikedropper damage:1d+2", "4,3,3,3,3", 0, 5),
    ("like:oil-jet damage:1d+1", "4,1,1,1,1", 5, 2),
    ("drops:smoke dp:2 shots:5 damage:1d", "3,1,1,1,1", 3, 1),
]


def from_below(underside, tyre):
    return dict.fromkeys(TYRES, tyre) | ({"underside": underside} if underside else {})


@pytest.mark.parametrize(("figures", "dice", "underside", "tyre"), GMS_DROPPERS)
def test_a_gms_dropper_does_its_own_damage(figures, dice, underside, tyre):
    top = at_the_table(sedan("nasty back"), sedan(), first=[f"/garage weapon name:nasty {figures}"])
    (marker,) = top.run("/carwars drop vehicle:Ace").game.markers
    top.do(f"/carwars hazard vehicle:Rig marker:'{marker.label}' dice:{dice}")
    assert hurt(top) == from_below(underside, tyre)


def test_the_gas_streamer_is_costed_and_has_two_shots():
    """$100 and 50 lb, with 2 shots at $50 and 25 lb."""
    top = at_the_table(sedan("GS back"))
    bare, fitted = (
        top.do(f"/garage check line:'{sedan(e)}'") for e in ("MG front", "MG front, GS back")
    )
    assert (fitted["cost"] - bare["cost"], fitted["weight"] - bare["weight"]) == (200, 100)
    assert (shots_left(top.run("/carwars drop")), top.game.markers[0].kind) == ([1], "smoke")
