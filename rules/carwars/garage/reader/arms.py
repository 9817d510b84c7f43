"""The readers of weapons and turrets."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.carwars.data.weapons import WEAPONS, Weapon
from rules.carwars.garage.data.catalogue import CATALOGUE
from rules.carwars.garage.reader.extras import extra, follows_each, trailing
from rules.carwars.garage.reader.items import Extra, Load, Place, Turret, Weapons, of_kind
from rules.carwars.garage.reader.places import place, places
from rules.carwars.garage.reader.words import Cursor, Phrases, any_of, names_in

_OTHER_NAMES = {
    "Vulcan": "vulcan-machine-gun",
    "Vulcan MG": "vulcan-machine-gun",
    "heavy MG": "heavy-machine-gun",
    "AT gun": "anti-tank-gun",
    "recoilless": "recoilless-rifle",
    "multi-fire rocket": "multi-fire-rocket-pod",
    "MFR pod": "multi-fire-rocket-pod",
    "light FT": "light-flamethrower",
    "HD flamethrower": "heavy-duty-flamethrower",
    "paint sprayer": "paint-spray",
}
_AMMUNITION = names_in(CATALOGUE.ammunition)
_SHOTS = any_of("shot", "round", "ammunition", "spike", "mine", "rocket", "shell")
_IN_SIDECAR = any_of("in sidecar", "in the sidecar", "on sidecar", "on the sidecar")
_A_PAIR = any_of("pair of", "a pair of")
_LINKED, _SIDECAR = "linked", "sidecar"

Detail = str | list[Place] | Turret | Load | Extra


def weapon_names(weapons: Mapping[str, Weapon]) -> Phrases[str]:
    short = {name: key for key, each in weapons.items() for name in each.short}
    return Phrases(_OTHER_NAMES | short | {key: key for key in weapons})


CATALOGUE_WEAPONS = weapon_names(WEAPONS)


def in_sidecar(cursor: Cursor) -> str | None:
    return _SIDECAR if cursor.take(_IN_SIDECAR) else None


def turret(cursor: Cursor) -> Turret | None:
    size = cursor.number() or 0
    if size and not (size in CATALOGUE.turrets and cursor.skip("space")):
        return None
    return Turret(size) if cursor.skip("turret", "turreted") else None


def _in_turret(cursor: Cursor) -> Turret | None:
    if cursor.peek() == "," and cursor.peek(1) in ("in", "mounted"):
        cursor.skip(",")
    cursor.skip_all("mounted", "in", "a", "the", "top")
    return turret(cursor)


def _linked(cursor: Cursor) -> str | None:
    """Read `linked`, unless it is the first word of the next weapon."""
    if cursor.peek() == "," and cursor.peek(2) in (",", ".", ";", ""):
        cursor.skip(",")
    return _LINKED if cursor.skip("linked") and not cursor.sees(cursor.weapons) else None


def _load(cursor: Cursor, weapon: str) -> Load | None:
    shots = cursor.number()
    counted = cursor.take(_SHOTS)
    if counted:
        cursor.skip("of")
    cursor.skip("normal", "standard", "regular")
    kind = cursor.take(_AMMUNITION) or ""
    if not (cursor.take(_SHOTS) or counted or kind) or not (kind or shots is not None):
        return None
    if kind and weapon not in CATALOGUE.ammunition[kind].weapons:
        return None
    cursor.skip("each")
    return Load(shots, kind)


def _extra(cursor: Cursor) -> Extra | None:
    found = extra(cursor)
    if not found or found.what in ("body-armour", "plant-extra"):
        return None
    if found.what == "computer" and not CATALOGUE.computers[found.kind].one_weapon:
        return None
    cursor.skip("each")
    return found


def _leading(cursor: Cursor) -> Detail | None:
    if cursor.skip("linked"):
        return _LINKED
    if kind := cursor.take(_AMMUNITION):
        return Load(None, kind)
    if cursor.skip("turret", "turreted"):
        cursor.skip("mounted")
        return Turret(0)
    if cursor.peek()[1:] and (where := place(cursor)):  # a lone L is a laser
        cursor.skip("mounted", "firing", "facing")
        return [where]
    return None


def _turret_with(cursor: Cursor) -> Turret | None:
    found = turret(cursor)
    return found if cursor.skip("with", "holding", ":") else None


def _times(cursor: Cursor) -> int | None:
    return cursor.count() if cursor.skip("x") else None


def _spread(where: list[Place], count: int | None) -> list[Place] | None:
    """Give one place for each weapon, if the numbers agree."""
    if all(each.count for each in where):
        spread = [each for each in where for _ in range(each.count or 0)]
        return spread if count in (None, len(spread)) else None
    share, left_over = divmod(count or len(where), len(where))
    if left_over or any(each.count for each in where):
        return None
    return [each for each in where for _ in range(share)]


def weapons(cursor: Cursor) -> Weapons | None:
    details: list[Detail] = []
    if holder := cursor.attempt(_turret_with):
        details.append(holder)
    count = 2 if cursor.take(_A_PAIR) else cursor.count()
    while not cursor.sees(cursor.weapons) and len(details) < 4:
        if not (detail := cursor.attempt(_leading)):
            return None
        details.append(detail)
    if not (weapon := cursor.take(cursor.weapons)):
        return None
    plural, count = cursor.took_plural, count or cursor.attempt(_times)
    named = unread = cursor.at

    def read_detail(cursor: Cursor, attached: bool) -> Detail | None:
        """Each sort comes once, so that a second is left for the next item."""
        nonlocal count, unread
        is_several = plural or (count or 1) > 1
        is_several |= any(len(each) > 1 for each in of_kind(list, details))
        of_others_too = not is_several and follows_each(cursor)
        is_placed = any(isinstance(each, list | Turret) for each in details)
        found: Detail | None = cursor.attempt(_linked) or in_sidecar(cursor)
        if not (found or is_placed):
            found = cursor.attempt(_in_turret) or cursor.attempt(places, is_several or attached)
            said = set(cursor.since(unread))
            # As in `2 HRs on each side`, but not in `2 HRs, one each left and right`.
            if isinstance(found, list) and said & {"each", "per"} and not found[0].count:
                found, count = [replace(each, count=count) for each in found], None
        if not found and of_others_too:
            return None  # which others is anyone's guess
        if not (found or any(each.shots for each in of_kind(Load, details))):
            found = cursor.attempt(_load, weapon)
        if not found and attached:
            found = cursor.attempt(_extra)
        if found:
            details.append(found)
            unread = cursor.at
        return found

    leading = list(details)
    following = trailing(cursor, read_detail)
    for_each = any(word in ("each", "both") for word in cursor.since(named))
    following = [replace(e, each=for_each) if isinstance(e, Extra) else e for e in following]
    found = _gathered(cursor, weapon, count or cursor.attempt(_times), plural, leading + following)
    return found and replace(found, links_back=_LINKED in following and not found.places[1:])


def beside(first: Weapons, second: Weapons) -> tuple[Weapons, Weapons]:
    """In `MG and RL left` or `turret with MG and LL`, one place is meant for both."""
    if None in first.places and len(set(second.places)) == 1:
        return replace(first, likely=second.places[0]), second
    if None in second.places and first.turret:
        return first, replace(second, likely=first.places[0])
    return first, second


def _gathered(
    cursor: Cursor, weapon: str, count: int | None, plural: bool, details: list[Detail]
) -> Weapons | None:
    loads = of_kind(Load, details)
    kinds = {each.ammunition for each in loads} - {""}
    if any(weapon not in CATALOGUE.ammunition[kind].weapons for kind in kinds):
        return None
    shots = next((each.shots for each in loads if each.shots is not None), None)
    mounts = [each for each in details if isinstance(each, list | Turret)]
    if mounts[1:] or not (mounts or cursor.at_a_stop or cursor.peek() == "and"):
        return None
    mount = mounts[0] if mounts else []
    holder, where = (mount, [Place("top")]) if isinstance(mount, Turret) else (None, mount)
    is_several = plural and len(where) < 2
    count_assumed = is_several and not (count or any(each.count for each in where))
    count = 2 if count_assumed else count
    spread = _spread(where, count) if where else [None] * (count or 1)
    if not spread:
        return None
    return Weapons(
        weapon,
        tuple(spread),
        holder,
        _LINKED in details,
        _SIDECAR in details,
        Load(shots, min(kinds, default="")),
        of_kind(Extra, details),
        count_assumed,
    )
