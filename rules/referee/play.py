"""The path of an action: from a table and a command to all that must be saved. No clock, no I/O."""

from msgspec import Struct, json

from rules.chance.entered import EnteredDice, ShortOfDice
from rules.chance.seeded import SeededDice
from rules.core.commands import Action, Logged, Undoing
from rules.core.game import Game
from rules.core.options import values_of
from rules.core.pages import Redirect
from rules.core.rulebook import ENTERED_DICE
from rules.core.vehicles import Vehicle
from rules.record.log import Change
from rules.referee.caller import Context
from rules.referee.commands import Procedure, Restricted
from rules.referee.concealing import conceal
from rules.referee.desk import AnyDesk, Desk
from rules.referee.entries import echo, entry_for
from rules.referee.forms import refuse_if_half_filled
from rules.referee.requests import Call
from rules.referee.secrecy import keep_secrets_apart
from rules.referee.seeds import key_for_a_secret_roll, promise_a_key
from rules.referee.staleness import date_buttons, date_pressed
from rules.referee.store import LAYOUTS, Commit, Template
from rules.text.refusals import Refusal


class Outcome(Struct, frozen=True):
    desk: AnyDesk
    commit: Commit


def prepare(context: Context, call: Call) -> tuple[AnyDesk, Logged]:
    """Read the command, and see that the caller may give it."""
    seeded = _seeded(context)
    dice = EnteredDice(call.dice, seeded, tops_up=bool(call.redoes)) if call.dice else seeded
    desk: AnyDesk = Desk(context, call.kind, dice, weighing=call.odds)
    if call.redoes:
        desk.need_gm("redo an action")
        seating = desk.table.seating
        if call.redoes not in seating.redoable:
            raise Refusal(f"#{call.redoes} has been redone already.")
        dice.entered = seating.redoable[call.redoes].entered  # whose deck its cards are from
        seating.redoable = {n: each for n, each in seating.redoable.items() if n != call.redoes}
    if call.override and desk.running:
        desk.need_gm("override a rule")
    if call.dice and desk.running and desk.game.rule(ENTERED_DICE) == "gm":
        desk.need_gm(f"enter {desk.rules.rolls} in this game (house rule {ENTERED_DICE.name})")
    if context.request.press and context.request.press.form and not call.redoes:
        refuse_if_half_filled(desk, call.kind, call.values)
    command = desk.read(call.kind, call.values)
    if isinstance(command, Restricted):
        command.permit(desk)
    assert isinstance(command, Logged)
    return desk, command


def play(context: Context, call: Call) -> Outcome:
    desk, command = prepare(context, call)
    if isinstance(command, Procedure):
        verdict = command.carry_out(desk)
        desk.report.verdict = verdict
    elif isinstance(command, Action):
        if command.audience:
            _roll_from_a_key(desk, context)
        try:
            desk.play(command, call.override)
        except ShortOfDice as short:
            faces = "".join(f"{die.value}," for die in desk.dice.drawn)
            retry = f"{echo(desk, call, command)} {command.rolls}:{faces}"
            raise Redirect(str(short), retry=retry) from short
        if call.redoes:
            desk.report.record(redone=call.redoes, first_entered=desk.dice.entered)
    return _wrap_up(desk, call, command, context)


def play_unasked(context: Context, action: Action) -> Outcome:
    """The bot's own move, which is read from no text and needs no rights."""
    desk: AnyDesk = Desk(context, type(action), _seeded(context))
    desk.play(action)
    return _wrap_up(desk, Call(type(action), values_of(action)), action, context)


def _seeded(context: Context) -> SeededDice:
    return SeededDice(context.table.seed, context.table.last + 1, context.request.nonce)


def _roll_from_a_key(desk: AnyDesk, context: Context) -> None:
    desk.key = key_for_a_secret_roll(context.table)
    if desk.key and isinstance(desk.dice, SeededDice):
        desk.dice = SeededDice(desk.key, context.table.last + 1, context.request.nonce)


