"""Reading dice notation: the rolls in a text, or a question where it has several meanings."""

import re
from collections.abc import Sequence

from rules.core.dice import Die
from rules.notation.grammar import NamedDice, PartParser, own_dice
from rules.notation.limits import LONGEST, MOST_DICE, MOST_PARTS
from rules.notation.secrecy import audience_in
from rules.notation.tree import Expression
from rules.text.refusals import Question, Refusal

_PHONE_SIGNS = str.maketrans(
    dict.fromkeys("−–—\u2010\u2011\u2012\uff0d\N{HEAVY MINUS SIGN}", "-")
    | dict.fromkeys("\uff0b\N{HEAVY PLUS SIGN}", "+")
    | {"×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": " !="}
)
_FULL_STOP = re.compile(r"(?<=[0-9])\.$")


def parse(
    text: str, game_die: Die[int] | None = None, named: NamedDice | None = None
) -> Expression:
    named = named or {}
    parsers = _parsers(text, game_die, named)
    try:
        expression = _expression(text, parsers)
    except Refusal:
        _ask_if_in_doubt(parsers, game_die, named)  # another reading may be a good roll
        raise
    _ask_if_in_doubt(parsers, game_die, named)
    return expression


def _parsers(text: str, game_die: Die[int] | None, named: NamedDice) -> list[PartParser]:
    if len(text) > LONGEST:
        raise Refusal(f"A dice expression can be {LONGEST} characters long, not {len(text)}.")
    plain = text if text.isascii() else text.translate(_PHONE_SIGNS)
    texts = _split(_FULL_STOP.sub("", plain), named)
    if len(texts) > MOST_PARTS:
        raise Refusal(f"One command makes {MOST_PARTS} separate rolls at most.")
    return [PartParser(each, game_die, named) for each in texts]


def _split(text: str, named: NamedDice) -> list[str]:
    """Split the text at each semicolon that is outside a tag and has a roll after it."""
    if ";" not in text:
        return [text]
    roll = r"[^;]*d[0-9%]|[-+(0-9{]|d ?[0-9%f]|dic?e\b" + (f"|{own_dice(named)}" if named else "")
    joint = re.compile(rf";(?![^\[]*\])(?=\s*(?:{roll}))", re.IGNORECASE)
    return joint.split(text.rstrip("; "))[:: joint.groups + 1]  # without what its groups caught


def _expression(text: str, parsers: Sequence[PartParser]) -> Expression:
    parts = tuple(parser.part() for parser in parsers)
    dice = (max(parser.dice, 1) * part.repeats for parser, part in zip(parsers, parts, strict=True))
    if sum(dice) > MOST_DICE:
        raise Refusal(f"That is too many dice: the most in one roll is {MOST_DICE}.")
    audience = audience_in(words for parser in parsers for words in parser.words)
    hints = {hint: None for parser in parsers for hint in parser.hints}
    if "×" in text and (times := re.match(r" *([0-9]+) ?× ?([0-9]*d[0-9%]\S*)$", text)):
        hints[f"× multiplies. To roll it {times[1]} times, write {times[1]}x{times[2]}."] = None
    return Expression(parts, audience, tuple(hints))


def _is_a_roll(text: str, game_die: Die[int] | None, named: NamedDice) -> bool:
    try:
        _expression(text, _parsers(text, game_die, named))
    except Refusal:
        return False
    return True


def _ask_if_in_doubt(
    parsers: Sequence[PartParser], game_die: Die[int] | None, named: NamedDice
) -> None:
    """Each answer is the whole text again, so it keeps its labels and its wish for secrecy."""
    doubter = next((parser for parser in parsers if parser.doubts), None)
    if not doubter:
        return
    doubt, answers = doubter.doubts[0], {}
    for meaning, reading in doubt.readings.items():
        text = ";".join(reading if each is doubter else each.text for each in parsers)
        if _is_a_roll(text, game_die, named):
            answers[meaning] = text
    if answers:
        ask = f"Bots differ on “{doubt.spelling}”, so nothing was rolled. Which do you mean?"
        lines = [f"{meaning}: {text}" for meaning, text in answers.items()]
        raise Question("\n".join([ask, *lines]), "expression", answers) from None
