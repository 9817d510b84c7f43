"""The dice that follow from a seed."""

from collections import Counter

import pytest

from rules.chance.seeded import draw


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
