"""A path as a player types it, and as one heading for each point moved."""

import re
from itertools import groupby

from rules.battlecars.data.charts import ANGLES
from rules.space.grid import HEADINGS, Heading, turned
from rules.text.refusals import Refusal

EXAMPLE = "3 left 2 right 90 1, or N3 NE2"
_LONGEST = 99
_WORD = re.compile(r"[0-9]{1,3}|[A-Z]+|[^\s,;°>→]")
_TURNS = {"L": -1, "LEFT": -1, "R": 1, "RIGHT": 1}
_AHEAD = ("AHEAD", "FORWARD", "STRAIGHT")


class Path(list[Heading]):
    def __str__(self) -> str:
        return " ".join(f"{heading}{len(list(run))}" for heading, run in groupby(self))

    def in_words(self) -> str:
        """Since N7 could also be a point on the board."""
        return ", ".join(f"{len(list(run))} {heading}" for heading, run in groupby(self))


def read_path(typed: str, heading: Heading) -> Path:
    words = _WORD.findall(typed.upper())
    path = Path()
    turning = False
    while words:
        word = words.pop(0)
        number = int(words[0]) if words and words[0].isascii() and words[0].isdigit() else None
        if word in _TURNS:
            if number and number % 15 == 0 and number not in ANGLES:
                raise Refusal(f"A turn is 45, 90, 135 or 180 degrees, not {number}.")
            angle = int(words.pop(0)) if number in ANGLES else 45
            heading, turning = turned(heading, _TURNS[word] * angle // 45), True
            continue
        if word in (*HEADINGS, *_AHEAD):
            heading = next((each for each in HEADINGS if each == word), heading)
            word = "1" if number is None else words.pop(0)
        if not (word.isascii() and word.isdigit() and 0 < int(word) <= _LONGEST - len(path)):
            raise Refusal(f"I cannot read “{word.lower()}” in that path. Try {EXAMPLE}.")
        path += [heading] * int(word)
        turning = False
    if turning:
        raise Refusal("That path ends in a turn. Add how many points to go after it.")
    return path
