"""The path of an action: from a table and a command to all that must be saved. No clock, no I/O."""

from msgspec import Struct, json
from msgspec.structs import replace

from rules.chance.entered import ShortOfDice
from rules.core.changes import NONE
from rules.core.commands import Action, Logged, Undoing
from rules.core.game import Game
from rules.core.options import values_of
from rules.core.pages import Redirect
from rules.core.plans import AskPlan
from rules.core.rulebook import ENTERED_DICE
from rules.core.vehicles import Vehicle
from rules.record.log import Change
from rules.referee.asking_first import ask_before_friendly_fire, play_in_its_turn
from rules.referee.box import keep_real_values, offer_real_values
from rules.referee.buttons import date_buttons, date_pressed
from rules.referee.caller import Context
from rules.referee.commands import Abbreviated, LeadsOn, Restricted, TableCommand
from rules.referee.entries import echo, entry_for
from rules.referee.forms import refuse_if_half_filled
from rules.referee.openings import keep_the_opening
from rules.referee.requests import Call
from rules.referee.seat_secrets import keep_secrets_apart
from rules.referee.seeds import promise_a_key
from rules.referee.store import Commit, Template
from rules.referee.transaction import AnyTransaction
from rules.referee.waits import waits_of
from rules.text.refusals import Refusal


class Outcome(Struct, frozen=True):
    transaction: AnyTransaction
    commit: Commit


def prepare(context: Context, call: Call) -> tuple[AnyTransaction, Logged]:
    """Read the command, and see that the caller may give it."""
    transaction = AnyTransaction(context, call)
    if call.redoes:
        transaction.need_gm("redo an action")
        seating = transaction.table.seating
        if call.redoes not in seating.redoable:
            raise Refusal(f"#{call.redoes} has been redone already.")
        transaction.dice.entered = seating.redoable[call.redoes].entered  # It picks the deck.
        seating.redoable = {n: each for n, each in seating.redoable.items() if n != call.redoes}
    if call.override and transaction.running:
        transaction.need_gm("override a rule")
    if call.dice and transaction.running and transaction.game.rule(ENTERED_DICE) == "gm":
        rolls = transaction.rules.rolls
        transaction.need_gm(f"enter {rolls} in this game (house rule {ENTERED_DICE})")
    if context.request.press and context.request.press.form and not call.redoes:
        refuse_if_half_filled(transaction, call.kind, call.values)
    if issubclass(call.kind, Abbreviated) and not call.is_in_full:
        call = transaction.call = replace(call, values=call.kind.in_full(transaction, call.values))
    command = transaction.read(call.kind, call.values)
    if isinstance(command, Restricted):
        command.permit(transaction)
    assert isinstance(command, Logged)
    return transaction, command


def _as_a_plan(transaction: AnyTransaction, command: Logged) -> Call | None:
    """A move that is typed while plans wait to be played before it is a plan for that phase."""
    call = transaction.call
    has_plans = transaction.running and transaction.table.snapshot.plans
    if not (has_plans and isinstance(command, Action)) or call.dice or call.override:
        return None
    game, duties = transaction.game, [wait.duty for wait in waits_of(transaction)]
    if not any(isinstance(duty, AskPlan) for duty in duties):
        return None
    waiting = {duty.seat for duty in duties if duty.seat}
    planned = {p.seat for p in transaction.table.snapshot.plans.values() if p.is_running(game)}
    plan = transaction.rules.planning.in_place_of(game, command, waiting, planned)
    return Call.of(type(plan), values_of(plan)) if plan else None


def play(context: Context, call: Call) -> Outcome:
    transaction, command = prepare(context, call)
    if planned := _as_a_plan(transaction, command):
        return play(context, planned)
    if isinstance(command, TableCommand):
        verdict = command.carry_out(transaction)
        transaction.report.verdict = verdict
    elif isinstance(command, Action):
        if command.audience:
            transaction.roll_in_secret()
        ask_before_friendly_fire(transaction, command)
        try:
            play_in_its_turn(transaction, command)
        except ShortOfDice as short:
            faces = "".join(f"{die.value}," for die in transaction.dice.drawn if not die.roll)
            retry = f"{echo(transaction, command)} {command.rolls}:{faces}"
            raise Redirect(str(short), retry=retry) from short
        if call.redoes:
            transaction.report.record(redone=call.redoes, first_entered=transaction.dice.entered)
        keep_real_values(transaction, command.real_values())
        if isinstance(command, LeadsOn):
            transaction.private_offers = command.private_offers(transaction.game)
    if transaction.is_blank:
        transaction.put_the_blank_away()
    return _wrap_up(transaction, command)


