"""When a duel in an arena is over."""

from rules.carwars.arena.mechanics.targets import has_a_line, who_may_fire
from rules.carwars.car import Car
from rules.carwars.mechanics.kills import is_out
from rules.carwars.state import CarWars


def still_in(game: CarWars) -> list[Car]:
    return [car for car in game.vehicles if not is_out(car)]


def is_decided(game: CarWars) -> bool:
    """A duel is not decided until those who were just put out have fired back."""
    fighters = still_in(game)
    if len(game.vehicles) < 2:
        return bool(game.vehicles) and not fighters
    if fighters[1:]:
        return not any(car.can_ever_move or has_a_line(game, car) for car in fighters)
    fallen = (car for car in game.vehicles if is_out(car) and game.as_it_fires(car) is not car)
    return not who_may_fire(game, fallen)
