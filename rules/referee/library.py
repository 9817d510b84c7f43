"""The games that can be played, and every command by its name."""

from collections.abc import Iterable
from typing import Any

from rules.core.box import BoxValue
from rules.core.commands import Command
from rules.core.game import Game
from rules.core.pages import Offer
from rules.core.rulebook import HouseRule
from rules.core.ruleset import Ruleset
from rules.referee.bare_table import BareTable


class Library:
    def __init__(self, rulesets: Iterable[Ruleset[Any, Any]]) -> None:
        self.rulesets = {ruleset.state.key(): ruleset for ruleset in rulesets}
        self.commands: dict[str, type[Command]] = {}

    @property
    def bare_table(self) -> BareTable:
        return BareTable(self.rulesets.values())

    @property
    def house_rules(self) -> dict[str, HouseRule]:
        return {n: r for each in self.rulesets.values() for n, r in each.house_rules.items()}

    @property
    def box(self) -> dict[str, tuple[BoxValue[Any], Offer]]:
        """Every game's real values by key, each with its form."""
        pairs = (pair for rules in self.rulesets.values() for pair in rules.box.items())
        return {value.key: (value, form) for value, form in pairs}

    def home_of(self, game: type[Game[Any]]) -> Ruleset[Any, Any]:
        """The rules of this game, or of the first that builds on it."""
        return next(each for each in self.rulesets.values() if issubclass(each.state, game))

    def add(self, commands: Iterable[type[Command]]) -> None:
        self.commands |= {kind.slash: kind for kind in commands}

    def commands_of(self, game: type[Game[Any]] | None) -> list[type[Command]]:
        """The commands of a game and of any that it builds on, or for None the shared ones."""

        def fits(home: type[Game[Any]] | None) -> bool:
            return issubclass(game, home) if game and home else game is home

        return [kind for kind in self.commands.values() if kind.typed and fits(kind.belongs_to)]
