"""What the computer makes of a game's goals, on a board or in an arena."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from rules.core.goals import Goals, Place
from rules.text.names import look

_ROUNDS_A_KILL = 20  # about, between two that are alike
_ZEAL, _ZEAL_FOR_POINTS = 0.2, 0.5


class Entrant(Protocol):
    name: str
    team: str


E = TypeVar("E", bound=Entrant)


def has_an_aim(goals: Goals) -> bool:
    """Whether there is anything to drive for. A limit alone is nothing."""
    return bool(goals.course) or goals.has_points


def _is_chased(goals: Goals, vehicle: Entrant) -> bool:
    return bool(goals.side) and look(goals.side) == look(vehicle.team or vehicle.name)


def hunted_by(goals: Goals, vehicle: Entrant, rivals: Sequence[E]) -> list[E]:
    """The rivals that this vehicle must stop, in a chase."""
    return [] if _is_chased(goals, vehicle) else [r for r in rivals if _is_chased(goals, r)]


def kill_rate(goals: Goals, is_armed: bool) -> float:
    """The points that a round of fighting is likely to bring."""
    return goals.kill / _ROUNDS_A_KILL if is_armed else 0


def races(goals: Goals, vehicle: Entrant, rounds_a_lap: float, is_armed: bool) -> bool:
    """Whether to follow the course. A finish wins outright, and laps must pay as well as kills."""
    if goals.side:
        return _is_chased(goals, vehicle)
    if goals.finish:
        return True
    return bool(goals.course) and goals.lap / max(rounds_a_lap, 1) >= kill_rate(goals, is_armed)


def zeal_in_a_race(goals: Goals) -> float:
    """The share of their usual worth that shots keep, for one that follows the course."""
    return _ZEAL_FOR_POINTS if goals.kill else _ZEAL


def places_ahead(goals: Goals, passed: int, most: int) -> tuple[Place, ...]:
    return tuple(filter(None, (goals.next_place(passed + more) for more in range(most))))
