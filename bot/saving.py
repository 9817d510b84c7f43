"""The statements that save one action. They run on SQLite's own thread, in a transaction."""

import sqlite3

from msgspec import json

from bot.archive import vehicle_key
from rules.core.commands import Undoing
from rules.core.luck import tallies_of
from rules.core.store import UNDO_DEPTH, Commit

_CHANNEL = """
INSERT INTO channels VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET seed = excluded.seed, last = excluded.last,
    last_hash = excluded.last_hash, seating = excluded.seating
"""
_LUCK = """
INSERT INTO luck VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (channel, player, die, face)
DO UPDATE SET seen = seen + excluded.seen, expected = expected + excluded.expected
"""
_NEWEST = "channel = :channel AND n = (SELECT max(n) FROM snapshots WHERE channel = :channel)"
_TRIM = """
DELETE FROM snapshots WHERE channel = :channel AND n <= (
    SELECT n FROM snapshots WHERE channel = :channel ORDER BY n DESC LIMIT 1 OFFSET :keep)
"""


def save(server: int, channel: int, commit: Commit, db: sqlite3.Connection) -> None:
    before, after, entry = commit.before, commit.after, commit.entry
    seating = json.encode(after.seating)
    db.execute(_CHANNEL, (channel, server, after.seed, after.last, after.last_hash, seating))
    for place, person in enumerate(after.players):
        if [person] != before.players[place : place + 1]:
            db.execute(
                "REPLACE INTO players VALUES (?, ?, ?, ?)",
                (channel, place + 1, person.id, person.name),
            )
    if after.seed != before.seed:
        db.execute("INSERT INTO revealed_seeds VALUES (?, ?, ?)", (channel, entry.n, before.seed))
    vehicles = "".join(map(vehicle_key, entry.text.vehicles))
    row = (channel, entry.n, entry.nonce, entry.player, vehicles, json.encode(entry))
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
    db.executemany(_LUCK, [(channel, *tally) for tally in tallies_of(entry)])
    _save_snapshot(db, channel, commit)
    for (game, name), sheet in commit.templates.items():
        if sheet is None:
            db.execute(
                "DELETE FROM templates WHERE (server, game, name) = (?, ?, ?)", (server, game, name)
            )
        else:
            db.execute("REPLACE INTO templates VALUES (?, ?, ?, ?)", (server, game, name, sheet))


def _save_snapshot(db: sqlite3.Connection, channel: int, commit: Commit) -> None:
    values: dict[str, object] = {"channel": channel}
    if commit.undoing is Undoing.REVERT:
        db.execute(f"DELETE FROM snapshots WHERE {_NEWEST}", values)
    elif commit.undoing:
        keep = UNDO_DEPTH if commit.undoing is Undoing.STEP else 0
        db.execute(_TRIM, values | {"keep": keep})  # first, so that the new one reuses its pages
        row = (channel, commit.entry.n, json.encode(commit.after.snapshot))
        db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", row)
    elif commit.after.snapshot != commit.before.snapshot:
        values["body"] = json.encode(commit.after.snapshot)
        db.execute(f"UPDATE snapshots SET body = :body WHERE {_NEWEST}", values)
