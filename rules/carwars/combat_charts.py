"""The tables for collisions, weapons and fire."""

from fractions import Fraction
from math import ceil
from typing import Literal

from rules.carwars.charts import d6
from rules.core.charts import Chart
from rules.core.formulas import Formula

Extinguisher = Literal["none", "portable", "standard", "improved"]


TO_HIT = {
    "point blank": 4,
    "still target": 1,
    "still firer": 1,
    "small": -1,
    "car's end": -1,
    "cycle's side": -2,
    "cycle's end": -3,
    "tyre": -3,
    "turret": -2,
}
RANGE_STEP = 4
TARGET_SPEED = Chart(
    (0, 29, 0), *((mph, mph + 9, 2 - mph // 10) for mph in range(30, 80, 10)), (80, None, -6)
)
MOST_SUSTAINED = 2
PUTS_OUT: dict[Extinguisher, int] = {"portable": 2, "standard": 3, "improved": 4}

DAMAGE_MODIFIERS = (Fraction(1, 3), Fraction(2, 3), *map(Fraction, range(1, 6)))
# In quarters of its speed: a row for its own damage modifier, a column for the other's.
TEMPORARY_SPEED = (
    (2, 1, 1, 1, 0, 0, 0),
    (3, 2, 2, 1, 1, 1, 0),
    (3, 2, 2, 1, 1, 1, 1),
    (3, 3, 3, 2, 2, 1, 1),
    (4, 3, 3, 2, 2, 2, 1),
    (4, 3, 3, 3, 2, 2, 2),
    (4, 4, 3, 3, 3, 2, 2),
)


def up_to_five(mph: float | Fraction) -> int:
    return 5 * ceil(mph / 5)


def collision_dice(mph: float) -> Formula:
    speed = up_to_five(mph)
    slow = {0: d6(0), 5: d6(1, -4), 10: d6(1, -2), 15: d6(1, -1)}
    return slow.get(speed, d6(max(speed // 5 - 5, 1)))


def damage_modifier(weight: int) -> Fraction:
    return DAMAGE_MODIFIERS[weight > 2000] if weight <= 4000 else Fraction(ceil(weight / 4000) - 1)


def temporary_speed(speed: float, weight: int, other_weight: int) -> int:
    own, other = (
        DAMAGE_MODIFIERS.index(min(damage_modifier(pounds), DAMAGE_MODIFIERS[-1]))
        for pounds in (weight, other_weight)
    )
    return up_to_five(speed * TEMPORARY_SPEED[own][other] / 4)
