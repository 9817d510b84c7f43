"""The order sheet's preview against the phase itself, where all the others go straight on."""

import random
from contextlib import suppress

import pytest

from rules.carwars import events
from rules.carwars.data.charts import CONTROL_ROLL
from rules.carwars.data.maneuvers import menu_of_maneuvers
from rules.carwars.mechanics.outcomes import kept_control
from rules.chance.branches import SampleDice, chance_of
from rules.chance.preview import Trial
from rules.core.engine import apply
from rules.core.events import Befell
from rules.core.views import View
from rules.ldb.mechanics.orders import NEAREST, compose_order, speeds
from rules.ldb.mechanics.phases import play_on_the_map
from rules.ldb.mechanics.preview import foresee
from rules.ldb.mechanics.shots import find_target
from rules.ldb.state import Order
from rules.text.refusals import Refusal
from tests.rules.ldb.support import FAR, car, play, staged

pytestmark = pytest.mark.usefixtures("dealt_in_order")

GUN = "turret-machine-gun"


def seen_by_reds(top, order):
    everything = View(top.game, top.table.snapshot.secrets)
    view = top.rules.seen_from(everything, [top.game.teams[0].seat])
    return foresee(top.rules, view, car(top, 1), order)


def playing(top, order):
    """Return the real phase as a function of its dice, with this order for car 1."""
    game = top.game
    orders = {
        each.id: Order() if game.entrants[each.id].hidden else Order(each.speed)
        for each in game.running_cars
    }
    phase = Trial(lambda scene: play_on_the_map(scene, orders | {1: order}))
    return lambda dice: apply(top.rules, View(game, top.table.snapshot.secrets), phase, dice)


class ControlDice(SampleDice):
    """Only control rolls branch, as the ways in which a crash can go are too many to walk."""

    def __init__(self, branching):
        super().__init__(random.Random(0))
        self._branching = branching

    def risk(self, label, *details, **more):
        dice = self._branching if label == CONTROL_ROLL else super()
        return dice.risk(label, *details, **more)


def chance_of_control(top, order):
    phase, own = playing(top, order), car(top, 1)
    return chance_of(lambda dice: kept_control(phase(ControlDice(dice)), own))


def any_order(top, chance, fires):
    game, own = top.game, car(top, 1)
    shot = (GUN, NEAREST) if fires else (None, None)
    while True:
        mph = chance.choice(speeds(game, own)[:7])
        turns = chance.sample(list(menu_of_maneuvers(on_a_map=True)), chance.randint(0, 2))
        with suppress(Refusal):
            return compose_order(game, own, mph, turns, *shot)


def scatter(top, chance, numbers, kinds, reach):
    def spot():
        return f"{40 + chance.uniform(-reach, reach):.1f}", f"{40 - chance.uniform(0, reach):.1f}"

    for number in numbers:
        (x, y), heading = spot(), chance.randrange(360)
        with suppress(Refusal):
            top.do(f"/arena place vehicle:'Car {number}' x:{x} y:{y} heading:{heading}")
    for kind in kinds:
        top.do(f"/marker add kind:{kind} at:'{', '.join(spot())}'")


def test_whatever_the_preview_calls_certain_happens():
    wholly_certain = shots = 0
    for seed in range(30):
        chance = random.Random(seed)
        top = staged(chance.choice([10, 30, 50, 70]), (40, 40, 0), hc=chance.randint(0, 6))
        scatter(top, chance, (2, 3, 5), chance.sample(["oil", "mines", "smoke", "spikes"], 2), 4)
        order = any_order(top, chance, fires=True)
        seen, phase = seen_by_reds(top, order), playing(top, order)
        now = [each for each in seen.preview.certain if each in seen.scene.events]
        shot = find_target(seen.scene.game, seen.car, order)
        wholly_certain += seen.preview.is_certain
        for _ in range(3):
            scene = phase(SampleDice(chance))
            assert all(each in scene.events for each in now if isinstance(each, Befell)), seed
            if seen.preview.is_certain:
                assert scene.game.car(1).map_counter.pose == seen.car.map_counter.pose, seed
                assert kept_control(scene, seen.car) == bool(seen.chance), seed
                fired = [each.target for each in scene.events_of(events.Fired)]
                assert fired == ([shot.target.id] if shot else []), seed
                shots += len(fired)
    assert wholly_certain >= 5
    assert shots >= 5


def test_the_chance_of_keeping_control_is_that_of_playing_out_the_dice():
    risky = 0
    for seed in range(24):
        chance = random.Random(seed)
        top = staged(chance.choice([50, 60, 70]), (40, 40, 0), hc=chance.randint(0, 1))
        scatter(top, chance, (), ["oil"], 1)
        order = any_order(top, chance, fires=False)
        seen = seen_by_reds(top, order)
        if not (seen.has_other_dice or seen.journeys[1:]):
            assert chance_of_control(top, order) == seen.chance, seed
            risky += 0 < seen.chance < 1
    assert risky >= 4


def test_the_hazard_of_a_collision_is_part_of_the_risk():
    top = staged(50, (40, 41.25, 0), FAR, (39.5, 40, 90), hc=0, armour=99)
    seen = seen_by_reds(top, Order())
    assert seen.crashes
    assert 0 < seen.chance == chance_of_control(top, Order()) < 1


@pytest.mark.parametrize("swiping", [False, True])
def test_the_chance_to_hit_is_that_of_playing_out_the_dice(swiping):
    top = staged(30, (40, 40, 0), (40, 35, 0), (40.6, 40, 0))
    play(top, Comet="move:'drift left'" if swiping else "")
    order = Order(fire=GUN, target=2)
    seen, phase = seen_by_reds(top, order), playing(top, order)
    shot = find_target(seen.scene.game, seen.car, order)
    hits = chance_of(lambda dice: phase(dice).events_of(events.Fired)[0].line.hit)
    assert 0 < shot.chance == hits < 1


def test_the_preview_is_the_same_whatever_a_rival_has_sealed():
    top = staged(30, (40, 41, 0), FAR, (40, 39, 180))
    before = seen_by_reds(top, Order())
    top.do("/ldb order duellist:Comet speed:max move:'left 90'")
    after = seen_by_reds(top, Order())
    assert (after.preview.events, after.chance) == (before.preview.events, before.chance)
    assert after.crashes
    assert after.preview.game.driver_of(3) is None
