"""Stat lines of our own for the tests to vary."""

from rules.carwars.garage.mechanics.costs import sums
from rules.carwars.garage.reader.line import read_line

ARMOUR = "Armor: F20, R10, L10, B10, T0, U0"
# 1,700 + 900 + 160 + 150 + 50 × 9 lb, and $700 + 700 + 2,000 + 400 + 50 × 18.
SEDAN = "Sedan, std. chassis, imp. suspension, large power plant, 4 HD tires, driver"
SEDAN_WEIGHT, SEDAN_COST = 3360, 4700
CYCLE = "Heavy cycle, hvy. suspension, super cycle PP, 2 PR tires, cyclist"
TRIKE = "Heavy trike, std. chassis, hvy. suspension, super trike PP, 3 PR tires, cyclist"


def design(items="", base=SEDAN, armour=ARMOUR):
    return read_line(f"{base}, {items}. {armour}").design


def totals(*arguments, **options):
    return sums(design(*arguments, **options))
