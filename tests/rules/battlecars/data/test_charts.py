"""The weapons' figures at their edges. The expected values are from the rule sheet."""

import pytest

from tests.support.tabletop import Tabletop, holds


@pytest.mark.parametrize(
    ("weapon", "aiming", "reach", "dice", "damage"),
    [
        ("machine-gun", "4", 4, "8", 8 - 2),
        ("shell", "2", 2 + 3, "8", 8),
        ("rocket", "3,4", 7, "8,7", 15),
    ],
)
def test_a_missile_hits_as_far_as_its_roll(top, weapon, aiming, reach, dice, damage):
    shot = f"/fire weapon:{weapon} dice:{aiming}"
    holds(top.do(f"{shot},{dice} range:{reach}"), hit=True, damage=damage - reach)
    holds(top.do(f"{shot} range:{reach + 1}"), hit=False)


def test_flame_reaches_3(top):
    holds(top.do("/fire weapon:flame range:3 dice:5"), hit=True, damage=5 + 3 - 3)
    top.refused("/fire weapon:flame range:4 dice:5")


@pytest.mark.parametrize(("weapon", "modifier"), [("flame", 0), ("shell", -2), ("rocket", -2)])
@pytest.mark.parametrize("damage", [1, 3])
def test_a_damaged_tank_explodes_from_7(top, weapon, modifier, damage):
    check, least = f"/check tank weapon:{weapon} damage:{damage}", 7 - damage - modifier
    assert [top.do(f"{check} dice:{die}")["exploded"] for die in (least - 1, least)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("weapon", "dice", "detonated"),
    [
        ("machine-gun", "8,4,1", 0),
        ("flame", "1,1", 0),
        ("shell", "8,2,1", 1),
        ("rocket", "8,8,1,1,1", 1),
    ],
)
def test_only_shells_and_rockets_set_off_ammunition(weapon, dice, detonated):
    """Each shot reaches the one round in pod A, and a 7 is left over for it."""
    top = Tabletop(
        "/game start game:battlecars",
        "/vehicle add name:Viper kind:car",
        "/vehicle add name:Hog armour:0",
        f"/load vehicle:Viper pod:A ammo:{weapon}",
        "/load vehicle:Hog pod:A ammo:machine-gun rounds:1",
    )
    shot = f"/fire vehicle:Viper target:Hog weapon:{weapon} range:1 side:front dice:{dice},7"
    assert top.do(shot, spare=True).get("detonated", 0) == detonated


def test_the_die_has_8_faces(top):
    holds(top.do("/crash speed:3 dice:8"), damage=8)
    top.refused("/crash speed:3 dice:9")


def test_a_bikes_top_speed_is_10():
    top = Tabletop("/game start game:battlecars", "/vehicle add name:Viper speed:9")
    assert [top.allows(f"/speed speed:{speed}") for speed in (10, 11)] == [True, False]