def play_unasked(context: Context, action: Action) -> Outcome:
    """The bot's own move, which is read from no text and needs no rights."""
    transaction = AnyTransaction(context, Call(type(action), values_of(action)))
    transaction.play(action)
    return _wrap_up(transaction, action)


def _wrap_up(transaction: AnyTransaction, command: Logged) -> Outcome:
    context, table = transaction.context, transaction.table
    n = table.last + 1
    undoing: Undoing | None = command.undoing
    changes: list[Change] = []
    if undoing is Undoing.BARRIER:
        table.seating.began, table.seating.hinted = n, frozenset()
        _store_game(transaction)
    elif not (transaction.running and transaction.before):
        if undoing is Undoing.STEP and table.snapshot == context.table.copy().snapshot:
            undoing = None
    else:
        if transaction.report.revealed or (transaction.dice.drawn and not transaction.is_free_roll):
            transaction.bar_undo()
        if transaction.game != transaction.before:
            changes = _keep(transaction, transaction.before, command, n)
            if undoing is Undoing.STEP:
                keep_the_opening(transaction, transaction.before, command)
        elif transaction.report.only_counts:
            pass  # It stays a step, or all would see that a plan is the same as the last.
        elif undoing is Undoing.STEP and table.snapshot == context.table.copy().snapshot:
            undoing, table.seating.passed_over = None, n
    if transaction.running and undoing in (Undoing.STEP, Undoing.REVERT):
        keep_secrets_apart(transaction, is_undo=undoing is Undoing.REVERT)
    offer_real_values(transaction)
    table.seating.parent = context.request.parent or context.table.seating.parent
    date_pressed(table.seating, context.request.press, n)
    if not (table.seating.vault.key or transaction.report.audience):
        transaction.report.record(**promise_a_key(table))
    entry = entry_for(transaction, command, changes)
    if n == 1:
        table.founded = int(entry.nonce)
    table.last, table.last_hash = n, entry.hash
    table.game = transaction.game if transaction.running else None
    commit = Commit(
        context.table,
        table,
        entry,
        undoing,
        _templates(transaction),
        transaction.undone,
        transaction.secret_rolls,
        transaction.seeds,
        transaction.opening,
        transaction.saved_roll,
    )
    return Outcome(transaction, commit)


def _store_game(transaction: AnyTransaction) -> None:
    snapshot = transaction.table.snapshot
    snapshot.state, snapshot.version = json.encode(transaction.game), transaction.rules.version


def _keep(
    transaction: AnyTransaction, before: Game[Vehicle], command: Logged, n: int
) -> list[Change]:
    """Check and keep a game that has changed, and say how its vehicles did."""
    game, owners = transaction.game, transaction.owners
    pairs = game.changed_since(before)
    if command.undoing is Undoing.STEP:
        _store_game(transaction)
        try:
            transaction.rules.check_changes(game, before, [now for now, _ in pairs if now])
        except Refusal as fault:
            raise Refusal(f"That would take a value past its limit: {fault}") from None
    for id in game.gone(rivals := transaction.table.snapshot.rivals):
        del rivals[id]
    for id in game.gone(owners):
        owner = owners.pop(id)
        if transaction.rules.one_seat and not game.vehicles:
            owners.setdefault(game.next_vehicle, owner)
    # Both, so that a new name is logged beside the old one.
    touched = [vehicle for pair in pairs for vehicle in pair if vehicle]
    transaction.report.involved += touched
    date_buttons(transaction.table.seating, before, game, (vehicle.id for vehicle in touched), n)
    return [
        change
        for now, was in pairs
        if now and was
        for change in _changes(now, was)
        if change.gauge not in transaction.report.unreported
    ]


def _changes(now: Vehicle, was: Vehicle) -> list[Change]:
    old, new = was.gauges(), now.gauges()
    return [
        Change(now.name, gauge, str(old.get(gauge, NONE)), str(new.get(gauge, NONE)))
        for gauge in old | new
        if old.get(gauge) != new.get(gauge)
    ]


def _templates(transaction: AnyTransaction) -> dict[tuple[str, str], Template | None]:
    before = transaction.context.shelves
    return {
        (key, name): shelf.get(name)
        for key, shelf in transaction.shelves.items()
        for name in shelf.keys() | before.get(key, {}).keys()
        if shelf.get(name) != before.get(key, {}).get(name)
    }
