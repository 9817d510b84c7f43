import shutil
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.process.starts import sole_use_of
from bot.settings import Settings, load_settings
from bot.storage.database import prepare
from tests.support.process import ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.delenv("ROLLCAGE_DATABASE", raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("token", ["a.b-c", ' "a.b-c" ', "'a.b-c'", "a.b-c # mine"])
def test_a_dotenv_as_notepad_saves_it(encoding, token):
    text = f"DISCORD_TOKEN ={token}\r\n\r\n# café\r\nROLLCAGE_DATABASE=C:/Jo's games/a.db\r\n"
    Path(".env").write_bytes(text.encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.database) == ("a.b-c", Path("C:/Jo's games/a.db"))
    assert "a.b-c" not in repr(settings)


def start():
    with sole_use_of(load_settings().database):
        pass


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r'ROLLCAGE_DATABASE="C:\new\table.db"', r"no database called 'C:\new\table.db'"),
        (r"ROLLCAGE_DATABASE=.\games.db", "holds 'games.db'"),
        ("ROLLCAGE_DATABASE=“games.db”", "no database called '“games.db”'"),
        ('ROLLCAGE_DATABASE=games.db"', "holds 'games.db'"),
        ('ROLLCAGE_DATABASE="games.db "', "no database called 'games.db '"),
        ("ROLLCAGE_DATABASE=games\xa0.db", r"no database called 'games\xa0.db'"),
        ("ROLLCAGE_DATABASE=gmaes.db", "holds 'games.db'"),
        ("ROLCAGE_DATABASE=games.db", "no database called 'rollcage.db'"),
        ('# Mine\n\n\nROLLCAGE_DATABASE="games.db', "gives ROLLCAGE_DATABASE no value"),
        ("DISCORD_TOKEN=a.b-c\nROLLCAGE_DATABASE:games.db", "gives ROLLCAGE_DATABASE no value"),
        ("rollcage_database=games.db", "gives ROLLCAGE_DATABASE no value"),
        ('DISCORD_TOKEN="a.b-c\nROLLCAGE_DATABASE="games.db"', "gives DISCORD_TOKEN no value"),
        ("DISCORD_TOKEN=“a.b-c”", "paste the token by itself"),
        ("DISCORD_TOKEN=Bot a.b-c", "paste the token by itself"),
    ],
)
def test_a_slip_is_named_and_opens_no_new_database(text, cause):
    prepare(Path("games.db"))
    Path(".env").write_text(f"{text}\n", "utf-8")
    with pytest.raises(SetupError) as refusal:
        start()
    assert cause in str(refusal.value)
    assert "a.b-c" not in str(refusal.value)
    assert sorted(path.name for path in Path().iterdir()) == [".env", "games.db"]


def test_quotes_that_reach_the_environment_open_no_new_database(monkeypatch):
    prepare(Path("games.db"))
    monkeypatch.setenv("ROLLCAGE_DATABASE", '"games.db"')  # as docker's --env-file leaves them
    with pytest.raises(SetupError, match=r"holds 'games\.db'"):
        start()


def test_other_files_and_other_settings_are_no_slip():
    Path("notes.db").write_text("Buy more dice. " * 20)
    Path(".env").write_text("OLD_ROLLCAGE_DATABASE=a.db\nA=b # not ROLLCAGE_DATABASE\n")
    start()
    assert load_settings().database == Path("rollcage.db")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_is_named(encoding):
    Path(".env").write_text("ROLLCAGE_DATABASE=café.db", encoding)
    with pytest.raises(SetupError, match="save it as UTF-8"):
        load_settings()


def test_the_example_gives_the_defaults():
    shutil.copy(ROOT / ".env.example", ".env")
    assert load_settings() == Settings(Path("rollcage.db"))


def test_the_environment_wins(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert load_settings().token == "environment"
