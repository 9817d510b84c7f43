"""Keeping a roll out of its own entry."""

from msgspec.structs import replace

from rules.core.report import Facts
from rules.core.views import commitment_to
from rules.record.log import Entry, EntryText
from rules.record.secret_rolls import SecretRoll
from rules.referee.seeds import promise_a_key
from rules.referee.transaction import AnyTransaction
from rules.text.lines import Line, mention

FINGERPRINT = 12  # digits of a commitment, for people to compare


def conceal(transaction: AnyTransaction, entry: Entry) -> Entry:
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
    notes = [f"Dice commitment: {entry.commitment}"] if entry.n == 1 else []
    if entry.has_entered_dice:
        facts["entered"] = True
        notes.append("Its dice were entered.")
    who = "Only you and the GMs" if secret.readers else "Only you"
    transaction.report.aside = "\n".join(
        [
            entry.text.verdict,
            *map(str, entry.text.working),
            *(note for note in entry.text.notes if entry.commitment not in note),
            f"{who} can see it, until Reveal is pressed on the post in the channel.",
        ]
    )
    text = EntryText(
        f"/{entry.action} (secret)",
        f"{mention(entry.player)} rolls in secret{', for the GMs too' if secret.readers else ''}",
        [Line(secret.commitment[:FINGERPRINT], "Fingerprint")],
        notes=notes,
        topic="secret-rolls",
    )
    public = replace(entry, options={"secret": audience}, dice=[], facts=facts, text=text)
    public.chain_to(table.last_hash)
    return public
