"""A controlled skid, as people type it."""

import pytest

from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.shorthand import read_maneuver
from rules.text.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "quarters"),
    [
        ("left 45 skid 1/2", 2),
        ("left 45 skid ½", 2),
        ("L45 skid½", 2),
        ("left 45, skid 0.5", 2),
        ("left 45 skid 0.50", 2),
        ("left 45 skid .25", 1),
        ('left 45 skid 3/4"', 3),
        ("left 45 skid ¾″", 3),
        ("left 45 skid 3/4 inch", 3),
        ("left 45 skid 1", 4),
        ("left 45 skid 1.0", 4),
        ("left 45 skid 1in", 4),
        ("left 45 controlled skid 1/4", 1),
        ("controlled skid 1/2 left 45", 2),
        ('45° bend left into a ½" skid', 2),
        ('left 45 with a 1" controlled skid', 4),
        ("left 45 half inch skid", 2),
        ("left 45 skid quarter", 1),
        ("left 45 skid three quarters", 3),
    ],
)
def test_a_length_is_read(typed, quarters):
    assert read_maneuver(typed) == Maneuver("bend", 45, "left", controlled=quarters)


@pytest.mark.parametrize(
    "typed", ["controlled skid", "left 45 controlled skid", "left 45 skid 1/3", "left 45 skid 2"]
)
def test_a_wrong_or_missing_length_is_told_the_four(typed):
    with pytest.raises(Refusal, match="1/4, 1/2, 3/4 or 1"):
        read_maneuver(typed)


@pytest.mark.parametrize("kind", ["bend", "swerve", "hard-swerve"])
@pytest.mark.parametrize("angle", [1, 15, None])
@pytest.mark.parametrize("inch", [None, 1])
def test_each_skid_reads_back(kind, angle, inch):
    skidded = Maneuver(kind, angle, "left", skid=True, inch=inch)
    for each in (skidded, *skidded.with_each_controlled_skid()):
        assert read_maneuver(each.spelt) == read_maneuver(each.in_short) == each
