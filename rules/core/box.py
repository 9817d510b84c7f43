"""The values in a group's real box, such as a die's faces, which a channel keeps for its games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.core.engine import Scene
from rules.core.game import G
from rules.core.rulebook import HouseRule

Value = Sequence[Any]  # numbers or words, as JSON keeps them
Values = dict[str, list[int | str]]  # by a value's key, or by a house rule's name


def spaced(value: Value) -> str:
    return " ".join(map(str, value))


@dataclass(frozen=True, eq=False)
class BoxValue(Generic[G]):
    """Something that players can copy from their own game, in place of our stand-in."""

    key: str
    name: str  # as in a sentence
    topic: str  # the rule that shows it
    ours: Value  # empty where Rollcage has none
    read: Callable[[G], Value | None]  # the real value, if this game has it
    write: Callable[[G, Value], None]
    words: Callable[[Value], str] = spaced
    is_a_stand_in: bool = True  # False where ours is a plain default

    def given(self, value: Value) -> Values:
        return {self.key: list(value)}

    def is_lacking(self, game: G) -> bool:
        return self.is_a_stand_in and self.read(game) is None

    def rely_on(self, scene: Scene[G, Any]) -> None:
        """Mark the result, if it rests on our stand-in."""
        if self.is_lacking(scene.game):
            scene.stand_in(self.name, key=self.key)


def house_rule_value(rule: HouseRule, name: str, topic: str) -> BoxValue[Any]:
    """A house rule whose default is a stand-in."""
    return BoxValue(
        rule.name,
        name,
        topic,
        [rule.default],
        lambda game: [game.house_rules[rule.name]] if rule.name in game.house_rules else None,
        lambda game, value: game.house_rules.update({rule.name: value[0]}),
        lambda value: rule.values[value[0]],
    )
