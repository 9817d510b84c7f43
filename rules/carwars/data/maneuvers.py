"""A maneuver with its side and its place in the move, as a player writes it."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.carwars.mechanics.maneuvers import KINDS, SHARPEST, Kind, Steering, how_sharp
from rules.core.vehicles import Key, Small
from rules.text.lines import spoken
from rules.text.names import fold, pick
from rules.text.refusals import Refusal

Stunt = Literal["wheelie", "come-down", "two-wheel", "jump"]

STUNTS: tuple[Stunt, ...] = get_args(Stunt)
# Where there is no counter to move:
NEEDS_NO_SIDE = ("bootlegger", "t-stop", "pivot", "wheelie", "come-down", "jump")
WIDEST_PIVOT = 180
_STRAIGHT = ("straight", "straight-on", "straight-ahead", "ahead", "forward", "forwards", "↑")
_ALSO_WRITTEN = {
    r"[.!]$": "",
    "[↰←]": "-left-",
    "[↱→]": "-right-",
    r"(?<=[a-z])(?=[0-9])": "-",
    r"(?<=[0-9])-?(?:°|º|degrees?\b|deg\b)": "-",
    r"\bl\b": "left",
    r"\br\b": "right",
    r"\b(?:(?:in|at)-)?inch\b": "at",
    r"\b(?:in-a-skid|skidded)\b": "skid",
    r"\btstop\b": "t-stop",
    r"\bbootleg\b": "bootlegger",
    r"\bend-wheelie\b": "come-down",
    r"\bturn\b": "",
}


class Maneuver(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: Kind | Stunt
    angle: Annotated[int, Meta(ge=1, le=WIDEST_PIVOT)] | None = None
    side: Key = ""
    skid: bool = False
    inch: Small | None = None

    @property
    def move(self) -> Steering | None:
        """None for a stunt, which steers nothing."""
        kind = next((kind for kind in KINDS if kind == self.kind), None)
        return kind and Steering(kind, self.angle, self.skid)

    @property
    def unskidded(self) -> "Maneuver":
        return Maneuver(self.kind, self.angle, self.side, inch=self.inch)

    @property
    def way(self) -> Literal[1, -1]:
        return -1 if self.side == "left" else 1

    @property
    def spelt(self) -> str:
        """As `read_maneuver` reads it."""
        words = ["" if self.kind == "bend" else spoken(self.kind), self.side, self.angle]
        words += ["skid" if self.skid else "", f"at {self.inch}" if self.inch else ""]
        return " ".join(map(str, filter(None, words))).replace("t stop", "t-stop")

    @property
    def in_short(self) -> str:
        return re.sub(r"\b(l)eft(?: (?=[0-9]))?|\b(r)ight(?: (?=[0-9]))?", r"\1\2", self.spelt)

    def need_angle(self, option: str, prefix: str = "") -> None:
        if (move := self.move) and move.lacks_angle:
            raise how_sharp(
                move.kind, option, lambda angle: prefix + replace(self, angle=angle).spelt
            )

    def __str__(self) -> str:
        name = self.move or spoken(self.kind)
        return f"{name} {self.side}".strip() + (", skidded" if self.skid else "")


def read_maneuver(typed: str) -> Maneuver | None:
    """Such as `left 45`, `steep drift right` or `swerve 30 left at 2`. None for straight on."""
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
    kinds: tuple[Kind | Stunt, ...] = (*KINDS, *STUNTS)
    kind = pick(take("|".join(sorted(kinds, key=len, reverse=True))) or "bend", kinds, "maneuver")
    side, skid = take("left|right"), bool(take("skid"))
    turn = Maneuver(kind, int(take("[1-9][0-9]{0,2}") or 0) or None, side, skid, inch)
    if text.strip('-",') or (
        kind in STUNTS and (turn.angle or skid or (side and kind != "two-wheel"))
    ):
        raise Refusal(
            f"I cannot read “{typed}”. Try straight, left 45, drift right or swerve left 30. "
            "To brake or stop, give speed."
        )
    if (turn.angle or 0) > (most := WIDEST_PIVOT if kind == "pivot" else SHARPEST):
        raise Refusal(f"I cannot read “{typed}”: a {spoken(kind)} turns by {most}° at most.")
    if not turn.side and turn.kind not in NEEDS_NO_SIDE:
        raise Refusal(f"Which way is the {spoken(turn.kind)}? Add left or right.")
    return turn
