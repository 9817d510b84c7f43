"""A place in the text of a roll, and refusing what stands there."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rules.text.refusals import Refusal

EXAMPLES = "Try 2d6+3, 4d6kh3, 2d6>=7 or d20 adv. /rule notation has the rest."
# Ends a word, so that the k of “key” and the e of “e-bike” are no modifiers.
WORD_END = r"(?![^\W\d_]|[-'’/][^\W\d_]{2})"
IN_A_COMMENT = "If it is a label, put # before it."
NO_CRITICALS = "Criticals are not marked. To count successes, write 4d6t5."
NO_SORTING = "Sorting changes no total, so leave it out."
# What other bots or people write, by how the unread text starts, with our spelling.
_ADVICE = {
    r"x ?[0-9]|times\b|doubled?$": "To multiply, write 2d6*3. To repeat, write 3x2d6.",
    r"[0-9]+ ?(?:x|times)\b|twice$": "To repeat, put the number first: 3x2d6.",
    r"hal(?:f|ved)$": "To halve it, write 8d6/2.",
    r"plus\b|minus\b": "Write + or −.",
    r"[0-9]+\+$": "To test the total, write 2d6>=7. To count dice, write 4d6t5.",
    r"[0-9]+ *[^\W\d_]{2}(?<!di)": IN_A_COMMENT,
    r"=[<>]": "Write >= or <=.",
    r">>|<<": "To count dice, write 4d6t>=5 or 4d6t<=2.",
    r"<>": "For a total that differs, write (2d6)!=7.",
    r"[.,][0-9]": "Numbers are whole. For one and a half times, write *3/2.",
    r"\^|\*\*|[²³]": "There are no powers.",
    r"(?:floor|ceil|round|abs|sqrt|pow) ?\(": "There are no functions. Division rounds down.",
    r"m(?:ax|in) ?\(": "For the higher of two, write (1d6, 1d8)kh1.",
    r"\(?d ?\(": "A die's faces must be a plain number.",
    r"\[\[": "Leave out the square brackets round the dice.",
    r"\[[^\]]*\]": "A label in square brackets goes straight after its dice: 1d8[fire].",
    r"\[": "A label in square brackets has to be closed: 1d8[fire].",
    r"r(?:[<>=]|\b)": "Write ro<2 to reroll once, or rr<2 to reroll until none is left.",
    r"(?<=!)p\b": "There are no penetrating dice. ! and !! explode.",
    r"c[sf]\b|c[sf][0-9]": NO_CRITICALS,
    r"(?:n?s|s[ad])\b": NO_SORTING,
    r"d[0-9] +[a-z]": f"{IN_A_COMMENT} If it is a die, put + before it.",
    r"\(": "Put * between them to multiply, or + to add.",
    r"d[0-9%]|[0-9,]": "Put + between them to add, or ; to roll them apart.",
    r"[)}]": "That closing bracket has no opening one.",
}


@cache
def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*(?:{pattern})")


class Doubt(NamedTuple):
    """A spelling with several meanings."""

    spelling: str
    readings: Mapping[str, str]  # the whole text again, by what it then means


class Scanner:
    """Matches text in lower case, and gathers hints and doubts where other bots differ."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self._lower = text.encode(errors="replace").lower().decode()  # keeps every place
        self.hints: dict[str, None] = {}
        self.doubts: list[Doubt] = []
        self.dice_start = self.dice_end = 0  # of the latest pool, without its modifiers

    def sees(self, pattern: str) -> re.Match[str] | None:
        return _token(pattern).match(self._lower, self.at)

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := _token(pattern).match(self._lower, self.at):
            self.at = found.end()
        return found

    @property
    def is_done(self) -> bool:
        return self.at == len(self.text)

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    @property
    def is_at_a_space(self) -> bool:
        return self.text[self.at : self.at + 1].isspace()

    def hint(self, text: str) -> None:
        self.hints[text] = None

    def doubt(self, start: int, end: int, spellings: Mapping[str, str]) -> None:
        """Note that each of the spellings could stand for this stretch of the text."""
        before, after = self.text[:start], self.text[end:]
        readings = {meaning: before + each + after for meaning, each in spellings.items()}
        self.doubts.append(Doubt(self.text[start:end].strip(), readings))

    def refusal(self, advice: str = "", otherwise: str = EXAMPLES) -> Refusal:
        done, rest = self.text[: self.at].strip(), self.rest
        advice = advice or next((_ADVICE[each] for each in _ADVICE if self.sees(each)), otherwise)
        if not rest:
            return Refusal(f"“{done}” ends too soon. {advice}")
        return Refusal(f"I cannot read “{rest}”{f' after “{done}”' if done else ''}. {advice}")
