"""The shots that a vehicle has, and making one of them."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from hashlib import blake2b
from math import dist
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec import json, msgpack
from msgspec.structs import replace

from rules.carwars.arena.mechanics.sight import Sighting, Sights
from rules.carwars.arena.mechanics.turn_order import can_ever_move
from rules.carwars.car import Car
from rules.carwars.data.bodies import Face
from rules.carwars.data.combat_charts import MOST_SUSTAINED, RANGE_STEP
from rules.carwars.events import Fired, Volleyed
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.drops import leave_smoke
from rules.carwars.mechanics.gunnery import Gun, chance_with, gun_at, out_of_reach
from rules.carwars.mechanics.to_hit import modifiers
from rules.carwars.state import Duel, DuelScene
from rules.core.formulas import Modifier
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
    return bool(is_stranded) and all(triggers.unready(car, name) for name in car.guns)


def rivals_of(game: Duel, car: Car) -> list[Car]:
    return [each for each in game.vehicles if each.id != car.id and not is_out(each)]


class _Trigger(NamedTuple):
    name: str
    guns: list[str]  # the mounts that are aimed, the leading one first
    person: str
    spare: int  # what the best roll has to spare, before the target is reckoned with


def _triggers_of(firer: Car, turn: int) -> Iterator[_Trigger]:
    guns, hands = firer.guns, triggers.free_hands(firer)
    for name in triggers.ready_triggers(firer, turn, guns) if firer.can_aim else ():
        mounts = triggers.mounts_in(firer, name)
        ready = [each for each in mounts if each in guns and triggers.can_fire(firer, each, turn)]
        person = triggers.best_shot(firer, ready[0], hands)
        helps = sum(amount for amount, _ in triggers.bonuses(firer, person, ready[0]))
        spare = _BEST_ROLL + helps - firer.weapon(ready[0]).to_hit
        yield _Trigger(name, triggers.aimed_with(firer, ready[0], ready), person, spare)


class Gunnery:
    """One vehicle's shots, with what they all have in common worked out once."""

    def __init__(self, sights: Sights, car: Car) -> None:
        self._sights, self._game, self._car = sights, sights.game, car
        self._firer = self._game.as_it_fires(car)
        self._triggers = list(_triggers_of(self._firer, self._game.round))

    def _in_range_of(self, target: Car) -> list[_Trigger]:
        """Range alone rules some out, and is far quicker to tell than a line."""
        car, firer = self._car, self._firer
        gap = dist(car.map_counter.pose.xy, target.map_counter.pose.xy) - car.length - target.length
        if gap <= 1:
            return self._triggers
        loss = gap // RANGE_STEP - [firer.speed, target.speed].count(0)
        return [
            each
            for each in self._triggers
            if loss
            <= each.spare + MOST_SUSTAINED * (firer.weapons[each.guns[0]].target == target.id)
        ]

    def shots_at(self, target: Car) -> Iterator[Prospect]:
        game, firer = self._game, self._firer
        views: dict[Face, tuple[Sighting, list[Modifier]] | None] = {}
        for trigger in self._in_range_of(target):
            face = firer.weapons[trigger.guns[0]].face
            if face not in views:
                seen = self._sights.sight(self._car, face, target)
                views[face] = seen and (seen, modifiers(game, firer, face, target, seen.shot))
            if not (view := views[face]):
                continue
            seen, helps = view
            gun = gun_at(game, firer, trigger.guns[0], trigger.person, target)
            chance = chance_with(gun, helps)
            if chance and not out_of_reach(gun, seen.shot):
                mean = gun.weapon.mean_damage * len(trigger.guns)
                yield Prospect(
                    trigger.name, trigger.guns, target, seen, chance, float(chance) * mean
                )

    def shots(self, targets: Iterable[Car]) -> Iterator[Prospect]:
        for target in targets if self._triggers else ():
            yield from self.shots_at(target)


