"""Who moves when in a phase, and when the firing starts."""

from rules.carwars.car import Car
from rules.carwars.state import Duel, DuelScene


def in_order(game: Duel) -> list[Car]:
    """Put the fastest first, by the speeds before anyone changed one or moved."""
    places = {id: place for place, id in enumerate(game.order)}
    return sorted(game.vehicles, key=lambda car: (places.get(car.id, len(places)), -car.speed))


def fix_order(game: Duel) -> None:
    game.order = [car.id for car in in_order(game)]


def has_to_move(game: Duel, car: Car) -> bool:
    return not car.map_counter.moved and bool(car.map_counter.unmoved or game.moves(car.speed))


def next_to_move(game: Duel) -> Car | None:
    return next((car for car in in_order(game) if has_to_move(game, car)), None)


def can_ever_move(car: Car) -> bool:
    return bool(car.speed or car.tumble or (car.has("plant") and not car.helpless))


def may_set_off(game: Duel, car: Car) -> bool:
    """A parked vehicle is asked in each turn's first phase, and holds up nobody's fire."""
    has_acted = (
        car.speed or car.done or car.map_counter.moved or car.map_counter.has_fired or car.shed
    )
    return game.phase == 1 and not (has_acted or car.helpless) and can_ever_move(car)


def why_no_fire_yet(game: Duel) -> str:
    mover = next_to_move(game)
    return f"Fire comes once all have moved, and {mover.name} has yet to." if mover else ""


def need_all_moved(scene: DuelScene, hint: str = "") -> None:
    if why := why_no_fire_yet(scene.game):
        scene.forbid(f"{why} {hint}".strip())
