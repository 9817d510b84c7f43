"""The modifiers of Dice Maiden, Avrae, Rollem, Roll20 and rpg-dice-roller, when a label holds one.

Rolling the dice without a modifier gives a wrong total that looks right, so each is refused.
"""

import re
from collections.abc import Iterator

from rules.notation.scanner import NO_CRITICALS, NO_SORTING

# These mean something with a number after them.
_WITH_A_NUMBER = (
    r"[bcdefhiklmprtwx]|[kdp][hl]|km|i[er]|i?rg|r[aor][hl]?|tl|d[ns]|c[fs]|mt|mi|ma|min|max|uo?"
    r"|adv|dis|ex|xo|wwc|fitd|aliens(?! )"
)
# These mean something with no number, and are no words.
_ALONE = "[kd][hl]|r[or]|c[fs]|ie|uo|ul|n[rs]|d?aro|gbs|hs[hkn]|fitd|mnm|wng"
# These need no number either, but further into a label they are more likely initials.
_INITIALS = r"[bcdefkmprsx]|(?-i:i)|s[ad]|mt|gb|ww|cpr|u(?! turn)"
# These are also words and names, so they count only where no word follows.
_WORDS = "[hilt]|ir|ra|km|m[ia][nx]?|taro|wit|aliens?|conan|plot|fudge|shadowrun|sil|cd|mm|ms"

_START = r"(?<![\w'’/#-])"
_END = r"(?![\w'’]|[-/][^\W\d_]{2})"
_NUMBER = r"(?:(?:[<>!]?=|<>|[<>]) ?)?-?[0-9]+"
_FLAG = f"(?:{_ALONE}|[bceimsu]|s[ad]|mt)"
_CHAIN = rf"{_FLAG}?(?:(?:{_WITH_A_NUMBER}) ?{_NUMBER})+(?:{_FLAG}|ds|[<>][0-9]+)?"
_ANY = rf"(?:{_CHAIN}|{_ALONE}|{_INITIALS}|(?:{_WORDS})[0-9]*){_END}"

_AT_THE_START = re.compile(
    rf"\(?(?:{_CHAIN}|{_ALONE}|{_INITIALS}){_END}|\(?(?:{_WORDS})[0-9]*\)?(?:$| {_ANY})", re.I
)
_FURTHER_IN = re.compile(rf"{_START}(?:{_CHAIN}|{_ALONE}|[bc]){_END}|&\{{", re.I)
_ANYWHERE = re.compile(_START + _ANY, re.I)
_BEFORE_A_PLACE = re.compile(r"\b(?:at|to|on|in|into|from|of|by|near|vs|square|space) $", re.I)

_ADVICE = {
    r"tl": "To count the dice that show 3 or less, write 4d6t<=3.",
    r"i?rg": "To reroll 5 or more, write ro>=5 for once, or rr>=5 until none is left.",
    r"km": "To keep the middle dice, drop both ends: 5d6dl1dh1.",
    r"adv|dis": "To roll an extra die and drop one, write 3d6dl1 or 3d6dh1.",
    r"c[fs]|c ?[0-9]": NO_CRITICALS,
    r"(?:n?s|s[ad]|ul)$": NO_SORTING,
    r"p$": "For a private roll, use the secret option.",
    r"[kdp][hl]?(?![a-z])|r[aor]?(?![a-z])|i?e(?!x)|ir|m[ia]|[tf](?![a-z])": (
        "Put it straight after its dice, as in 2d20kh1+2 or 6d10t8f1."
    ),
}


def _is_a_name(found: re.Match[str], counts: bool) -> bool:
    """Whether a letter further into a label is a square or a name, as in “to F7” or “plan b”."""
    word = found[0]
    if not re.fullmatch(r"[A-Za-z] ?[0-9]*", word):
        return False
    if _BEFORE_A_PLACE.search(found.string, 0, found.start()):
        return True
    if word[0] in "bcfBCF" and counts:
        return False
    return len(word) == 1 or word[0] in "BCFHLMPUWX"


def modifiers_in(label: str, counts: bool) -> Iterator[re.Match[str]]:
    """After a pool that `counts` successes, b, c and f are botches, cancelling and failures."""
    if found := _AT_THE_START.match(label):
        yield found
    yield from (each for each in _FURTHER_IN.finditer(label) if not _is_a_name(each, counts))


def is_only_modifiers(text: str) -> bool:
    return bool(text) and not _ANYWHERE.sub("", text).strip(" 0123456789")


def advice_on(modifier: str) -> str:
    for pattern, advice in _ADVICE.items():
        if re.match(pattern, modifier.strip("()"), re.I):
            return advice
    return "That is another bot's modifier, and /rule modifiers-of-dice lists ours."
