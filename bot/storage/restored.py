"""Noticing that the database is a restored copy, whose seeds may have been published since."""

import sqlite3
from pathlib import Path

from msgspec import json

from rules.referee.seeds import reseeded
from rules.referee.table import Seating


def reseed_if_restored(db: sqlite3.Connection, path: Path) -> None:
    """Call this before turning on the write-ahead log, since only a backup is without one."""
    inode = str(path.stat().st_ino)
    (known,) = db.execute("SELECT inode FROM home").fetchone()
    is_a_backup = db.execute("PRAGMA journal_mode").fetchone() != ("wal",)
    if known == inode and not is_a_backup:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        if known or is_a_backup:
            for id, seed, seating in db.execute(
                "SELECT id, seed, seating FROM channels"
            ).fetchall():
                seed, seating = reseeded(seed, json.decode(seating, type=Seating))
                change = "UPDATE channels SET seed = ?, seating = ? WHERE id = ?"
                db.execute(change, (seed, json.encode(seating), id))
        db.execute("DROP VIEW home")
        db.execute(f"CREATE VIEW home AS SELECT '{inode}' AS inode")
