"""A list of men, as players type it."""

import pytest

from rules.sidecar.commands.men import read_men
from rules.text.refusals import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        *("3,3,4p", "3 3 4p", "3, 3 and 4 pinned", "3; 3; 4P.", "3 & 3 & 4 (pinned)", "2x3, 4p"),
        *("2 x 3 + 4 p", "3, 3, and pinned 4", "two men with Morale 3 and one at 4 pinned"),
        *("3/4/8 3 / 4 4p/5/9", "3, 3, 4/5/9 pinned", "Hale 3, Zoë: 3 and Sgt O’Neil 4 pinned"),
    ],
)
def test_a_list_of_men_is_read_as_people_type_it(typed):
    assert list(map(str, read_men(typed))) == ["3/4/8", "3/4/8", "4p/5/9"]


@pytest.mark.parametrize(
    "typed",
    [",", "3 men", "3-4-2", "4 x2", "Hale 3 Ross 4", "wounded 3", "Hale pinned 3", "21x3", "342"],
)
def test_an_unclear_list_is_refused(typed):
    with pytest.raises(Refusal):
        read_men(typed)


@pytest.mark.parametrize("typed", ["Rifleman 1 3, Rifleman 2 4", "No. 1 4", "Man 1 3"])
def test_a_number_in_a_name_makes_no_second_man(typed):
    with pytest.raises(Refusal, match="one man or two"):
        read_men(typed)
