"""A running count of each player's faces against what chance would give."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

from rules.core.dice import Drawn
from rules.core.log import Entry

_MOST_FACES = 20  # a larger die is counted in tenths
_FEWEST_EXPECTED = 5  # of each face, for the chi-square test to hold


class Tally(NamedTuple):
    player: int
    die: str
    face: str
    seen: int
    expected: float


@cache
def _bands(sides: int) -> list[range]:
    bands = sides if sides <= _MOST_FACES else 10
    return [range(i * sides // bands + 1, (i + 1) * sides // bands + 1) for i in range(bands)]


def _rows(die: Drawn) -> list[tuple[str, bool, int]]:
    """Each face or band of faces: its name, whether it came up, and its share of the sides."""
    if die.faces:
        return [(str(face), face == die.value, sides) for face, sides in die.faces]
    return [
        (f"{band[0]}-{band[-1]}" if len(band) > 1 else str(band[0]), die.value in band, len(band))
        for band in _bands(die.sides)
    ]


def tallies_of(entry: Entry) -> list[Tally]:
    """What an entry adds to the count. Entered dice are not ours, so they add nothing."""
    seen: Counter[tuple[str, str]] = Counter()
    expected: defaultdict[tuple[str, str], float] = defaultdict(float)
    for die, times in Counter(die for die in entry.dice if die.roll is not None).items():
        for face, came_up, sides in _rows(die):
            key = (die.die or f"d{die.sides}", face)
            seen[key] += came_up * times
            expected[key] += times * sides / die.sides
    return [Tally(entry.player, *key, seen[key], expected[key]) for key in expected]


def chance_of_such_luck(faces: Sequence[Tally]) -> float | None:
    """How often a fair die gives counts at least this uneven; None with too few rolls to say."""
    faces = [face for face in faces if face.expected]
    if len(faces) < 2 or min(face.expected for face in faces) < _FEWEST_EXPECTED:
        return None
    chi_square = sum((face.seen - face.expected) ** 2 / face.expected for face in faces)
    freedom = len(faces) - 1
    spread = 2 / (9 * freedom)  # Wilson and Hilferty: its cube root is close to normal
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((chi_square / freedom) ** (1 / 3))
