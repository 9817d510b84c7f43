"""The games that can be played, and every command by its name."""

from collections.abc import Iterable
from typing import Any

from rules.core.commands import Command
from rules.core.game import Game
from rules.core.ruleset import Ruleset


class Library:
    def __init__(self, rulesets: Iterable[Ruleset[Any, Any]]) -> None:
        self.rulesets = {ruleset.state.key(): ruleset for ruleset in rulesets}
        self.commands: dict[str, type[Command]] = {}

    def add(self, commands: Iterable[type[Command]]) -> None:
        self.commands |= {kind.slash: kind for kind in commands}

    def commands_of(self, game: type[Game[Any]] | None) -> list[type[Command]]:
        """The commands of a game and of any that it builds on, or for None the shared ones."""

        def fits(home: type[Game[Any]] | None) -> bool:
            return issubclass(game, home) if game and home else game is home

        return [kind for kind in self.commands.values() if kind.typed and fits(kind.belongs_to)]
