"""Keeping a roll out of its own entry."""

from msgspec.structs import replace

from rules.record.log import Entry, EntryText
from rules.record.secret_rolls import SecretRoll
from rules.referee.desk import AnyDesk
from rules.text.lines import Line, mention

FINGERPRINT = 12  # digits of a commitment, for people to compare


def conceal(desk: AnyDesk, entry: Entry) -> Entry:
    """The entry that the log gets in its place. It shows neither what was rolled, nor what for."""
    table, audience = desk.table, desk.report.audience
    secret = SecretRoll.of(
        entry, list(table.seating.gms) if audience == "gms" and desk.running else []
    )
    desk.secret_rolls[entry.n] = secret
    open_rolls = table.seating.open_rolls
    table.seating.open_rolls = open_rolls | {entry.player: open_rolls.get(entry.player, 0) + 1}
    who = "Only you and the GMs" if secret.readers else "Only you"
    desk.report.aside = "\n".join(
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
        notes=[f"Dice commitment: {entry.commitment}"] if entry.n == 1 else [],
        topic="secret-rolls",
    )
    facts = {"sealed": secret.commitment}
    public = replace(entry, options={"secret": audience}, dice=[], facts=facts, text=text)
    public.chain_to(table.last_hash)
    return public
