"""The charts for driving and crashing, played row by row.

The expected values are from the Classic rulebook and UnclEvl's advanced maneuvers.
"""

from pathlib import Path

import pytest

from tests.support.tabletop import Tabletop, holds

HEAD, *ROWS = map(str.split, Path(__file__).with_name("control_table.txt").read_text().splitlines())
ONES = ",1" * 60  # enough for whatever a crash goes on to roll
TURN = ["/next"] * 5
OLDER = "/game rule name:crash-tables value:older"
# Nothing modifies this shot but the firer's own state, and the dice show 2.
SHOT = "/carwars fire range:1 side:left target_speed:20 dice:1,1"


def driving(*lines, body="sedan", speed=40, hc=9):
    add = f"/carwars add name:Ace body:{body} hc:{hc} speed:{speed} tyre:12"
    return Tabletop("/game start game:carwars", add, *lines)


def sheet(top):
    return top.state["vehicles"][0]


def tyre_damage(top):
    return [12 - top.left("Ace", part) for part in sheet(top)["tracks"] if part.endswith("tyre")]


def aim(top):
    """A phase later, so that only the crash counts. None where there is no aimed fire."""
    return top.do(SHOT)["to_hit"] - 2 if top.run("/next").allows(SHOT) else None


def lose_control(command, roll):
    """At 40 mph and status −6 a 1 fails, and the crash roll is two dice + D − 3."""
    difficulty = 1 if roll < 5 else 6 if roll < 16 else 9
    dice = roll - (difficulty - 3)
    faces = f"1,{dice // 2},{dice - dice // 2}"
    return f"/carwars {command} difficulty:{difficulty} handling:-6 dice:{faces}"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_the_control_table(top, row):
    def drift(speed, status, die):
        line = f"/carwars maneuver type:drift speed:{speed} handling:{int(status) + 1}"
        return top.do(f"{line} dice:{die}{ONES}", spare=True)

    slowest, fastest = map(int, row[0].split("-"))
    for status, cell in zip(HEAD[1:-1], row[1:-1], strict=True):
        if cell != "XX":
            assert drift(fastest, status, 1 if cell == "." else cell)["kept_control"], status
        if cell != ".":
            failing = 6 if cell == "XX" else int(cell) - 1
            assert not drift(slowest, status, failing)["kept_control"], status
    for speed in (slowest - 4, fastest):  # a speed between rows uses the next row up
        assert drift(speed, -6, 1)["crash_roll"] == 2 + int(row[-1]) + (1 - 3)


@pytest.mark.parametrize(
    ("rolls", "crash", "inches", "slows", "tyres", "to_hit", "then"),
    [
        ((0, 2), "trivial-skid", 0.25, 0, 0, -3, None),
        ((3, 4), "minor-skid", 0.5, 5, 0, -6, None),
        ((5, 6), "moderate-skid", 0.75, 10, 1, -6, "trivial-skid"),
        ((7, 8), "severe-skid", 1, 20, 2, None, "minor-skid"),
    ],
)
def test_the_skids_of_crash_table_1(rolls, crash, inches, slows, tyres, to_hit, then):
    for roll in rolls:
        top = driving()
        facts = top.do(lose_control("maneuver type:drift", roll))
        holds(facts, crash_roll=roll, crash=crash, inches=inches, speed=40 - slows)
        assert (tyre_damage(top), sheet(top).get("next_skid")) == ([tyres] * 4, then)
        assert aim(top) == to_hit


@pytest.mark.parametrize(
    ("rolls", "dice", "crash", "tyres", "burning"),
    [
        ((9, 10), ",1,2,3,6", "spinout", [1, 2, 3, 6], False),
        ((11, 12), "", "roll", [0, 0, 0, 0], False),
        ((13, 14), ",3", "burning-roll", [0, 0, 0, 0], False),
        ((13, 14), ",4", "burning-roll", [0, 0, 0, 0], True),
        ((15, 18), ",1,2,3,2,3,4,1", "vault", [0, 0, 6, 9], False),
    ],
)
def test_the_rest_of_crash_table_1(rolls, dice, crash, tyres, burning):
    for roll in rolls:
        top = driving()
        holds(top.do(lose_control("maneuver type:drift", roll) + dice), crash=crash)
        assert (sorted(tyre_damage(top)), sheet(top).get("burning", False)) == (tyres, burning)
        assert not top.allows(SHOT)


