"""The words after the dice: a label, advantage, secrecy, or dice syntax in the wrong place."""

import re
from typing import NamedTuple

from rules.core.report import Audience
from rules.notation.modifiers import KEEP_IN_WORDS
from rules.notation.scanner import EXAMPLES, WORD_END, Scanner

ADVANTAGE = rf"(?:(?:with|at|w/) ?)?(dis)?(?:adv(?:antage)?|(?<=dis))\.?{WORD_END}"
_FOR_GMS = r"(?:(?:secret|whisper) )?(?:(?:to|for) )?(?:the )?[gd]m(?:roll| only)?|whisper|blind"
_SECRET = re.compile(
    rf"(?P<gms>{_FOR_GMS})|(?:in )?(?:secret|private)(?:ly)?(?: roll)?|hidden(?: roll)?|hide roll",
    re.IGNORECASE,
)
_SECRET_AT_AN_END = re.compile(r"^\W*secret(?:ly)?\b|\bsecret(?:ly)?\W*$", re.IGNORECASE)
_ADVANTAGE_AT_AN_END = re.compile(
    rf"^\(?{ADVANTAGE}\)?,?|(?<![^\s,])\(?{ADVANTAGE}\)?$", re.IGNORECASE
)
_IN_A_COMMENT = "If it is a label, put # before it."
_STRAIGHT_AFTER = f"Put it straight after its dice, as in 2d20kh1+2. {_IN_A_COMMENT}"
_START = r"(?<![\w'’/-])"
# Anywhere in a label, with what to write instead.
_DICE_SYNTAX = {
    re.compile(pattern, re.IGNORECASE): advice
    for pattern, advice in {
        rf"{_START}(?:[0-9]*d[0-9%]+|[0-9]*df{WORD_END}|[0-9]+d{WORD_END}|[0-9]+ dic?e\b)": (
            f"Put + before dice to add them, or ; to roll them apart. {_IN_A_COMMENT}"
        ),
        r"(?:[+*^<>=%]|(?<!\w)[-/]|(?<![^\W\d])x) ?[0-9(]|(?<!\w)[-+*/<>=^] *$": (
            f"Sums go before the label, as in d20+5 to hit. {_IN_A_COMMENT}"
        ),
        rf"{_START}(?:[kd][hl]|r[ro]|c[sf]|k(?=[0-9])|r(?=[0-9])|m[ia](?=[0-9]))[0-9]*{WORD_END}": (
            _STRAIGHT_AFTER
        ),
        rf"{_START}(?:highest|lowest|explod[a-z]+|re-?roll[a-z]*){WORD_END}": _STRAIGHT_AFTER,
        rf"{_START}(?:plus|minus|times){WORD_END}": f"Write +, − or *. {_IN_A_COMMENT}",
        rf"{_START}{ADVANTAGE}": f"Put adv or dis once, straight after the dice. {_IN_A_COMMENT}",
    }.items()
}
_ONLY_SYNTAX = (
    rf"(?:[defkprtx]|c[sf]|ie|ir|ra|m[ia][nx]?|n?s|s[ad])(?:[0-9]|$|\s*[0-9<>=])|[defkrx]{WORD_END}"
    r"|(?:keep|drop|best|worst|high|low|twice|doubled?|hal(?:f|ved)|average|successes)$"
)
_ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"
_OWN_DICE = r"(?:red|orange|yellow|white|black|cards?)(?: dic?e)?$"


class Trailer(NamedTuple):
    label: str = ""
    keeps: str = ""  # h with advantage, and l with disadvantage
    audience: Audience | None = None


def audience_in(words: str) -> Audience | None:
    if found := _SECRET.fullmatch(words.strip(" ()[]!.,")):
        return "gms" if found["gms"] else "me"
    return None


def _refuse_syntax(scanner: Scanner, label: str) -> None:
    words = Scanner(label)
    if words.sees(_OWN_DICE) and re.search(r"(?<![\w%])[0-9]+$", scanner.text[: scanner.at]):
        raise scanner.refusal(f"No game that has those runs in this channel. {_IN_A_COMMENT}")
    if (
        words.sees(_ONLY_SYNTAX)
        or (label[0].isnumeric() and not words.sees(_ORDINAL))
        or not words.sees(r"\(?[^-+*/<>=^%!().,\[\]{}]")
    ):
        raise scanner.refusal(otherwise=f"{_IN_A_COMMENT} {EXAMPLES}")
    for found in re.finditer(KEEP_IN_WORDS, label, re.IGNORECASE):
        is_a_cut = found["verb"].lower() in ("keep", "drop") or not label[found.end() :].strip(
            " .!)"
        )
        if (found["end"] or found["before"]) and is_a_cut:
            raise scanner.refusal(_STRAIGHT_AFTER)
    for pattern, advice in _DICE_SYNTAX.items():
        if found_here := pattern.search(label):
            scanner.at = scanner.text.index(label, scanner.at) + found_here.start()
            raise scanner.refusal(advice)


def trailer(scanner: Scanner) -> Trailer:
    """All that is left of the text."""
    if not (rest := scanner.rest):
        return Trailer()
    if rest[0] == "#" or (rest[0] == "!" and scanner.is_at_a_space):
        words, comment = "", rest[1:].strip()
    elif scanner.take(r"[-:,](?= +[^\W\d_]{3})") or scanner.is_at_a_space:
        words, *comments = re.split(r"(?:^|\s)(?:#(?![0-9])|! )", scanner.rest, maxsplit=1)
        comment = "".join(comments).strip()
    else:
        raise scanner.refusal()
    keeps = ""
    if found := _ADVANTAGE_AT_AN_END.search(words):
        keeps = "l" if found[1] or found[2] else "h"
        words = (words[: found.start()] + words[found.end() :]).strip(" ,")
    if audience := audience_in(words):
        return Trailer(comment, keeps, audience)
    if words:
        _refuse_syntax(scanner, words)
    audience = audience_in(comment) or ("me" if _SECRET_AT_AN_END.search(words) else None)
    return Trailer(" ".join(filter(None, [words, comment])), keeps, audience)
