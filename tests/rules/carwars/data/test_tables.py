"""The tables, cell by cell, and the properties that they must have."""

from fractions import Fraction
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.carwars.data.charts import LOST, Surface, control_row
from rules.carwars.data.combat_charts import collision_dice, damage_modifier, temporary_speed
from rules.carwars.mechanics.skids import by_phase, skid_length
from rules.carwars.state import CarWars
from rules.text.measures import read_fraction
from rules.text.refusals import Refusal
from tests.support.tabletop import Tabletop, holds

HEAD, *ROWS = map(str.split, Path(__file__).with_name("control_table.txt").read_text().splitlines())


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_the_control_table(row):
    low, high = map(int, row[0].split("-"))
    expected = [
        {".": 0, "XX": LOST}.get(cell) if not cell.isdigit() else int(cell) for cell in row[1:-1]
    ]
    for speed in (low - 2.5, low, high):
        assert [control_row(speed).needs(int(status)) for status in HEAD[1:-1]] == expected
        assert control_row(speed).crash_modifier == int(row[-1])


@given(st.integers(0, 300), st.integers(0, 300), st.integers(-6, 9), st.integers(-6, 9))
def test_control_never_gets_easier_with_more_speed_or_less_status(a, b, c, d):
    assert control_row(max(a, b)).needs(min(c, d)) >= control_row(min(a, b)).needs(max(c, d))


GAMES = st.builds(
    CarWars,
    house_rules=st.fixed_dictionaries(
        {
            "skid-surface": st.sampled_from(["whole", "base-only"]),
            "skid-wear": st.sampled_from(["whole", "before-surface"]),
        }
    ),
)
LENGTHS = st.integers(1, 16).map(lambda eighths: Fraction(eighths, 8))
SPEEDS = st.integers(0, 300)


@given(GAMES, LENGTHS, SPEEDS, SPEEDS, st.booleans())
def test_more_speed_or_a_worse_surface_never_shortens_a_skid(game, length, a, b, chains):
    worsening = ["dry", "gravel", "debris", "oil", "snow", "ice"]
    slow, fast = (
        [skid_length(game, length, speed, surface, chains).total for surface in worsening]
        for speed in sorted([a, b])
    )
    assert slow == sorted(slow)
    assert all(map(Fraction.__le__, slow, fast))


@given(GAMES, LENGTHS, SPEEDS, st.sampled_from(get_args(Surface)))
def test_chains_never_lengthen_a_skid_and_its_phases_add_up(game, length, speed, surface):
    bare, chained = (skid_length(game, length, speed, surface, chains) for chains in (False, True))
    assert length <= chained.total <= bare.total == sum(by_phase(bare.total))
    assert all(0 < inch <= 1 for inch in by_phase(bare.total))


@pytest.mark.parametrize(
    ("rule", "skid", "facts"),
    [
        ("", "length:1 speed:59", dict(inches=1)),
        ("", "length:3/4 speed:40 surface:debris", dict(inches=1.125)),
        ("", "length:1 speed:60 surface:oil", dict(inches=2.5, extra_tyre_damage=1)),
        ("", "length:1 speed:40 surface:snow chains:true", dict(inches=1.5)),
        ("", "length:1 speed:40 surface:gravel chains:true", dict(inches=1)),
        ("", "length:1 speed:40 surface:heavy-rain", dict(inches=1)),
        ("skid-surface value:base-only", "length:1 speed:80 surface:ice", dict(inches=3.5)),
        (
            "skid-wear value:before-surface",
            "length:1 speed:120 surface:ice",
            dict(inches=6, extra_tyre_damage=1),
        ),
    ],
)
def test_skid_length(rule, skid, facts):
    top = Tabletop("/game start game:carwars", *[f"/game rule name:{rule}"] * bool(rule))
    holds(top.do(f"/carwars skid {skid}"), **facts)


@pytest.mark.parametrize("typed", ["1 1/2", '1 1/2"', "1½", "1,5", "1.5 in", "3/2", "1-1/2”"])
def test_fractions_as_people_type_them(typed):
    assert read_fraction(typed, "length", 9) == Fraction(3, 2)


@pytest.mark.parametrize("typed", ["1/0", "-1", "half", "1e3", "1.2.3", "10"])
def test_what_is_no_fraction(typed):
    with pytest.raises(Refusal):
        read_fraction(typed, "length", 9)


@pytest.mark.parametrize(
    ("maneuver", "difficulty"),
    [
        *((f"bend angle:{angle}", d) for angle, d in [(1, 1), (15, 1), (16, 2), (60, 4), (90, 6)]),
        ("tight-bend", 6),
        ("swerve angle:30", 3),
        ("hard-swerve", 4),
        ("drift", 1),
        ("steep-drift reverse:true", 4),
        ("bootlegger", 7),
        ("t-stop", 3),
        ("drift brake:20", 3),
        ("bend angle:15 skid:true brake:20", 5),
        *((f"drift surface:{road}", 2) for road in ("light-rain", "gravel", "off-road")),
        *((f"drift surface:{road}", 3) for road in ("heavy-rain", "oil", "snow")),
        ("drift surface:heavy-snow", 4),
        ("drift surface:ice", 5),
    ],
)
def test_difficulty(top, maneuver, difficulty):
    facts = top.do(f"/carwars maneuver type:{maneuver} speed:30 handling:7")
    holds(facts, difficulty=difficulty, handling=7 - difficulty)


