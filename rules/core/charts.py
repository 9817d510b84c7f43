"""Look-up charts, checked for gaps and overlaps as they load."""

from itertools import pairwise
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Chart(Generic[Result]):
    """Rows of (from, to, result). A last row that runs to None is open-ended."""

    def __init__(self, *rows: tuple[int, int | None, Result]) -> None:
        for low, high, _ in rows:
            if high is not None and high < low:
                raise ValueError(f"the row from {low} to {high} runs backwards")
        for (_, high, _), (low, _, _) in pairwise(rows):
            if high is None or low <= high:
                raise ValueError(f"the row from {low} overlaps the one before it")
            if low > high + 1:
                raise ValueError(f"there is a gap between {high} and {low}")
        self._rows = rows

    def __getitem__(self, number: int) -> Result:
        for low, high, result in self._rows:
            if low <= number and (high is None or number <= high):
                return result
        raise KeyError(number)

    def printed(self) -> list[tuple[str, Result]]:
        return [
            (f"{low}+" if high is None else f"{low}-{high}" if high > low else str(low), result)
            for low, high, result in self._rows
        ]
