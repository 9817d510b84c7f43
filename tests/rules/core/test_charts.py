"""A chart covers its range exactly once."""

import pytest

from rules.core.charts import Chart


@pytest.mark.parametrize(("second", "fault"), [(4, "gap"), (2, "overlaps")])
def test_a_faulty_chart_does_not_load(second, fault):
    with pytest.raises(ValueError, match=fault):
        Chart((1, 2, "a"), (second, None, "b"))
