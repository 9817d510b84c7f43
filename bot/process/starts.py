"""Guards on starting up: the right database, one process for it, and no tight loop of crashes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.storage.database import create_privately, databases_in, explained
from rules.text.names import listed

_FREE_STARTS = 10
_LONGEST_WAIT = 300  # seconds; Discord resets a token that connects over 1,000 times in a day


class Starts:
    """A count of the starts in a row that did not end well, kept beside the database."""

    def __init__(self, database: Path) -> None:
        self._database, self._file = database, Path(f"{database}.starts")

    def begin(self) -> int:
        """Count this start, and say how many seconds it should wait."""
        create_privately(self._file)
        try:
            count = self._file.read_bytes().strip()
            failed = int(count) if count.isdigit() else 0  # new, or cut off by a crash
            self._file.write_text(f"{failed + 1}\n")
        except OSError as error:
            raise explained(error, self._database) from None
        return min(1 << (failed - _FREE_STARTS), _LONGEST_WAIT) if failed >= _FREE_STARTS else 0

    def went_well(self) -> None:
        self._file.unlink(missing_ok=True)


@contextmanager
def sole_use_of(database: Path) -> Iterator[Starts]:
    """The system holds the lock, so it dies with its process. The file itself means nothing."""
    lock = FileLock(f"{database}.lock", timeout=0, mode=0o600)
    try:
        if database.is_dir():
            raise SetupError(
                f"{database} is a folder and cannot be written as a database, so name a file."
            )
        database.parent.stat()  # filelock would create a mistyped folder, for an empty database
        _refuse_a_stray(database)
        lock.acquire()
    except Timeout:
        raise SetupError(f"Another Rollcage is using {database}, so stop that one first.") from None
    except OSError as error:
        raise explained(error, database) from None
    try:
        yield Starts(database)
    finally:
        lock.release()


def _refuse_a_stray(database: Path) -> None:
    """A new database beside an old one is nearly always a slip in its name, of whatever kind."""
    others = [] if database.exists() else databases_in(database.parent)
    if others:
        raise SetupError(
            f"There is no database called {database.name!r}, but its folder holds "
            f"{listed(repr(each.name) for each in others)}, so set ROLLCAGE_DATABASE to the one "
            "that you mean, or give a new database a folder of its own."
        )
