import sqlite3
from contextlib import closing

import pytest

from bot.errors import SetupError
from bot.process.starts import sole_use_of


def start(folder):
    with sole_use_of(folder / "a.db") as starts:
        return starts.begin()


def test_a_crash_loop_backs_off_until_a_start_goes_well(tmp_path):
    waits = [start(tmp_path) for _ in range(25)]
    assert (waits[:10], waits[10:13], waits[-1]) == ([0] * 10, [1, 2, 4], 300)
    with sole_use_of(tmp_path / "a.db") as starts:
        starts.went_well()
    assert start(tmp_path) == 0


@pytest.mark.parametrize("left", [b"", b"\0\0\0", b"\xff"])
def test_a_count_that_a_crash_spoiled_begins_again(tmp_path, left):
    (tmp_path / "a.db.starts").write_bytes(left)
    assert [start(tmp_path) for _ in range(11)] == [0] * 10 + [1]


def test_a_count_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "a.db.starts").mkdir()
    with pytest.raises(SetupError, match="cannot be written"):
        start(tmp_path)


def test_the_sqlite_lock_file_of_the_first_release_still_serves(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db.lock")) as old:
        old.execute("PRAGMA user_version = 30")
    with sole_use_of(tmp_path / "a.db") as starts:
        assert starts.begin() == 0
        with pytest.raises(SetupError, match="Another Rollcage"):
            start(tmp_path)


def test_a_mistyped_folder_is_not_created(tmp_path):
    with pytest.raises(SetupError, match="check that its folder exists"):
        start(tmp_path / "missing")
    assert list(tmp_path.iterdir()) == []
