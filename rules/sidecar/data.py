"""The cycle's printed values, and the base game's that they lean on."""

from typing import Literal

Seat = Literal["driver", "gunner"]
Weapon = Literal["MP", "R", "CAR", "AR"]
Side = Literal["Axis", "Allies"]
Colour = Literal["black", "red"]
Terrain = Literal[
    "open", "brush", "hill", "gully", "woods", "buildings",
    "wall", "stream", "wire", "marsh", "minefield", "pillbox",
]  # fmt: skip

SEATS: tuple[Seat, ...] = ("driver", "gunner")
SIDES: tuple[Side, ...] = ("Axis", "Allies")
CREW_NAMES = ("No. 1", "No. 2")
FIREPOWER = (2, 3, 4, 5, 6, 6)  # The ranges run from farthest to point blank.
MALFUNCTION = "R6"
REPAIRS = range(1, 7)  # These numbers repair the gun on a black card.
REMOVES = range(4, 7)  # These remove it on a red card.
BOG_COLUMN: dict[Terrain, int] = {"gully": 4, "woods": 4, "stream": 4, "wire": 6}
OVERRUN = 0
OVERRUN_WRECKS = ("R5", "R6")
NO_OVERRUN: tuple[Terrain, ...] = ("marsh", "minefield", "pillbox")
COVER: tuple[Terrain, ...] = ("brush", "buildings", "wall", "woods")
INFANTRY_FIRE = -1
ORDNANCE_TO_HIT = -1
PINNED_IN_CLOSE_COMBAT = -4
CREWMATE_IN_CLOSE_COMBAT = 3

# Stand-ins for what each man's own card says.
MORALE = 3
KIA = 8
PINNED_KIA = 9
# A stand-in for the deck: how many cards show 0 to 6, in each colour.
CARD_COUNTS = (18, 16, 14, 12, 10, 7, 4)
CARD_NUMBERS = range(len(CARD_COUNTS))
CARDS = tuple(f"{colour}{number}" for colour in "BR" for number in CARD_NUMBERS)

NEVER = (
    "It cannot conceal, entrench, transfer men or infiltrate, and gives its neighbours no cover. "
    "It moves as an AFV, and is infiltrated as infantry."
)
SHAKEN = "Morale and Panic are 1 lower while the gun is out"
