"""Any pool of coloured dice, and a hero's own roll with the designator's bonus."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Annotated

from rules.batmobile.action import BatAction, BatCaller, BatScene, need_on_board, side_of
from rules.batmobile.attacks import ATTACK_ODDS, show_dice, strike
from rules.batmobile.components import COLOURS, DESIGNATOR, Colour
from rules.batmobile.pools import Score, die_of
from rules.batmobile.state import Car
from rules.batmobile.targets import (
    DEFENCE,
    SOMEONE_ELSE,
    aim,
    defence_of,
    labels,
    read_miniature,
    villains,
)
from rules.core.options import Option, Typed
from rules.core.rulebook import ENTERED_DICE
from rules.referee.commands import Restricted
from rules.text.names import NUMBER_WORDS, listed
from rules.text.refusals import Refusal

_MOST_DICE = 20
_AS_DIGITS = {"a": "1", "an": "1"} | NUMBER_WORDS
_NO_DESIGNATOR = "There is no working laser designator, so leave out designated."

Roll = list[Colour] | int  # dice for the bot to roll, or the successes of real ones


def read_pool(typed: str) -> Roll:
    """Such as `2 red, 1 orange`, `red + red`, `2r 1o`, `two red` or `4 successes`."""
    typed = re.sub("[a-z]+", lambda word: _AS_DIGITS.get(word[0], word[0]), typed.lower())
    if scored := re.fullmatch(r"([0-9]{1,2}) ?(?:success(?:es)?|hits?)?", typed):
        return int(scored[1])
    term = r"([0-9]{0,3})\s*[x×]?\s*([a-z]+)(?:\s+dic?e)?"
    text, pool = re.sub(r"[,+]|\band\b", " ", typed), []
    for number, word in re.findall(term, text):
        matches = [colour for colour in COLOURS if word in (colour, colour[0], f"{colour}s")]
        if not matches:
            raise Refusal(f"“{word}” is no die. The colours are {listed(COLOURS)}.")
        pool += matches * int(number or 1)
    if re.sub(term, "", text).strip() or not 0 < len(pool) <= _MOST_DICE:
        raise Refusal(
            f"Give 1 to {_MOST_DICE} dice, such as 2 red, 1 orange, or the successes that you "
            "rolled, such as 4."
        )
    return pool


def _read_roll(caller: BatCaller, text: str, typed: Typed) -> Roll:
    roll = read_pool(text)
    if isinstance(roll, int) and caller.game.rule(ENTERED_DICE) == "gm":
        caller.need_gm(f"enter successes in this game (house rule {ENTERED_DICE})")
    return roll


def pool_option(preset: Callable[[BatCaller, Typed], str] | None = None) -> Option[BatCaller]:
    return Option(
        "Dice for me to roll, such as 2 red, 1 orange, or the successes that you rolled, such as 4",
        read=_read_roll,
        label="Dice or successes",
        length=80,
        preset=preset,
    )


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


def _has_designator(car: Car) -> bool:
    return car.build["accessory"] == DESIGNATOR and not car.neutralised


def _designations(caller: BatCaller, typed: Typed) -> dict[bool, str]:
    car = caller.game.car
    works = car and _has_designator(car) and car.place == "on-board"
    return {False: "no", True: "yes"} if works else {}


def _targets(caller: BatCaller, typed: Typed) -> dict[str, str]:
    """With villains stored, a form has to say whether the roll is at one of them."""
    stored = labels(villains(caller.game))
    return stored and stored | {SOMEONE_ELSE: "None of these: only roll"}


class HeroRoll(BatAction, Restricted, frozen=True):
    """Roll any coloured dice for a hero, at a stored villain or at nobody"""

    slash = "batmobile hero"
    example = "pool:2 red"
    quick = True
    form = ("target", "pool", "designated", "defence")
    form_needs = ("target",)
    title = "Hero roll"
    rolls = "dice"
    odds = ATTACK_ODDS
    topic = "miniatures"

    pool: Annotated[Roll, pool_option()]
    defence: Annotated[int | None, DEFENCE] = None
    designated: Annotated[
        bool,
        Option(
            "A ranged attack at a target that the Batmobile's designator sees", menu=_designations
        ),
    ] = False
    target: Annotated[
        int | None,
        Option(
            "The stored villain to wound, if any",
            read=read_miniature,
            suggest=_targets,
            closed=True,
        ),
    ] = None

    def permit(self, caller: BatCaller) -> None:
        if self.designated and caller.running and not caller.game.car:
            raise Refusal(_NO_DESIGNATOR)
        if self.target and caller.running and side_of(caller) == "villain":
            raise Refusal("You play the villain, so a hero's attack is for the heroes to roll.")

    def resolve(self, scene: BatScene) -> str:
        if self.designated and (car := scene.game.car):
            if not _has_designator(car):
                raise Refusal(_NO_DESIGNATOR)
            need_on_board(car, "designate")
        target = aim(scene, self.target)
        defence = defence_of(target, self.defence)
        score = Score(successes_of(scene, self.pool), self.designated, defence)
        return f"The hero {strike(scene, score, target)}"