def test_a_spinout_loses_20_mph_a_turn():
    top = driving(lose_control("maneuver type:drift", 9) + ",1,1,1,1", *TURN[1:], "/next dice:1")
    assert sheet(top)["speed"] == 20


@pytest.mark.parametrize(
    ("rolls", "crash", "then"),
    [
        ((0, 4), "minor-fishtail", False),
        ((5, 8), "major-fishtail", False),
        ((9, 10), "minor-fishtail", True),
        ((11, 14), "major-fishtail", True),
        ((15, 18), "double-fishtail", True),
    ],
)
def test_crash_table_2(rolls, crash, then):
    for roll in rolls:
        facts = driving().do(lose_control("hazard", roll) + ",1" + ",1,1" * then)
        holds(facts, crash_roll=roll, crash=crash)
        assert ("then" in facts) == then


@pytest.mark.parametrize(
    ("roll", "dice", "to_hit"),
    # Table 1 then gives a moderate skid, which by itself would leave aimed fire at −6.
    [(4, ",1", -3), (5, ",1", -6), (11, ",1,1,1", None), (15, ",1,1,1", None)],
)
def test_aimed_fire_after_a_fishtail(roll, dice, to_hit):
    assert aim(driving(lose_control("hazard", roll) + dice)) == to_hit


@pytest.mark.parametrize(
    ("die", "crash", "inches", "tyres"),
    [
        (1, "trivial-skid", 0.25, 0),
        (2, "minor-skid", 0.5, 0),
        (3, "moderate-skid", 0.75, 0),
        (4, "severe-skid", 1, 2),
    ],
)
def test_the_older_skids_lose_no_speed(die, crash, inches, tyres):
    top = driving(OLDER)
    facts = top.do(f"/carwars maneuver type:drift handling:-6 dice:1,{die}")
    holds(facts, crash=crash, inches=inches, speed=40)
    assert tyre_damage(top) == [tyres] * 4


@pytest.mark.parametrize(
    ("command", "rolls", "crash", "then"),
    [
        ("maneuver type:drift", (-1, 1), "trivial-skid", False),
        ("maneuver type:drift", (5,), "roll", False),
        ("maneuver type:drift", (6, 9), "burning-roll", False),
        ("maneuver type:drift", (10,), "vault", False),
        ("hazard difficulty:1", (-1, 2), "minor-fishtail", False),
        ("hazard difficulty:1", (3, 4), "major-fishtail", False),
        ("hazard difficulty:1", (5,), "minor-fishtail", True),
        ("hazard difficulty:1", (6, 9), "major-fishtail", True),
        ("hazard difficulty:1", (10,), "double-fishtail", True),
    ],
)
def test_the_older_crash_tables(command, rolls, crash, then):
    for roll in rolls:
        # 20 mph takes 2 off, after a control roll. 130 mph adds 4, and has no such roll.
        speed, dice = (20, f"1,{roll + 2}") if roll < 5 else (130, roll - 4)
        line = f"/carwars {command} handling:-6 dice:{dice}{ONES}"
        facts = driving(OLDER, speed=speed).do(line, spare=True)
        holds(facts, crash_roll=roll, crash=crash)
        assert ("then" in facts) == then


