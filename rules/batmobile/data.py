"""The components and the coloured dice."""

from dataclasses import dataclass
from typing import Literal, get_args

Slot = Literal["armour", "computer", "engine", "weapon", "accessory"]
Level = Literal[1, 2, 3]
Colour = Literal["yellow", "orange", "red", "white", "black"]

SLOTS: tuple[Slot, ...] = get_args(Slot)
LEVELS: tuple[Level, ...] = get_args(Level)
COLOURS: tuple[Colour, ...] = get_args(Colour)

# Stand-ins, until a GM enters the real ones.
FACES: dict[Colour, list[int]] = {
    "yellow": [0, 0, 0, 1, 1, 2],
    "orange": [0, 0, 1, 1, 2, 2],
    "red": [0, 1, 1, 2, 2, 3],
    "white": [0, 0, 1, 1, 1, 1],
    "black": [0, 0, 0, 0, 2, 4],
}


@dataclass(frozen=True)
class Weapon:
    name: str
    pool: tuple[Colour, ...]
    rerolls: bool = False
    burst: int = 0
    electricity: int = 0

    def __str__(self) -> str:
        skills = {
            "one free reroll each": self.rerolls,
            f"burst {self.burst}": self.burst,
            f"electricity {self.electricity}": self.electricity,
        }
        return ", ".join([" + ".join(self.pool), *(skill for skill, has in skills.items() if has)])


WEAPONS: dict[Level, Weapon] = {
    1: Weapon("rifle", ("orange", "orange"), rerolls=True),
    2: Weapon("machine gun", ("red", "orange"), burst=1),
    3: Weapon("railgun", ("red", "red", "red"), electricity=2),
}
COUNTERATTACK = Weapon("counterattack", ("yellow", "yellow"), electricity=2)
ACTIONS: dict[Level, int] = {1: 1, 2: 2, 3: 2}
FREE_COMPUTER = 3
WOUNDING_ENGINES = (2, 3)
INSTANT_ENGINE = 3
PUSH_DICE = 2  # They are yellow.
ELECTRIFIED_BODY, GADGET_CHEST, DESIGNATOR = LEVELS
MARKSMAN = 1

_PUSH = f"{PUSH_DICE} yellow on whoever it pushes"
# Each component's name and effect.
COMPONENTS: dict[Slot, dict[Level, tuple[str, str]]] = {
    "armour": {level: (f"armour {level}", "defence and life as on its card") for level in LEVELS},
    "computer": {
        1: ("computer 1", f"{ACTIONS[1]} action a turn, for energy"),
        2: ("computer 2", f"{ACTIONS[2]} actions a turn, for energy"),
        3: ("computer 3", f"{ACTIONS[3]} actions a turn, for free"),
    },
    "engine": {
        1: ("engine 1", "lands next turn"),
        2: ("engine 2", f"lands next turn; {_PUSH}"),
        3: ("engine 3", f"lands at once; {_PUSH}"),
    },
    "weapon": {level: (weapon.name, str(weapon)) for level, weapon in WEAPONS.items()},
    "accessory": {
        ELECTRIFIED_BODY: ("electrified body", f"counterattacks with {COUNTERATTACK}"),
        GADGET_CHEST: ("gadget chest", "each hero's utility belt +1"),
        DESIGNATOR: ("laser designator", f"marksman {MARKSMAN} for heroes' shots at what it sees"),
    },
}
