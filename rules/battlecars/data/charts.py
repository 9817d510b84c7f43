"""The game's vocabulary and tables. The rules roll on them, and /rule prints them."""

from typing import Literal, NamedTuple, get_args

from rules.core.charts import Chart
from rules.core.dice import numbered
from rules.core.formulas import Formula
from rules.space.grid import Heading

Kind = Literal["bike", "car", "pedestrian"]
Side = Literal["front", "rear", "left", "right"]
Section = Literal["front", "centre", "rear"]
Facing = Literal[Side, "turret"]
Surface = Literal["road", "grass", "trees"]
Angle = Literal[45, 90, 135, 180]
Missile = Literal["machine-gun", "flame", "shell", "rocket"]
Passive = Literal["smoke", "oil", "spikes", "mines"]
Ammo = Literal[Missile, Passive]
Kit = Literal["auto-steer", "supercharger", "power-brakes", "gunnery-computer", "extinguisher"]

SIDES: tuple[Side, ...] = get_args(Side)
FACINGS: tuple[Facing, ...] = get_args(Facing)
ANGLES: tuple[Angle, ...] = get_args(Angle)
MISSILES: tuple[Missile, ...] = get_args(Missile)
PASSIVES: tuple[Passive, ...] = get_args(Passive)
KIT: tuple[Kit, ...] = get_args(Kit)

D8 = numbered(8)
TREES_ROLL, DODGE_ROLL, FACING_ROLL = "trees", "dodge", "facing"  # the labels of the risks


def d8(count: int = 1, plus: int = 0) -> Formula:
    return Formula(D8, count, plus)


ENGINE_PENALTY = 2
TYRE_PENALTY = 4
# On road and on grass; without the kit that helps, and with it.
ACCELERATION = {False: (3, 2), True: (4, 3)}
BRAKING = {False: (4, 3), True: (5, 4)}
# For each angle; by (off the road, with auto-steer).
SAFE_SPEEDS = {
    (False, False): (10, 6, 4, 2),
    (True, False): (6, 4, 3, 1),
    (False, True): (10, 8, 5, 3),
    (True, True): (8, 5, 4, 2),
}

LEAST_DIFFICULTY = {"oil": 5, "smoke": 3, "spikes": 2}
# By skid difficulty: the drift, and the damage to each tyre.
DRIFT = Chart(
    (1, 1, (d8(0), 0)),
    (2, 2, (d8(plus=-7), 0)),
    (3, 3, (d8(plus=-6), 0)),
    (4, 4, (d8(plus=-5), 0)),
    (5, 5, (d8(plus=-4), 1)),
    (6, 6, (d8(plus=-3), 1)),
    (7, 7, (d8(plus=-2), 2)),
    (8, 8, (d8(plus=-1), 2)),
    (9, None, (d8(), 3)),
)
FACING_MODIFIER = Chart((0, 3, 0), (4, 4, 1), (5, 6, 2), (7, None, 3))
STOPS_FROM = 5
# A stand-in: where a facing of 5, 6 and so on to 11 leaves a vehicle that was going north.
SPINS: tuple[Heading, ...] = ("NE", "NW", "E", "W", "SE", "SW", "S")

IMPACT = Chart(
    (1, 1, d8(1, -2)),
    (2, 2, d8(1, -1)),
    (3, 3, d8(1)),
    (4, 4, d8(1, 1)),
    (5, 5, d8(1, 2)),
    (6, 6, d8(1, 3)),
    (7, 7, d8(1, 4)),
    (8, 8, d8(2)),
    (9, 9, d8(2, 1)),
    (10, 10, d8(2, 2)),
    (11, 11, d8(2, 3)),
    (12, 12, d8(2, 4)),
    (13, 13, d8(3)),
    (14, 14, d8(3, 1)),
    (15, 15, d8(3, 2)),
    (16, 16, d8(3, 3)),
    (17, 17, d8(3, 4)),
    (18, None, d8(4)),
)
DOUBTFUL_RV = 3
STUNS_FROM = 14
CAR_SECTION: Chart[Section] = Chart((1, 2, "front"), (3, 6, "centre"), (7, 8, "rear"))

SMOKE_CLEARS_FROM = 5
TYRE_HAZARDS = ("spikes", "mines")  # a bike may dodge these
TYRE_HIT = d8(plus=-3)
MINE_BLAST = d8(plus=2)


class Weapon(NamedTuple):
    to_hit: Formula | None  # None for flame, which always hits within its range
    damage: Formula
    tank_modifier: int | None  # None where it cannot set off a fuel tank
    detonates_ammo: bool


WEAPONS: dict[Missile, Weapon] = {
    "machine-gun": Weapon(d8(), d8(plus=-2), None, False),
    "flame": Weapon(None, d8(plus=3), 0, False),
    "shell": Weapon(d8(plus=3), d8(), -2, True),
    "rocket": Weapon(d8(2), d8(2), -2, True),
}
FLAME_RANGE = 3
TO_HIT = {"computer": 1, "smoke": -4, "pedestrian": -2, "cover": -2}
TARGETS_A_TURN = {False: 2, True: 3}  # by whether a gunnery computer works
TANK_EXPLODES_FROM = 7
AMMO_DETONATES_FROM = 7
DIRECTIONS = (
    *("left", "top-left", "top", "top-right"),
    *("right", "bottom-right", "bottom", "bottom-left"),
)
