"""Who sat where, for the log, so that the record can be read from the log alone."""

from collections.abc import Collection
from typing import Any

from rules.core.events import Decided, Seated
from rules.core.game import Game
from rules.core.ruleset import Ruleset
from rules.record.log import BOT_PLAYER
from rules.referee.table import Snapshot
from rules.referee.transaction import AnyTransaction


def _seated(
    rules: Ruleset[Any, Any], game: Game[Any], snapshot: Snapshot, seats: Collection[int]
) -> list[Seated]:
    players = snapshot.owners | dict.fromkeys(snapshot.rivals, BOT_PLAYER)
    return [
        Seated(
            seat, name, rules.side_of(game, seat), players.get(seat), rules.driven_by(game, seat)
        )
        for seat, name in rules.seats(game).items()
        if seat in seats
    ]


def who_sat_where(transaction: AnyTransaction) -> list[Seated]:
    """Every seat once the fight is decided, and before then any wreck that is cleared away."""
    before, table = transaction.before, transaction.table
    is_a_new_game = transaction.running and table.seating.began > table.last
    if is_a_new_game or not (before and transaction.ruleset):
        return []
    rules, game, seated = transaction.rules, transaction.game, []
    if len(game.vehicles) < len(before.vehicles):
        cleared = rules.seats(before).keys() - rules.seats(game).keys() - {*rules.seats_in(before)}
        seated += _seated(rules, before, transaction.context.table.snapshot, cleared)
    if transaction.report.events_of(Decided):
        seated += _seated(rules, game, transaction.table.snapshot, rules.seats(game))
    return seated
