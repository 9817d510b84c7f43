"""Writing the log entry for a command that has been carried out, or for a secret roll."""

from fractions import Fraction
from zlib import crc32

from msgspec import to_builtins
from msgspec.structs import replace

from rules.chance.entered import EnteredDice
from rules.core.commands import Action, Logged, Undoing
from rules.core.options import Field, fields_of, given
from rules.core.report import Fact, Facts
from rules.core.vehicles import Ref, reference_in
from rules.core.views import commitment_to
from rules.record.log import Change, Entry, EntryText
from rules.record.secret_rolls import SecretRoll
from rules.referee.seated import who_sat_where
from rules.referee.seeds import promise_a_key
from rules.referee.table import Person
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, mention
from rules.text.measures import plain
from rules.text.names import listed

FINGERPRINT = 12  # digits of a commitment, for people to compare


def _is_public(transaction: AnyTransaction, field: Field) -> bool:
    """Whether the log may show an option. Even which sealed options were given is secret."""
    return not (transaction.report.aside and field in transaction.call.kind.secret_fields())


def echo(transaction: AnyTransaction, command: Logged) -> str:
    """The command as anyone could type it again, with its vehicles spelled out."""
    call, before = transaction.call, transaction.before
    words = [f"/{command.logged_as or command.slash}"]
    for field in fields_of(call.kind):
        value, read = call.values.get(field.name), getattr(command, field.name)
        vehicle = before.by_id(read) if before and isinstance(read, Ref) else None
        if vehicle:
            value = vehicle.name
        elif before and value and field.option.spelt:
            value = field.option.spelt(before, read)
        elif isinstance(read, str) and reference_in(str(value)) is not None:
            value = read
        elif isinstance(value, Person):
            value = mention(transaction.table.number_of(value))
        retypable = field.typed and not field.option.read_file
        if retypable and value not in (None, field.default) and _is_public(transaction, field):
            words.append(f"{field.name}:{value}")
    if call.override:
        words.append("override:True")
    if transaction.report.aside:
        words.append("(sealed)")
    return " ".join(words)


def _scalar(value: object) -> int | float | str:
    if isinstance(value, bool):
        return value
    return plain(value) if isinstance(value, int | float | Fraction) else str(value)


def _logged(value: object) -> Fact:
    """A value as the log keeps it, which is flat, since a verifier of format 1 reads no more."""
    return list(map(_scalar, value)) if isinstance(value, list) else _scalar(value)


def _add_small_print(transaction: AnyTransaction, command: Logged) -> None:
    report, dice, call = transaction.report, transaction.dice, transaction.call
    report.notes[:0] = dict.fromkeys(transaction.notes)
    if isinstance(dice, EnteredDice) and isinstance(command, Action):
        used = ", ".join(str(die.value) for die in dice.drawn if die.roll is None)
        unused = f" Unused: {', '.join(map(str, dice.unused))}." if dice.unused else ""
        source = f"kept from #{call.redoes}" if call.redoes else "entered"
        report.note(f"{command.rolls.capitalize()} {source}: {used or 'none needed'}.{unused}")
        if rolled := ", ".join(str(die.value) for die in dice.drawn if die.roll is not None):
            why = "" if call.redoes else ", and asking would show a secret"
            report.note(f"They ran short{why}, so I rolled: {rolled}.")
    table = transaction.context.table
    shown_already = transaction.table.seed != table.seed or command.undoing is Undoing.BARRIER
    if not (table.last or shown_already):
        report.small_print.append(table.commitment_in_words)


def _add_new_hints(transaction: AnyTransaction) -> None:
    seating = transaction.table.seating
    for hint in transaction.report.hints:
        if (mark := crc32(hint.encode())) not in seating.hinted:
            seating.hinted |= {mark}
            transaction.report.note(hint)


def entry_for(transaction: AnyTransaction, command: Logged, changes: list[Change]) -> Entry:
    _add_new_hints(transaction)
    _add_small_print(transaction, command)
    report, table, call = transaction.report, transaction.context.table, transaction.call
    entry = Entry(
        n=table.last + 1,
        nonce=transaction.request.nonce,
        commitment=table.commitment,
        player=transaction.player,
        action=command.logged_as or command.slash,
        options={
            field.name: _logged(value)
            for field, value in given(command)
            if field.hashable and _is_public(transaction, field)
        },
        dice=transaction.dice.drawn,
        facts=report.facts,
        time=transaction.request.time,
        text=EntryText(
            echo(transaction, command),
            report.verdict,
            report.working,
            changes,
            report.notes,
            report.small_print,
            list(dict.fromkeys(vehicle.name for vehicle in report.involved)),
            report.topic or command.topic,
            "; ".join(whose + listed(values) for whose, values in report.stand_ins.items()),
            {name: str(typed) for name, typed in call.values.items()} if command.repeatable else {},
        ),
        events=to_builtins([*report.events, *who_sat_where(transaction)]),
    )
    entry.chain_to(table.last_hash)
    return _concealed(transaction, entry) if report.audience else entry


def _concealed(transaction: AnyTransaction, entry: Entry) -> Entry:
    """The entry that stands in for a secret roll. It shows neither the dice nor the label."""
    table, audience = transaction.table, transaction.report.audience
    readers = list(table.seating.gms) if audience == "gms" and transaction.running else []
    secret = transaction.secret_rolls[entry.n] = SecretRoll.of(entry, readers, transaction.key)
    facts: Facts = {"sealed": secret.commitment, **promise_a_key(table)}
    if transaction.key:
        facts["key"] = commitment_to(transaction.key)
    else:
        open_rolls = table.seating.open_rolls
        table.seating.open_rolls = open_rolls | {entry.player: open_rolls.get(entry.player, 0) + 1}
    notes = []
    if entry.has_entered_dice:
        facts["entered"] = True
        notes.append("Its dice were entered.")
    who = "Only you and the GMs" if secret.readers else "Only you"
    transaction.report.aside = "\n".join(
        [
            entry.text.verdict,
            *map(str, entry.text.working),
            *entry.text.notes,
            f"{who} can see it, until Reveal is pressed on the post in the channel.",
        ]
    )
    text = EntryText(
        f"/{entry.action} (secret)",
        f"{mention(entry.player)} rolls in secret{', for the GMs too' if secret.readers else ''}",
        [Line(secret.commitment[:FINGERPRINT], "Fingerprint")],
        notes=notes,
        small_print=entry.text.small_print,
        topic="secret-rolls",
    )
    public = replace(entry, options={"secret": audience}, dice=[], facts=facts, text=text)
    public.chain_to(table.last_hash)
    return public
