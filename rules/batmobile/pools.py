"""Rolling coloured dice, and turning successes into wounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.batmobile.components import FACES, MARKSMAN, Attack, Colour
from rules.batmobile.state import Batmobile
from rules.core.dice import Dice, Die, weighted


def die_of(game: Batmobile, colour: Colour) -> Die[int]:
    faces = game.faces.get(colour, FACES[colour])
    return weighted(f"{colour} die", sorted(Counter(faces).items()))


def roll_pool(game: Batmobile, dice: Dice, pool: Sequence[Colour]) -> list[int]:
    return [dice.one("the attack", die_of(game, colour)) for colour in pool]


def reroll(
    game: Batmobile, dice: Dice, attack: Attack, faces: Sequence[int], places: Sequence[int]
) -> list[int]:
    return [
        dice.one("a reroll", die_of(game, colour)) if place in places else face
        for place, (colour, face) in enumerate(zip(attack.pool, faces, strict=True))
    ]


def blanks(attack: Attack, faces: Sequence[int]) -> list[int]:
    return [place for place, face in enumerate(faces) if attack.rerolls and not face]


@dataclass(frozen=True)
class Score:
    rolled: int
    designated: bool
    defence: int | None  # None where nobody gave it, and no wounds are then counted
    electricity: int = 0

    @property
    def marksman(self) -> int:
        return MARKSMAN if self.designated and self.rolled else 0

    @property
    def successes(self) -> int:
        return self.rolled + self.marksman

    @property
    def _past_defence(self) -> int:
        return 0 if self.defence is None else max(self.successes - self.defence, 0)

    @property
    def shock(self) -> int:
        return self.electricity if self._past_defence else 0

    @property
    def wounds(self) -> int:
        return self._past_defence + self.shock