@pytest.mark.parametrize(
    ("surface", "bare", "chained"),
    [
        ("dry", 1, 1),
        ("light-rain", 1, 1),
        ("heavy-rain", 1, 1),
        ("gravel", 1.5, 1),
        ("debris", 1.5, 1),
        ("oil", 2, 1.5),
        ("snow", 2, 1.5),
        ("heavy-snow", 2, 1.5),
        ("ice", 3, 2),
    ],
)
def test_a_surface_stretches_a_skid(top, surface, bare, chained):
    skid = f"/carwars skid length:1 speed:40 surface:{surface}"
    assert [top.do(f"{skid} chains:{on}")["inches"] for on in (False, True)] == [bare, chained]


@pytest.mark.parametrize(
    ("skid", "phases", "wear"),
    [
        ("length:1 speed:10", [1], 0),
        ("length:1 speed:55", [1], 0),
        ("length:1 speed:60", [1, 0.25], 0),
        ("length:1 speed:80", [1, 0.5], 0),
        ("length:1 speed:115", [1, 0.75], 0),
        ("length:1 speed:120", [1, 1], 1),
        ("length:1 speed:200", [1, 1, 1], 2),
        ("length:1/4 speed:40 surface:gravel", [0.5], 0),  # at least ¼" more
    ],
)
def test_a_skids_length_and_wear(top, skid, phases, wear):
    facts = top.do(f"/carwars skid {skid}")
    holds(facts, inches=sum(phases), phases=phases, extra_tyre_damage=wear)


def test_an_intentional_skid_adds_d2_and_sheds_10_mph():
    facts = driving().do("/carwars maneuver type:bend angle:15 skid:true dice:1")
    holds(facts, difficulty=1 + 2, crash="trivial-skid", speed=30)


@pytest.mark.parametrize(
    ("speed", "line", "allowed"),
    [
        (19, "maneuver type:bootlegger", False),
        (20, "maneuver type:bootlegger", True),
        (35, "maneuver type:bootlegger", True),
        (36, "maneuver type:bootlegger", False),
        (5, "maneuver type:pivot", True),
        (10, "maneuver type:pivot", False),
        (50, "speed speed:5", True),
        (50, "speed speed:4", False),
    ],
)
def test_speed_limits(speed, line, allowed):
    assert driving(speed=speed).allows(f"/carwars {line}") == allowed


@pytest.mark.parametrize(
    ("maneuver", "speed", "difficulty", "tyres"),
    [("bootlegger", 30, 7, 1), ("t-stop", 20, 2, 1), ("t-stop", 60, 6, 3), ("pivot", 5, 0, 0)],
)
def test_special_maneuvers(maneuver, speed, difficulty, tyres):
    top = driving(speed=speed)
    holds(top.do(f"/carwars maneuver type:{maneuver}"), difficulty=difficulty)
    assert tyre_damage(top) == [tyres] * 4


@pytest.mark.parametrize(
    ("mph", "difficulty", "dice", "tyres"),
    [
        (10, 0, "", [0] * 4),
        (15, 1, "", [0] * 4),
        (20, 2, "", [0] * 4),
        (25, 3, "", [0] * 4),
        (30, 5, "", [0] * 4),
        (35, 7, "", [2] * 4),
        (40, 9, "dice:1,2,3,6", [1, 2, 3, 6]),
        (45, 11, "dice:1,2,3,6", [4, 5, 6, 9]),
    ],
)
def test_braking(mph, difficulty, dice, tyres):
    top = driving(speed=50)
    holds(top.do(f"/carwars speed speed:{50 - mph} {dice}"), difficulty=difficulty)
    assert tyre_damage(top) == tyres


@pytest.mark.parametrize(("kind", "difficulty"), [("debris", 1), ("obstacle", 3)])
def test_debris_and_obstacles(kind, difficulty):
    top = driving(f"/marker add kind:{kind}")
    facts = top.do(f"/carwars hazard marker:'{kind} 1' dice:1,1,1,1", spare=True)
    holds(facts, difficulty=difficulty, handling=9 - difficulty)


