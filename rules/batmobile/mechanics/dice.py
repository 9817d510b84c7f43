"""Rolling coloured dice, and turning successes into wounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.batmobile.box import DICE
from rules.batmobile.data import FACES, MARKSMAN, Colour, Weapon
from rules.batmobile.state import Batmobile, BatScene
from rules.core.dice import Dice, Die, weighted
from rules.core.formulas import shown

Roll = list[Colour] | int  # These are dice to roll, or the successes of real ones.


def die_of(game: Batmobile, colour: Colour) -> Die[int]:
    faces = game.faces.get(colour, FACES[colour])
    return weighted(f"{colour} die", sorted(Counter(faces).items()))


def roll_pool(game: Batmobile, dice: Dice, pool: Sequence[Colour]) -> list[int]:
    return [dice.one("the attack", die_of(game, colour)) for colour in pool]


def rerolled(
    game: Batmobile, dice: Dice, weapon: Weapon, faces: Sequence[int], places: Sequence[int]
) -> list[int]:
    return [
        dice.one("a reroll", die_of(game, colour)) if place in places else face
        for place, (colour, face) in enumerate(zip(weapon.pool, faces, strict=True))
    ]


def blanks(weapon: Weapon, faces: Sequence[int]) -> list[int]:
    return [place for place, face in enumerate(faces) if weapon.rerolls and not face]


@dataclass(frozen=True)
class Score:
    rolled: int
    designated: bool
    defence: int | None  # If nobody gave it, no wounds are counted.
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


def dice_in_words(scene: BatScene, pool: Sequence[Colour], faces: Sequence[int]) -> str:
    by_colour = {c: [f for each, f in zip(pool, faces, strict=True) if each == c] for c in pool}
    for colour in () if scene.dice.entered else by_colour:
        DICE[colour].rely_on(scene)
    return " + ".join(f"{colour} {shown(f)}" for colour, f in by_colour.items())


def show_dice(scene: BatScene, label: str, pool: Sequence[Colour], faces: Sequence[int]) -> None:
    scene.step(label, dice_in_words(scene, pool, faces))


def successes_of(scene: BatScene, pool: Roll) -> int:
    if isinstance(pool, int):
        scene.note("The successes were entered, not rolled here.")
        return pool
    faces = [
        face
        for colour, run in groupby(pool)
        for face in scene.dice.scored("the attack", die_of(scene.game, colour), len(list(run)))
    ]
    show_dice(scene, "Dice", pool, faces)
    return sum(faces)
