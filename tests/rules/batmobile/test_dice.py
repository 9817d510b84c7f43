"""The coloured dice."""

import pytest

from rules.batmobile.commands.options import read_pool
from rules.batmobile.data import FACES
from tests.rules.batmobile.support import car, mission
from tests.support.tabletop import holds


def test_a_gm_enters_the_real_faces():
    top = car()
    assert "Stand-in" in top.run("/batmobile hero pool:red").said
    top.do("/batmobile faces colour:red faces:4,4,4,4,4,4")
    holds(top.do("/batmobile hero pool:2r"), successes=8)
    assert "Stand-in" not in top.said


def test_white_and_black_have_stand_ins():
    assert (FACES["white"], FACES["black"]) == ([0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 2, 4])
    assert (
        "Stand-in values: the white die and the black die"
        in mission("hero pool:'white and black'").said
    )


def test_successes_count_as_entered_dice():
    top = mission("/game rule name:entered-dice value:gm")
    assert "entered-dice" in top.refused("/batmobile attack target:Robin pool:4", "ben")


@pytest.mark.parametrize("typed", ["two red and an orange", "2 red, a orange", "Two red one o"])
def test_dice_are_counted_in_words_too(typed):
    assert read_pool(typed) == ["red", "red", "orange"]
