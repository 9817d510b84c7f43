"""Names for saved rolls: which can be told from dice, and putting the dice in a name's place."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches

from rules.notation.tree import Expression, Negative, Operation, spell
from rules.text.names import fold, listed
from rules.text.refusals import Question, Refusal, require

Parse = Callable[[str], Expression]

_IN_A_WORD = r"[\w'’\u0300-\u1dff]"  # many scripts write their vowels as marks, which \w lacks
_NAME = re.compile(rf"[^\W\d_](?:{_IN_A_WORD}| (?=\w)|-(?=[^\W\d_]))*")
_ODD_DIE = "d997"  # tried in a name's place, to see whether dice could stand there
_MODIFIERS = re.compile(r"(?: ?[-+−–] ?[0-9]+(?![0-9]| ?[*/×÷%]|d))*", re.IGNORECASE)
_SIGN = r"[-+−–*/×÷%<>=≥≤≠]"


def _reading(text: str, parse: Parse) -> str:
    """The dice that a text stands for, in our spelling, or nothing if it is no roll."""
    try:
        return str(parse(text))
    except Question as question:
        return _reading(str(next(iter(question.answers.values()))), parse)
    except Refusal:
        return ""


def check_name(name: str, parse: Parse) -> None:
    """Refuse a name that is a roll, or the first words of one."""
    starts_a_roll = any(_reading(f"{name} {rest}".strip(), parse) for rest in ("", "1d6", "red"))
    if starts_a_roll or re.match(r"[0-9]*d(?: ?[0-9%]|ic?e$|$)", name, re.IGNORECASE):
        raise Refusal(f"“{name}” could be read as dice. Choose another name, such as attack.")
    require(
        _NAME.fullmatch(name),
        f"“{name}” cannot name a roll. Begin with a letter, and use only letters, digits and "
        "spaces, so that a sum such as attack+2 has one meaning.",
    )


def _pattern(name: str) -> str:
    words = (re.sub("['’]", "['’]", re.escape(word)) for word in re.split("[ _-]", name))
    return "(?:[ _]|-(?![0-9]))".join(words)


def _takes_dice(before: str, parse: Parse) -> bool:
    """Whether dice can follow this text, which they cannot inside a label."""
    closing = "".join(
        end * (before.count(start) - before.count(end)) for start, end in ("()", "{}")
    )
    return _ODD_DIE in _reading(f"{before}1{_ODD_DIE}{closing}", parse)


def _in_its_place(name: str, saved: str, before: str, after: str, parse: Parse) -> tuple[str, str]:
    """The saved roll as it is to be written between two texts, and what is left of the second."""
    before = before.rpartition(";")[2].strip()
    if not (before or after.partition(";")[0].strip()):
        return saved, after
    part, *others = parse(saved).parts
    if others or (before and part.repeats > 1):
        raise Refusal(f"{name} is several rolls, so type its name alone. It takes /roll's options.")
    root, dice = part.root, spell(part.root)
    if part.is_a_test and isinstance(root, Operation):
        modifiers = found[0] if (found := _MODIFIERS.match(after)) else ""
        after = after.removeprefix(modifiers)
        rolled = spell(root.left)
        target = dice.removeprefix(rolled)
        has_its_target = _reading(dice + after.partition(";")[0], parse).endswith(target)
        if re.search(f"{_SIGN}$", before) or not has_its_target:
            raise Refusal(f"{name} is the test {dice}, so it takes only a number, as in {name}+2.")
        dice = rolled + modifiers + target
    elif isinstance(root, Operation | Negative):
        dice = f"({dice})"
    return f"{part.repeats}#{dice}" if part.repeats > 1 else dice, after


def spelled_out(text: str, saved: Mapping[str, str], parse: Parse) -> tuple[str, list[str]]:
    """The text with the saved dice wherever a name stands for dice, and the names that did."""
    names = sorted(saved, key=len, reverse=True)
    any_name = "|".join(f"({_pattern(name)})" for name in names)
    pattern = re.compile(rf"(?:(?<!\w)|(?<=[0-9]x))(?:{any_name})(?!{_IN_A_WORD})", re.IGNORECASE)
    done, rest, used = "", text, list[str]()
    while names and (found := pattern.search(rest)):
        done, rest = done + rest[: found.start()], rest[found.end() :]
        name, dice = names[(found.lastindex or 0) - 1], found[0]
        if _takes_dice(done, parse):
            if not used and re.search(r"[-−–—] $", done) and _reading(text, parse):
                raise Refusal(
                    f"Is {name} a label or your saved roll? For a label, put # in place of the "
                    "dash. To take it away, leave out the space after the dash."
                )
            dice, rest = _in_its_place(name, saved[name], done, rest, parse)
            used.append(name)
        done += dice
    if names and not used:
        _refuse_a_near_miss(text, names, parse)
    return done + rest, used


def _refuse_a_near_miss(text: str, names: list[str], parse: Parse) -> None:
    by_fold, typed = {fold(name): name for name in names}, _NAME.match(text)
    if typed and (near := get_close_matches(fold(typed[0]), by_fold)) and not _reading(text, parse):
        meant = listed((by_fold[each] for each in near), "or")
        raise Refusal(f"You have no saved roll called “{typed[0]}”. Did you mean {meant}?")


def completions(text: str, names: list[str], parse: Parse) -> list[str]:
    """Ways to finish a name. Enter picks the first, so dice and whole names get no other."""
    if text.lower() == "d" or _reading(text, parse):
        return []
    typing = _NAME.match(text)
    start, rest = (fold(typing[0]), text[typing.end() :]) if typing else ("", text)
    if any(start == fold(name) or start.startswith(f"{fold(name)}-") for name in names):
        return [text, *(name for name in names if fold(name).startswith(fold(text) + "-"))]
    return [name + rest for name in names if (start or not rest) and start in fold(name)]
