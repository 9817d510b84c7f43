"""What the commands share: who may give them, and options that name an area, a target or dice."""

import re
from collections.abc import Callable, Iterable

from rules.batmobile.data import COLOURS
from rules.batmobile.mechanics.dice import Roll
from rules.batmobile.mechanics.wounds import with_the_fallen
from rules.batmobile.state import UNSTORED, VILLAIN, Batmobile, BatScene, Car, Miniature, Side
from rules.common.options import SMALL_NUMBERS
from rules.core.commands import Action
from rules.core.options import Option, Typed
from rules.core.rulebook import ENTERED_DICE
from rules.core.views import View
from rules.referee.caller import Caller
from rules.referee.commands import Restricted
from rules.text.names import NUMBER_WORDS, listed, pick
from rules.text.refusals import Question, Refusal

BatCaller = Caller[Batmobile, Car]

SOMEONE_ELSE = "someone else"
NOT_STORED = {SOMEONE_ELSE: "Someone who is not stored"}
DEFENCE = Option("The target's total defence, if not its stored one", menu=SMALL_NUMBERS)
ATTACK_ODDS = {"hurts": "Any wound", "wounds": "Wounds", "successes": "Successes"}
_MOST_DICE = 20
_AS_DIGITS = {"a": "1", "an": "1"} | NUMBER_WORDS


class BatAction(Action, frozen=True):
    belongs_to = Batmobile

    def conclude(self, scene: BatScene, done: str) -> str:
        return with_the_fallen(scene, done)


class CarAction(BatAction, Restricted, frozen=True):
    """Only the Batmobile's controller may take this action."""

    def permit(self, caller: BatCaller) -> None:
        if caller.game.car:
            caller.controlled(None)


def side_of(caller: BatCaller) -> Side | None:
    """A GM has no side, nor has anyone unless the two sides are in different hands."""
    car, villain = caller.game.car, caller.owners.get(VILLAIN)
    hero = caller.owners.get(car.id) if car else None
    if caller.is_gm or caller.asks_odds or not (hero and villain) or hero == villain:
        return None
    return "hero" if caller.player == hero else "villain" if caller.player == villain else None


def named_if_on(side: Side, view: View[Batmobile], target: int | None) -> list[str]:
    miniature = view.game.miniature(target)
    return [miniature.name] if miniature and miniature.side == side else []


def area_names(caller: BatCaller, typed: Typed) -> list[str]:
    car = caller.game.car
    return [area for area in caller.game.areas if not car or area != car.area]


def read_area(caller: BatCaller, text: str, typed: Typed) -> str:
    try:
        return pick(text, caller.game.areas, "Batmobile area") if caller.game.areas else text
    except Refusal as miss:
        answers = {area: area for area in area_names(caller, typed)}
        raise Question(str(miss), "area", answers) from None


def labels(miniatures: Iterable[Miniature]) -> dict[str, str]:
    return {each.name: f"{each.name} · {each.condition}" for each in miniatures}


def target_ids(game: Batmobile) -> dict[str, int]:
    return {each.name: each.id for each in game.miniatures} | {SOMEONE_ELSE: UNSTORED}


def _read_miniature(caller: BatCaller, text: str, typed: Typed) -> int:
    ids = target_ids(caller.game)
    return ids[pick(text, ids, "stored miniature")]


def villains(caller: BatCaller, typed: Typed) -> dict[str, str]:
    return labels(caller.game.standing("villain"))


def any_villain(caller: BatCaller, typed: Typed) -> dict[str, str]:
    return villains(caller, typed) | NOT_STORED


def a_villain(
    help: str, offered: Callable[[BatCaller, Typed], Iterable[str]] = any_villain
) -> Option[BatCaller]:
    """The option offers villains, but a stored hero can be typed too."""
    return Option(help, read=_read_miniature, suggest=offered, closed=True)


def read_pool(typed: str) -> Roll:
    """Read `2 red, 1 orange`, `red + red`, `2r 1o`, `two red` or `4 successes`."""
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


POOL = Option(
    "Dice for me to roll, such as 2 red, 1 orange, or the successes that you rolled, such as 4",
    read=_read_roll,
    label="Dice or successes",
    length=80,
)