def test_a_tyre_lost_to_debris_is_a_d6_hazard_and_costs_2_hc():
    top = driving("/marker add kind:debris", "/damage part:front-left-tyre amount:11", hc=5)
    facts = top.do("/carwars hazard marker:'debris 1' dice:4,1,1,1,1,2,2,1")
    holds(facts, handling=-6, crash_roll=2 + 2 + (6 - 3))
    assert sheet(top.run(*TURN * 4))["handling"] == 5 - 2


@pytest.mark.parametrize(("height", "difficulty"), [("bonnet", 3), ("half", 2)])
@pytest.mark.parametrize(("uneven", "each_phase"), [(False, 0), (True, 1)])
def test_a_wheelie_over_an_obstacle(height, difficulty, uneven, each_phase):
    top = driving(body="cycle")
    holds(top.do("/carwars wheelie action:start"), difficulty=2)
    facts = top.do(f"/carwars wheelie action:mount height:{height} uneven:{uneven}")
    holds(facts, difficulty=difficulty)
    assert sheet(top.run("/next"))["handling"] == facts["handling"] - each_phase


@pytest.mark.parametrize(
    ("body", "stunt", "regained"), [("cycle", "wheelie", 2), ("sedan", "two-wheel", 5)]
)
def test_coming_down_is_d1_and_gives_handling_back(body, stunt, regained):
    top = driving(
        f"/carwars {stunt} action:start", "/vehicle edit field:handling value:1", body=body
    )
    holds(top.do(f"/carwars {stunt} action:end"), difficulty=1, handling=regained)


@pytest.mark.parametrize(
    ("body", "wheels", "feet", "stunt", "difficulty"),
    [
        ("cycle", 2, 20, "wheelie", 2),
        ("cycle-sidecar", 3, 20, "wheelie", 2),
        ("trike", 3, 15, "wheelie", 2),
        ("subcompact", 4, 15, "two-wheel", 5),
        ("compact", 4, 15, "two-wheel", 5),
        ("mid-sized", 4, 15, "two-wheel", 5),
        ("sedan", 4, 15, "two-wheel", 5),
        ("luxury", 4, 15, "two-wheel", 5),
        ("station-wagon", 4, 10, "two-wheel", 7),
        ("pickup", 4, 10, "two-wheel", 7),
        ("camper", 4, 10, "two-wheel", 7),
        ("van", 4, 10, "two-wheel", 7),
        ("oversized", None, 5, "two-wheel", 9),
    ],
)
def test_each_body(top, body, wheels, feet, stunt, difficulty):
    jumps = [top.do(f"/carwars jump body:{body} speed:{mph}")["feet"] for mph in (30, 35, 40)]
    assert jumps == [feet, feet, 2 * feet]
    top = driving(body=body)
    assert [s for s in ("wheelie", "two-wheel") if top.allows(f"/carwars {s} action:start")] == [
        stunt
    ]
    holds(top.do(f"/carwars {stunt} action:start"), difficulty=difficulty)
    if wheels:
        assert tyre_damage(driving("/carwars skid length:2", body=body)) == [1] * wheels


@pytest.mark.parametrize(
    ("body", "speed", "feet", "difficulty"),
    [("oversized", 70, 25, 1), ("sedan", 40, 30, 2), ("van", 70, 50, 2), ("cycle", 50, 60, 3)],
)
def test_landing(body, speed, feet, difficulty):
    facts = driving(body=body, speed=speed).do("/carwars jump dice:6,6,6,6", spare=True)
    holds(facts, feet=feet, difficulty=difficulty)


@pytest.mark.parametrize(
    ("stance", "locations"),
    [
        ("wheelie", ["front-tyre"] * 2 + ["underside"] * 3 + ["rear-tyre"]),
        ("two-wheel", ["underside"] * 5 + ["tyre"]),
    ],
)
def test_where_a_raised_vehicle_is_hit(top, stance, locations):
    for die, location in enumerate(locations, 1):
        dice = f"{die},1" if location == "tyre" else die
        holds(top.do(f"/carwars hit-location stance:{stance} dice:{dice}"), location=location)