def _wrap_up(desk: AnyDesk, call: Call, command: Logged, context: Context) -> Outcome:
    table, n = desk.table, context.table.last + 1
    undoing: Undoing | None = command.undoing
    changes: list[Change] = []
    if undoing is Undoing.BARRIER:
        table.seating.began = n
        _store_game(desk)
    elif not (desk.running and desk.before):
        undoing = None
    else:
        side_roll = isinstance(command, Action) and command.side_roll
        if "revealed" in desk.report.facts or (desk.dice.drawn and not side_roll):
            desk.bar_undo()
        if desk.game != desk.before:
            changes = _keep(desk, desk.before, command, n)
        elif undoing is Undoing.STEP and table.snapshot == context.table.copy().snapshot:
            undoing, table.seating.passed_over = None, n
    if undoing in (Undoing.STEP, Undoing.REVERT):
        keep_secrets_apart(desk, context.table.snapshot, is_undo=undoing is Undoing.REVERT)
    date_pressed(table.seating, context.request.press, n)
    if not (table.seating.vault.key or desk.report.audience):
        desk.report.record(**promise_a_key(table))
    entry = entry_for(desk, call, command, changes, context)
    if desk.report.audience:
        entry = conceal(desk, entry)
    if n == 1:
        table.founded = int(entry.nonce)
    table.last, table.last_hash = n, entry.hash
    table.game = desk.game if desk.running else None
    templates = _templates(desk, context)
    commit = Commit(
        context.table, table, entry, undoing, templates, desk.undone, desk.secret_rolls, desk.seeds
    )
    return Outcome(desk, commit)


def _store_game(desk: AnyDesk) -> None:
    snapshot = desk.table.snapshot
    snapshot.state, snapshot.version = json.encode(desk.game), desk.rules.version


def _keep(desk: AnyDesk, before: Game[Vehicle], command: Logged, n: int) -> list[Change]:
    """Check and keep a game that has changed, and say how its vehicles did."""
    game, owners = desk.game, desk.owners
    pairs = game.changed_since(before)
    if command.undoing is Undoing.STEP:
        _store_game(desk)
        try:
            desk.rules.check_changes(game, before, [now for now, _ in pairs if now])
        except Refusal as fault:
            raise Refusal(f"That would take a value past its limit: {fault}") from None
    for id in game.gone(rivals := desk.table.snapshot.rivals):
        del rivals[id]
    for id in game.gone(owners):
        owner = owners.pop(id)
        if desk.rules.one_seat and not game.vehicles:
            owners.setdefault(game.next_vehicle, owner)
    # Both, so that a new name is logged beside the old one.
    touched = [vehicle for pair in pairs for vehicle in pair if vehicle]
    desk.report.involved += touched
    date_buttons(desk.table.seating, before, game, (vehicle.id for vehicle in touched), n)
    return [
        change
        for now, was in pairs
        if now and was
        for change in _changes(now, was)
        if change.gauge not in desk.report.unreported
    ]


def _changes(now: Vehicle, was: Vehicle) -> list[Change]:
    old, new = was.gauges(), now.gauges()
    return [
        Change(now.name, gauge, str(old.get(gauge, "none")), str(new.get(gauge, "none")))
        for gauge in old | new
        if old.get(gauge) != new.get(gauge)
    ]


def _templates(desk: AnyDesk, context: Context) -> dict[tuple[str, str], Template | None]:
    sheets = desk.ruleset and desk.ruleset.sheets
    shelves = [(LAYOUTS, desk.layouts, context.layouts)]
    shelves += [(sheets.game, desk.templates, context.templates)] if sheets else []
    return {
        (shelf, name): now.get(name)
        for shelf, now, was in shelves
        for name in now.keys() | was.keys()
        if now.get(name) != was.get(name)
    }
