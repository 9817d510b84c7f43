"""An action's chances, from the same rule code that rolls it."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice

from rules.chance.branches import SampleDice, TooManyWays, every_way
from rules.core.dice import Dice
from rules.core.report import Facts
from rules.text.refusals import Refusal
from rules.workers import ODDS

MOST_WAYS = 6_000
SAMPLES = 10_000
_SECONDS = 0.8  # of work for the walk, and again for the sample
_SECONDS_WHEN_BUSY = 4.0  # on the clock, while other odds share the thread
_NEGLIGIBLE = Fraction(1, 2000)  # it would print as 0.0%

Spread = dict[bool | int | float | str, Fraction]


@dataclass
class Odds:
    labels: Mapping[str, str]
    spreads: dict[str, Spread] = field(default_factory=dict)
    samples: int = 0  # none when the odds are exact
    weight: Fraction = Fraction(0)
    refused: Fraction = Fraction(0)
    refusal: Refusal | None = None

    @property
    def margin(self) -> float:
        """The 95% margin of a sampled chance, at its widest."""
        return float(0.98 / self.samples**0.5)

    def add(self, result: Facts | Refusal, weight: Fraction) -> None:
        self.weight += weight
        if isinstance(result, Refusal):
            self.refused, self.refusal = self.refused + weight, result
            return
        for fact, label in self.labels.items():
            value = result.get(fact)
            items = enumerate(value, 1) if isinstance(value, list) else [("", value)]
            for place, item in items:
                if item is not None:
                    name = f"{label} {place}".strip()
                    self.spreads.setdefault(name, defaultdict(Fraction))[item] += weight

    def finished(self) -> "Odds":
        if self.refusal and self.refused > self.weight * _NEGLIGIBLE:
            raise self.refusal
        self.spreads = {
            name: {value: weight / self.weight for value, weight in spread.items()}
            for name, spread in self.spreads.items()
        }
        return self


Results = Iterator[tuple[Facts | Refusal, Fraction]]


def _gather(odds: Odds, results: Results) -> Generator[None, None, None]:
    """Add the results, and pause after each so that small odds never wait long behind large."""
    spent, resumed = 0.0, time.perf_counter()
    deadline = resumed + _SECONDS_WHEN_BUSY
    for result, weight in results:
        odds.add(result, weight)
        spent += time.perf_counter() - resumed
        if spent > _SECONDS or resumed > deadline:
            return
        yield
        resumed = time.perf_counter()


async def work_out(
    rule: Callable[[Dice], Facts], labels: Mapping[str, str], seed: int | None = None
) -> Odds:
    """Exact odds where the tree is small, and else a sample."""

    def attempt(dice: Dice) -> Facts | Refusal:
        try:
            return rule(dice)
        except Refusal as refusal:  # on some paths only, such as a die that explodes too often
            return refusal

    with ODDS.admission():
        exact = Odds(labels)
        with suppress(TooManyWays):
            await ODDS.in_slices(_gather(exact, islice(every_way(attempt), MOST_WAYS)))
        if exact.weight == 1:
            return exact.finished()
        sampled, dice = Odds(labels), SampleDice(random.Random(seed))
        samples = ((attempt(dice), Fraction(1)) for _ in range(SAMPLES))
        await ODDS.in_slices(_gather(sampled, samples))
    sampled.samples = int(sampled.weight)
    return sampled.finished()
