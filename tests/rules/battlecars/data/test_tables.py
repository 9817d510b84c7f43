"""Every cell of the printed tables. The expected values are typed from the rule sheet."""

import pytest

from tests.support.tabletop import Tabletop, holds

# Road, grass, road with auto-steer, grass with auto-steer.
SAFE = {45: (10, 6, 10, 8), 90: (6, 4, 8, 5), 135: (4, 3, 5, 4), 180: (2, 1, 3, 2)}
COLUMNS = {
    ("road", False): 0,
    ("grass", False): 1,
    ("trees", False): 1,
    ("road", True): 2,
    ("grass", True): 3,
    ("trees", True): 3,
}
# By SD: what comes off the die, and the damage to each tyre.
DRIFT = {
    2: (7, 0),
    3: (6, 0),
    4: (5, 0),
    5: (4, 1),
    6: (3, 1),
    7: (2, 2),
    8: (1, 2),
    9: (0, 3),
    14: (0, 3),
}
FACING = {0: 0, 1: 0, 2: 0, 3: 0, 4: 1, 5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 3, 12: 3}
# By RV: dice, what is added, and the star.
IMPACT = {
    1: "1 -2", 2: "1 -1", 3: "1 0", 4: "1 1", 5: "1 2", 6: "1 3", 7: "1 4",
    8: "2 0", 9: "2 1", 10: "2 2", 11: "2 3", 12: "2 4",
    13: "3 0", 14: "3 1 *", 15: "3 2 *", 16: "3 3 *", 17: "3 4 *", 18: "4 0 *", 25: "4 0 *",
}  # fmt: skip
FACES = range(1, 9)
SECTION = dict(zip(FACES, ["front"] * 2 + ["centre"] * 4 + ["rear"] * 2, strict=True))


@pytest.mark.parametrize("angle", SAFE)
@pytest.mark.parametrize(("surface", "steer"), COLUMNS)
def test_cornering(top, angle, surface, steer):
    safe = SAFE[angle][COLUMNS[surface, steer]]
    corner = f"/skid cause:corner angle:{angle} surface:{surface} auto_steer:{steer}"
    assert top.do(f"{corner} speed:{safe}")["sd"] == 0
    assert [die.label for die in top.entries[-1].dice[:1]] == ["trees"] * (surface == "trees")
    assert top.do(f"{corner} speed:{safe + 1}")["sd"] == 1


def test_a_safe_corner_among_trees_crashes_on_the_speed_or_less(top):
    corner = "/skid cause:corner angle:90 surface:trees speed:4"
    holds(top.do(f"{corner} dice:5"), sd=0, tree_crash=False, stopped=False)
    holds(top.do(f"{corner} dice:4,2"), sd=0, tree_crash=True, stopped=True, crash_damage=3)
    assert [event["how"] for event in top.entries[-1].events] == ["tree"]


@pytest.mark.parametrize("sd", DRIFT)
def test_drift(top, sd):
    less, tyres = DRIFT[sd]
    for face in FACES:
        facts = top.do(f"/skid cause:driver-killed speed:{sd} dice:{face},1")
        holds(facts, sd=sd, drift=max(face - less, 0), tyre_damage=tyres)


def test_sd_1_rolls_only_for_facing(top):
    holds(top.do("/skid cause:driver-killed speed:1 dice:6"), drift=0, tyre_damage=0, facing=6)


@pytest.mark.parametrize("speed", FACING)
def test_facing(top, speed):
    for face in FACES:
        facing = face + FACING[speed]
        facts = top.do(f"/skid cause:oil speed:{speed} dice:1,{face}")
        holds(facts, facing=facing, stopped=facing >= 5)


@pytest.mark.parametrize(("cause", "least"), [("oil", 5), ("smoke", 3), ("spikes", 2)])
def test_hazard_difficulty(top, cause, least):
    for speed in range(11):
        assert top.do(f"/skid cause:{cause} speed:{speed}")["sd"] == max(least, speed)


@pytest.mark.parametrize("rv", IMPACT)
def test_impact(top, rv):
    count, plus, *star = IMPACT[rv].split()
    for face in FACES:
        dice = ",".join([str(face)] * int(count))
        damage = max(face * int(count) + int(plus), 0)
        holds(top.do(f"/crash speed:{rv} dice:{dice}"), damage=damage, stunned=bool(star))
        ram = top.do(f"/ram type:head-on speed:1 target_speed:{rv - 1} dice:{dice}")
        holds(ram, rv=rv, rammer_damage=damage, target_damage=damage, stunned=bool(star))


