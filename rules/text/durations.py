"""Lengths of time, as people type and say them."""

import re

from rules.text.lines import count

UNITS = {"week": 7 * 86_400, "day": 86_400, "hour": 3600, "minute": 60}
_SPELLINGS = {
    "week": "w|wks?|weeks?",
    "day": "d|days?",
    "hour": "h|hrs?|hours?",
    "minute": "m|mins?|minutes?",
}
_UNIT = "|".join(f"(?P<{unit}>{spellings})" for unit, spellings in _SPELLINGS.items())
_PART = re.compile(rf"(?:(?P<amount>[0-9]{{1,6}}(?:\.[0-9]+)?)|an? |one ) *(?:{_UNIT})(?![a-z])")


def read_duration(typed: str) -> int | None:
    """Read `10m`, `1h 30m` or `a day` as seconds. Text with anything else in it gives None."""
    text = typed.lower()
    parts = list(_PART.finditer(text))
    if not parts or set(_PART.sub(" ", text).replace(",", " ").split()) - {"and"}:
        return None
    seconds = 0.0
    for part in parts:
        seconds += float(part["amount"] or 1) * UNITS[str(part.lastgroup)]
    return round(seconds)


def duration_in_words(seconds: int) -> str:
    words = []
    for unit, length in (*UNITS.items(), ("second", 1)):
        whole, seconds = divmod(seconds, length)
        if whole:
            words.append(count(whole, unit))
    return " ".join(words)
