"""Putting weapons on automatic, and when they then fire (p31-33)."""

from rules.carwars.car import Car
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.drops import leave
from rules.carwars.state import Duel, DuelScene
from rules.core.game import MOST_MARKERS
from rules.text.lines import spoken
from rules.text.refusals import Refusal


def _why_not_automatic(car: Car, mount: str) -> str:
    if car.weapons[mount].face == "top":
        return "is in a turret, which cannot be put on automatic"
    return (
        "is on automatic already" if car.weapons[mount].automatic else triggers.unready(car, mount)
    )


def on_automatic(car: Car) -> list[str]:
    mounts = (name for name, mount in car.weapons.items() if mount.automatic)
    return [name for name in mounts if not triggers.unready(car, name)]


def to_switch(car: Car, trigger: str, on: bool) -> list[str]:
    """The weapons of a trigger that can be put on automatic, or else taken off."""
    mounts = triggers.mounts_in(car, trigger)
    if on:
        return [name for name in mounts if not _why_not_automatic(car, name)]
    return [name for name in mounts if car.weapons[name].automatic]


def switches(car: Car) -> list[tuple[str, bool]]:
    """Each trigger that someone could switch now, and whether that would be on."""
    names = [*triggers.links_of(car), *car.weapons] if triggers.free_hands(car) else []
    return [(name, on) for on in (False, True) for name in names if to_switch(car, name, on)]


def switch(scene: DuelScene, car: Car, trigger: str, on: bool, by: str | None) -> str:
    """Either way it takes a firing action."""
    if not (mounts := to_switch(car, trigger, on)):
        first = triggers.mounts_in(car, trigger)[0]
        why = _why_not_automatic(car, first) if on else "is not on automatic"
        raise Refusal(f"{car.name}'s {spoken(first)} {why}.")
    triggers.take_action(scene, car, mounts[0], by)
    for name in mounts:
        car.weapons[name].automatic, car.weapons[name].target = on, 0
    if on and set(mounts) & set(car.guns):
        scene.hint("A gun on automatic fires straight out, once each turn's moves are made.")
    if on and set(mounts) & set(car.droppers):
        scene.note(
            "A dropper on automatic drops in each phase with a move, or once a turn at rest."
        )
    words = triggers.in_words(car, mounts)
    return f"{car.name} {f'puts its {words} on' if on else f'takes its {words} off'} automatic"


def guns_due(game: Duel, car: Car) -> list[str]:
    """The guns on automatic that fire in this phase, which is a turn's last."""
    guns = (name for name in on_automatic(car) if name in car.guns and game.last_phase)
    return [name for name in guns if car.weapons[name].fired_in != game.round]


def droppers_due(game: Duel, car: Car, moves: bool) -> list[str]:
    """The droppers on automatic that have yet to drop in this phase, if the vehicle `moves`."""
    droppers = [name for name in on_automatic(car) if name in car.droppers]
    if moves:
        return [name for name in droppers if car.weapons[name].dropped_in != game.now]
    return [name for name in droppers if not car.speed and car.weapons[name].fired_in != game.round]


def fire_at_the_table(scene: DuelScene, car: Car, moves: bool) -> None:
    """Fire what is due, on a map that the players keep."""
    game = scene.game
    triggers.fire_unaimed(scene, car, guns_due(game, car), leave)
    for name in droppers_due(game, car, moves)[: MOST_MARKERS - len(game.markers)]:
        triggers.fire_unaimed(scene, car, [name], leave, f"the end of {car.name}'s move")
