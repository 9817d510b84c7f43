"""How a game's state is read back, upgraded and checked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

import msgspec

from rules.core.game import G, V
from rules.core.rulebook import ENTERED_DICE, HouseRule, Topic
from rules.text.refusals import Refusal, require

Upgrader = Callable[[dict[str, Any]], None]  # it changes a state's JSON into the next version's


def _drop_the_grid(state: dict[str, Any]) -> None:
    """Version 1 gave every game a board, and every vehicle a place on it."""
    state.pop("board", None)
    for vehicle in state.get("vehicles", ()):
        vehicle.pop("at", None)
        vehicle.pop("heading", None)


class StoredState(Generic[G, V]):
    """What the referee calls to load a game, and to check one that has changed."""

    state: type[G]
    upgraders: Mapping[int, Upgrader] = {1: _drop_the_grid}  # by the version that each one reads
    topics: Sequence[Topic] = ()
    builds_on: Sequence[Topic] = ()  # another game's, whose house rules hold here too

    @cached_property
    def house_rules(self) -> dict[str, HouseRule]:
        declared = [rule for topic in (*self.topics, *self.builds_on) for rule in topic.house_rules]
        return {rule.name: rule for rule in [*declared, ENTERED_DICE]}

    @property
    def version(self) -> int:
        return max(self.upgraders, default=0) + 1

    def decode(self, state: bytes, version: int) -> G:
        """A game from its JSON, upgraded if need be. Live games, undo and imports all use this."""
        game: G
        try:
            if version < self.version:
                state = self._upgraded(state, version)
            game = msgspec.json.decode(state, type=self.state)
        except msgspec.ValidationError as error:
            raise Refusal(f"{error}.") from None
        return game

    def _upgraded(self, state: bytes, version: int) -> bytes:
        content = msgspec.json.decode(state)
        try:
            for reads, upgrade in sorted(self.upgraders.items()):
                if reads >= version:
                    upgrade(content)
        except (AttributeError, LookupError, TypeError, ValueError):  # an edited file
            raise Refusal(f"It is not as version {version} wrote it.") from None
        return msgspec.json.encode(content)

    def checked(self, state: bytes, version: int) -> G:
        """A game from outside, once it has passed the checks that every move's result does."""
        game = self.decode(state, version)
        self._check(game, game.vehicles)
        return game

    def check_changes(self, game: G, before: G, changed: list[V]) -> None:
        markers = [] if game.markers == before.markers else game.markers
        news = msgspec.structs.replace(game, vehicles=changed, markers=markers)
        self.decode(msgspec.json.encode(news), self.version)  # decoding tests each field's bounds
        self._check(game, changed)

    def _check(self, game: G, vehicles: Iterable[V]) -> None:
        for vehicle in vehicles:
            vehicle.check()
        game.check()
        for name, value in game.house_rules.items():
            known = name in self.house_rules and value in self.house_rules[name].values
            require(known, f"There is no house rule {name} with the value {value}.")
