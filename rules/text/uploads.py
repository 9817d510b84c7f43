"""What a player's file holds, within bounds and with its text as if they had typed it."""

from typing import Any

from rules.text.names import clean
from rules.text.refusals import Refusal, require

DEEPEST = 12
MOST_VALUES = 150_000
LONGEST_TEXT = 2000
_LARGEST_NUMBER = 10**15
_NOT_UTF_8 = "That file is not UTF-8 text. Save it as UTF-8 and try again."


def tidied(content: dict[str, Any]) -> dict[str, Any]:
    """Make parsed JSON or TOML safe to walk, print and compare."""
    room = MOST_VALUES

    def tidy(value: Any, depth: int) -> Any:
        nonlocal room
        if (room := room - 1) < 0:
            raise Refusal(f"It holds over {MOST_VALUES:,} values.")
        if depth > DEEPEST:
            raise Refusal(f"It is nested over {DEEPEST} deep.")
        match value:
            case dict():
                return {_text(key): tidy(item, depth + 1) for key, item in value.items()}
            case list():
                return [tidy(item, depth + 1) for item in value]
            case int() if abs(value) > _LARGEST_NUMBER:
                raise Refusal("It holds a number that is far too large.")
        return _text(value) if isinstance(value, str) else value

    tidy_content: dict[str, Any] = tidy(content, 0)
    return tidy_content


def _text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"It holds a text of over {LONGEST_TEXT:,} characters.")
    return clean(text) or ("?" if text.strip() else "")  # an invisible name is still a name


def file_text(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(_NOT_UTF_8) from None
    require("\0" not in text, _NOT_UTF_8)  # UTF-16 with no byte-order mark would pass for UTF-8
    return text.replace("\r\n", "\n").replace("\r", "\n")
