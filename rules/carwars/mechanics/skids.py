"""How far speed and surface stretch a skid, and how it is spread over the phases."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rules.carwars.car import Car
from rules.carwars.data.charts import QUARTER, SKID_RUNG, SKID_RUNGS, Surface
from rules.carwars.data.house_rules import SKID_SURFACE, SKID_WEAR
from rules.carwars.state import Duel
from rules.text.lines import spoken
from rules.text.measures import exact, inches, mixed

FAST_FROM, FAST_STEP = 40, 20  # mph


class Slide(NamedTuple):
    total: Fraction
    wear: int  # extra damage to each tyre
    working: str
    mph: float


def by_phase(total: Fraction) -> list[Fraction]:
    return [min(total - moved, Fraction(1)) for moved in range(ceil(total))]


def skid_length(
    game: Duel, length: Fraction, speed: float, surface: Surface, chains: bool
) -> Slide:
    if not game.advanced:
        return Slide(length, 0, inches(length), speed)
    extra = QUARTER * max(floor((speed - FAST_FROM) / FAST_STEP), 0)
    rung = max(SKID_RUNG.get(surface, 0) - chains, 0)
    whole = game.rule(SKID_SURFACE) == "whole"
    base = length + extra if whole else length
    stretch = max(base * (SKID_RUNGS[rung] - 1), QUARTER) if rung else Fraction(0)
    total = length + extra + stretch
    worn = total if game.rule(SKID_WEAR) == "whole" else length + extra

    road = f"{spoken(surface)}{' with chains' if chains else ''}"
    more = [(extra, f"{mixed(speed)} mph"), (stretch, f"{road} (×{mixed(SKID_RUNGS[rung])})")]
    added = "".join(f" + {inches(amount)} for {cause}" for amount, cause in more if amount)
    working = f"{inches(length)}{added} = {inches(total)}" if added else inches(total)
    return Slide(total, max(floor(worn) - 1, 0), working, speed)


def this_phase(game: Duel, car: Car) -> str:
    """Say what a crash makes the vehicle do in this phase."""
    if car.tumble:
        return {"spinout": 'spins 1"', "roll": 'rolls 1"', "vault": "flies"}[car.tumble]
    return skid_in_words(game, car, "skids", "moves")


def skid_in_words(game: Duel, car: Car, skids: str, moves: str) -> str:
    slid = exact(car.slid)
    if car.skid_owed:
        return f"{skids} {inches(slid or 1)}, {inches(car.skid_owed)} still owed"
    rest = (exact(car.move_due) or game.moves(car.speed)) - slid
    return f"{skids} {inches(slid)}" + (f", then {moves} {inches(rest)}" if rest > 0 else "")
