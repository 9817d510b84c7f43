"""A stat line as its name and a list of items, with those that are not understood among them."""

from rules.carwars.garage.data.catalogue import CATALOGUE
from rules.carwars.garage.reader import armour, arms, build, extras, items, totals
from rules.carwars.garage.reader.items import Item, Unknown, Weapons, Written
from rules.carwars.garage.reader.words import DASH, MINUS, SEPARATORS, UNREAD, Cursor, Reader
from rules.text.names import LINE_BREAK

_READERS: tuple[Reader[[], Item], ...] = (
    *(build.body, build.heading, build.chassis, build.suspension, build.plant, build.tyres),
    *(build.people, armour.armour_heading, armour.armour_points, armour.armour_sum),
    *(armour.guards, armour.accessories, totals.total, totals.cargo_note),
    *(extras.extra, arms.turret, arms.weapons),
)
_JOINERS = ("and", "with", "plus", "+", "a", "an", MINUS)
_WORDS_BEFORE_THE_BODY = 24


def take_name(cursor: Cursor) -> str:
    """The name is whatever stands before the body, if a colon, dash or line break parts them."""
    cursor.attempt(build.body)
    candidates = []
    for start in range(max(cursor.at, 1), min(len(cursor.words), _WORDS_BEFORE_THE_BODY)):
        cursor.at = start
        before, word = cursor.words[start - 1 : start + 1]
        parted = before.text in (":", DASH) or word.starts_line
        hyphened = "-" in cursor.text[before.end : word.start]
        if (parted or hyphened) and (found := cursor.attempt(build.body)):
            is_whole = cursor.at_a_stop and cursor.peek() != DASH
            if CATALOGUE.bodies[found.body].kind != "sidecar" and not _is_a_plant(cursor, start):
                candidates.append((not parted, not is_whole, start))
    cursor.at = min(candidates)[-1] if candidates else 0
    if not cursor.at:
        return ""
    name = cursor.text[: cursor.words[cursor.at].start].replace(LINE_BREAK, " ")
    name = " ".join(name.split()).strip(" :=-–—*_#")
    return name[5:].strip() if name.lower().startswith("name:") else name


def _is_a_plant(cursor: Cursor, start: int) -> bool:
    """A body such as `medium cycle` also begins the name of a plant."""
    cursor.at = start
    return cursor.peek(-2) in ("plant", "pp") or bool(build.plant(cursor))


def _longest_item(cursor: Cursor, last: Item | None) -> Item | None:
    in_the_armour = isinstance(last, items.ArmourHeading | items.ArmourPoints)
    if in_the_armour and (points := cursor.attempt(armour.armour_points)):
        return points  # `L15 R15` is not fifteen lasers on the right
    start = end = cursor.at
    longest = None
    for read in _READERS:
        cursor.at = start
        if (item := read(cursor)) is not None and cursor.at > end:
            longest, end = item, cursor.at
    cursor.at = end
    return longest


def _armour_begins(cursor: Cursor) -> bool:
    return cursor.peek(-1) not in ("body", "component") and cursor.could(armour.armour_heading)


def _skip_unknown(cursor: Cursor) -> None:
    while True:
        if not cursor.skip_brackets():
            cursor.at += 1
        if cursor.at_a_stop or cursor.peek() == UNREAD or _armour_begins(cursor):
            return


def items_in(cursor: Cursor, most_unknown: int) -> list[Written]:
    """Items need no commas between them. But a strange word may change the sense of those beside
    it, as in `laser battery`, so then all is given up back to a stop, an `and` or a bracket.
    """
    found: list[Written] = []
    sure, clause, unknown = 0, 0, 0  # how many items stand, and the word after the last of those
    while cursor.peek() and unknown <= most_unknown:
        last = found[-1].item if found else None
        stands_alone = (
            isinstance(last, items.ArmourPoints | items.Total) and not cursor.peek().isdigit()
        )
        if stands_alone or cursor.at_a_stop or cursor.peek() in (*_JOINERS, "(", UNREAD):
            sure, clause = len(found), cursor.at
        if cursor.peek() == UNREAD:
            text = cursor.written(cursor.at, cursor.at + 1).partition("[")[2][:-1]
            found.append(Written(Unknown(), text))
        closes_armour = isinstance(last, items.ArmourPoints) and cursor.skip(")")
        if closes_armour or cursor.skip(*SEPARATORS, UNREAD):
            sure, clause = len(found), cursor.at
            continue
        joined, is_paired = cursor.at, cursor.peek() == "and" and cursor.peek(-1) != ","
        cursor.skip_all(*_JOINERS)
        start = cursor.at
        if item := _longest_item(cursor, last):
            if isinstance(last, Weapons) and isinstance(item, Weapons) and is_paired:
                last, item = arms.beside(last, item)
                found[-1] = Written(last, found[-1].text)
            found.append(Written(item, cursor.written(start, cursor.at)))
            continue
        cursor.at = joined
        _skip_unknown(cursor)
        clause += cursor.words[clause].text in ("and", "plus") and cursor.at > clause + 1
        found[sure:] = [Written(Unknown(), cursor.written(clause, cursor.at))]
        sure, clause, unknown = len(found), cursor.at, unknown + 1
    return found
