"""A running count of each player's faces against what chance would give."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

from rules.record.log import Entry
from rules.record.secret_rolls import dice_shown_by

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


def _band_name(band: range) -> str:
    return f"{band[0]}-{band[-1]}" if len(band) > 1 else str(band[0])


def tallies_of(entry: Entry) -> list[Tally]:
    """What an entry adds to the count. Entered dice are not ours, so they add nothing.

    A secret roll counts once it is revealed, for whoever made it.
    """
    player = entry.facts.get("roller", entry.player)
    assert isinstance(player, int)
    rows: defaultdict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0.0])
    for die in dice_shown_by(entry):
        if die.roll is None:
            continue
        if not die.faces:  # `completed` works out what to expect of a numbered die
            band = next(band for band in _bands(die.sides) if die.roll in band)
            rows[f"d{die.sides}", _band_name(band)][0] += 1
        for face, sides in die.faces:
            rows[die.die, str(face)][0] += face == die.value
            rows[die.die, str(face)][1] += sides / die.sides
    return [Tally(player, *key, int(seen), expected) for key, (seen, expected) in rows.items()]


def completed(faces: Sequence[Tally]) -> list[Tally]:
    """One player's count for one die, with every face and what to expect of it."""
    player, die, *_ = faces[0]
    if not die[1:].isdigit():
        return sorted(faces, key=lambda tally: (len(tally.face.lstrip("-")), tally.face))
    seen, sides = {tally.face: tally.seen for tally in faces}, int(die[1:])
    rolls, bands = sum(seen.values()), {_band_name(band): band for band in _bands(sides)}
    return [
        Tally(player, die, name, seen.get(name, 0), rolls * len(band) / sides)
        for name, band in bands.items()
    ]


def chance_of_such_luck(faces: Sequence[Tally]) -> float | None:
    """How often a fair die gives counts at least this uneven; None with too few rolls to say."""
    faces = [face for face in faces if face.expected]
    if len(faces) < 2 or min(face.expected for face in faces) < _FEWEST_EXPECTED:
        return None
    chi_square = sum((face.seen - face.expected) ** 2 / face.expected for face in faces)
    freedom = len(faces) - 1
    spread = 2 / (9 * freedom)  # Wilson and Hilferty: its cube root is close to normal
    return 1 - NormalDist(1 - spread, spread**0.5).cdf((chi_square / freedom) ** (1 / 3))
