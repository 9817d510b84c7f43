"""The firing actions that take no aim: a drop, or a step of bailing out."""

from collections.abc import Iterator

from rules.carwars.car import Car
from rules.carwars.mechanics.drops import drop_behind, drop_from, leave, leave_kind, make_room
from rules.carwars.mechanics.triggers import mounts_in, spend, unready, with_its_link
from rules.core.game import MOST_MARKERS, Marker
from rules.ldb.data import BAILING
from rules.ldb.mechanics.kills import jump_out
from rules.ldb.mechanics.orders import BAIL, can_drop, dropper_of
from rules.ldb.state import LeagueScene, Order
from rules.text.lines import spoken


def _drop(scene: LeagueScene, car: Car, kind: str, mount: str | None) -> Marker | None:
    """Place one marker, or return None if the game has no room for it."""
    if scene.game.arena:
        if not make_room(scene):
            return None
        return drop_from(scene, car, mount) if mount else drop_behind(scene, car, kind)[0]
    if len(scene.game.markers) >= MOST_MARKERS:
        return None
    scene.hint("Drops land before any other weapon fires. A gas streamer is the exception.")
    at = f"the end of {car.name}'s move"
    return leave(scene, car, mount, at) if mount else leave_kind(scene, car, kind, at)


def _loads(car: Car, kind: str) -> Iterator[tuple[str, str | None]]:
    """Yield each kind that falls and its mount, as linked droppers go off together."""
    mount = dropper_of(car, kind)
    if not mount:
        yield kind, None
        return
    for name in mounts_in(car, with_its_link(car, mount)):
        drops = car.weapon(name).drops
        if drops and not unready(car, name):
            yield drops, name


def _release(scene: LeagueScene, car: Car, ordered: str) -> None:
    if not can_drop(car, ordered):
        scene.step(car.name, f"can no longer drop {spoken(ordered)}")
        return
    for kind, mount in _loads(car, ordered):
        marker = _drop(scene, car, kind, mount)
        if not marker:
            full = f"a game holds only {MOST_MARKERS} markers"
            scene.step(car.name, f"drops {spoken(kind)}, but {full}")
            continue
        if mount:
            spend(scene, car, mount)
        scene.step(car.name, f"drops {marker.label} at the end of its move")


def act_unaimed(scene: LeagueScene, car: Car, order: Order) -> None:
    entrant = scene.game.entrants[car.id]
    if order.fire and order.fire not in car.weapons and car.stunned:
        scene.step(car.name, "takes no firing action, as its driver is stunned")
    elif order.fire == BAIL:
        entrant.bailing += 1
        if entrant.bailing == len(BAILING):
            jump_out(scene, car)
    elif order.fire and order.fire not in car.weapons:
        _release(scene, car, order.fire)
