"""Whether the bot keeps a table's turns, or the group keeps its own."""

from collections.abc import Iterable
from typing import Any

from rules.core.game import Game
from rules.core.pages import Offer
from rules.core.ruleset import Ruleset
from rules.referee.table import Table


def has_own_turns(table: Table, rules: Ruleset[Any, Any], game: Game[Any]) -> bool:
    """Whether the turns are the group's affair, so that the bot asks for none."""
    pace = table.seating.pace
    is_paced = pace.is_set or pace.auto or pace.has_deadlines
    is_ordered = rules.keeps_the_map(game) or rules.has_a_turn_order(game)
    return not (is_paced or is_ordered or table.snapshot.rivals)


def without_turns(offers: Iterable[Offer]) -> list[Offer]:
    return [each for each in offers if not each.command.ends_a_turn]
