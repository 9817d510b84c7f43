"""Plain lines to Discord's markdown. All text is escaped here, whoever wrote it."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from rules.text.lines import Asked, Line

_ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"
_MARKUP = re.compile(
    r"""[\\*_~`|<]          # emphasis, code, spoilers, mentions and timestamps
      | ^[#>+-]             # headings, quotes and lists
      | \[(?=.*\]\s*\()     # masked links
      | :(?=//|\w+:)        # bare links and emoji
      | (?<=discord)\.      # invites
    """,
    re.VERBOSE | re.IGNORECASE,
)
_BREAK_AFTER = re.compile(r"^\d+(?=\. )|@(?=everyone|here|[!&]?[0-9]{15})")  # lists and pings
_COMMAND = re.compile(r"(?<![^\s(])/([a-z]+)(?: ([a-z-]+))?(?![\w/])")
_FENCE = "```"
_LONGEST_LINE = 500  # escaped, and under the longest verdict, it still fits a plain message


@lru_cache(maxsize=512)  # labels, and much else, recur
def escape(text: str) -> str:
    text = _MARKUP.sub(lambda found: f"\\{found[0]}", text)
    return _BREAK_AFTER.sub(lambda found: found[0] + _ZERO_WIDTH, text)


def length(text: str) -> int:
    """Count as Discord does at its strictest, where an emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def shorten(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


Linker = Callable[[str], str]


def linker(ids: Mapping[str, int], players_text: str) -> Linker:
    """A linker makes each command tappable, but none that a player's words may have put there."""

    def link(found: re.Match[str]) -> str:
        for path in (found[0][1:], found[1]):
            if path in ids and f"/{found[1]}" not in players_text:
                return f"</{path}:{ids[path]}>{found[0][len(path) + 1 :]}"
        return found[0]

    return lambda text: _COMMAND.sub(link, text)


def _asked(who: Asked, pinged: Collection[int]) -> str:
    name = f"<@{who.user}>" if who.user in pinged else f"**{escape(who.name)}**"
    return f"{name} ({escape(who.part)})" if who.part else name


def _render(line: Line, link: Linker, pinged: Collection[int]) -> str:
    if line.style == "code":
        return line.text.replace("`", f"`{_ZERO_WIDTH}")
    text = link(escape(line.text))
    if line.style == "heading":
        return f"\n**{text}**"
    if line.style == "note":
        return f"*{text}*"
    if line.style == "small":
        return f"-# {text}"
    if line.style == "command":
        command, ends, options = link(line.label).rpartition(">")
        return f"{command}{ends} {options and f'`{options.strip()}`'}\n{text}".strip()
    if line.label:
        text = f"**{escape(line.label)}{':' if text else ''}** {text}".rstrip()
    if line.asks:
        text = f"> {', '.join(_asked(each, pinged) for each in line.asks)}: {text}"
    if line.until:
        text += f" · due <t:{line.until}:R>"
    return f"<#{line.channel}> {text}" if line.channel else text


def _short_enough(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        while length(text := line.text) > _LONGEST_LINE:
            fits = len(shorten(text, _LONGEST_LINE)) - 1
            cut = text.rfind(" ", fits // 2, fits) + 1 or fits
            yield replace(line, text=text[:cut].rstrip(), until=0)
            line = replace(line, text=text[cut:], label="", channel=0, asks=())
        yield line


def screens(
    lines: Iterable[Line], most: int, link: Linker = str, pinged: Collection[int] = ()
) -> list[str]:
    """The lines as markdown, split so that no screen is longer than `most`.

    Whoever is `pinged` is mentioned where a line asks something of them.
    """
    texts, fenced = [""], False
    for line in _short_enough(lines):
        text, is_code = _render(line, link, pinged), line.style == "code"
        room = most - length(texts[-1]) - 2 * len(_FENCE) - 2
        if length(text) > room or (line.style == "heading" and room < most // 8):
            if fenced:
                texts[-1] += _FENCE
            texts, fenced = [*texts, ""], False
        if is_code != fenced:
            texts[-1] += _FENCE + "\n"
            text = text.lstrip("\n")  # a code block brings its own spacing
        texts[-1] += text + "\n"
        fenced = is_code
    if fenced:
        texts[-1] += _FENCE
    return [text.strip() for text in texts]
