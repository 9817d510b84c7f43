"""A plan's path, drops and shots, as a player types them."""

import re

from rules.battlecars.commands.options import BikeCaller
from rules.battlecars.data.charts import ANGLES, MISSILES, PASSIVES
from rules.battlecars.mechanics.plans import Dropping, Path, Shot
from rules.battlecars.state import Battlecars
from rules.core.options import Typed
from rules.space.grid import HEADINGS, Heading, turned
from rules.text.names import fold, pick
from rules.text.refusals import Refusal

PATH_EXAMPLE = "3 left 2 right 90 1, or N3 NE2"
_LONGEST = 99
_WORD = re.compile(r"[0-9]{1,3}|[A-Z]+|[^\s,;°>→]")
_TURNS = {"L": -1, "LEFT": -1, "R": 1, "RIGHT": 1}
_AHEAD = ("AHEAD", "FORWARD", "STRAIGHT")
DROPS_EXAMPLE, SHOTS_EXAMPLE = "oil, or mines after 2", "shell at Hog, flame at Wasp"
_WEAPON = r"(?:machine[ -]?guns?|mg|flames?|shells?|rockets?)(?![a-z])"
_NEXT_SHOT = re.compile(rf"(?:[,;]|\band\b)\s*(?={_WEAPON}\s*[^\s,;])", re.IGNORECASE)
_SHOT = re.compile(rf"({_WEAPON})\s*(?:(?:at|on)\s+)?(.+)", re.IGNORECASE)
_DROP = re.compile(r"([a-z]+)\s*(?:(?:after\s*)?([0-9]{1,2})(?: points?)?)?", re.IGNORECASE)


class Drops(list[Dropping]):
    def __str__(self) -> str:
        return ",".join(map(str, self))


class Shots(list[Shot]):
    def __str__(self) -> str:
        return ",".join(map(str, self))


def read_path(typed: str, heading: Heading) -> Path:
    words = _WORD.findall(typed.upper())
    path = Path()
    turning = False
    while words:
        word = words.pop(0)
        number = int(words[0]) if words and words[0].isascii() and words[0].isdigit() else None
        if word in _TURNS:
            if number and number % 15 == 0 and number not in ANGLES:
                raise Refusal(f"A turn is 45, 90, 135 or 180 degrees, not {number}.")
            angle = int(words.pop(0)) if number in ANGLES else 45
            heading, turning = turned(heading, _TURNS[word] * angle // 45), True
            continue
        if word in (*HEADINGS, *_AHEAD):
            heading = next((each for each in HEADINGS if each == word), heading)
            word = "1" if number is None else words.pop(0)
        if not (word.isascii() and word.isdigit() and 0 < int(word) <= _LONGEST - len(path)):
            raise Refusal(f"I cannot read “{word.lower()}” in that path. Try {PATH_EXAMPLE}.")
        path += [heading] * int(word)
        turning = False
    if turning:
        raise Refusal("That path ends in a turn. Add how many points to go after it.")
    return path


def read_drops(text: str) -> Drops:
    drops = Drops()
    for item in filter(None, map(str.strip, re.split(r"[,;]|\band\b", text))):
        if not (found := _DROP.fullmatch(item)):
            raise Refusal(f"I cannot read the drop “{item}”. Try {DROPS_EXAMPLE}.")
        word = fold(found[1])
        kind = pick(f"{word}s" if f"{word}s" in PASSIVES else word, PASSIVES, "passive weapon")
        drops.append(Dropping(kind, None if found[2] is None else int(found[2])))
    return drops


def spell_shots(game: Battlecars, shots: Shots) -> str:
    targets = [(shot, game.by_id(shot.target)) for shot in shots]
    return ", ".join(f"{shot.weapon} at {at.name if at else shot.target}" for shot, at in targets)


def read_shots(caller: BikeCaller, text: str, typed: Typed) -> Shots:
    shots = Shots()
    for item in map(str.strip, _NEXT_SHOT.split(text)):
        if not (found := _SHOT.fullmatch(item)):
            raise Refusal(f"I cannot read the shot “{item}”. Try {SHOTS_EXAMPLE}.")
        weapon = next(each for each in MISSILES if each[0] == found[1][0].lower())
        shots.append(Shot(weapon, caller.game.find(found[2].strip(" ,;")).ref))
    return shots
