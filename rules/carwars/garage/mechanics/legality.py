"""What is against the construction rules in a design."""

from collections.abc import Iterator

from rules.carwars.data.bodies import FACES
from rules.carwars.garage.data.catalogue import MOST_GUARD_POINTS
from rules.carwars.garage.data.design import ENDS, Design, Hull
from rules.carwars.garage.mechanics.costs import Loading, loadings, nearest, partial_sums
from rules.text.lines import count, spoken
from rules.text.measures import mixed


def faults(design: Design) -> list[str]:
    """List only the faults that hold whatever the items that were not understood may be."""
    if design.hull.kind == "oversized":
        return []
    found = [fault for each in loadings(design) for fault in _overloading(each)]
    for hull in design.hulls:
        found += [*_hull_faults(hull), *_wheel_faults(hull, all_read=not design.unknown)]
    found += [*_plant_faults(design), *_weapon_faults(design), *_cycle_faults(design)]
    return list(dict.fromkeys(found))


def _overloading(load: Loading) -> Iterator[str]:
    it = "The sidecar" if load.hull.kind == "sidecar" else "It"
    if (over := nearest(load.weight) - load.most_weight) > 0:
        yield f"{it} is {over:,} lb over its limit of {load.most_weight:,} lb."
    if load.spaces > load.hull.spaces:
        yield f"{it} needs {mixed(load.spaces)} spaces, and has {load.hull.spaces}."


def _hull_faults(hull: Hull) -> Iterator[str]:
    kind = hull.kind
    if kind in ("cycle", "sidecar") and hull.chassis != "standard":
        yield f"A {kind} has no choice of chassis."
    if kind != "car" and not hull.reversed:
        what = "trike that is not reversed" if kind == "trike" else kind
        if hull.has("ramplate"):
            yield f"A {what} takes no ramplate."
        if hull.has("airdam") and kind == "trike":
            yield f"A {what} takes no airdam."
    if any(guard.points > MOST_GUARD_POINTS for guard in hull.guards):
        yield f"A wheelguard or hub holds {MOST_GUARD_POINTS} points at most."
    if any(each.kind == "cycle-wheelguard" and "-" in each.corner for each in hull.guards):
        yield "A cycle wheelguard does not fit one of a pair of wheels."


def _wheel_faults(hull: Hull, all_read: bool) -> Iterator[str]:
    body, name, wheels = hull.type, spoken(hull.body), len(hull.wheels)
    if len(hull.tyres) > wheels or (all_read and len(hull.tyres) < wheels):
        yield f"The {name} needs {count(wheels, 'tyre')}, and has {len(hull.tyres)}."
    if wheels == 6 and body.too_small_for_six:
        yield f"A {name} is too small for six wheels."
    needs_six = body.six_if_extra_heavy and hull.chassis == "extra-heavy"
    if needs_six and wheels < 6 and (all_read or len(hull.tyres) == wheels):
        yield f"A {name} with an extra-heavy chassis needs six wheels."
    if any({"radial", "off-road"} <= set(tyre.options) for tyre in hull.tyres):
        yield "No tyre is both radial and off-road."


def _plant_faults(design: Design) -> Iterator[str]:
    if not design.plant:
        if not design.unknown:
            yield "It has no power plant."
        return
    plant, kind = design.plant.type, design.hull.kind
    if plant.power and plant.for_cycles == (kind == "car"):
        yield f"A {kind} cannot use a {spoken(design.plant.kind)} power plant."
    if partial_sums(design).acceleration == 0:
        yield "It cannot move: its power is under a third of its weight."


def _weapon_faults(design: Design) -> Iterator[str]:
    body, name = design.hull.type, spoken(design.hull.body)
    if design.turret > body.turret:
        largest = f"a {body.turret}-space turret at most" if body.turret else "no turret"
        yield f"The {name} takes {largest}."
    if (inside := design.spaces_facing("top")) > design.turret:
        yield f"Its turret holds {count(design.turret, 'space')} of weapons, not {mixed(inside)}."
    most = design.hull.spaces // 3
    for face in FACES:
        if body.kind != "cycle" and face != "top" and (used := design.spaces_facing(face)) > most:
            yield f"Its {face} weapons take {mixed(used)} spaces, and one side may have {most}."
    for each in design.weapons:
        if each.load > each.capacity:
            holds = count(each.capacity, "shot")
            yield f"The {spoken(each.weapon)} holds {holds}, not {each.load}."
        if each.magazines and each.figures.shots <= 1:
            yield f"The {spoken(each.weapon)} takes no magazine."


def _cycle_faults(design: Design) -> Iterator[str]:
    hull = design.hull
    if design.sidecar and not hull.type.pulls_sidecar:
        yield f"The {spoken(hull.body)} pulls no sidecar."
    if hull.kind != "cycle":
        return
    if any(hull.plastic.on(face) or hull.metal.on(face) for face in ("left", "right", "top")):
        yield "A cycle has armour at the front, the back and underneath only."
    if any(each.face not in ENDS and not each.in_sidecar for each in design.weapons):
        yield "A cycle has weapons at the front and back only."
