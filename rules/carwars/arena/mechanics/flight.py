"""Leaving the ground and coming back: ramps, obstacles that a cycle rides over, and vaults."""

from rules.carwars.arena.mechanics.contacts import land_on_vehicle, run_into_wall
from rules.carwars.arena.mechanics.ground import come_to_rest, markers_near, surface_under
from rules.carwars.car import Car
from rules.carwars.data.arenas import Ramp
from rules.carwars.data.charts import CLIPPED_RAMP, SLOWEST_JUMP
from rules.carwars.data.markers import box_of, kind_of
from rules.carwars.mechanics.control import take, take_blowouts
from rules.carwars.mechanics.phases import land_from_a_vault
from rules.carwars.mechanics.stunts import FEET_AN_INCH, land, lift_a_side, measure_jump
from rules.carwars.state import Duel, DuelScene
from rules.space.plane import GRAIN, XY, Box, veer
from rules.space.sweeps import Sweep
from rules.text.measures import mixed
from rules.text.names import listed

_ASKEW = 45  # degrees, past which it only crosses a ramp


def _front_of(car: Car, box: Box) -> XY:
    return box.middle_of("rear" if car.map_counter.reversing else "front").xy


def ramps_by(game: Duel, sweep: Sweep) -> list[Ramp]:
    """List the ramps whose lips a sweep may reach, if only with the wheels of one side."""
    return game.floor.ramps_near(sweep.box.pose.xy, sweep.reach + sweep.box.width)


def reaches_lip(car: Car, sweep: Sweep, ramp: Ramp) -> float | None:
    """Find the share of the sweep after which the front wheels leave the top of the ramp."""
    counter = car.map_counter
    if counter.aloft or counter.line is not None or abs(veer(counter.nose, ramp.heading)) > _ASKEW:
        return None
    start, end = (ramp.pose.sees(_front_of(car, box)) for box in (sweep.box, sweep.at(1)))
    lip = ramp.length / 2 - GRAIN
    if not start[0] < lip <= end[0]:
        return None
    share = (lip - start[0]) / (end[0] - start[0])
    aside = abs(start[1] + (end[1] - start[1]) * share)
    return share if aside < (ramp.width + sweep.box.width) / 2 else None


def is_squarely_on(car: Car, ramp: Ramp) -> bool:
    return abs(ramp.pose.sees(_front_of(car, car.box))[1]) <= ramp.width / 2


def leave_ramp(scene: DuelScene, car: Car) -> list[str]:
    if car.speed >= SLOWEST_JUMP:
        return take_off(scene, car)
    scene.step("Ramp", f"{car.name} is too slow to jump, which takes {SLOWEST_JUMP} mph")
    return []


def clip_ramp(scene: DuelScene, car: Car, ramp: Ramp, goes_up: bool) -> list[str]:
    """Cross a ramp with the wheels of one side. A solo cycle has none there, and passes by."""
    if goes_up:
        ramp_is_left = (ramp.pose.sees(_front_of(car, car.box))[1] > 0) != car.map_counter.reversing
        return [lift_a_side(scene, car, "left" if ramp_is_left else "right", car.surface)]
    if car.body == "cycle":
        return []
    take(scene, car, [(CLIPPED_RAMP, "a ramp under one side")], car.surface, hazard=True)
    return ["clips a ramp"]


def take_off(scene: DuelScene, car: Car, off_obstacle: bool = False) -> list[str]:
    feet, counter = measure_jump(scene, car, off_obstacle), car.map_counter
    counter.aloft, counter.jump, car.obstacle = True, float(feet), ""
    counter.to_fly = round(float(feet / FEET_AN_INCH), 3)
    if not feet:
        touch_down(scene, car)
    return [f"jumps {mixed(feet)} ft" if feet else "rolls off"]


def what_bears(game: Duel, car: Car) -> list[Box]:
    """List the things that a cycle on an obstacle is riding over."""
    box, at = car.box, car.map_counter.pose.xy
    things = [each.box for each in game.on_the_floor if not each.map_counter.aloft]
    things += [b.box for b in game.floor.barriers_near(at, box.radius) if not b.is_high]
    things += [box_of(m) for m in markers_near(game, at, box.radius) if kind_of(m) == "obstacle"]
    return [each for each in things if box.is_nearer(10 * GRAIN, each)]


def come_down_if_unborne(scene: DuelScene, car: Car) -> None:
    """Land a vehicle that has stopped in the air, or that no longer rides on anything."""
    flies = car.speed and (car.map_counter.to_fly or car.flight)
    is_borne = car.obstacle and (car.speed or what_bears(scene.game, car))
    if car.map_counter.aloft and not (flies or is_borne):
        touch_down(scene, car)


def touch_down(scene: DuelScene, car: Car) -> str:
    """Land the vehicle on whatever is below it, and say so for a verdict."""
    onto = []
    game, counter = scene.game, car.map_counter
    feet, was_borne = counter.jump, not (counter.jump or car.tumble == "vault")
    counter.aloft, counter.jump, counter.to_fly, car.obstacle = False, 0, 0, ""
    car.surface = surface_under(game, car)
    if car.tumble == "vault" and counter.thrown is None:
        car.flight = 0
        land_from_a_vault(scene, car)
    elif feet:
        land(scene, car, feet, car.surface)
    for other in () if was_borne else game.on_the_floor:
        if other is not car and not other.map_counter.aloft and car.box.overlaps(other.box):
            onto.append(other.name)
            land_on_vehicle(scene, car, other)
    for barrier in game.floor.barriers_near(counter.pose.xy, car.box.radius):
        if not (was_borne or barrier.is_high) and car.speed and car.box.overlaps(barrier.box):
            onto.append("a wall")
            run_into_wall(scene, car, barrier, "underside")
    counter.aloft = not come_to_rest(game, car)
    take_blowouts(scene, car)
    return f"lands on {listed(onto)}" if onto else "lands"
