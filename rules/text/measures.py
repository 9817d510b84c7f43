"""Fractions: exact inside, read as people type them, and printed as 1¾."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from rules.text.refusals import Refusal

_GLYPHS = {Fraction(unicodedata.numeric(glyph)).limit_denominator(): glyph for glyph in "¼½¾⅛⅜⅝⅞⅓⅔"}
_SPELLED = {glyph: f" {value}" for value, glyph in _GLYPHS.items()} | {
    ",": ".",
    "\N{FRACTION SLASH}": "/",
}
_MIXED = re.compile(r"(?:([0-9]{1,4})[ +-]+)?([0-9]{1,4}) ?/ ?([1-9][0-9]{0,2})")
_DECIMAL = re.compile(r"[0-9]{1,4}\.?|[0-9]{0,4}\.[0-9]{1,4}")
_UNIT = re.compile(r"""\s*(["”“″'’]+|in\.?|inch(es)?|mph)$""")


def read_fraction(typed: str, what: str, most: int) -> Fraction:
    text = _UNIT.sub("", typed.lower().translate(str.maketrans(_SPELLED))).strip()
    if mixed := _MIXED.fullmatch(text):
        value = int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    elif _DECIMAL.fullmatch(text):
        value = Fraction(text)
    else:
        raise Refusal(
            f"I cannot read {what} “{typed}”. Type a number such as 2, 3/4, 0.75 or 1 1/2."
        )
    if value > most:
        raise Refusal(f"{what} can be {most} at most.")
    return value


def exact(number: float | Fraction) -> Fraction:
    """The fraction that a saved number stands for."""
    return Fraction(number).limit_denominator(100_000)


def plain(number: float | Fraction) -> int | float:
    """In facts and saved state, a whole number never gets a decimal point."""
    return int(number) if number == int(number) else float(number)


@lru_cache(maxsize=1024)
def mixed(number: float | Fraction) -> str:
    whole, part = divmod(exact(number), 1)
    if part in _GLYPHS:
        return f"{whole or ''}{_GLYPHS[part]}"
    return f"{float(number):g}"


def inches(number: float | Fraction) -> str:
    return f'{mixed(number)}"'
