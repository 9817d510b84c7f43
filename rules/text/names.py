"""Reading what players type: names, lists and numbers."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from rules.text.refusals import Refusal

NAME_LENGTH = 32
NOTE_LENGTH = 200
LINE_BREAK = "¶"  # stands for one, since a command's option is a single line
_JOINERS = "\u200c\u200d"  # emoji and some scripts need these two invisible characters
_UNPRINTABLE = ("Cc", "Cf", "Co", "Cs")
_BLANKS = re.compile("[\u034f\u115f\u1160\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_AS_ON_A_KEYBOARD = str.maketrans(
    dict.fromkeys("‘’\u201a\u201b\u02bb\u02bc\u00b4\u2032`", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u2010\u2011–—−", "-")
)
_STROKES = str.maketrans("øłđħ\u0131", "oldhi")  # accents that Unicode does not take apart

_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {word: str(number) for number, word in enumerate(_TO_TEN, 1)}
A_NUMBER_WORD = "|".join(NUMBER_WORDS)  # as a pattern
_AND = re.compile(r"(?:^|\s+)and\s+|\s*[&+]\s*", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"(?P<number>[0-9]{{1,9}}|{A_NUMBER_WORD})(?: ?[x×] | ?×| )(?P<name>.+)",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(r"(?P<name>.+?) \(?[x×] ?(?P<number>[0-9]{1,9})\)?", re.IGNORECASE)
Name = TypeVar("Name", bound=str)


def clean(text: str) -> str:
    """One line of text, without control, direction or invisible characters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept = (
        char
        for char in text
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNPRINTABLE
    )
    composed = unicodedata.normalize("NFC", "".join(kept))  # only now is an accent by its letter
    return " ".join(composed.split()).strip(_JOINERS + " ")


def paragraph(text: str) -> str:
    """Clean each line of the text, and join them with a mark where each ended."""
    return f" {LINE_BREAK} ".join(filter(None, map(clean, text.splitlines())))


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """The form in which names are compared: any case, spaces for hyphens, either spelling."""
    plain = re.sub(f"[{_JOINERS}]", "", unicodedata.normalize("NFKC", name).casefold())
    words = re.sub(r"[\s_-]+", "-", plain)
    return re.sub(r"\btire", "tyre", words).replace("armor", "armour").replace("center", "centre")


@lru_cache(maxsize=2048)
def look(name: str) -> str:
    """Names that a reader could not tell apart have one look, and no new name may share one.

    Stored games hold such pairs, so it is `fold` that has to differ between two names.
    """
    return fold(_BLANKS.sub("", name).translate(_AS_ON_A_KEYBOARD).strip())


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", look(name)).translate(_STROKES)
    return "".join(char for char in letters if not unicodedata.combining(char))


def matches(typed: str, names: Iterable[Name]) -> list[Name]:
    """The names that the typed text fits most closely."""
    candidates = list(names)
    for form in (fold, look, unaccented):
        wanted = form(typed)
        if found := [name for name in candidates if form(name) == wanted]:
            return found
    return []


def pick(typed: str, names: Iterable[Name], what: str) -> Name:
    """The one name that was typed. A near miss is suggested, never guessed."""
    by_fold = {fold(name): name for name in names}
    match matches(typed, by_fold.values()):
        case [only]:
            return only
        case [_, *_] as several:
            raise Refusal(f"“{typed}” could be {listed(several, 'or')}. Type it as it is spelled.")
    wanted = fold(typed)
    missing = f"There is no {what} called “{typed}”."
    near = [key for key in by_fold if wanted in key] or difflib.get_close_matches(wanted, by_fold)
    if near:
        raise Refusal(f"{missing} Did you mean {listed([by_fold[k] for k in near[:4]], 'or')}?")
    if by_fold:
        raise Refusal(f"{missing} Choose from {listed(by_fold.values(), 'or')}.")
    raise Refusal(f"{missing} There are none yet.")


def listed(items: Iterable[object], last: str = "and", most: int = 15) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def comma_list(text: str | None) -> list[str]:
    return list(filter(None, map(clean, (text or "").split(","))))


def name_list(text: str, known: Iterable[str] = (), most: int = 20) -> list[str]:
    """Read a list such as `Robin and Batgirl; 2 thugs`, with a name for each miniature or man.

    A known name is taken whole, even if it holds an "and" or starts with a number.
    """
    names: list[str] = []
    known = list(known)
    for part in filter(None, map(clean, re.split("[,;\n]", text))):
        for item in [part] if matches(part, known) else filter(None, _AND.split(part)):
            number, name = (1, item) if matches(item, known) else _counted(item)
            if not number or len(names) + number > most:
                raise Refusal(f"I cannot take “{item}”: a list holds 1 to {most} in all.")
            names += list(filter(None, [clean(name)])) * number
    return names


def _counted(item: str) -> tuple[int, str]:
    if not (found := _COUNT_FIRST.fullmatch(item) or _COUNT_LAST.fullmatch(item)):
        return 1, item
    return number_in(found["number"].lower()), found["name"]


def number_in(digits_or_word: str) -> int:
    return int(NUMBER_WORDS.get(digits_or_word, digits_or_word))


def whole_number(typed: object, what: str, low: int, high: int) -> int:
    text = str(typed).strip().replace("−", "-").replace("–", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text) or not low <= int(text) <= high:
        raise Refusal(f"{what} must be a whole number from {low} to {high}, not “{text[:20]}”.")
    return int(text)


def whole_numbers(typed: str, what: str, count: int, high: int) -> list[int]:
    words = typed.replace(",", " ").split()
    if len(words) != count:
        raise Refusal(
            f"{what} takes {count} numbers, separated by commas, and you gave {len(words)}."
        )
    return [whole_number(word, f"Each of {what}", 0, high) for word in words]


def yes_or_no(typed: object, what: str) -> bool:
    answers = {"yes": True, "true": True, "no": False, "false": False}
    if (word := str(typed).strip().lower()) not in answers:
        raise Refusal(f"{what} must be yes or no, not “{word[:20]}”.")
    return answers[word]