@pytest.mark.parametrize("face", FACES)
def test_sections_smoke_and_directions(top, face):
    ram = top.do(f"/ram type:side speed:3 target_kind:car dice:1,{face}")
    assert ram["location"] == f"side-{SECTION[face]}"
    mines = top.do(f"/hazard kind:mines speed:3 vehicle_kind:car dice:1,1,1,1,{face},1")
    assert mines["section"] == SECTION[face]
    compass = [
        "left",
        "top-left",
        "top",
        "top-right",
        "right",
        "bottom-right",
        "bottom",
        "bottom-left",
    ]
    assert top.do(f"/check ammo rounds:1 mount:turret dice:8,{face}")["directions"] == [
        compass[face - 1]
    ]
    assert top.do(f"/check ammo rounds:1 mount:pod dice:{face}")["detonated"] == (face >= 7)
    top.run("/game start game:battlecars", "/marker add kind:Smoke")
    assert top.do(f"/next dice:{face}")["smoke_cleared"] == (face >= 5)


@pytest.mark.parametrize(
    ("kit", "surface", "faster", "slower"),
    [
        ("none", "road", 3, 4),
        ("none", "grass", 2, 3),
        ("none", "trees", 2, 3),
        ("supercharger", "road", 4, 4),
        ("supercharger", "grass", 3, 3),
        ("power-brakes", "road", 3, 5),
        ("power-brakes", "grass", 2, 4),
    ],
)
def test_speed_changes(kit, surface, faster, slower):
    top = Tabletop(
        "/game start game:battlecars", f"/vehicle add name:V speed:6 top_speed:20 kit:{kit}"
    )
    legal = [
        speed for speed in range(-1, 15) if top.allows(f"/speed speed:{speed} surface:{surface}")
    ]
    assert legal == list(range(6 - slower, 6 + faster + 1))


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("machine-gun range:4 dice:3", dict(hit=False, to_hit=3, damage=0)),
        ("machine-gun range:4 dice:4,5", dict(hit=True, damage=0)),
        ("machine-gun range:1 dice:1,8", dict(hit=True, damage=5)),
        ("flame range:0 target_kind:pedestrian dice:8", dict(hit=True, damage=11)),
        ("shell range:7 dice:4,8", dict(hit=True, to_hit=7, damage=1)),
        ("rocket range:9 dice:4,5,6,7", dict(hit=True, to_hit=9, damage=4)),
        ("shell range:9 cover:true dice:5", dict(to_hit=6)),
        ("shell range:9 cover:true target_kind:car dice:5", dict(to_hit=8)),
        ("shell range:9 smoke:true computer:true modifier:-1 dice:5", dict(to_hit=4)),
    ],
)
def test_weapons(top, line, facts):
    holds(top.do(f"/fire weapon:{line}"), **facts)


@pytest.mark.parametrize(
    ("rule", "line", "facts"),
    [
        ("rv3 value:half-die", "/crash speed:3 dice:5", dict(damage=3)),
        ("obstacle-damage value:half", "/crash speed:3 dice:5", dict(obstacle_damage=0.5)),
        ("half-damage value:up", "/ram type:side speed:3 dice:5", dict(rammer_damage=3)),
        (
            "tree-drift value:five",
            "/skid cause:oil speed:1 surface:trees dice:8,4",
            dict(tree_crash=False),
        ),
        (
            "tree-drift value:five",
            "/skid cause:oil speed:6 surface:trees dice:8,1,1",
            dict(crash_damage=4),
        ),
    ],
)
def test_house_rules(rule, line, facts):
    holds(Tabletop("/game start game:battlecars", f"/game rule name:{rule}").do(line), **facts)


def test_rv_0_rolls_nothing(top):
    holds(top.do("/ram type:shunt speed:4 target_speed:4"), rv=0, target_damage=0)
    assert top.entries[-1].dice == []


def test_trees(top):
    holds(top.do("/trees points:3 speed:4 dice:5,8,6"), tree_crash=False)
    holds(top.do("/trees points:3 speed:4 dice:5,4,2"), tree_crash=True, crash_damage=3)
    holds(top.do("/skid cause:oil speed:2 surface:trees dice:4,5,3"), drift=0, crash_damage=2)
    holds(top.do("/skid cause:oil speed:2 carried_drift:2 dice:5,1"), drift=3)
