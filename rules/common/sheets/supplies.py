"""A vehicle's ammunition and damage in one line, for a planner."""

from collections import Counter
from collections.abc import Iterable

from rules.core.vehicles import Vehicle
from rules.text.lines import Line, spoken
from rules.text.names import listed

_MOST_PARTS = 3


def supplies_line(vehicle: Vehicle, loads: Iterable[tuple[str, int]]) -> Line:
    """`loads` has the rounds left in each weapon. The worst damage comes first."""
    rounds = Counter[str]()
    for kind, left in loads:
        rounds[spoken(kind)] += left
    ammunition = ", ".join(f"{left} {kind}" for kind, left in rounds.items()) or "none"
    tracks = vehicle.tracks
    worst_first = sorted(
        tracks, key=lambda part: tracks[part].remaining / (tracks[part].boxes or 1)
    )
    damage = listed(vehicle.damage_in_brief(worst_first), most=_MOST_PARTS)
    return Line(f"{ammunition} · Damage: {f'down to {damage}' if damage else 'none'}", "Ammo")
