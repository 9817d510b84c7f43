"""The words after the dice: a label, advantage, or dice syntax in the wrong place."""

import re
from typing import NamedTuple

from rules.notation.modifiers import HOW_MANY, KEEP_IN_WORDS
from rules.notation.other_bots import advice_on, is_only_modifiers, modifiers_in
from rules.notation.scanner import EXAMPLES, IN_A_COMMENT, WORD_END, Scanner
from rules.notation.tree import Node, pools_in

ADVANTAGE = rf"(?:(?:with|at|w/) ?)?(dis)?(?:adv(?:antage)?|(?<=dis))\.?{WORD_END}"
_ADVANTAGE_AT_AN_END = re.compile(
    rf"^\(?{ADVANTAGE}\)?,?|(?<![^\s,])\(?{ADVANTAGE}\)?$", re.IGNORECASE
)
_STRAIGHT_AFTER = f"Put it straight after its dice, as in 2d20kh1+2. {IN_A_COMMENT}"
_START = r"(?<![\w'’/-])"
# Dice syntax that is refused anywhere in a label, with what to write instead.
_DICE_SYNTAX = {
    re.compile(pattern, re.IGNORECASE): advice
    for pattern, advice in {
        r"[-+] ?[0-9]*d[0-9%]": "To label each part, write 2d6[fire] + 1d4[cold].",
        rf"{_START}(?:[0-9]*d[0-9%]+|[0-9]*df{WORD_END}|[0-9]+d{WORD_END}|[0-9]+ dic?e\b)": (
            f"Put + before dice to add them, or ; to roll them apart. {IN_A_COMMENT}"
        ),
        r"(?:[+*^<>=%]|(?<!\w)[-/]|(?<![^\W\d])x) ?[0-9(]|(?<!\w)[-+*/<>=^] *$": (
            f"Sums go before the label, as in d20+5 to hit. {IN_A_COMMENT}"
        ),
        rf"{_START}(?:highest|lowest|explod[a-z]+|re-?roll[a-z]*){WORD_END}": _STRAIGHT_AFTER,
        rf"{_START}(?:plus|minus|times){WORD_END}": f"Write +, − or *. {IN_A_COMMENT}",
        rf"{_START}(?:(?:divided?|multipl(?:y|ied)) by|add|subtract|take away) {HOW_MANY}": (
            f"Write +, −, * or /. {IN_A_COMMENT}"
        ),
        r"^round(?:ed|ing)? up$": "Division rounds down. To round a half up, write (8d6+1)/2.",
        r"^target [0-9]+$": f"To test the total, write 2d6>=7; to count, 4d6t5. {IN_A_COMMENT}",
        r"^(?:and|or|&) [0-9]+['’]?s\b": "For more faces than one, write ro<=2.",
        rf"{_START}{ADVANTAGE}": f"Put adv or dis once, straight after the dice. {IN_A_COMMENT}",
    }.items()
}
_ONLY_SYNTAX = (
    rf"tn[0-9]\b|[^\w\s(#]\ufe0f? ?[0-9]|{HOW_MANY}$"
    r"|(?:keep|drop|best|worst|high|low|twice|doubled?|hal(?:f|ved)|average|successes)$"
)
_ORDINAL = r"[0-9]+(?:st|nd|rd|th)\b"
_COLOURS = "red|orange|yellow|white|black"


class Trailer(NamedTuple):
    words: str = ""
    comment: str = ""
    keeps: str = ""  # h with advantage, and l with disadvantage


def _refuse_syntax(scanner: Scanner, label: str) -> None:
    words = Scanner(label)
    before = scanner.text[: scanner.at].lower()
    follows_a_count = re.search(r"(?<![\w%])[0-9]+$", before) and re.search(_COLOURS, before)
    if follows_a_count and words.sees("(?:blue|green|purple|grey|gray)s?$"):
        raise scanner.refusal(f"The dice are {_COLOURS.replace('|', ', ')}.")
    if (
        words.sees(_ONLY_SYNTAX)
        or (label[0].isnumeric() and not words.sees(_ORDINAL))
        or not words.sees(r"\(?[^-+*/<>=^%!().,\[\]{}]")
    ):
        raise scanner.refusal(otherwise=f"{IN_A_COMMENT} {EXAMPLES}")
    for found in re.finditer(KEEP_IN_WORDS, label, re.IGNORECASE):
        ends_the_label = not label[found.end() :].strip(" .!)")
        is_a_cut = found["verb"].lower() in ("keep", "drop") or ends_the_label
        if (found["end"] or found["before"]) and is_a_cut:
            raise scanner.refusal(_STRAIGHT_AFTER)
    for pattern, advice in _DICE_SYNTAX.items():
        if found_here := pattern.search(label):
            scanner.at = scanner.text.index(label, scanner.at) + found_here.start()
            raise scanner.refusal(advice)


def _refuse_modifiers(scanner: Scanner, label: str, root: Node) -> None:
    counts = any(pool.counts for pool in pools_in(root))
    if found := next(modifiers_in(label, counts), None):
        scanner.at = scanner.text.index(label, scanner.at) + found.start()
        raise scanner.refusal(f"{advice_on(found[0])} {IN_A_COMMENT}")


def trailer(scanner: Scanner, root: Node) -> Trailer:
    """Read all that is left of the text, after the dice of `root`."""
    if not (rest := scanner.rest):
        return Trailer()
    if rest[0] == "#" or (rest[0] == "!" and scanner.is_at_a_space):
        words, comment = "", rest[1:].strip()
        if rest[0] == "!" and is_only_modifiers(comment):
            raise scanner.refusal(f"To explode, join the ! to its dice: 6d10!t7. {IN_A_COMMENT}")
    elif scanner.take(r"[-:,](?= +[^\W\d_]{3})") or scanner.is_at_a_space:
        words, *comments = re.split(r"(?:^|\s)(?:#(?![0-9])|! )", scanner.rest, maxsplit=1)
        comment = "".join(comments).strip()
    else:
        raise scanner.refusal()
    keeps = ""
    if found := _ADVANTAGE_AT_AN_END.search(words):
        keeps = "l" if found[1] or found[2] else "h"
        words = (words[: found.start()] + words[found.end() :]).strip(" ,")
    if words:
        _refuse_syntax(scanner, words)
        _refuse_modifiers(scanner, words, root)
    return Trailer(words, comment, keeps)
