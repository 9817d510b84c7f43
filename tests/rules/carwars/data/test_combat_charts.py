"""The charts for weapons, fire and collisions, played row by row.

The expected values are from the Classic rulebook.
"""

import pytest

from tests.support.tabletop import Tabletop, holds

# To hit, damage dice, DP and fire modifier.
WEAPONS = {
    "machine-gun": (7, 1, 3, 0),
    "recoilless-rifle": (7, 2, 4, 0),
    "autocannon": (6, 3, 4, 0),
    "anti-tank-gun": (8, 3, 5, 0),
    "heavy-rocket": (9, 3, 2, 0),
    "rocket-launcher": (8, 2, 2, 0),
    "laser": (6, 3, 2, 1),
    "flamethrower": (6, 1, 2, 4),
}
# The share of its speed that a vehicle keeps: by its own weight, then the other's.
KEEPS = {
    2_000: "½ ¼ ¼ ¼ 0 0 0",
    4_000: "¾ ½ ½ ¼ ¼ ¼ 0",
    8_000: "¾ ½ ½ ¼ ¼ ¼ ¼",
    12_000: "¾ ¾ ¾ ½ ½ ¼ ¼",
    16_000: "1 ¾ ¾ ½ ½ ½ ¼",
    20_000: "1 ¾ ¾ ¾ ½ ½ ½",
    24_000: "1 1 ¾ ¾ ¾ ½ ½",
}
TO_THE_LAST_PHASE = ["/next"] * 4


def duel(*weapons, speed=20, target="body:sedan speed:20"):
    """Rig, and a car for each weapon. At 20 mph and from the side, nothing modifies a shot."""
    top = Tabletop("/game start game:carwars", f"/carwars add name:Rig hc:9 armour:50 {target}")
    for number, weapon in enumerate(weapons, 1):
        top.do(f"/carwars add name:Gun{number} body:sedan hc:9 speed:{speed}")
        top.do(f"/carwars arm vehicle:Gun{number} weapon:{weapon} face:front")
    return top


def fire(weapon, *dice, number=1, shot="range:1 side:left"):
    faces = ",".join(map(str, dice))
    return f"/carwars fire vehicle:Gun{number} target:Rig weapon:{weapon} {shot} dice:{faces}"


def two_dice(total):
    return total // 2, total - total // 2


def rig(top):
    return top.state["vehicles"][0]


def ends_turn_alight(top, *dice):
    top.run(*TO_THE_LAST_PHASE).do(f"/next dice:{','.join(map(str, dice))}")
    return rig(top).get("burning", False)


def t_bone(top, speed, dice, weight=5000, other=5000):
    faces = ",".join(map(str, dice))
    cars = f"speed:{speed} weight:{weight} target_speed:0 target_weight:{other}"
    return top.do(f"/carwars ram type:t-bone {cars} dice:{faces}")


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_weapon(weapon):
    needs, dice, dp, _ = WEAPONS[weapon]
    holds(duel(weapon).do(fire(weapon, *two_dice(needs - 1))), to_hit=needs - 1, hit=False)
    top = duel(weapon)
    holds(top.do(fire(weapon, *two_dice(needs), *[4] * dice)), hit=True, damage=4 * dice)
    assert top.left("Rig", "left") == 50 - 4 * dice
    assert top.left("Gun1", f"front-{weapon}") == dp


@pytest.mark.parametrize(
    ("target", "shot", "modifier"),
    [
        ("sedan speed:20", "range:3/4 side:left", 4),
        ("sedan speed:20", "range:1 side:left", 0),
        ("sedan speed:20", "range:3.75 side:left", 0),
        ("sedan speed:20", "range:4 side:left", -1),
        ("sedan speed:20", "range:7.75 side:left", -1),
        ("sedan speed:20", "range:8 side:left", -2),
        ("sedan speed:0", "range:1 side:left", 1),
        ("subcompact speed:20", "range:1 side:left", -1),
        ("compact speed:20", "range:1 side:left", -1),
        ("mid-sized speed:20", "range:1 side:left", 0),
        ("compact speed:20", "range:1 side:front", -2),
        ("sedan speed:20", "range:1 side:front", -1),
        ("sedan speed:20", "range:1 side:rear", -1),
        ("cycle speed:20", "range:1 side:left", -2),
        ("cycle speed:20", "range:1 side:front", -3),
        ("cycle speed:20", "range:1 side:rear", -3),
        ("sedan speed:20", "range:1 side:left aim:tyre", -3),
        ("sedan speed:20", "range:1 side:left smoke:1/2", -1),
        ("sedan speed:20", "range:1 side:left smoke:3/4", -2),
    ],
)
def test_modifiers_to_hit(target, shot, modifier):
    top = duel("autocannon", target=f"body:{target}")
    holds(top.do(fire("autocannon", 1, 1, shot=shot)), to_hit=2 + modifier)


def test_a_turret_is_2_harder_to_hit():
    top = duel("autocannon").run("/carwars arm vehicle:Rig weapon:machine-gun face:top")
    holds(top.do(fire("autocannon", 3, 4, shot="range:1 side:left aim:turret")), to_hit=7 - 2)


