"""An order's preview looks as far as the order commits the car."""

from fractions import Fraction

import pytest

from rules.carwars.events import Tested as ControlTested
from rules.core.views import View
from rules.ldb.mechanics.preview import foresee
from rules.ldb.state import Order
from tests.rules.ldb.support import car, play, staged

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def test_it_looks_through_a_jump_to_the_landing():
    """90 mph jumps 105 ft, so the landing is D1 + 3. At 90 mph, handling −2 needs a 3."""
    top = staged(90, (40, 60, 0), hc=2).run("/arena ramp x:40 y:59.75 heading:0")
    seen = foresee(top.rules, View(top.game), car(top, 1), Order(90))
    assert (seen.car.map_counter.aloft, seen.chance) == (True, Fraction(4, 6))
    play(top, Spark="")
    while top.game.now <= seen.preview.game.now:
        assert car(top, 1).map_counter.aloft
        play(top)
    landing = next(each for each in top.events(ControlTested) if each.vehicle == seen.car.id)
    assert landing.difficulty == 4
