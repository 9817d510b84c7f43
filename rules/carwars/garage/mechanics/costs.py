"""A design's sums: what it costs, weighs and holds, and how it drives."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor

from msgspec import Struct, structs

from rules.carwars.garage.data.catalogue import CATALOGUE, REVERSED_MOST_HC, REVERSED_PRICE, Priced
from rules.carwars.garage.data.design import Design, Hull, Layer, Totals, Tyre, room
from rules.text.lines import spoken
from rules.text.measures import exact, plain

_ACCELERATIONS = ((1, 15), (2, 10), (3, 5))  # by the most pounds to a unit of power
_SPEED_FACTOR, _SPEED_STEP = 360, Fraction(5, 2)


class Sum(Struct, frozen=True):
    cost: Fraction = Fraction()
    weight: Fraction = Fraction()
    spaces: Fraction = Fraction()


def _sum(cost: float | Fraction = 0, weight: float | Fraction = 0, spaces: float = 0) -> Sum:
    return Sum(exact(cost), exact(weight), room(spaces))


def _listed(item: Priced) -> Sum:
    return _sum(item.cost, item.weight, item.spaces)


def _total(sums: Iterable[Sum]) -> Sum:
    return Sum(
        *(sum(column, Fraction()) for column in zip(*map(structs.astuple, sums), strict=True))
    )


def nearest(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))


def _made_of(material: str, cost: float, weight: float) -> Sum:
    times = CATALOGUE.materials[material]
    return Sum(exact(cost) * exact(times.cost_times), exact(weight) * exact(times.weight_times))


def _armour(hull: Hull, layer: Layer, points: int) -> Sum:
    body = hull.type
    return _made_of(layer.material, points * body.armour_cost, points * body.armour_weight)


def _tyre(tyre: Tyre, hull: Hull) -> Sum:
    kind = CATALOGUE.tyres[tyre.kind]
    cost, weight = exact(kind.cost), exact(kind.weight)
    for option in (CATALOGUE.tyre_options[name] for name in tyre.options):
        cost *= exact(option.cost_times)
        weight = weight * exact(option.weight_times) + option.weight_plus
    return Sum(cost, weight if hull.type.kind in ("car", "oversized") else weight / 2)


def tyre_dp(tyre: Tyre) -> int:
    dp = CATALOGUE.tyres[tyre.kind].dp
    for option in (CATALOGUE.tyre_options[name] for name in tyre.options):
        dp = floor(dp * option.dp_times) + option.dp_plus
    return dp


def _hull(hull: Hull) -> Iterator[Sum]:
    body, suspension = hull.type, CATALOGUE.suspensions[hull.suspension]
    price = exact(body.cost * (REVERSED_PRICE if hull.reversed else 1))
    yield Sum(price, exact(body.weight))
    yield Sum(price * exact(CATALOGUE.chassis[hull.chassis].price))
    yield Sum(price * exact(suspension.car_price if body.kind == "car" else suspension.cycle_price))
    if len(hull.wheels) == 6:
        yield _listed(CATALOGUE.six_wheels)
    yield from (_tyre(tyre, hull) for tyre in hull.tyres)
    layers = (hull.plastic, hull.metal)
    yield from (_armour(hull, layer, sum(layer.points)) for layer in layers)
    for guard in hull.guards:
        point = CATALOGUE.guards[guard.kind]
        yield _made_of(guard.material, point.cost * guard.points, point.weight * guard.points)
    for accessory in hull.accessories:
        kind = CATALOGUE.accessories[accessory.kind]
        front = _total(_armour(hull, layer, layer.on("front")) for layer in layers)
        yield _listed(kind)
        yield Sum(
            front.cost * exact(kind.of_front_cost), front.weight * exact(kind.of_front_weight)
        )
        yield _made_of(
            accessory.material,
            kind.cost_in_armour * body.armour_cost,
            kind.weight_in_armour * body.armour_weight,
        )


def _component_armour(points: int, covers: float, hull: Hull) -> Sum:
    if not points:
        return Sum()
    each, size = CATALOGUE.component_armour, points * room(covers)
    spaces = each.spaces / 2 if hull.type.kind in ("cycle", "sidecar") else each.spaces
    return _sum(size * exact(each.cost), size * exact(each.weight), spaces)


def _contents(design: Design, hull: Hull) -> Iterator[Sum]:
    is_sidecar = hull.type.kind == "sidecar"
    for person in (each for each in design.crew if each.in_sidecar == is_sidecar):
        yield _listed(role := CATALOGUE.crew[person.role])
        yield _component_armour(person.armour, role.spaces, hull)
        if person.body_armour:
            yield _listed(CATALOGUE.body_armour[person.body_armour])
    for each in (each for each in design.weapons if each.in_sidecar == is_sidecar):
        weapon = each.loaded
        yield _sum(weapon.cost, weapon.weight, 0 if each.face == "top" else weapon.spaces)
        yield Sum(each.load * exact(weapon.shot_cost), each.load * exact(weapon.shot_weight))
        yield from [_listed(CATALOGUE.magazine)] * each.magazines
        yield _component_armour(each.armour, weapon.spaces, hull)
    if is_sidecar:
        return
    if design.plant:
        yield _listed(plant := CATALOGUE.plants[design.plant.kind])
        yield _component_armour(design.plant.armour, plant.spaces, hull)
        for extra in design.plant.extras:
            yield Sum(exact(plant.cost) * exact(CATALOGUE.plant_extras[extra].price))
    if design.turret:
        yield _listed(CATALOGUE.turrets[design.turret])
    yield from [_listed(CATALOGUE.link)] * len(design.links)
    yield from (_listed(CATALOGUE.computers[each.kind]) for each in design.computers)


class Loading(Struct, frozen=True):
    """What one hull carries, and what it may."""

    hull: Hull
    cost: Fraction
    weight: Fraction
    most_weight: int
    spaces: Fraction
    most_spaces: Fraction


def own_spaces(hull: Hull) -> Fraction:
    return room(hull.type.spaces) - (1 if hull.reversed else 0)


@lru_cache(maxsize=32)  # checking, printing and outfitting each ask several times
def loadings(design: Design) -> tuple[Loading, ...]:
    """The vehicle's loading comes first, and then its sidecar's."""
    passengers = sum(person.role == "passenger" for person in design.crew)
    found = []
    for hull in design.hulls:
        total, body = _total([*_hull(hull), *_contents(design, hull)]), hull.type
        most = nearest(body.load * (1 + exact(CATALOGUE.chassis[hull.chassis].load)))
        in_cargo = room(min(passengers * CATALOGUE.crew["passenger"].spaces, body.cargo))
        spaces = total.spaces - in_cargo
        found.append(Loading(hull, total.cost, total.weight, most, spaces, own_spaces(hull)))
    return tuple(found)


def uncosted(design: Design) -> list[str]:
    """What is understood, but has no price or weight here."""
    names = ["an oversized body"] if design.hull.type.kind == "oversized" else []
    if design.plant and not CATALOGUE.plants[design.plant.kind].power:
        names.append(f"a {spoken(design.plant.kind)} engine")
    unpriced = (each for each in design.weapons if not (each.figures.cost or each.figures.weight))
    return [*names, *dict.fromkeys(f"the {spoken(each.weapon)}" for each in unpriced)]


def is_costed(design: Design) -> bool:
    return not (design.unknown or uncosted(design))


def performance(design: Design, weight: int) -> tuple[int | None, float | None]:
    """A design's acceleration and top speed at this weight, if its power is known."""
    if not design.plant or not (power := Fraction(CATALOGUE.plants[design.plant.kind].power)):
        return None, None
    power *= 1 + sum(exact(CATALOGUE.plant_extras[name].power) for name in design.plant.extras)
    for pounds, acceleration in _ACCELERATIONS:
        if power * pounds >= weight:
            top_speed = _SPEED_FACTOR * power / (power + weight) // _SPEED_STEP * _SPEED_STEP
            return acceleration, plain(top_speed)
    return 0, 0