def test_a_firer_at_rest_adds_1():
    holds(duel("autocannon", speed=0).do(fire("autocannon", 2, 2)), to_hit=4 + 1)


@pytest.mark.parametrize(
    ("speeds", "modifier"),
    [
        ((5, 25), 0),
        ((30, 35), -1),
        ((40, 45), -2),
        ((50, 55), -3),
        ((60, 65), -4),
        ((70, 75), -5),
        ((80, 150), -6),
    ],
)
def test_the_targets_speed(speeds, modifier):
    """A front gun at the target's side, where the relative speed is the target's own."""
    for speed in speeds:
        top = duel("autocannon", target=f"body:sedan speed:{speed}")
        holds(top.do(fire("autocannon", 1, 1)), to_hit=2 + modifier)


def test_sustained_fire_adds_1_and_then_2():
    top, found = duel("autocannon"), []
    for _ in range(4):
        found.append(top.do(fire("autocannon", 1, 1))["to_hit"] - 2)
        top.run(*TO_THE_LAST_PHASE, "/next")
    assert found == [0, 1, 2, 2]


@pytest.mark.parametrize(
    ("weapon", "dice", "difficulty"),
    [
        ("machine-gun", [1], 1),
        ("machine-gun", [5], 1),
        ("machine-gun", [6], 2),
        ("autocannon", [3, 3, 3], 2),
        ("autocannon", [3, 3, 4], 3),
        ("autocannon", [6, 6, 6], 3),
    ],
)
def test_damage_is_a_hazard(weapon, dice, difficulty):
    assert rig(duel(weapon).run(fire(weapon, 6, 6, *dice)))["handling"] == 9 - difficulty


def test_a_wound_takes_from_3_dp_and_is_a_d2_hazard():
    top = duel("machine-gun").run("/damage vehicle:Rig part:left amount:50")
    top.do(fire("machine-gun", 6, 6, 1, 4))  # the last die picks the crew over the plant
    assert (top.left("Rig", "driver"), rig(top)["handling"]) == (3 - 1, 9 - 1 - 2)


@pytest.mark.parametrize("weapon", WEAPONS)
@pytest.mark.parametrize(("over", "alight"), [(0, True), (1, False)])
def test_fire_modifiers_add_up(weapon, over, alight):
    """Each is added to a flamethrower's 4, as two dice cannot show a lone 0 or 1."""
    _, dice, _, modifier = WEAPONS[weapon]
    top = duel("flamethrower", weapon)
    top.run(fire("flamethrower", 6, 6, 1), fire(weapon, 6, 6, *[1] * dice, number=2))
    assert ends_turn_alight(top, *two_dice(4 + modifier + over)) == alight


def test_a_lasers_heat_lasts_no_further_turn_and_a_flamethrowers_three():
    top = duel("flamethrower", "laser")
    top.run(fire("flamethrower", 6, 6, 1), fire("laser", 6, 6, 1, 1, 1, number=2))
    assert not any(ends_turn_alight(top, *two_dice(roll)) for roll in (6, 5, 5, 5))
    top.run(*TO_THE_LAST_PHASE).do("/next dice:1,1", spare=True)
    assert not rig(top).get("burning")


@pytest.mark.parametrize(("kind", "most"), [("portable", 2), ("standard", 3), ("improved", 4)])
@pytest.mark.parametrize(("over", "alight"), [(0, False), (1, True)])
def test_extinguishers(kind, most, over, alight):
    top = duel().run(
        f"/vehicle edit field:extinguisher value:{kind}", "/vehicle edit field:burning value:yes"
    )
    assert ends_turn_alight(top, most + over) == alight
    assert top.left("Rig", "front") == 50 - alight


@pytest.mark.parametrize(
    ("speed", "dice", "plus"),
    [
        (5, 1, -4),
        (10, 1, -2),
        (15, 1, -1),
        (20, 1, 0),
        (25, 1, 0),
        (30, 1, 0),
        (35, 2, 0),
        (40, 3, 0),
        (100, 15, 0),
    ],
)
def test_collision_dice(top, speed, dice, plus):
    holds(t_bone(top, speed, [6] * dice), collision_speed=speed, target_damage=6 * dice + plus)


@pytest.mark.parametrize(
    ("weights", "damage"),
    [
        ((500, 2_000), 3),
        ((2_001, 4_000), 7),
        ((4_001, 8_000), 11),
        ((8_001, 12_000), 22),
        ((12_001, 16_000), 33),
        ((24_001, 28_000), 66),
    ],
)
def test_weight_scales_a_collision_roll_of_11(top, weights, damage):
    for weight in weights:
        holds(t_bone(top, 35, [5, 6], weight), target_damage=damage, rammer_damage=11)


@pytest.mark.parametrize("weight", KEEPS)
def test_temporary_speed(top, weight):
    of_100 = {"0": 0, "¼": 25, "½": 50, "¾": 75, "1": 100}
    found = [t_bone(top, 100, [1] * 15, weight, other)["speed"] for other in KEEPS]
    assert found == [of_100[share] for share in KEEPS[weight].split()]


def test_temporary_speed_rounds_up_to_5(top):
    holds(t_bone(top, 25, [1], 2_000, 8_000), speed=10)  # a quarter of 25
