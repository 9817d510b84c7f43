"""Dice that a player rolled at their own table and typed in."""

import re
from collections import deque
from typing import Any

from rules.chance.seeded import SeededDice
from rules.core.dice import Dice, Die, Face
from rules.text.names import listed
from rules.text.refusals import Refusal

_CARD = re.compile(r"\b(?:(b)(?:lack)?|(r)(?:ed)?)\s*([0-9])\b", re.IGNORECASE)
_FACE = re.compile(r"[+-]?[0-9]{1,4}|[BR][0-9]")
_FUDGE_SIGNS = {"+": "1", "-": "-1"}


class ShortOfDice(Refusal):
    """The entered dice ran out before the rule was done."""


def _read_face(word: str) -> int | str:
    word = _FUDGE_SIGNS.get(word, word)
    if not _FACE.fullmatch(word):
        raise Refusal(
            f"“{word[:20]}” is no die face or card. Enter dice like 3,5 and cards like B3,R5."
        )
    return word if word[0].isalpha() else int(word)


def _range_of(die: Die[Any]) -> str:
    return f"1 to {die.sides}" if die.plain else listed((face for face, _ in die.faces), "or")


class EnteredDice(Dice):
    entered = True

    def __init__(self, typed: str, reserve: SeededDice, tops_up: bool = False) -> None:
        super().__init__()
        self.reserve, self._may_refuse = reserve, not tops_up
        reserve.drawn = self.drawn  # a seeded die follows from its place among all of them
        text = _CARD.sub(r"\1\2\3", typed).upper().replace("−", "-")
        self.unused = deque(_read_face(word) for word in re.findall(r"[^\s,;]+", text))

    def before_a_secret(self, only_die: Die[int]) -> None:
        """Check every face now. From here on, the bot rolls whatever is missing."""
        for typed in self.unused:
            if typed not in dict(only_die.faces):
                shows = f"A {only_die.name} shows {_range_of(only_die)}"
                raise Refusal(f"{shows}, so it cannot be {typed}.")
        self._may_refuse = False

    def one(self, label: str, die: Die[Face]) -> Face:
        if not (self.unused or self._may_refuse):
            return self.reserve.one(label, die)
        if not self.unused:
            raise ShortOfDice(
                f"That is not enough: next comes the {die.name} for {label}. "
                "Add it at the end and send the command again:"
            )
        typed = self.unused.popleft()
        for face, _ in die.faces:
            if face == typed:
                self._record(label, die, None, face)
                return face
        raise Refusal(
            f"The {die.name} for {label} shows {_range_of(die)}, so it cannot be {typed}."
        )
