from collections import Counter

import pytest

from rules.chance.seeded import draw
from rules.core.charts import Chart
from rules.core.pages import Redirect
from rules.record.luck import Tally, chance_of_such_luck


# The chi-square that a fair die passes 999 times in 1,000, from the standard table.
@pytest.mark.parametrize(
    ("sides", "limit"), [(3, 13.82), (6, 20.52), (7, 22.46), (8, 24.32), (20, 43.82), (100, 148.23)]
)
def test_the_dice_are_unbiased(sides, limit):
    seen = Counter(
        draw(bytes(range(32)), n, str(7 * n), i, sides) for n in range(6000) for i in range(5)
    )
    expected = 30_000 / sides
    assert set(seen) == set(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in seen.values()) < limit


def test_luck_is_judged_as_the_chi_square_table_has_it():
    def judged(*seen):
        return chance_of_such_luck([Tally(1, "d6", "", n, sum(seen) / 6) for n in seen])

    assert judged(18, 4, 7, 11, 10, 10) == pytest.approx(0.051, abs=0.005)  # 11.0 on 5 degrees
    assert judged(6, 0, 0, 0, 0, 0) is None


@pytest.mark.parametrize(("second", "fault"), [(4, "gap"), (2, "overlaps")])
def test_a_faulty_chart_does_not_load(second, fault):
    with pytest.raises(ValueError, match=fault):
        Chart((1, 2, "a"), (second, None, "b"))


def test_dice_that_run_short_name_the_next_one(top):
    with pytest.raises(Redirect, match="d8 for facing") as short:
        top.do("/skid cause:oil speed:7 dice:3")
    assert short.value.retry == "/skid cause:oil speed:7 dice:3,"


def test_spare_and_impossible_dice(top):
    top.do("/crash speed:4 dice:'3 5, 6'", spare=True)
    assert "entered: 3. Unused: 5, 6." in top.said
    assert "1 to 8" in top.refused("/crash speed:4 dice:0")
    assert "no die face" in top.refused("/crash speed:4 dice:3,five")
    assert "B7" in top.refused("/sidecar fire range:1 strength:1 defenders:3 cards:b7")


def test_a_house_rule_keeps_entered_dice_for_the_gm(top):
    top.run("/game start game:battlecars", "/game rule name:'Entered Dice' value:GM")
    assert "GM" in top.refused("/roll expression:d6 dice:6", by="ann")
    assert top.allows("/roll expression:d6", by="ann")
    assert top.allows("/roll expression:d6 dice:6")
