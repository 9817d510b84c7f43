"""A design's sums: what it costs, weighs and holds, and how it drives."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from msgspec import Struct, structs

from rules.carwars.garage.data.catalogue import CATALOGUE, REVERSED_MOST_HC, REVERSED_PRICE, Priced
from rules.carwars.garage.data.design import Design, Hull, Totals, Tyre, room
from rules.text.lines import spoken
from rules.text.measures import exact, plain

_ACCELERATIONS = ((1, 15), (2, 10), (3, 5))  # by the most pounds to a unit of power
_SPEED_FACTOR, _SPEED_STEP = 360, Fraction(5, 2)


class Sum(NamedTuple):
    cost: Fraction = Fraction()
    weight: Fraction = Fraction()
    spaces: Fraction = Fraction()


def _listed(item: Priced) -> Sum:
    return Sum(exact(item.cost), exact(item.weight), room(item.spaces))


def nearest(number: Fraction | int) -> int:
    return floor(number + Fraction(1, 2))


def _made_of(material: str, cost: float, weight: float) -> Sum:
    times = CATALOGUE.materials[material]
    return Sum(exact(cost) * exact(times.cost_times), exact(weight) * exact(times.weight_times))


def _armour(hull: Hull, material: str, cost_points: float, weight_points: float) -> Sum:
    """The cost of some points of the hull's armour, and the weight of some."""
    body = hull.type
    return _made_of(material, cost_points * body.armour_cost, weight_points * body.armour_weight)


def _tyre(tyre: Tyre, hull: Hull) -> Sum:
    kind = CATALOGUE.tyres[tyre.kind]
    cost, weight = exact(kind.cost), exact(kind.weight)
    for option in (CATALOGUE.tyre_options[name] for name in tyre.options):
        cost *= exact(option.cost_times)
        weight = weight * exact(option.weight_times) + option.weight_plus
    return Sum(cost, weight if hull.kind in ("car", "oversized") else weight / 2)


def tyre_dp(tyre: Tyre) -> int:
    dp = CATALOGUE.tyres[tyre.kind].dp
    for option in (CATALOGUE.tyre_options[name] for name in tyre.options):
        dp = floor(dp * option.dp_times) + option.dp_plus
    return dp


def _hull(hull: Hull) -> Iterator[Sum]:
    body, suspension = hull.type, CATALOGUE.suspensions[hull.suspension]
    price = exact(body.cost * (REVERSED_PRICE if hull.reversed else 1))
    suspension_share = suspension.car_price if hull.kind == "car" else suspension.cycle_price
    shares = 1 + exact(CATALOGUE.chassis[hull.chassis].price) + exact(suspension_share)
    yield Sum(price * shares, exact(body.weight))
    if len(hull.wheels) == 6:
        yield _listed(CATALOGUE.six_wheels)
    yield from (_tyre(tyre, hull) for tyre in hull.tyres)
    for layer in hull.layers:
        yield _armour(hull, layer.material, sum(layer.points), sum(layer.points))
    for guard in hull.guards:
        point = CATALOGUE.guards[guard.kind]
        yield _made_of(guard.material, point.cost * guard.points, point.weight * guard.points)
    for accessory in hull.accessories:
        kind = CATALOGUE.accessories[accessory.kind]
        yield _listed(kind)
        yield _armour(hull, accessory.material, kind.cost_in_armour, kind.weight_in_armour)
        for layer in hull.layers:
            front = layer.on("front")
            yield _armour(
                hull, layer.material, front * kind.of_front_cost, front * kind.of_front_weight
            )


def _component_armour(points: int, covers: float, hull: Hull) -> Sum:
    if not points:
        return Sum()
    each, size = CATALOGUE.component_armour, points * room(covers)
    spaces = each.spaces / 2 if hull.kind in ("cycle", "sidecar") else each.spaces
    return Sum(size * exact(each.cost), size * exact(each.weight), room(spaces))


