"""When a duel in an arena is over."""

from rules.carwars.arena.mechanics.targets import who_may_fire
from rules.carwars.car import Car
from rules.carwars.mechanics.kills import has_one_side_in, is_out
from rules.carwars.state import CarWars


def still_in(game: CarWars) -> list[Car]:
    return [car for car in game.vehicles if not is_out(car)]


def has_one_side_left(game: CarWars) -> bool:
    """A duel is not decided until those who were just put out have fired back."""
    if not has_one_side_in(game.vehicles):
        return False
    fallen = (car for car in game.vehicles if is_out(car) and game.as_it_fires(car) is not car)
    return not (game.arena and who_may_fire(game, fallen))


def is_decided(game: CarWars) -> bool:
    return bool(game.contest.result) or has_one_side_left(game)
