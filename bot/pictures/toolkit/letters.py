"""The font, and what can honestly be lettered in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from importlib import resources
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

FONT = resources.files("font_roboto").joinpath("files/Roboto-Bold.ttf")

_ORNAMENTS = re.compile(r"\0(?: ?\0)*")
_UNSEEN = re.compile("[\u200c\u200d\ufe00-\ufe0f]")
_LAST_NUMBER = re.compile(r"(?:(?: \+?|(?<=[^\W\d]))\d{1,4}\)?)?\Z")
_freetype = Lock()  # a font serves one thread at a time


@lru_cache(maxsize=48)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The other layout depends on the host's libraries, and none of this font's scripts needs it.
    return ImageFont.truetype(str(FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def width_of(text: str, size: int) -> int:
    with _freetype:
        return round(_font(size).getlength(text))


@lru_cache(maxsize=512)
def stencil(text: str, size: int) -> tuple[Image.Image, int, int]:
    """Return the text's mask, and its corner's offset from halfway up the first capital."""
    with _freetype:
        left, top, right, bottom = map(int, _font(size).getbbox(text, anchor="ls"))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, _font(size), "ls")
    return mask, left, top + round(size * 0.355)


@lru_cache(maxsize=2048)
def _has(char: str) -> bool:
    glyph, box = (stencil(each, 20)[0].tobytes() for each in (char, "\U0010ffff"))
    # Some glyphs are blank, and one is itself the sign for a lost character.
    return char == " " or (any(glyph) and glyph != box and char not in "\ufffc\ufffd")


def lettered(text: str) -> str:
    """Return the text as the font can show it, or nothing if that would mislead.

    Fancy letters become plain ones. Emoji become an ellipsis, if a word is left beside them.
    """
    shown = ""
    for char in _UNSEEN.sub("", unicodedata.normalize("NFC", text)):
        plain = char if _has(char) else unicodedata.normalize("NFKC", char)
        if all(map(_has, plain)):
            shown += plain
        elif unicodedata.category(char)[0] in "LN":
            return ""
        else:
            shown += "\0"
    if "\0" in shown and not re.search(r"[^\W\d]{2}", shown):
        return ""
    return _ORNAMENTS.sub("…", shown).replace(" …", "…").strip()


@lru_cache(maxsize=512)
def shortened(text: str, size: int, room: int) -> str:
    """Cut the text to fit. A last number stays, since it often tells two names apart."""
    start = _LAST_NUMBER.sub("", text)
    number = text[len(start) :]
    while start and width_of(text, size) > room:
        start = start[:-1].rstrip(" …,")
        text = f"{start}…{number}"
    return text


def fitted(text: str, size: int, least: int, room: int) -> tuple[str, int]:
    """Return the text and a size at which it fits: the one given, or else the least, cut short."""
    if width_of(text, size) <= room:
        return text, size
    return shortened(text, least, room), least


def wrapped(phrases: Sequence[str], size: int, room: int, between: str) -> list[str]:
    lines: list[str] = []
    for phrase in phrases:
        if lines and width_of(lines[-1] + between + phrase, size) <= room:
            lines[-1] += between + phrase
        else:
            lines.append(shortened(phrase, size, room))
    return lines


def shown_names(names: Sequence[str]) -> list[str]:
    """A name that has lost something in the lettering must not pass for another's."""
    shown = list(map(lettered, names))
    times = Counter(shown)
    return [
        now if now == was or times[now] == 1 else "" for now, was in zip(shown, names, strict=True)
    ]
