"""The words with which people ask for a secret roll, wherever in it they put them."""

import re
from collections.abc import Iterable

from rules.core.report import Audience

_GM = r"(?:[gd]ms?|gmroll|whisper(?:ed)?)"
_SECRET = r"(?:secret(?:ly)?|private(?:ly)?|(?:only|just) me|me only)"
_ROLL = r"(?: (?:roll|check))"
# Hidden and blind are too common in labels to count unless they stand alone or before “roll”.
_ASKS = re.compile(
    rf"^secret(?:ly)?\b|\b(?:{_SECRET}|{_GM}(?: only)?){_ROLL}?$"
    rf"|^(?:hidden|blind)$|\b(?:hidden|blind|hide) roll$"
)
_FOR_GMS = re.compile(rf"\b(?:{_GM}|blind)\b(?!['’])")
_SAYS_NO_MORE = re.compile(
    rf"(?:(?:{_GM}|{_SECRET}|hidden|blind|hide|roll|in|to|for|the|only|me|and)\b\W*)+"
)


def _phrases(words: str) -> list[str]:
    return [each.strip(" !.:") for each in re.split(r"[][()#;,]| - ", words.lower())]


def audience_in(texts: Iterable[str]) -> Audience | None:
    """Who may see the roll. In doubt it is secret, since that can still be revealed."""
    asking = [each for text in texts if text for each in _phrases(text) if _ASKS.search(each)]
    if not asking:
        return None
    return "gms" if any(map(_FOR_GMS.search, asking)) else "me"


def only_asks_for_secrecy(words: str) -> bool:
    return bool(_SAYS_NO_MORE.fullmatch(words.lower().lstrip("([")) and audience_in([words]))
