"""Who moves when in a phase, and when the firing starts."""

from itertools import takewhile

from rules.carwars.car import Car
from rules.carwars.state import Duel, DuelScene


def in_order(game: Duel) -> list[Car]:
    """Put the fastest first, by the speeds before anyone moved."""
    places = {id: place for place, id in enumerate(game.order)}
    return sorted(
        game.vehicles, key=lambda car: (places.get(car.id, len(places)), car.place_in_the_order)
    )


def fix_order(game: Duel) -> None:
    game.order = [car.id for car in in_order(game)]


def anyone_has_moved(game: Duel) -> bool:
    driven = (car for car in game.on_the_floor if not car.why_driverless)
    return any(car.map_counter.moved or car.map_counter.unmoved for car in driven)


def reorder_if_none_has_moved(game: Duel) -> None:
    """A speed that is changed at the phase's start sets the order (p8)."""
    if not anyone_has_moved(game):
        game.order = []
        fix_order(game)


def inches_due(game: Duel, car: Car) -> float:
    """The length of its move in this phase. A skid that has taken all its speed goes on."""
    if not car.speed:
        return car.map_counter.unmoved or min(car.skid_owed, 1)
    return car.map_counter.unmoved or float(game.moves(car.speed))


def has_to_move(game: Duel, car: Car) -> bool:
    return not car.map_counter.moved and bool(inches_due(game, car))


def next_to_move(game: Duel) -> Car | None:
    return next((car for car in in_order(game) if has_to_move(game, car)), None)


def may_move_now(game: Duel, car: Car) -> bool:
    """At one speed, the driver with the faster reflexes may go first or wait (p8)."""
    first = next_to_move(game)
    if first is None or first is car:
        return True
    waiting = takewhile(lambda each: each is not car, in_order(game))
    ahead = [each for each in waiting if has_to_move(game, each)]
    return all(
        each.speed == car.speed and each.reflex_roll_now < car.reflex_roll_now and not each.skid_die
        for each in ahead
    )


def can_set_off(car: Car) -> bool:
    """A parked vehicle may set off in any phase, until it has fired in that one."""
    counter = car.map_counter
    has_acted = car.speed or car.done or counter.moved or counter.has_fired or car.shed
    return not (has_acted or car.helpless) and car.can_gain > 0


def is_asked_to_set_off(game: Duel, car: Car) -> bool:
    """Only in a turn's first phase does the table wait for that, and it holds up nobody's fire."""
    return game.phase == 1 and can_set_off(car)


def why_no_fire_yet(game: Duel) -> str:
    mover = next_to_move(game)
    return f"Fire comes once all have moved, and {mover.name} has yet to." if mover else ""


def need_all_moved(scene: DuelScene, hint: str = "") -> None:
    if why := why_no_fire_yet(scene.game):
        scene.forbid(f"{why} {hint}".strip())
