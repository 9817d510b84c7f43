"""The shots that a vehicle has, and making one of them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from math import dist
from typing import NamedTuple

from msgspec import json

from rules.carwars.arena.order import can_ever_move
from rules.carwars.arena.sight import Sighting, line_of_fire, sight
from rules.carwars.car import Car
from rules.carwars.combat import arming
from rules.carwars.combat.dropping import leave_smoke
from rules.carwars.combat.gunnery import Gun, chance_to_hit, gun_at, out_of_reach
from rules.carwars.events import Fired
from rules.carwars.figures.bodies import Face
from rules.carwars.figures.combat_charts import MOST_SUSTAINED, RANGE_STEP
from rules.carwars.harm.crashes import DuelScene
from rules.carwars.state import Duel
from rules.space.plane import Pose, Tracer

_BEST_ROLL = 12


class Prospect(NamedTuple):
    trigger: str
    guns: list[str]  # the mounts that are aimed
    target: Car
    seen: Sighting
    chance: Fraction  # of each roll
    damage: float  # on average, from all of them


def is_out(car: Car) -> bool:
    """In an arena, also one that can neither move nor shoot."""
    if not car.is_awake("driver"):
        return True
    is_stranded = car.counter and not can_ever_move(car)
    return bool(is_stranded) and all(arming.unready(car, name) for name in car.guns)


def rivals_of(game: Duel, car: Car) -> list[Car]:
    return [each for each in game.vehicles if each.id != car.id and not is_out(each)]


def _is_hopeless(car: Car, firer: Car, mount: str, target: Car) -> bool:
    """By its range alone, which is far quicker to tell than its line."""
    gap = dist(car.piece.pose.xy, target.piece.pose.xy) - car.length - target.length
    helps = (
        sum(n for n, _ in arming.bonuses(firer, each, mount)) for each in arming.free_hands(firer)
    )
    sustained = MOST_SUSTAINED if firer.weapons[mount].target == target.id else 0
    still = [firer.speed, target.speed].count(0)
    return (
        gap > 1
        and _BEST_ROLL + max(helps) + sustained + still - gap // RANGE_STEP
        < firer.weapon(mount).to_hit
    )


def prospects(game: Duel, car: Car, targets: Sequence[Car] | None = None) -> Iterator[Prospect]:
    """Those with some chance, one by one, as often the first is all that is needed."""
    firer = game.as_it_fires(car)
    triggers = arming.ready_triggers(firer, game.round, firer.guns) if firer.can_aim else {}
    if not triggers:
        return
    for target in rivals_of(game, car) if targets is None else targets:
        sightings: dict[Face, Sighting | None] = {}
        for trigger in triggers:
            mounts = arming.mounts_in(firer, trigger)
            ready = [m for m in mounts if m in firer.guns and arming.can_fire(firer, m, game.round)]
            if _is_hopeless(car, firer, ready[0], target):
                continue
            if (face := firer.weapons[ready[0]].face) not in sightings:
                sightings[face] = sight(game, car, face, target)
            if not (seen := sightings[face]):
                continue
            person = arming.best_shot(firer, ready[0], arming.free_hands(firer))
            gun = gun_at(game, firer, ready[0], person, target)
            chance = chance_to_hit(game, firer, gun, target, seen.shot)
            if chance and not out_of_reach(gun, seen.shot):
                guns = arming.aimed_with(firer, ready[0], ready)
                mean = gun.weapon.mean_damage * len(guns)
                yield Prospect(trigger, guns, target, seen, chance, float(chance) * mean)


def best_first(found: Iterable[Prospect]) -> list[Prospect]:
    return sorted(found, key=lambda each: -each.damage)


def best_at_each(found: Iterable[Prospect]) -> list[Prospect]:
    best: dict[int, Prospect] = {}
    for each in best_first(found):
        best.setdefault(each.target.id, each)
    return list(best.values())


def may_fire(game: Duel, car: Car) -> bool:
    """Whether it has a shot to be asked about, once all have moved."""
    has_passed = car.done or car.piece.holds_fire or is_out(game.as_it_fires(car))
    return not has_passed and any(prospects(game, car))


def has_a_line(game: Duel, car: Car) -> bool:
    """Whether a working gun bears on anyone, whenever it may next be fired."""
    faces = {car.weapons[name].face for name in car.guns if not arming.unready(car, name)}
    return any(
        line_of_fire(game, car, face, each) for face in faces for each in rivals_of(game, car)
    )


def note_before_fire(game: Duel, target: Car) -> None:
    if game.as_it_fires(target) is target:
        game.before_fire.append(json.decode(json.encode(target), type=Car))


def spend_as(car: Car, firer: Car) -> None:
    """What it used as it was before the phase's fire, it has used as it is."""
    if firer is not car:
        car.fired = list(firer.fired)
        car.weapons |= {name: copy(m) for name, m in firer.weapons.items() if name in car.weapons}


def leave_traces(scene: DuelScene, car: Car, target: Car, gun: Gun, seen: Sighting) -> None:
    """Of the shot that has just been made."""
    hit = bool(scene.facts["hit"])
    line = Tracer(Pose(*seen.muzzle).kept().xy, Pose(*seen.point).kept().xy, hit)
    scene.game.trace(line)
    car.piece.has_fired = True
    scene.happens(Fired(car.id, target.id, line))
    if gun.weapon.flame:
        leave_smoke(scene, seen.muzzle, seen.point)
