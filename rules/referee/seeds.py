"""Replacing a table's seed, and the keys that keep secret rolls apart from it.

A seed is published while secret rolls may still be open, so each of those is rolled from a key of
its own. The log commits to a key before anyone asks for its roll, so the host cannot pick one.
"""

import secrets

from msgspec.structs import replace

from rules.chance.seeded import SEED_BYTES
from rules.core.report import Facts, Report
from rules.core.views import commitment_to
from rules.record.log import BOT_PLAYER, Entry, EntryText, bot_nonce
from rules.record.secret_rolls import SecretRoll
from rules.referee.store import Commit
from rules.referee.table import HeldSeed, Seating, Table
from rules.text.lines import mention
from rules.text.names import listed

Published = dict[int, bytes]  # each seed, by the last entry that it governs


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


def promise_a_key(table: Table) -> Facts:
    """Draw the key for the next secret roll. The facts belong in the entry that is being made."""
    key = new_seed()
    table.seating.vault = replace(table.seating.vault, key=key)
    return {"next_key": commitment_to(key)}


def key_for_a_secret_roll(table: Table) -> bytes:
    """The promised key, or none if the log has promised none and the seed must roll."""
    return table.seating.vault.key if table.last else new_seed()


def retire_seed(table: Table, successor: bytes, report: Report) -> Published:
    """Publish the seed, unless that would give away a secret roll, and go on with another."""
    seed, seating, n = table.seed, table.seating, table.last + 1
    published = {}
    if seating.open_rolls:
        rolls = sum(seating.open_rolls.values())
        held = seating.vault.held | {table.commitment: HeldSeed(seed, n, rolls)}
        seating.vault = replace(seating.vault, held=held)
        report.record(held_for=list(seating.open_rolls))
        rollers = listed(map(mention, seating.open_rolls))
        report.step("Seed", f"held back until the secret rolls by {rollers} are revealed")
    else:
        published[n] = seed
        report.record(seed=seed.hex())
        report.small_print.append(f"Seed: {seed.hex()}")
    table.seed, seating.open_rolls = successor, {}
    report.record(next_commitment=table.commitment)
    report.small_print.append(f"New commitment: {table.commitment}")
    return published


def release_seed(table: Table, revealed: SecretRoll, report: Report) -> Published:
    """This roll is secret no more, so a seed that was held back for it alone can be published."""
    seating, held = table.seating, dict(table.seating.vault.held)
    if revealed.seed == table.commitment:
        left = seating.open_rolls | {revealed.player: seating.open_rolls[revealed.player] - 1}
        seating.open_rolls = {player: rolls for player, rolls in left.items() if rolls}
    if revealed.seed not in held:
        return {}
    waiting = held.pop(revealed.seed)
    if waiting.rolls > 1:
        held[revealed.seed] = replace(waiting, rolls=waiting.rolls - 1)
    seating.vault = replace(seating.vault, held=held)
    if revealed.seed in held:
        return {}
    report.record(held_seed=waiting.seed.hex())
    report.small_print.append(f"Seed up to #{waiting.last}: {waiting.seed.hex()}")
    return {waiting.last: waiting.seed}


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
