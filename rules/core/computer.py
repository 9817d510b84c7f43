"""What a game tells the computer about driving in it: its moves, and what it values."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Generator, Iterable
from typing import Any, Generic, Literal, NamedTuple

from rules.core.commands import Action
from rules.core.duties import Duty
from rules.core.engine import Move, Scene
from rules.core.events import Collided
from rules.core.game import G, Game, V
from rules.core.tactics import zeal_in_a_race
from rules.core.views import View

Level = Literal["rookie", "ace"]
Thinking = Generator[None, None, list[Action]]  # it pauses after each small piece of work

_OUT = 40  # points of damage that putting a vehicle out is worth
_WIN, _RAMMING_AN_ALLY, _TIME_LOST = 200, 100, 8  # the last is for a collision in a race
_BOLDEST, _WARIEST, _ROUNDS_TO_BOLDNESS = 0.1, 1.3, 25


class Idea(NamedTuple):
    """A move worth thinking about. Worth is counted in points of damage to armour."""

    move: Action
    promise: float  # of its shots and of where it leaves the vehicle, if all goes well
    rehearsal: Move | None = None  # to try out, where dice or a collision may spoil that


def caution(game: Game[Any]) -> float:
    """How much the computer's own damage weighs against a rival's. It falls as a fight drags on."""
    return max(_WARIEST - game.round / _ROUNDS_TO_BOLDNESS, _BOLDEST)


class Computer(ABC, Generic[G, V]):
    why_it_waits: str  # where it cannot play, with what to do about that

    @abstractmethod
    def can_play(self, game: G) -> bool:
        """Whether the bot keeps this game's map, without which the computer cannot play."""

    @abstractmethod
    def entrant(self, game: G, name: str, template: V | None) -> Action:
        """The move that brings in a rival. With no template, it is a fair match for the rest."""

    @abstractmethod
    def ideas(self, view: View[G], duty: Duty[G]) -> Iterable[Idea]:
        """The moves worth thinking about. Some may prove illegal, and with none it waits."""

    @abstractmethod
    def friends(self, view: View[G], seat: int) -> Collection[int]:
        """The vehicles that this seat knows to be on its side, its own among them."""

    @abstractmethod
    def seats_left(self, game: G) -> Collection[int]:
        """The seats that are still in the fight."""

    @abstractmethod
    def weight_of(self, vehicle: V, part: str) -> float:
        """What a point of damage to this part counts for."""

    def goes_last(self, game: G, duty: Duty[G]) -> bool:
        """Whether the computer lets people go first with this duty, as no rule sets an order."""
        return False

    def ends_round(self, game: G) -> bool:
        """Whether the clock's next step ends the round."""
        return True

    def value(self, scene: Scene[G, V], friends: Collection[int]) -> float:
        """What a rehearsal gained."""
        goals, result = scene.game.contest.goals, scene.game.contest.result
        is_a_race = bool(goals.course and not goals.side)
        struck = [each.other for each in scene.events_of(Collided) if each.vehicle in friends]
        return (
            self._damage_done(scene, friends, zeal_in_a_race(goals) if is_a_race else 1)
            + _WIN * bool(result and set(result.seats).intersection(friends))
            - _RAMMING_AN_ALLY * any(other in friends for other in struck)
            - _TIME_LOST * bool(struck and is_a_race)
        )

    def _damage_done(self, scene: Scene[G, V], friends: Collection[int], zeal: float) -> float:
        return sum(
            (self._harm(scene, scene.game, now) - self._harm(scene, scene.before, was))
            * (-caution(scene.game) if now.id in friends else zeal)
            for now, was in scene.game.changed_since(scene.before)
            if now and was and not scene.rules.is_out(scene.before, was)
        )

    def _harm(self, scene: Scene[G, V], game: G, vehicle: V) -> float:
        tracks = vehicle.tracks.items()
        damage = sum(t.damage * self.weight_of(vehicle, part) for part, t in tracks if t.damage)
        return damage + _OUT * scene.rules.is_out(game, vehicle)
