"""A table in a restored database, whose seed and key may have been published since the backup."""

from msgspec.structs import replace

from rules.core.report import Report
from rules.record.log import BOT_PLAYER, Entry, EntryText, bot_nonce
from rules.referee.seeds import new_seed, promise_a_key, retire_seed
from rules.referee.store import Commit
from rules.referee.table import Seating, Table


def reseeded(seed: bytes, seating: Seating) -> tuple[bytes, Seating]:
    """A restored table's new seed and seating. Its log follows with the next entry."""
    named_in_log = seating.vault.seed_before_restore or seed
    vault = replace(seating.vault, key=b"", seed_before_restore=named_in_log)
    return new_seed(), replace(seating, vault=vault)


def log_the_new_seed(before: Table, time: str) -> Commit | None:
    """The entry that leads a restored table's log from the old seed to the new one, if owed."""
    if not before.seating.vault.seed_before_restore:
        return None
    table, report = before.copy(), Report()
    table.seed = table.seating.vault.seed_before_restore
    table.seating.vault = replace(table.seating.vault, seed_before_restore=b"")
    commitment = table.commitment
    published = retire_seed(table, before.seed, report)
    verdict = "I was restored from a backup, so the dice have a new seed"
    entry = Entry(
        n=table.last + 1,
        nonce=bot_nonce(table.last_hash),
        commitment=commitment,
        player=BOT_PLAYER,
        action="game reveal",
        options={},
        dice=[],
        facts={**report.facts, **promise_a_key(table), "restored": True},
        time=time,
        text=EntryText("/game reveal", verdict, report.working, topic="checkable-dice"),
    )
    entry.chain_to(table.last_hash)
    table.last, table.last_hash = entry.n, entry.hash
    return Commit(before, table, entry, seeds=published)
