"""Whoever has seen one seat's secrets gets no other seat's until those are out.

It is checked after every command, so no way of handing over a seat has to think of it. What each
player has seen is kept outside undo, which cannot make them forget.
"""

from rules.core.game import Game
from rules.core.vehicles import Vehicle
from rules.core.views import View
from rules.referee.table import Seen, Snapshot
from rules.referee.transaction import AnyTransaction
from rules.text.lines import mention
from rules.text.names import listed
from rules.text.refusals import Refusal


def keep_secrets_apart(transaction: AnyTransaction, is_undo: bool) -> None:
    """Refuse a command that gives someone a seat that they may not have. An undo leaves it free."""
    table, before = transaction.table, transaction.context.table.snapshot
    if not (transaction.before and (before.secrets or table.snapshot.secrets)):
        return
    so_far = table.seating.seen | _in_sight(transaction, transaction.before, before)
    known = {each for each in so_far if each.secret in table.snapshot.secrets}
    for seat, player in sorted(_held(table.snapshot) - _held(before)):
        if why := _why_not(transaction, known, seat, player):
            if not is_undo:
                raise Refusal(why)
            del transaction.owners[seat]
            transaction.report.note(f"{why} It has no owner now.")
        elif not is_undo:
            _hand_over_openly(transaction, known, seat, player)
    table.seating.seen = frozenset(known | _in_sight(transaction, transaction.game, table.snapshot))


def _held(snapshot: Snapshot) -> set[tuple[int, int]]:
    players = set(snapshot.owners.values())
    return {(seat, player) for player in players for seat in snapshot.seats_held_by(player)}


def _in_sight(transaction: AnyTransaction, game: Game[Vehicle], snapshot: Snapshot) -> set[Seen]:
    whole = View(game, snapshot.secrets)
    return {
        Seen(player, seat, secret)
        for seat, player in _held(snapshot)
        for secret in transaction.rules.seen_from(whole, [seat]).secrets
    }


def _why_not(transaction: AnyTransaction, known: set[Seen], seat: int, player: int) -> str:
    snapshot, names = transaction.table.snapshot, transaction.rules.seats(transaction.game)
    own = set(snapshot.seats_held_by(player)) - {seat}
    seen = {each.seat for each in known if each.player == player} - {seat}
    news = _in_sight(transaction, transaction.game, snapshot) - known
    would_learn = any((each.player, each.seat) == (player, seat) for each in news)
    if given_up := seen - own:
        theirs = listed(names[each] for each in sorted(given_up))
        return (
            f"{mention(player)} has seen the secrets of {theirs}, and cannot have {names[seat]} "
            "until those are out."
        )
    is_newcomer = player > transaction.table.seating.players_at_erasure
    erased_knew = {each.seat for each in known if transaction.table.is_erased(each.player)} - {seat}
    if is_newcomer and erased_knew:
        theirs = listed(names[each] for each in sorted(erased_knew))
        return (
            f"An erased player has seen the secrets of {theirs}. Until those are out, nobody who "
            f"came to the table after the erasure can have {names[seat]}."
        )
    if own and would_learn:
        theirs = listed(names[each] for each in sorted(own))
        return (
            f"{mention(player)} plays {theirs}, and cannot have {names[seat]} too until its "
            "secrets are out."
        )
    return ""


def _hand_over_openly(
    transaction: AnyTransaction, known: set[Seen], seat: int, player: int
) -> None:
    name = transaction.rules.seats(transaction.game)[seat]
    others = {each.player for each in known if each.seat == seat} - {player}
    if others:
        who = listed(map(mention, sorted(others)))
        transaction.report.note(f"What {name} has hidden may be known to {who}, who had it before.")
