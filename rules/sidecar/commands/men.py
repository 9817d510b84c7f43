"""A list of men, as players type it."""

import re

from rules.sidecar.state import MOST_MEN, Man, new_man
from rules.text.names import NAME_LENGTH, look, name_list
from rules.text.refusals import Refusal, require

_HOW = "List each man's Morale, such as 3, 4 pinned, 2. With Panic and KIA: 3/4/8."

_VALUES = r"(\d\d?)(p?)(?:/(\d\d?)?(?:/(\d\d?)(?:/(\d\d?))?)?)?"
_MAN = re.compile(rf"(?:(\D+?):? )?{_VALUES}", re.ASCII | re.IGNORECASE)
_NO_NAME = re.compile(r"\b(an?|one|m[ae]n|at|of|with|morale)\b", re.IGNORECASE)
_A_STATE = re.compile(r"\b(p|x|(un)?pinned|wounded|killed|dead|panic|kia)\b", re.IGNORECASE)
_TIDYING = (
    (r"\s*/\s*", "/"),
    (r"(?<=\d) ?\(?p(inned)?\b\)?", "p"),
    (r"\b(\d\d?)((?:/\d*)+)p", r"\1p\2"),
    (r"(^|[,;] ?|and )pinned (\d\d?)", r"\1\2p"),
    (r"(?<=\d)x(?=\d)", "×"),
    (r"\.$", ""),
)
_NEXT_NUMBER = re.compile(r"(?<=\d)(p?) (?=\d)", re.IGNORECASE)
_NUMBERED_NAME = re.compile(r"\b(?!and\b|morales?\b|x\b)[^\W\d]+\.? \d\d? \d", re.IGNORECASE)


def read_men(typed: str) -> list[Man]:
    """Read `3, 4p and 2`, `Sgt Hale 5/6/8` or `4x3`, which is four men with Morale 3."""
    for pattern, tidy in _TIDYING:
        typed = re.sub(pattern, tidy, typed, flags=re.IGNORECASE)
    if found := _NUMBERED_NAME.search(typed):
        raise Refusal(
            f"“{found[0][-20:]}” could be one man or two. Leave numbers out of a name, "
            "and put a comma between one man and the next."
        )
    # So 3 4 is two men, and never three with Morale 4.
    items = name_list(_NEXT_NUMBER.sub(r"\1,", typed), most=MOST_MEN)
    require(items, _HOW)
    men = [_read_man(item, place) for place, item in enumerate(items, 1)]
    names = [look(man.name) for man in men]
    for place, man in enumerate(men, 1):
        if names.count(look(man.name)) > 1:
            man.name = f"{man.name[: NAME_LENGTH - 3]} {place}"
    return men


def _read_man(item: str, place: int) -> Man:
    found = _MAN.fullmatch(item)
    if not found or _A_STATE.search(found[1] or ""):
        raise Refusal(f"I cannot read “{item[:20]}” as a man. {_HOW}")
    name, morale, pinned, panic, kia, pinned_kia = found.groups()
    if pinned and not pinned_kia:  # A lone KIA is the one that his card shows now.
        kia, pinned_kia = None, kia
    man = new_man(f"Man {place}", morale=int(morale))
    man.pinned = bool(pinned)
    for value, text in (("panic", panic), ("kia", kia), ("pinned_kia", pinned_kia)):
        if text:
            setattr(man, value, int(text))
            man.stand_ins.remove(value)
    if name := " ".join(_NO_NAME.sub("", name or "").split()):
        man.rename(name)
    return man