@pytest.mark.parametrize(
    ("mph", "difficulty", "dice", "lost"),
    [
        *((mph, d, "", 0) for mph, d in [(10, 0), (15, 1), (20, 2), (25, 3), (30, 5)]),
        (35, 7, "", 2),
        (40, 9, "dice:4,1,1,1", 4),
        (45, 11, "dice:4,1,1,1", 7),
    ],
)
def test_braking(mph, difficulty, dice, lost):
    top = Tabletop("/game start game:carwars", "/carwars add name:A body:van hc:9 speed:50 tyre:9")
    holds(top.do(f"/carwars speed speed:{50 - mph} {dice}"), difficulty=difficulty, speed=50 - mph)
    assert top.left("A", "front-left-tyre") == 9 - lost


def _crashes(top, command, rolls, dice_count):
    """At 110 mph and status −6, control is lost without a roll, and the row adds 3."""
    found = []
    for roll in rolls:
        # Two dice and D − 3 make up the rest, or in the older tables one die alone.
        difficulty, faces = (roll - 2, "1,1") if dice_count == 2 else (1, roll - 3)
        line = f"/carwars {command} difficulty:{difficulty} speed:110 handling:-6"
        facts = top.do(f"{line} dice:{faces}{',1' * 60}", spare=True)
        assert facts["crash_roll"] == roll
        found.append(facts["crash"] + "+" * ("then" in facts))
    return found


def test_the_crash_tables(top):
    pairs = [
        "minor-skid",
        "moderate-skid",
        "severe-skid",
        "spinout",
        "roll",
        "burning-roll",
        "vault",
    ]
    assert _crashes(top, "maneuver type:drift", range(3, 17), 2) == [r for r in pairs for _ in "12"]
    minor, major = "minor-fishtail", "major-fishtail"
    expected = (
        [minor] * 2 + [major] * 4 + [f"{minor}+"] * 2 + [f"{major}+"] * 4 + ["double-fishtail+"]
    )
    assert _crashes(top, "hazard", range(3, 16), 2) == expected


def test_the_older_crash_tables():
    top = Tabletop("/game start game:carwars", "/game rule name:crash-tables value:older")
    assert _crashes(top, "maneuver type:drift", range(4, 10), 1) == [
        "severe-skid",
        "roll",
        *["burning-roll"] * 4,
    ]
    assert _crashes(top, "hazard", range(4, 7), 1) == [
        "major-fishtail",
        "minor-fishtail+",
        "major-fishtail+",
    ]
    facts = top.do("/carwars maneuver type:drift speed:40 handling:-6 dice:1,3")
    holds(facts, crash="moderate-skid", speed=40)


@pytest.mark.parametrize(
    ("speed", "phases"),
    [
        (5, "1/2 0 0 0 0"),
        (25, "1 0 1 0 1/2"),
        (40, "1 1 1 0 1"),
        (60, "2 1 1 1 1"),
        (135, "3 5/2 3 2 3"),
    ],
)
def test_movement(speed, phases):
    assert CarWars.chart(speed) == list(map(Fraction, phases.split()))


@pytest.mark.parametrize(
    ("body", "feet"),
    [
        ("cycle-sidecar", 60),
        ("trike", 45),
        ("luxury", 45),
        ("station-wagon", 30),
        ("camper", 30),
        ("oversized", 15),
    ],
)
def test_jumps(top, body, feet):
    assert top.do(f"/carwars jump body:{body} speed:55")["feet"] == feet


def test_shots_at_raised_vehicles(top):
    wheelie = [
        top.do(f"/carwars hit-location stance:wheelie dice:{n}")["location"] for n in range(1, 7)
    ]
    assert wheelie == ["front-tyre"] * 2 + ["underside"] * 3 + ["rear-tyre"]
    assert top.do("/carwars hit-location stance:two-wheel dice:5")["location"] == "underside"
    assert top.do("/carwars hit-location stance:two-wheel dice:6,2")["location"] == "tyre"


def test_collision_tables():
    dice = [str(collision_dice(mph)) for mph in (5, 10, 15, 20, 30, 35, 40, 100)]
    assert dice == ["d6−4", "d6−2", "d6−1", "d6", "d6", "2d6", "3d6", "15d6"]
    weights = (2000, 2001, 4000, 4001, 8000, 8001, 12_000, 12_001)
    assert " ".join(str(damage_modifier(w)) for w in weights) == "1/3 2/3 2/3 1 1 2 2 3"
    classes = (2000, 4000, 8000, 12_000, 16_000, 20_000, 24_000)
    table = [
        "".join("0¼½¾1"[temporary_speed(100, own, other) // 25] for other in classes)
        for own in classes
    ]
    assert table == ["½¼¼¼000", "¾½½¼¼¼0", "¾½½¼¼¼¼", "¾¾¾½½¼¼", "1¾¾½½½¼", "1¾¾¾½½½", "11¾¾¾½½"]
