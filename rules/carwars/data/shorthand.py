"""Reading a maneuver as a player types it."""

import re

from rules.carwars.data.maneuvers import MANEUVERS, SHARPEST, Maneuver
from rules.text.lines import spoken
from rules.text.names import fold, pick
from rules.text.refusals import Refusal

_STRAIGHT = ("straight", "straight-on", "straight-ahead", "ahead", "forward", "forwards", "↑")
_ALSO_WRITTEN = {
    r"[.!]$": "",
    "\N{FRACTION SLASH}": "/",
    "\N{PRIME}{2}|[“”]": '"',
    r"(?<=\.[0-9])0\b|(?<=\b1)\.0\b": "",
    r"\bthree-quarters?\b": "3/4",
    r"\bquarter\b": "1/4",
    r"\bhalf(?:-an)?\b": "1/2",
    "[↰←]": "-left-",
    "[↱→]": "-right-",
    r"(?<=[a-z])(?=[0-9])": "-",
    r"(?<=[0-9])-?(?:°|º|degrees?\b|deg\b)": "-",
    r"\bl\b": "left",
    r"\br\b": "right",
    r"\b(?:(?:in|at)-)?inch(?=-[0-9])": "at",
    r"\b(?:in-a-skid|skidded)\b": "skid",
    **{rf"\b{spelling}\b": kind for kind, row in MANEUVERS.items() for spelling in row.also},
    r"\bturn\b": "",
}
_QUARTERS = {"1/4": 1, ".25": 1, "1/2": 2, ".5": 2, "3/4": 3, ".75": 3, "1": 4}
_LENGTH = rf"(?<![0-9])0?({'|'.join(map(re.escape, _QUARTERS))})(?![0-9/.])(?:\"|-?in(?:ch)?\b)?"
_CONTROLLED = re.compile(
    rf"(?:controlled-)?skid-(?:of-)?{_LENGTH}"
    rf"|(?:(?:with|into)-a-)?(?!1-skid){_LENGTH}-(?:controlled-)?skid"  # a bare 1 is an angle
)
_WHICH_LENGTH = "A controlled skid is 1/4, 1/2, 3/4 or 1 inch, as in left 45 skid 1/2."
_ANY_KIND = "|".join(sorted(MANEUVERS, key=len, reverse=True))


def read_maneuver(typed: str, on_a_map: bool = True) -> Maneuver | None:
    """Read such as `left 45` or `swerve 30 left at 2`. Straight on is None."""
    text = fold(typed)
    for written, meant in _ALSO_WRITTEN.items():
        text = re.sub(written, meant, text)
    if text in _STRAIGHT:
        return None

    def take(pattern: str) -> str:
        nonlocal text
        found = re.search(rf"\b(?:{pattern})\b", text)
        text = text.replace(found[0], "", 1) if found else text
        return found[0] if found else ""

    inch = int(take("at-[1-9][0-9]?")[3:] or 0) or None
    length = _CONTROLLED.search(text)
    text, controlled = (
        _CONTROLLED.sub("", text, 1),
        _QUARTERS[length[1] or length[2]] if length else 0,
    )
    if "controlled" in text or re.search(r"skid-[0-9]*[./]", text):
        raise Refusal(_WHICH_LENGTH)
    kind = pick(take(_ANY_KIND) or "bend", MANEUVERS, "maneuver")
    side, skid = take("left|right"), bool(take("skid"))
    angle, row = int(take("[1-9][0-9]{0,2}") or 0), MANEUVERS[kind]
    if skid and text.strip('-",').isdigit():
        raise Refusal(_WHICH_LENGTH)
    is_odd = (
        (row.stunt and (angle or skid)) or (side and row.side == "none") or (skid and controlled)
    )
    if text.strip('-",') or is_odd:
        raise Refusal(
            f"I cannot read “{typed}”. Try straight, left 45, drift right or swerve left 30. "
            "To brake or stop, give speed."
        )
    most = max(row.angles, default=SHARPEST)
    if angle > most:
        raise Refusal(f"I cannot read “{typed}”: a {spoken(kind)} turns by {most}° at most.")
    if on_a_map and not side and row.side == "needed":
        raise Refusal(f"Which way is the {spoken(kind)}? Add left or right.")
    return Maneuver(kind, angle or None, side, skid, inch, controlled)
