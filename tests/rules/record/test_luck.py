"""Judging a player's luck."""

import pytest

from rules.record.luck import Tally, chance_of_such_luck


def test_luck_is_judged_as_the_chi_square_table_has_it():
    def judged(*seen):
        return chance_of_such_luck([Tally(1, "d6", "", n, sum(seen) / 6) for n in seen])

    assert judged(18, 4, 7, 11, 10, 10) == pytest.approx(0.051, abs=0.005)  # 11.0 on 5 degrees
    assert judged(6, 0, 0, 0, 0, 0) is None