def handling_class(design: Design, weight: int) -> int | None:
    hull, body = design.hull, design.hull.type
    if body.kind == "oversized":
        return None
    if body.kind == "car":
        hc = CATALOGUE.suspensions[hull.suspension].car_hc + body.handling
    else:
        hc = sum(CATALOGUE.suspensions[each.suspension].cycle_hc for each in design.hulls)
    if body.clumsy_over and weight > body.clumsy_over:
        hc -= 1
    if design.all_tyres_are("radial"):
        hc += 1
    if hull.reversed:
        hc = min(hc + 1, REVERSED_MOST_HC)
    if any(each.kind == "wheelguard" and each.corner.startswith("front-") for each in hull.guards):
        hc -= 1
    return hc


def partial_sums(design: Design) -> Totals:
    """The totals of whatever is understood and has figures."""
    if design.hull.type.kind == "oversized":
        return Totals()
    loads = loadings(design)
    weight = nearest(sum((each.weight for each in loads), Fraction()))
    cost = nearest(sum((each.cost for each in loads), Fraction()))
    return Totals(*performance(design, weight), handling_class(design, weight), weight, cost)


def sums(design: Design) -> Totals:
    totals = partial_sums(design)
    return totals if is_costed(design) else structs.replace(totals, weight=None, cost=None)


def stated(design: Design) -> Totals:
    """A design's line prints the totals that it came with, and otherwise ours if they are sure."""
    if not is_costed(design):
        return design.claimed
    claimed = {k: v for k, v in structs.asdict(design.claimed).items() if v is not None}
    return structs.replace(sums(design), **claimed)