def _contents(design: Design, hull: Hull) -> Iterator[Sum]:
    is_sidecar = hull.kind == "sidecar"
    for person in (each for each in design.crew if each.in_sidecar == is_sidecar):
        yield _listed(role := CATALOGUE.crew[person.role])
        yield _component_armour(person.armour, role.spaces, hull)
        if person.body_armour:
            yield _listed(CATALOGUE.body_armour[person.body_armour])
    for each in (each for each in design.weapons if each.in_sidecar == is_sidecar):
        weapon = each.loaded
        spaces = room(0 if each.face == "top" else weapon.spaces)
        yield Sum(exact(weapon.cost), exact(weapon.weight), spaces)
        yield Sum(each.load * exact(weapon.shot_cost), each.load * exact(weapon.shot_weight))
        yield from [_listed(CATALOGUE.magazine)] * each.magazines
        yield _component_armour(each.armour, weapon.spaces, hull)
    if is_sidecar:
        return
    if plant := design.plant:
        yield _listed(plant.type)
        yield _component_armour(plant.armour, plant.type.spaces, hull)
        for extra in plant.extras:
            yield Sum(exact(plant.type.cost) * exact(CATALOGUE.plant_extras[extra].price))
    if design.turret:
        yield _listed(CATALOGUE.turrets[design.turret])
    yield from [_listed(CATALOGUE.link)] * len(design.links)
    yield from (_listed(CATALOGUE.computers[each.kind]) for each in design.computers)


class Loading(Struct, frozen=True):
    """What one hull carries, and what it may."""

    hull: Hull
    cost: Fraction
    weight: Fraction
    spaces: Fraction

    @property
    def most_weight(self) -> int:
        return nearest(self.hull.type.load * (1 + exact(CATALOGUE.chassis[self.hull.chassis].load)))


@lru_cache(maxsize=32)  # checking, printing and outfitting each ask several times
def loadings(design: Design) -> tuple[Loading, ...]:
    """The vehicle's loading comes first, and then its sidecar's."""
    passengers = sum(person.role == "passenger" for person in design.crew)
    found = []
    for hull in design.hulls:
        columns = zip(*_hull(hull), *_contents(design, hull), strict=True)
        cost, weight, spaces = (sum(column, Fraction()) for column in columns)
        in_cargo = room(min(passengers * CATALOGUE.crew["passenger"].spaces, hull.type.cargo))
        found.append(Loading(hull, cost, weight, spaces - in_cargo))
    return tuple(found)


def uncosted(design: Design) -> list[str]:
    """What is understood, but has no price or weight here."""
    names = ["an oversized body"] if design.hull.kind == "oversized" else []
    if design.plant and not design.plant.type.power:
        names.append(f"a {spoken(design.plant.kind)} engine")
    unpriced = (each for each in design.weapons if not (each.figures.cost or each.figures.weight))
    return [*names, *dict.fromkeys(f"the {spoken(each.weapon)}" for each in unpriced)]


def is_costed(design: Design) -> bool:
    return not (design.unknown or uncosted(design))


def performance(design: Design, weight: int) -> tuple[int | None, float | None]:
    """A design's acceleration and top speed at this weight, if its power is known."""
    plant = design.plant
    if not (plant and plant.type.power):
        return None, None
    boost = sum(exact(CATALOGUE.plant_extras[name].power) for name in plant.extras)
    power = Fraction(plant.type.power) * (1 + boost)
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
    if design.hull.kind == "oversized":
        return Totals()
    loads = loadings(design)
    weight = nearest(sum(each.weight for each in loads))
    cost = nearest(sum(each.cost for each in loads))
    return Totals(*performance(design, weight), handling_class(design, weight), weight, cost)


def sums(design: Design) -> Totals:
    totals = partial_sums(design)
    return totals if is_costed(design) else structs.replace(totals, weight=None, cost=None)


def stated(design: Design) -> Totals:
    """A design's line prints the totals that it came with, and otherwise ours if they are sure."""
    if not is_costed(design):
        return design.claimed
    return structs.replace(sums(design), **design.claimed.given)


def as_built(design: Design) -> Design:
    """Drop the printed totals that our sums can stand in for.

    What we cannot sum only adds weight, so beside that a printed figure stands unless it is better
    than the understood items allow.
    """
    if is_costed(design):
        return structs.replace(design, claimed=Totals())
    ours = partial_sums(design).given
    lighter, faster = ("weight", "cost"), ("acceleration", "top_speed", "hc")
    boasts = [
        name
        for name, figure in design.claimed.given.items()
        if (name in lighter and figure < ours.get(name, figure))
        or (name in faster and figure > ours.get(name, figure))
    ]
    return structs.replace(design, claimed=structs.replace(design.claimed, **dict.fromkeys(boasts)))
