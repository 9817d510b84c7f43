"""A list of miniatures, as players type it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from rules.batmobile.commands.options import labels
from rules.batmobile.state import Batmobile, Miniature
from rules.core.pages import MENU_SIZE
from rules.text.names import fold, listed, matches, name_list, pick
from rules.text.refusals import Refusal

LIST_LENGTH = 900  # This holds a whole menu of long names.
_NO_COUNTS = ("Two-Face",)
_PLURAL = re.compile(r"(?:(?<=ss)es|(?<![s'’])s|(?<=m)en)(?=$| with | of )", re.IGNORECASE)
_NOBODY = re.compile(r"(?:none|nobody|no[ -]?one|n/a|[-–—0])\.?", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|the|all(?: of)?(?: the)?) ", re.IGNORECASE)
_BOTH = re.compile(r"^both(?: of)?(?: the)? ", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D*?) ?#?([0-9]{1,2})(?: ?(?:[-–]|to) ?([0-9]{1,2}))?")


def singular(name: str) -> str:
    return _PLURAL.sub(lambda end: "an" if end[0].lower() == "en" else "", name, count=1)


def _kind_of(miniature: Miniature) -> str:
    return re.sub(" [0-9]+$", "", miniature.name)


def alike(name: str, miniatures: Iterable[Miniature]) -> list[Miniature]:
    """Both `thug` and `thugs` find Thug 1 and Thug 2."""
    kinds = [name, singular(name)]
    return [each for each in miniatures if matches(_kind_of(each), kinds)]


def names_in(text: str, game: Batmobile) -> list[str]:
    stored = [each.name for each in game.miniatures]
    return name_list(text, [*stored, *_NO_COUNTS], MENU_SIZE)


def _is_stored(name: str, game: Batmobile) -> bool:
    return bool(matches(name, labels(game.miniatures)) or alike(name, game.miniatures))


def _spelled_out(names: Iterable[str], game: Batmobile) -> Iterator[str]:
    """People shorten stored miniatures to `a thug`, `thug1`, `thugs 1-3` or `1 and 2`."""
    kind = ""  # A bare number is of the same kind as the last numbered name.
    for name in names:
        bare = _BOTH.sub("2 ", _ARTICLE.sub("", name))
        numbered = _NUMBERED.fullmatch(bare)
        same = alike(numbered[1] or kind, game.miniatures) if numbered else []
        kind = _kind_of(same[0]) if same else ""
        if matches(name, labels(game.miniatures)):
            yield name
        elif numbered and kind:
            first, last = sorted((int(numbered[2]), int(numbered[3] or numbered[2])))
            yield from (f"{kind} {number}" for number in range(first, last + 1))
        elif not _NOBODY.fullmatch(name):
            counted = names_in(bare, game)
            yield from counted if counted and _is_stored(counted[0], game) else [name]


def refuse_near_misses(listed_names: Iterable[int | str], game: Batmobile) -> None:
    """Dice that were rolled for a mistyped name could not be taken back."""
    stored = {fold(each.name): each.name for each in game.miniatures}
    for name in listed_names:
        if isinstance(name, str) and (near := get_close_matches(fold(name), stored, 1, 0.8)):
            raise Refusal(
                f"There is no stored miniature called “{name}”. Did you mean {stored[near[0]]}? "
                "If not, list it under others."
            )


def read_list(text: str, game: Batmobile, free: Sequence[Miniature]) -> list[int | str]:
    """Give the id of each stored miniature, and the name of any other, in the order typed."""
    names, free = list(_spelled_out(names_in(text, game), game)), list(free)
    stored = {each.name: each for each in game.miniatures}
    to_come, found = Counter(names), list[int | str]()
    for name in names:
        if matches(name, stored):
            kind = [stored[pick(name, stored, "stored miniature")]]
        elif not (kind := alike(name, game.miniatures)):
            found.append(name)
            continue
        left = [each for each in kind if each in free]
        every_one = names.count(name) == 1 and singular(name) != name
        chosen = left if every_one else left[:1]
        _need_enough(name, left, len(chosen) if every_one else to_come[name])
        to_come[name] -= 1
        found += [each.id for each in chosen]
        free = [each for each in free if each not in chosen]
    return found


def _need_enough(name: str, left: Sequence[Miniature], wanted: int) -> None:
    if len(left) < max(wanted, 1):
        raise Refusal(f"“{name}” is listed too often, or is neutralised already.")
    if wanted < len(left) and len({each.condition for each in left}) > 1:
        choices = listed((f"{each.name} ({each.condition})" for each in left), "or")
        raise Refusal(f"“{name}” could be {choices}. Name each by its number.")
