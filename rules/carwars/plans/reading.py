"""Reading a plan's terms as players type them. Each fault names its place and the allowed forms."""

import re
from collections.abc import Callable
from contextlib import suppress

from rules.carwars.arena.mechanics.marks import read_mark
from rules.carwars.car import Car
from rules.carwars.data.charts import TOP_SPEED
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.plans.terms import (
    ASK,
    FOLLOWED,
    HOLD,
    MAX,
    MOST_MOVES,
    NOW,
    USUAL_CHANCE,
    Aim,
    AimKind,
    Dropping,
    Firing,
    Listed,
)
from rules.carwars.state import Duel
from rules.core.tactics import has_an_aim
from rules.space.plane import read_pose
from rules.text.measures import mixed, read_fraction
from rules.text.names import fold
from rules.text.refusals import Refusal, require

FindRival = Callable[[str], Car]  # by what was typed, or a refusal

_MOVES = (
    "Give a list, such as left 15, straight, drift right. Or give one aim: towards Rig, towards "
    "nearest, ram Rig, away from Rig, to 12,8, course or straight."
)
_FIRE = "Give hold, ask, a least chance such as 40%, or a target first, as in Rig's tyres 25%."
_AIMS: dict[AimKind, str] = {
    "towards": "towards?|chase|follow|attack",
    "ram": "ram",
    "away": "away(?: from)?|flee(?: from)?|run (?:away(?: from)?|from)",
    "to": "(?:go |drive )?to",
}
NO_GOAL = "This game has no goal to set a course for."
_COURSE = ("course", "the-course", "race")
_ANYONE = re.compile(r"(?:the-)?(?:nearest|closest|best|any|anyone|)(?:-?(?:target|rival|car))?")
_BETWEEN_MOVES = r"[,;]\s*(?:and\b)?\s*(?:then\b)?|\b(?:and )?then\b|\band\b|->"
_PLAIN_MOVE = r"straight|s\b|drift (?:left|right)|(?:left|right|l|r) ?[0-9]{1,2}"
_PLAIN_LIST = re.compile(rf"(?:{_PLAIN_MOVE})(?: +(?:{_PLAIN_MOVE}))+", re.IGNORECASE)  # no commas
_TIMES = re.compile(r"([1-9]) ?[x×] ?(.+)|(.+?) ?[x×] ?([1-9])", re.IGNORECASE)
_FIGURE, _PER_CENT = r"(?P<least>[0-9]{1,3})", r" ?(?:%|per ?cent)"
_CHANCE = rf"{_FIGURE}{_PER_CENT}\+?(?: or (?:better|more))?"
# A name can hold digits too, so these are tried in turn until one reads.
_FIRINGS = (
    rf"(?P<whom>.*?)(?:,? (?:at|if|on))?[, ]*\b{_CHANCE}",
    rf"(?P<whom>){_FIGURE}",
    r"(?P<whom>.+)(?P<least>)",
    rf"{_CHANCE}[, ]*(?P<whom>.+)",
    rf"(?P<whom>.+?),? {_FIGURE}",
)
_WHEN = re.compile(
    r"[, ]+(?:(now)|(?:when |if )?(followed|chased)|(?:in |at |on )?(?:phase ?)?([0-9]{1,2}))$",
    re.IGNORECASE,
)


def _read_aim(game: Duel, find: FindRival, typed: str) -> Aim | None:
    for kind, words in _AIMS.items():
        if found := re.fullmatch(rf"(?:{words})\b:? *(.*)", typed, re.IGNORECASE):
            if point := read_pose(found[1].strip("().")) if kind in ("to", "towards") else None:
                game.floor.need_inside(point.xy)
                return Aim("to", point=(round(point.x, 2), round(point.y, 2)))
            return Aim("towards" if kind == "to" else kind, _read_rival(find, found[1]))
    return None


def _read_rival(find: FindRival, typed: str) -> int:
    with suppress(Refusal):
        return find(typed).id
    try:
        return find(typed.rstrip(".")).id
    except Refusal:
        if _ANYONE.fullmatch(fold(typed).rstrip(".")):
            return 0
        raise


def _read_move(typed: str) -> Maneuver | None:
    require(not re.match("reverse|back", typed, re.IGNORECASE), "Reverse is a speed below 0.")
    is_a_speed = re.match("stop|brake|slow|accel|speed|faster", typed, re.IGNORECASE)
    require(not is_a_speed, "Give that as speed, which is the mph to reach.")
    maneuver = None if fold(typed) == "s" else read_maneuver(typed)
    if maneuver:
        require(not maneuver.lacks_angle, f"Add the angle of the {maneuver.name}.")
        has_its_side = maneuver.side or not maneuver.needs_a_side(on_a_map=True)
        require(has_its_side, f"Add left or right to the {maneuver.name}.")
    return maneuver


