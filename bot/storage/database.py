"""The SQLite file itself: checking it, migrating it, copying it and noticing a restored copy."""

import errno
import os
import sqlite3
from contextlib import closing, suppress
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from bot.errors import SetupError, TemporaryError
from rules.referee.seeds import reseeded
from rules.referee.table import Seating

_APPLICATION_ID = int.from_bytes(b"RCGE")
_ID_IN_HEADER = slice(68, 72)  # where SQLite's file format keeps it
# Every connection runs this, or SQLite spills readable rows into the system's temporary folder.
NO_TEMPORARY_FILES = "PRAGMA temp_store = MEMORY"


def migrations() -> list[str]:
    """The SQL scripts in order. A database's version is how many of them it has had."""
    files = sorted(
        resources.files("bot.storage").joinpath("migrations").iterdir(), key=lambda f: f.name
    )
    return [file.read_text("utf-8") for file in files if file.name.endswith(".sql")]


def create_privately(path: Path) -> None:
    """Games hold live seeds. SQLite gives a file's -wal and -shm the same mode as the file."""
    with suppress(OSError):  # it exists already, or its first use will say what is wrong
        Path(os.path.realpath(path)).touch(0o600, exist_ok=False)


def databases_in(folder: Path) -> list[Path]:
    """Find Rollcage's databases by their headers, so that SQLite touches nobody else's file."""
    found = []
    for path in sorted(folder.glob("*")):
        with suppress(OSError):
            if path.is_file():
                with path.open("rb") as file:
                    header = file.read(_ID_IN_HEADER.stop)
                if int.from_bytes(header[_ID_IN_HEADER]) == _APPLICATION_ID:
                    found.append(path)
    return found


def prepare(path: Path) -> None:
    """Create the database or bring it up to date. A file that is not ours is left untouched."""
    scripts = migrations()
    create_privately(path)
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.execute(NO_TEMPORARY_FILES)
            version = _version(db, path)
            if version > len(scripts):
                raise SetupError(f"{path} was written by a newer Rollcage, so update this one.")
            if version < len(scripts):
                _migrate(db, path, version, scripts)
            _reseed_if_restored(db, path)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA user_version = {len(scripts)}")  # fail now if it is read-only
    except sqlite3.Error as error:
        raise explained(error, path) from None


def _migrate(db: sqlite3.Connection, path: Path, version: int, scripts: list[str]) -> None:
    """Apply all the missing scripts or none, and only once there is a backup."""
    if version:
        _copy(db, path.with_name(f"{path.name}.v{version}.backup"))
    try:
        db.executescript(
            f"BEGIN IMMEDIATE; {';'.join(scripts[version:])};PRAGMA application_id = "
            f"{_APPLICATION_ID}; PRAGMA user_version = {len(scripts)}; COMMIT;"
        )
    except sqlite3.Error as error:
        db.rollback()
        if version:
            raise SetupError(
                f"Upgrading {path} failed ({error}), so it is left as it was."
            ) from None
        raise


def _reseed_if_restored(db: sqlite3.Connection, path: Path) -> None:
    """A restored copy's seeds may have been published since it was made.

    Call this before turning on the write-ahead log, since only a backup is without one.
    """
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


def backup(path: Path, target: Path) -> None:
    """Copy the database as it is at one moment, even while the bot is using it."""
    try:
        if not path.is_file() or not path.stat().st_size:
            raise SetupError(f"There is no database at {path} to back up.")
        if target.exists():
            raise SetupError(f"{target} exists already, so choose another name for the backup.")
        with closing(sqlite3.connect(path)) as db:
            db.execute(NO_TEMPORARY_FILES)
            _version(db, path)
            _copy(db, target)
    except sqlite3.Error as error:
        raise explained(error, path) from None
    except OSError as error:
        raise SetupError(f"{error.filename} cannot be reached ({error.strerror}).") from None


def _copy(db: sqlite3.Connection, target: Path) -> None:
    """The copy takes its name only once it is whole and on the disk."""
    try:
        with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder:
            copy = Path(folder, "copy")
            create_privately(copy)
            db.execute("VACUUM INTO ?", (str(copy),))
            with copy.open("r+b") as file:
                os.fsync(file)
            copy.replace(target)
    except (sqlite3.OperationalError, OSError) as error:
        raise SetupError(f"The backup cannot be written to {target} ({_cause(error)}).") from None


def _version(db: sqlite3.Connection, path: Path) -> int:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if application != _APPLICATION_ID and (application or tables):
        raise SetupError(
            f"{path} is another program's database, so point ROLLCAGE_DATABASE elsewhere."
        )
    return int(db.execute("PRAGMA user_version").fetchone()[0]) if tables else 0


def explained(error: sqlite3.Error | OSError, path: Path) -> SetupError:
    """Put a fault of the database, or of a file beside it, into words for whoever hosts the bot."""
    match error:
        case sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_NOTADB):
            return SetupError(f"{path} is not a database, so point ROLLCAGE_DATABASE elsewhere.")
        case sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_CORRUPT):
            return SetupError(f"The database {path} is damaged, so restore it from a backup.")
        case sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_BUSY):
            return TemporaryError(f"Another program has locked {path}, so close that first.")
        case sqlite3.Error(sqlite_errorcode=sqlite3.SQLITE_FULL) | OSError(errno=errno.ENOSPC):
            return TemporaryError(f"The database {path} cannot be written, as its disk is full.")
    return SetupError(
        f"The database {path} cannot be written ({_cause(error)}), so check that its folder exists "
        "and that you may write there."
    )


def _cause(error: sqlite3.Error | OSError) -> object:
    return error.strerror if isinstance(error, OSError) else error
