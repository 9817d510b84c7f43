"""The statements that erase a person, a channel, and what Discord no longer has."""

import sqlite3
from collections.abc import Collection
from datetime import datetime, timedelta

from rules.core.table import ERASED

KEPT_AFTER_LEAVING = timedelta(days=30)


def erase_person(channel: int, user: int, db: sqlite3.Connection) -> None:
    query = "UPDATE players SET user = ?, name = ? WHERE channel = ? AND user = ?"
    db.execute(query, (ERASED.id, ERASED.name, channel, user))


def erase_channel(channel: int, db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM channels WHERE id = ?", (channel,))
    db.execute("DELETE FROM templates WHERE server = ?", (channel,))  # a direct message's own


def note_departure(id: int, now: datetime, db: sqlite3.Connection) -> None:
    db.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (id, now.timestamp()))


def purge(present: Collection[int], now: datetime, db: sqlite3.Connection) -> None:
    """Start the clock for servers that the bot is not in, and erase what has run out."""
    for (server,) in db.execute(
        "SELECT DISTINCT server FROM channels WHERE server != id"
    ).fetchall():
        if server not in present:
            note_departure(server, now, db)
    db.executemany("DELETE FROM departures WHERE id = ?", [(server,) for server in present])
    due, cutoff = "(SELECT id FROM departures WHERE at <= :cutoff)", now - KEPT_AFTER_LEAVING
    for statement in (
        f"DELETE FROM channels WHERE id IN {due} OR server IN {due}",
        f"DELETE FROM templates WHERE server IN {due}",
        "DELETE FROM departures WHERE at <= :cutoff",
    ):
        db.execute(statement, {"cutoff": cutoff.timestamp()})
