"""Firing in an arena, where all of a phase's shots are made at once."""

from copy import copy

from msgspec import json

from rules.carwars.arena.mechanics.sight import Sighting
from rules.carwars.car import Car
from rules.carwars.data.weapons import Weapon
from rules.carwars.events import Fired, Volleyed
from rules.carwars.mechanics.drops import leave_smoke
from rules.carwars.state import Duel, DuelScene
from rules.space.plane import Pose, Tracer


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
    """Charge the vehicle for what its copy from before the phase's fire has used."""
    if firer is not car:
        car.fired = list(firer.fired)
        car.weapons |= {name: copy(m) for name, m in firer.weapons.items() if name in car.weapons}


def leave_traces(scene: DuelScene, car: Car, target: Car, weapon: Weapon, seen: Sighting) -> None:
    """Leave the tracer of the shot that has just been made, and any smoke."""
    hit = bool(scene.befell(car, Volleyed)[-1].hits)
    line = Tracer(Pose(*seen.muzzle).kept().xy, Pose(*seen.point).kept().xy, hit)
    scene.game.trace(line)
    car.map_counter.has_fired = True
    scene.happens(Fired(car.id, target.id, line))
    if weapon.flame:
        leave_smoke(scene, seen.muzzle, seen.point)
