"""Which totals a pasted line plays by."""

import pytest

from rules.carwars.garage.screens.sheets import SHEETS
from tests.rules.carwars.garage.lines import ARMOUR, CYCLE, SEDAN, SEDAN_WEIGHT
from tests.support.tabletop import Tabletop, holds

BOAST = "Accel. 25, top speed 200, HC 6; 2,000 lbs."
LINE = f"Ace: {SEDAN}. {ARMOUR}. {BOAST}"
# 2,000 of power is over half of 3,360 lb, and 360 × 2,000 ÷ 5,360 is 134.
OURS, PRINTED = (10, 132.5, 2, SEDAN_WEIGHT), (25, 200, 6, 2000)


def figures(top):
    car = top.game.find("Ace")
    return car.acceleration, car.fittings.top_speed, car.hc, car.weight


def game():
    return Tabletop("/game start game:carwars")


@pytest.mark.parametrize(("more", "plays_by"), [("", OURS), ("printed:True", PRINTED)])
def test_a_line_plays_by_our_sums_unless_a_gm_accepts_its_own(more, plays_by):
    assert figures(game().run(f"/garage add line:'{LINE}' {more}")) == plays_by
    saved = game().run(f"/garage save line:'{LINE}' {more}", "/carwars add name:Ace template:ace")
    assert figures(saved) == plays_by


@pytest.mark.parametrize("command", ["add", "save"])
def test_only_a_gm_accepts_printed_totals(command):
    assert "GM" in game().refused(f"/garage {command} line:'{LINE}' printed:True", "ann")
    assert game().allows(f"/garage {command} line:'{LINE}'", "ann")


def test_an_item_that_is_not_understood_lets_no_boast_through():
    line = f"Ace: {SEDAN}, tea urn. {ARMOUR}."
    assert figures(game().run(f"/garage add line:'{line} {BOAST}'")) == OURS
    modest = game().run(f"/garage add line:'{line} Accel. 5, top speed 100, HC 1; 4,500 lbs.'")
    assert figures(modest) == (5, 100, 1, 4500)


def test_a_sheet_file_keeps_its_lines_totals():
    car = SHEETS.read(f'name = "Ace"\nline = "{LINE}"')
    assert (car.acceleration, car.hc) == (25, 6)


@pytest.mark.parametrize(("face", "legal"), [("U", True), ("T", False), ("L", False)])
def test_a_cycle_may_have_armour_underneath(face, legal):
    holds(game().do(f"/garage check line:'{CYCLE}. Armor: F10, B10, {face}5'"), legal=legal)


def test_the_sample_cycle_has_armour_for_its_wheelies():
    assert game().run("/carwars add name:Ace template:whippet").left("Ace", "underside")
