"""A turn's plan, and its drops and shots as a player types them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from rules.battlecars.data.charts import MISSILES, PASSIVES, Missile, Passive
from rules.battlecars.machine import Machine
from rules.core.vehicles import Ref
from rules.space.grid import Heading
from rules.text.names import fold, pick
from rules.text.refusals import Refusal

DROPS_EXAMPLE, SHOTS_EXAMPLE = "oil, or mines after 2", "shell at Hog, flame at Wasp"
_WEAPON = r"(?:machine[ -]?guns?|mg|flames?|shells?|rockets?)(?![a-z])"
_NEXT_SHOT = re.compile(rf"(?:[,;]|\band\b)\s*(?={_WEAPON}\s*[^\s,;])", re.IGNORECASE)
_SHOT = re.compile(rf"({_WEAPON})\s*(?:(?:at|on)\s+)?(.+)", re.IGNORECASE)
_DROP = re.compile(r"([a-z]+)\s*(?:(?:after\s*)?([0-9]{1,2})(?: points?)?)?", re.IGNORECASE)


class Dropping(NamedTuple):
    kind: Passive
    after: int | None = None  # points into the move, if not at its end

    def __str__(self) -> str:
        return self.kind if self.after is None else f"{self.kind} {self.after}"


class Shot(NamedTuple):
    weapon: Missile
    target: Ref

    def __str__(self) -> str:
        return f"{'mg' if self.weapon == 'machine-gun' else self.weapon}{self.target}"


class Drops(list[Dropping]):
    def __str__(self) -> str:
        return ",".join(map(str, self))


class Shots(list[Shot]):
    def __str__(self) -> str:
        return ",".join(map(str, self))


class Plan(Struct, frozen=True):
    speed: int
    steered: list[Heading]
    drops: list[Dropping]
    shots: list[Shot]  # from where it ends
    whole: bool  # it runs straight on for any points left, and ends the turn

    def points(self, machine: Machine) -> int:
        """That it has to move at this speed."""
        return 0 if machine.halted else max(self.speed - machine.moved, 0)

    def path(self, machine: Machine) -> list[Heading]:
        rest = self.points(machine) - len(self.steered) if self.whole else 0
        return self.steered + (self.steered or [machine.heading])[-1:] * rest


def read_drops(text: str) -> Drops:
    drops = Drops()
    for item in filter(None, map(str.strip, re.split(r"[,;]|\band\b", text))):
        if not (found := _DROP.fullmatch(item)):
            raise Refusal(f"I cannot read the drop “{item}”. Try {DROPS_EXAMPLE}.")
        word = fold(found[1])
        kind = pick(f"{word}s" if f"{word}s" in PASSIVES else word, PASSIVES, "passive weapon")
        drops.append(Dropping(kind, None if found[2] is None else int(found[2])))
    return drops


def read_shots(text: str, find: Callable[[str], Machine]) -> Shots:
    shots = Shots()
    for item in map(str.strip, _NEXT_SHOT.split(text)):
        if not (found := _SHOT.fullmatch(item)):
            raise Refusal(f"I cannot read the shot “{item}”. Try {SHOTS_EXAMPLE}.")
        weapon = next(each for each in MISSILES if each[0] == found[1][0].lower())
        shots.append(Shot(weapon, find(found[2].strip(" ,;")).ref))
    return shots
