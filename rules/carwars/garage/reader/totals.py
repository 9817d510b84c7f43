"""The readers of the totals that a line prints, and its notes on cargo."""

from rules.carwars.garage.reader.items import CargoNote, Item, Total
from rules.carwars.garage.reader.words import DASH, MINUS, Cursor, Phrases, any_of

_LABEL = Phrases(
    {
        "acceleration": "acceleration",
        "top speed": "top_speed",
        "max speed": "top_speed",
        "TS": "top_speed",
        "HC": "hc",
        "handling class": "hc",
        "handling": "hc",
        "weight": "weight",
        "total weight": "weight",
        "cost": "cost",
        "total cost": "cost",
        "price": "cost",
    }
)
_POUNDS = any_of("pound")
_UNITS = Phrases({"pound": "pounds", "space": "spaces"})
_CARGO = any_of("cargo", "cargo capacity", "cargo space", "gear allocation")
_LADEN = Phrases(
    {"with cargo": True, "loaded": True, "fully loaded": True}
    | {"without cargo": False, "unloaded": False, "empty": False}
)
_CONDITIONS = {
    *("(", ")", "@", "+", "/", ",", ";", "mph", "at", "above", "over", "from", "or", "more", "and"),
    *("off", "on", "road", "offroad", "when", "with", "without", "cargo", "full", "fully", "load"),
    *("loaded", "unloaded", "empty", "max", "pound", "pounds", "spoiler", "airdam", "sidecar"),
}


def _condition(cursor: Cursor) -> bool | None:
    """Skip a bracket that gives a total at speed or off the road, and could hold no item."""
    start = cursor.at
    if not (cursor.peek(1)[:1].isdigit() and cursor.skip_brackets()):
        return None
    return all(word in _CONDITIONS or word[0].isdigit() for word in cursor.since(start)) or None


def _decimal_comma(cursor: Cursor) -> bool | None:
    """Read the end of `92,5`."""
    is_half = cursor.skip(",") and cursor.skip("5")
    return (is_half and (cursor.at_a_stop or cursor.peek() == "mph")) or None


def _figure(cursor: Cursor) -> float | None:
    sign = -1 if cursor.skip(MINUS) else 1
    word = cursor.peek()
    if not (word.isascii() and word.replace(".", "").isdigit()):
        return None
    cursor.at += 1
    return sign * (float(word) if "." in word else int(word))


def _price_follows(cursor: Cursor) -> bool:
    return cursor.peek() in (",", ";") and cursor.peek(1) == "$"


def total(cursor: Cursor) -> Item | None:
    if name := cursor.take(_LABEL):
        cursor.skip(":", DASH)
    in_dollars = cursor.skip("$")
    if (figure := _figure(cursor)) is None:
        return None
    if name == "top_speed" and cursor.attempt(_decimal_comma):
        figure += 0.5
    elif (in_dollars or name == "cost") and cursor.skip("k"):
        figure *= 1000
    unit = None
    if in_dollars or (not cursor.peek(1).isdigit() and cursor.skip("$")):
        unit = "cost"
    elif cursor.take(_POUNDS) or (not name and figure >= 100 and _price_follows(cursor)):
        unit = "weight"
    elif name in ("acceleration", "top_speed"):
        cursor.skip("mph")
    if not (name := name or unit) or unit not in (None, name):
        return None
    if name != "top_speed" and figure != int(figure):
        if name not in ("weight", "cost"):
            return None
        figure += 0.5
    cursor.attempt(_condition)
    if cursor.take(_LADEN):
        return CargoNote()
    return Total(name, figure if name == "top_speed" else int(figure))


def _cargo_amount(cursor: Cursor, units_taken: list[str]) -> str | None:
    after_a_comma = "," in cursor.skip_all(",", "and", "/")
    unit = None if _figure(cursor) is None else cursor.take(_UNITS)
    is_the_total = after_a_comma and unit == "pounds" and _price_follows(cursor)
    return None if is_the_total or unit in units_taken else unit


def cargo_note(cursor: Cursor) -> CargoNote | None:
    if not cursor.take(_CARGO):
        return None
    cursor.skip(":", "of")
    if cursor.skip_brackets():
        return CargoNote()
    units: list[str] = []
    while unit := cursor.attempt(_cargo_amount, units):
        units.append(unit)
    return CargoNote() if units else None
