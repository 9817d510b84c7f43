"""The statements that save one action. They run on SQLite's own thread, in a transaction."""

import sqlite3

from msgspec import Raw, json
from msgspec.structs import replace

from bot.archive import vehicle_key
from rules.core.commands import Undoing
from rules.core.luck import tallies_of
from rules.core.parts import changed
from rules.core.store import UNDO_DEPTH, Commit

_CHANNEL = """
INSERT INTO channels VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (id) DO UPDATE SET seed = excluded.seed, last = excluded.last,
    last_hash = excluded.last_hash, seating = excluded.seating, snapshot = excluded.snapshot
"""
_LUCK = """
INSERT INTO luck VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (channel, player, die, face)
DO UPDATE SET seen = seen + excluded.seen, expected = expected + excluded.expected
"""
_PART = """
INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (channel, place) DO UPDATE SET body = excluded.body
"""
_DROP_NEWEST = """
DELETE FROM undo_steps WHERE channel = ?1 AND n = (SELECT max(n) FROM undo_steps WHERE channel = ?1)
"""
_TRIM = """
DELETE FROM undo_steps WHERE channel = ?1 AND n <= (
    SELECT n FROM undo_steps WHERE channel = ?1 ORDER BY n DESC LIMIT 1 OFFSET ?2)
"""
AS_NOW = Raw(b"null")  # in an undo step, a part that the action left alone


def save(server: int, channel: int, commit: Commit, db: sqlite3.Connection) -> None:
    before, after, entry = commit.before, commit.after, commit.entry
    seating, rest = json.encode(after.seating), json.encode(replace(after.snapshot, parts=()))
    db.execute(_CHANNEL, (channel, server, after.seed, after.last, after.last_hash, seating, rest))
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
    if commit.undoing:
        _save_game(db, channel, commit)
    for (game, name), sheet in commit.templates.items():
        if sheet is None:
            db.execute(
                "DELETE FROM templates WHERE (server, game, name) = (?, ?, ?)", (server, game, name)
            )
        else:
            db.execute("REPLACE INTO templates VALUES (?, ?, ?, ?)", (server, game, name, sheet))


def _save_game(db: sqlite3.Connection, channel: int, commit: Commit) -> None:
    old, new = commit.before.snapshot.parts, commit.after.snapshot.parts
    db.executemany(_PART, [(channel, place, bytes(new[place])) for place in changed(new, old)])
    if len(new) < len(old):
        db.execute("DELETE FROM parts WHERE channel = ? AND place >= ?", (channel, len(new)))
    if commit.undoing is Undoing.STEP:
        places = changed(old, new)
        parts = [part if place in places else AS_NOW for place, part in enumerate(old)]
        step = json.encode(replace(commit.before.snapshot, parts=parts))
        db.execute("INSERT INTO undo_steps VALUES (?, ?, ?)", (channel, commit.entry.n, step))
        db.execute(_TRIM, (channel, UNDO_DEPTH))
    elif commit.undoing is Undoing.REVERT:
        db.execute(_DROP_NEWEST, (channel,))
    else:
        db.execute("DELETE FROM undo_steps WHERE channel = ?", (channel,))
