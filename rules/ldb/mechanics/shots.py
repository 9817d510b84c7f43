"""The firing action: a shot, a drop, or a step of bailing out."""

from math import dist

from rules.carwars.arena.mechanics.shots import leave_traces, note_before_fire, spend_as
from rules.carwars.arena.mechanics.sight import Sighting, muzzle_of, sight
from rules.carwars.car import Car
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.drops import drop_behind, drop_from, make_room
from rules.carwars.mechanics.gunnery import (
    Gun,
    aim_gun,
    chance_to_hit,
    gun_at,
    out_of_reach,
    shoot,
    shot_verdict,
)
from rules.carwars.mechanics.to_hit import Shot
from rules.core.game import MOST_MARKERS
from rules.ldb.commands.options import LeagueScene
from rules.ldb.data import BAILING
from rules.ldb.mechanics.collisions import suffer
from rules.ldb.mechanics.kills import put_out
from rules.ldb.mechanics.orders import BAIL, Order, can_drop, dropper_of
from rules.ldb.state import League
from rules.text.lines import spoken
from rules.text.measures import inches


def mounts_with(car: Car, weapon: str) -> list[str]:
    """A gun fires with any like gun that is linked to it."""
    linked = triggers.mounts_in(car, triggers.with_its_link(car, weapon))
    alike = triggers.aimed_with(car, weapon, linked)
    return [name for name in alike if name == weapon or not triggers.unready(car, name)]


def fire(scene: LeagueScene, car: Car, weapon: str, target: Car, shot: Shot) -> str:
    """With what it had before any of this phase's shots."""
    firer = scene.game.as_it_fires(car)
    note_before_fire(scene.game, target)
    guns = [aim_gun(scene, firer, name, "driver", target) for name in mounts_with(firer, weapon)]
    spend_as(car, firer)
    if blow := shoot(scene, firer, guns, target, shot):
        suffer(scene, blow, car, shot=True)
    return shot_verdict(scene, firer, guns, target)


def gun_of(car: Car, weapon: str) -> Gun:
    return Gun(car.weapons[weapon].weapon, car.weapon(weapon), car.weapons[weapon].face)


def _has_a_chance(game: League, car: Car, weapon: str, target: Car, seen: Sighting) -> bool:
    firer = game.as_it_fires(car)
    gun = gun_at(game, firer, weapon, "driver", target)
    return bool(chance_to_hit(game, firer, gun, target, seen.shot))


def find_target(game: League, car: Car, order: Order) -> tuple[Car, Sighting] | None:
    """The nearest spares only a team-mate that all know of, or the shot would give one away."""
    gun = gun_of(car, order.fire)
    muzzle, others = (
        muzzle_of(car, gun.face),
        [each for each in game.running_cars if each is not car],
    )
    named = [each for each in others if each.id == order.target]
    rivals = [each for each in others if order.nearest and not game.are_team_mates(car.id, each.id)]
    for group in (named, rivals):
        best: tuple[Car, Sighting] | None = None
        for gap, _, each in sorted(
            (dist(muzzle, c.box.nearest_to(muzzle)), c.id, c) for c in group
        ):
            if best and gap > best[1].shot.range:  # no line to it can be shorter
                break
            seen = sight(game, car, gun.face, each)
            if (
                seen
                and not out_of_reach(gun, seen.shot)
                and not (best and best[1].shot.range <= seen.shot.range)
            ):
                best = each, seen
        if best and _has_a_chance(game, car, order.fire, *best):
            return best
    return None


def fire_on_the_map(scene: LeagueScene, car: Car, order: Order) -> None:
    game, firer = scene.game, scene.game.as_it_fires(car)
    if why := triggers.unready(firer, order.fire):
        scene.step(car.name, f"holds its fire: its {spoken(order.fire)} {why}")
    elif not firer.can_aim:
        scene.step(car.name, "cannot aim, and holds its fire")
    elif found := find_target(game, car, order):
        target, seen = found
        where = f"{target.name}'s {seen.shot.face}, {inches(seen.shot.range)} away"
        scene.step(f"{car.name} fires at", where)
        fire(scene, car, order.fire, scene.involve(target), seen.shot)
        leave_traces(scene, car, target, gun_of(car, order.fire), seen)
    else:
        scene.step(car.name, "has no line of fire with any chance, and spends nothing")


def _drop(scene: LeagueScene, car: Car, kind: str) -> None:
    """With any dropper that is linked to its own."""
    if not can_drop(car, kind):
        scene.step(car.name, f"can no longer drop {spoken(kind)}")
    elif not (mount := dropper_of(car, kind)):
        _drop_one(scene, car, kind, None)
    else:
        for name in triggers.mounts_in(car, triggers.with_its_link(car, mount)):
            if (drops := car.weapon(name).drops) and not triggers.unready(car, name):
                _drop_one(scene, car, drops, name)


def _drop_one(scene: LeagueScene, car: Car, kind: str, mount: str | None) -> None:
    if not (make_room(scene) if car.counter else len(scene.game.markers) < MOST_MARKERS):
        scene.step(car.name, f"drops {spoken(kind)}, but a game holds only {MOST_MARKERS} markers")
        return
    if mount:
        triggers.spend(scene, car, mount)
    if not car.counter:
        marker = scene.drop(spoken(kind), at=f"the end of {car.name}'s move")
        scene.note("Drops land before any other weapon fires. A gas streamer is the exception.")
    else:
        marker = drop_from(scene, car, mount) if mount else drop_behind(scene, car, kind)
    scene.step(car.name, f"drops {marker.label} at the end of its move")


def act_unaimed(scene: LeagueScene, car: Car, order: Order) -> None:
    entrant = scene.game.entrants[car.id]
    if order.fire == BAIL:
        entrant.bailing += 1
        if entrant.bailing == len(BAILING):
            put_out(scene, car, "bailed out")
    elif order.fire and order.fire not in car.weapons:
        _drop(scene, car, order.fire)
