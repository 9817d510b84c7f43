"""Settings, from the environment and the working folder's .env."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.errors import SetupError
from rules.text.refusals import Refusal
from rules.text.uploads import file_text


@dataclass(frozen=True)
class Settings:
    database: Path | str = "rollcage.db"
    token: str = field(default="", repr=False)


def load_settings() -> Settings:
    """The environment wins over .env, unless its value is blank."""
    text = _text_of(Path(".env"))
    in_file = dotenv_values(stream=io.StringIO(text))

    def value(name: str) -> str:
        found = os.environ.get(name, "").strip() or in_file.get(name)
        # dotenv passes over a line that it cannot read, which would leave the default in force.
        if found is None and re.search(rf"(?im)^[^#\n]*\b{name}\b", text):
            raise SetupError(f".env gives {name} no value, so write it as {name}=value, unquoted.")
        return found or ""

    token = value("DISCORD_TOKEN")
    if not re.fullmatch(r"[\w.-]*", token, re.ASCII):
        raise SetupError(
            "DISCORD_TOKEN holds spaces, quotes or other characters that no token has, so paste "
            "the token by itself."
        )
    # Path.expanduser would raise on an unknown user, where this leaves the path as it is.
    database = os.path.expanduser(value("ROLLCAGE_DATABASE") or Settings.database)  # noqa: PTH111
    return Settings(Path(database), token)


def _text_of(dotenv: Path) -> str:
    try:
        return file_text(dotenv.read_bytes()) if dotenv.is_file() else ""
    except OSError as error:
        raise SetupError(f"The .env file cannot be read: {error.strerror}.") from None
    except Refusal:
        raise SetupError("The .env file is not UTF-8 text, so save it as UTF-8.") from None
