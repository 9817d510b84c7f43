"""An order's preview looks as far as the order commits the car."""

from fractions import Fraction
from random import Random

import pytest

from rules.carwars.events import Tested as ControlTested
from rules.chance.branches import SampleDice
from rules.chance.preview import Trial
from rules.core.engine import apply
from rules.core.views import View
from rules.ldb.mechanics.preview import drive_among, foresee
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


def test_a_car_that_braking_strands_is_not_moved_again_as_a_wreck():
    """It has no speed left, but the skid that it owes makes it a wreck that still moves."""
    top = staged(35, (40, 60, 0), hc=0)
    for tyre in car(top, 1).tyres:
        top.do(f"/damage vehicle:'Car 1' part:{tyre} amount:{top.left('Car 1', tyre) - 1}")

    def brake(scene):
        own = scene.other(car(top, 1).id)
        drive_among(scene, own, Order(0), [own])

    for seed in range(5):
        game = apply(top.rules, View(top.game), Trial(brake), SampleDice(Random(seed))).game
        assert game.entrants[car(top, 1).id].out == "wheels lost"
