from pathlib import Path

import pytest

from bot.settings import load_settings


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.delenv("ROLLCAGE_DATABASE", raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "token", ["a.b-c", ' "a.b-c" ', "' a.b-c '", "“a.b-c”", "Bot a.b-c", '"a.b-c']
)
def test_a_dotenv_as_notepad_saves_it(encoding, token):
    text = f'DISCORD_TOKEN ={token}\r\n# café\r\nROLLCAGE_DATABASE="C:\\new\\table.db"\r\n'
    Path(".env").write_bytes(text.encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.database) == ("a.b-c", Path("C:/new/table.db"))
    assert "a.b-c" not in repr(settings)


def test_the_environment_wins(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert load_settings().token == "environment"