def _read_list(typed: str) -> Listed:
    items = [each.strip() for each in re.split(_BETWEEN_MOVES, typed, flags=re.IGNORECASE)]
    if _PLAIN_LIST.fullmatch(typed):
        items = re.findall(_PLAIN_MOVE, typed, re.IGNORECASE)
    moves: list[Maneuver | None] = []
    for item in filter(None, items):
        repeated = _TIMES.fullmatch(item)
        one, times = (
            (repeated[2] or repeated[3], repeated[1] or repeated[4]) if repeated else (item, 1)
        )
        try:
            moves += [_read_move(one)] * int(times)
        except Refusal as refusal:
            why = (
                ""
                if str(refusal).startswith("I cannot read") and ":" not in str(refusal)
                else f" {refusal}"
            )
            raise Refusal(f"I cannot read move {len(moves) + 1}, “{item}”.{why}") from None
    require(moves, "There is no move in that.")
    require(len(moves) <= MOST_MOVES, f"A list holds {MOST_MOVES} moves, not {len(moves)}.")
    return Listed(moves)


def read_route(game: Duel, find: FindRival, typed: str) -> Aim | Listed:
    try:
        if fold(typed) in _COURSE:
            require(has_an_aim(game.contest.goals), NO_GOAL)
            return Aim("course")
        route = _read_aim(game, find, typed) or _read_list(typed)
    except Refusal as refusal:
        raise Refusal(f"In moves: {refusal} {_MOVES}") from None
    is_a_word = route == (None,) and fold(typed) != "s"
    return Aim("straight") if is_a_word else route


def read_speed(typed: str, step: float) -> str:
    if fold(typed) in (MAX, "flat-out", "maximum", "top"):
        return MAX
    figure, reverses = re.subn(r"^(?:[-−]|reverse|back) *", "", typed, flags=re.IGNORECASE)
    figure = re.sub(r" ?mph$", "", figure, flags=re.IGNORECASE)
    try:
        require(not figure.startswith("+"), "")
        mph = 0 if fold(typed) == "stop" else float(read_fraction(figure, "speed", TOP_SPEED))
    except Refusal:
        forms = "Give the mph to reach, such as 40, or max. Below 0 is reverse."
        raise Refusal(f"In speed: I cannot read “{typed}”. {forms}") from None
    require(not mph % step, f"In speed: speeds go in steps of {mixed(step)}, so {figure} is none.")
    return f"{-mph if reverses and mph else mph:g}"


def read_risk(typed: str) -> int:
    found = re.fullmatch(rf"{_FIGURE}(?:{_PER_CENT})?", typed, re.IGNORECASE)
    if not found or (chance := int(found[1])) > 100:
        raise Refusal(f"In risk: I cannot read “{typed}”. Give a chance from 0 to 100%, as in 17%.")
    return chance


def _read_mark_on(find: FindRival, typed: str) -> tuple[int, str]:
    """Read a target and any part of it. A name may hold anything, so the longest that fits wins."""
    words = typed.split()
    for length in range(len(words), 0, -1):
        name = " ".join(words[:length])
        for spelling in dict.fromkeys([name, re.sub(r"^at |['’]s?$", "", name, flags=re.I)]):
            with suppress(Refusal):
                target = find(spelling)
                break
        else:
            continue
        part = " ".join(words[length:])
        return target.id, part and read_mark(target, part)
    return _read_rival(find, re.sub(r"^at\b ?|['’]s\b.*", "", typed, flags=re.I)), ""


def read_firing(find: FindRival, typed: str) -> Firing:
    modes = {HOLD: HOLD, "hold-fire": HOLD, "none": HOLD, "no": HOLD, "never": HOLD, ASK: ASK}
    if mode := modes.get(fold(typed).removesuffix("-me")):
        return Firing(mode=mode)
    if fold(typed) in ("yes", "fire", "at-will"):
        return Firing()
    faults = []
    for found in filter(None, (re.fullmatch(each, typed, re.IGNORECASE) for each in _FIRINGS)):
        try:
            least = int(found["least"] or USUAL_CHANCE)
            require(least <= 100, "A chance is 100% at most.")
            return Firing(
                least, *(_read_mark_on(find, found["whom"]) if found["whom"] else (0, ""))
            )
        except Refusal as refusal:
            faults.append(refusal)
    raise Refusal(f"In fire: {faults[0]} {_FIRE}")


def read_dropping(game: Duel, find_dropper: Callable[[str], str], typed: str) -> Dropping:
    found, phases = _WHEN.search(typed), len(game.phase_order)
    when = NOW if not found or found[1] else FOLLOWED if found[2] else found[3].lstrip("0")
    try:
        is_real = when in (NOW, FOLLOWED) or 1 <= int(when or 0) <= phases
        require(is_real, f"The phases are 1 to {phases}.")
        return Dropping(find_dropper(typed[: found.start()] if found else typed), when)
    except Refusal as refusal:
        forms = "Give a dropper, and then now, a phase such as phase 2, or when followed."
        raise Refusal(f"In drop: {refusal} {forms}") from None
