"""Dice that visit every way a rule can go, and dice that sample it."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, TypeVar

from rules.core.dice import Dice, Die, Face

# Listing one roll's branches cannot pause for other channels, so these bound its work.
_MOST_ADDITIONS = 40_000
_MOST_POOLS = 2_000

Result = TypeVar("Result")
Branches = list[tuple[Sequence[Any], int]]  # faces, and in how many ways their like comes up


class TooManyWays(Exception):
    """The tree is too large to walk."""


def _by_score(die: Die[int], count: int, score: Callable[[int], int]) -> Branches:
    """One branch for each sum of scores, with faces that make that sum."""
    ways: Counter[int] = Counter()
    example: dict[int, int] = {}
    for face, sides in die.faces:
        if sides:
            ways[score(face)] += sides
            example.setdefault(score(face), face)
    if (count * len(ways)) ** 2 > 2 * _MOST_ADDITIONS and count > 1:
        raise TooManyWays
    totals = Counter({0: 1})
    faces: dict[int, tuple[int, ...]] = {0: ()}
    for _ in range(count):
        earlier, totals, earlier_faces, faces = totals, Counter(), faces, {}
        for total, so_far in earlier.items():
            for points, sides in ways.items():
                totals[total + points] += so_far * sides
                if total + points not in faces:
                    faces[total + points] = (*earlier_faces[total], example[points])
    return [(faces[total], totals[total]) for total in totals]


def _by_multiset(die: Die[Any], count: int) -> Branches:
    sides_of = {face: sides for face, sides in die.faces if sides}
    if comb(len(sides_of) + count - 1, count) * max(1, count // 8) > _MOST_POOLS:
        raise TooManyWays
    branches: Branches = []
    for faces in combinations_with_replacement(sides_of, count):
        orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
        branches.append((faces, orders * prod(sides_of[face] for face in faces)))
    return branches


class _PathDice(Dice):
    """Follows a path through the tree, and takes the first branch wherever that path ends."""

    def __init__(self, path: list[tuple[Branches, int]]) -> None:
        super().__init__()
        self._path = path
        self._depth = 0
        self.ways = self.out_of = 1

    def _follow(self, branches: Callable[[], Branches], out_of: int) -> Sequence[Any]:
        if self._depth == len(self._path):
            self._path.append((branches(), 0))
        here, taken = self._path[self._depth]
        faces, ways = here[taken]
        self._depth += 1
        self.ways *= ways
        self.out_of *= out_of
        return faces

    def one(self, label: str, die: Die[Face]) -> Face:
        return self.pool(label, die, 1)[0]

    def pool(self, label: str, die: Die[Face], count: int) -> Sequence[Face]:
        return self._follow(lambda: _by_multiset(die, count), die.sides**count)

    def scored(
        self, label: str, die: Die[int], count: int, score: Callable[[int], int] = int
    ) -> Sequence[int]:
        return self._follow(lambda: _by_score(die, count, score), die.sides**count)


def every_way(rule: Callable[[Dice], Result]) -> Iterator[tuple[Result, Fraction]]:
    """Run the rule once for each way that its dice can fall, with that way's exact chance."""
    path: list[tuple[Branches, int]] = []
    while True:
        dice = _PathDice(path)
        yield rule(dice), Fraction(dice.ways, dice.out_of)
        while path and path[-1][1] + 1 == len(path[-1][0]):
            path.pop()
        if not path:
            return
        path[-1] = (path[-1][0], path[-1][1] + 1)


def mean_of(rule: Callable[[Dice], int]) -> Fraction:
    return sum((result * chance for result, chance in every_way(rule)), Fraction(0))


def chance_of(rule: Callable[[Dice], bool]) -> Fraction:
    return mean_of(rule)


class SampleDice(Dice):
    """Quick dice for estimates. They never touch a table's seed."""

    def __init__(self, generator: random.Random) -> None:
        super().__init__()
        self._generator = generator

    def one(self, label: str, die: Die[Face]) -> Face:
        return die.face(self._generator.randint(1, die.sides))

    def pool(self, label: str, die: Die[Face], count: int) -> Sequence[Face]:
        weights = None if die.plain else list(accumulate(sides for _, sides in die.faces))
        drawn = self._generator.choices(die.faces, cum_weights=weights, k=count)
        return [face for face, _ in drawn]