def prospects(game: Duel, car: Car, targets: Sequence[Car] | None = None) -> Iterator[Prospect]:
    """Those with some chance, one by one, as often the first is all that is needed."""
    return Gunnery(Sights(game), car).shots(rivals_of(game, car) if targets is None else targets)


def best_first(found: Iterable[Prospect]) -> list[Prospect]:
    return sorted(found, key=lambda each: -each.damage)


def best_at_each(found: Iterable[Prospect]) -> list[Prospect]:
    best: dict[int, Prospect] = {}
    for each in best_first(found):
        best.setdefault(each.target.id, each)
    return list(best.values())


def _fingerprint(game: Duel) -> bytes:
    """Of the whole game but for who has passed, which changes nobody else's shots."""
    cars = [
        replace(car, done=False, counter=car.counter and replace(car.counter, holds_fire=False))
        for car in game.vehicles
    ]
    return blake2b(msgpack.encode(replace(game, vehicles=cars))).digest()


@cached(LRUCache(4096), key=lambda position, sights, car: (position, car.id), lock=Lock())
def _has_a_shot(position: bytes, sights: Sights, car: Car) -> bool:
    """The nearest are tried first, as they are the likeliest."""
    at = car.map_counter.pose.xy
    rivals = sorted(
        rivals_of(sights.game, car), key=lambda each: dist(at, each.map_counter.pose.xy)
    )
    return any(Gunnery(sights, car).shots(rivals))


def who_may_fire(game: Duel, cars: Iterable[Car]) -> list[Car]:
    """Those that have a shot to be asked about, once all have moved."""
    asked = [
        car
        for car in cars
        if not (car.done or car.map_counter.holds_fire or is_out(game.as_it_fires(car)))
    ]
    if not asked:
        return []
    position, sights = _fingerprint(game), Sights(game)
    return [car for car in asked if _has_a_shot(position, sights, car)]


def may_fire(game: Duel, car: Car) -> bool:
    return bool(who_may_fire(game, [car]))


def has_a_line(game: Duel, car: Car) -> bool:
    """Whether a working gun bears on anyone, whenever it may next be fired."""
    faces = {car.weapons[name].face for name in car.guns if not triggers.unready(car, name)}
    sights, rivals = Sights(game), rivals_of(game, car)
    return any(sights.line_of_fire(car, face, each) for face in faces for each in rivals)


def note_before_fire(game: Duel, target: Car) -> None:
    if game.as_it_fires(target) is target:
        game.before_fire.append(json.decode(json.encode(target), type=Car))


def refit_before_fire(game: Duel) -> None:
    """A vehicle fires as it was before the phase's fire, but with the weapons fitted now."""
    game.before_fire = [each for each in game.before_fire if game.by_id(each.id)]
    for firer in game.before_fire:
        car = game.by_id(firer.id)
        assert car
        if firer.weapons.keys() != car.weapons.keys():
            firer.weapons = {name: copy(mount) for name, mount in car.weapons.items()}
            firer.tracks = {
                part: copy(firer.tracks.get(part, now)) for part, now in car.tracks.items()
            }
            firer.fittings = car.fittings


def spend_as(car: Car, firer: Car) -> None:
    """What it used as it was before the phase's fire, it has used as it is."""
    if firer is not car:
        car.fired = list(firer.fired)
        car.weapons |= {name: copy(m) for name, m in firer.weapons.items() if name in car.weapons}


def leave_traces(scene: DuelScene, car: Car, target: Car, gun: Gun, seen: Sighting) -> None:
    """Of the shot that has just been made."""
    hit = bool(scene.befell(car, Volleyed)[-1].hits)
    line = Tracer(Pose(*seen.muzzle).kept().xy, Pose(*seen.point).kept().xy, hit)
    scene.game.trace(line)
    car.map_counter.has_fired = True
    scene.happens(Fired(car.id, target.id, line))
    if gun.weapon.flame:
        leave_smoke(scene, seen.muzzle, seen.point)
