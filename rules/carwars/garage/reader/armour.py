"""The readers of armour, wheelguards and the accessories that stand alone."""

from rules.carwars.data.bodies import Face
from rules.carwars.garage.data.catalogue import CATALOGUE
from rules.carwars.garage.data.design import ENDS, Accessory
from rules.carwars.garage.reader import items
from rules.carwars.garage.reader.extras import points, points_after
from rules.carwars.garage.reader.places import FACE, place, places
from rules.carwars.garage.reader.words import DASH, Cursor, names_in

_MATERIAL = names_in(CATALOGUE.materials)
_GUARD = names_in(CATALOGUE.guards)
_ACCESSORY = names_in(CATALOGUE.accessories)
_MOST_POINTS = 999


def _materials(cursor: Cursor) -> list[str]:
    found: list[str] = []
    while len(found) < 4 and (material := cursor.take(_MATERIAL)):
        found.append(material)
        cursor.skip("/", "over", "and")
    return found


def _bracketed_materials(cursor: Cursor) -> list[str] | None:
    if not cursor.skip("("):
        return None
    found = _materials(cursor)
    cursor.attempt(points)
    return found if cursor.skip(")") else None


def _one_of_each_layer(materials: list[str]) -> tuple[str, ...] | None:
    """`FP plastic` is one material, and `metal/FP` is two, in the order of their figures."""
    metal = [each for each in materials if CATALOGUE.materials[each].layer == "metal"]
    plastic = [each for each in materials if each not in metal]
    plastic = [each for each in plastic if each != "plastic"] or plastic[:1]
    return None if metal[1:] or plastic[1:] else tuple(sorted(metal + plastic, key=materials.index))


def armour_heading(cursor: Cursor) -> items.ArmourHeading | None:
    of_sidecar = cursor.skip("sidecar")
    if cursor.attempt(points) is None:
        cursor.skip("cycle")
    materials = _materials(cursor)
    cursor.skip("composite")
    if not cursor.skip("armour"):
        return None
    materials += cursor.attempt(_bracketed_materials) or []
    cursor.skip(":", DASH)
    materials += _materials(cursor)
    cursor.skip(":", "(")
    layers = _one_of_each_layer(materials)
    if layers is None or not cursor.sees(FACE):
        return None
    return items.ArmourHeading(layers, of_sidecar)


def _another_face(cursor: Cursor) -> Face | None:
    return cursor.take(FACE) if cursor.skip("/", "and") else None


def _faces(cursor: Cursor) -> tuple[Face, ...]:
    """Read one face, or two with the same points, as in `R/L 10`."""
    if cursor.skip("sides"):
        return ("right", "left")
    face = cursor.take(FACE)
    other = face and cursor.attempt(_another_face)
    return tuple(each for each in (face, other) if each)


def armour_points(cursor: Cursor) -> items.ArmourPoints | None:
    faces = _faces(cursor)
    is_labelled = cursor.skip(":")
    if not faces or (first := cursor.number()) is None:
        return None
    if is_labelled and cursor.peek()[1:] and not cursor.starts_line and cursor.sees(cursor.weapons):
        return None  # `Front: 2 MGs` is no armour
    if cursor.peek() == "point":
        return None  # nor is `front and back 10-pt wheelguards`
    figures = [first]
    if cursor.peek(1).isdigit() and cursor.skip("/"):
        figures.append(cursor.number() or 0)
    if not cursor.peek(1).isdigit():
        cursor.skip("/")
    return items.ArmourPoints(faces, tuple(figures)) if max(figures) <= _MOST_POINTS else None


def armour_sum(cursor: Cursor) -> items.ArmourSum | None:
    """Read the `(120 points)` that may follow the faces."""
    follows_a_figure = cursor.peek(-1).isdigit() and cursor.peek() == "("
    total = points_after(cursor) if follows_a_figure else None
    return items.ArmourSum(total) if total else None


def _plastic(cursor: Cursor) -> str | None:
    """Read any material but metal, since only faces have a metal layer in play."""
    material = cursor.take(_MATERIAL) or "plastic"
    return material if CATALOGUE.materials[material].layer == "plastic" else None


def _guard_places(cursor: Cursor) -> list[items.Place] | None:
    bracketed = cursor.skip("(")
    found = None if cursor.peek() == "," else places(cursor)
    if not found or (bracketed and not cursor.skip(")")):
        return None
    cursor.skip("wheel", "wheels")
    return found if all(each.face in ENDS for each in found) else None


def guards(cursor: Cursor) -> items.Guards | None:
    count, layer = cursor.count(), cursor.attempt(points)
    before = cursor.attempt(place)
    material, kind = _plastic(cursor), cursor.take(_GUARD)
    count = count or (None if cursor.took_plural else 1)
    if not (kind and material) or (before and before.face not in ENDS):
        return None
    layer = layer or cursor.attempt(points_after)
    where = [before] if before else cursor.attempt(_guard_places) or []
    layer = layer or cursor.attempt(points_after)
    if not layer or layer > _MOST_POINTS:
        return None
    return items.Guards(kind, layer, material, count, tuple(where))


def accessories(cursor: Cursor) -> items.Accessories | None:
    bracketed, count = cursor.skip("("), cursor.count() or 1
    if bracketed:
        cursor.skip("with")
    material, kind = _plastic(cursor), cursor.take(_ACCESSORY)
    if not (kind and material) or (bracketed and not cursor.skip(")")):
        return None
    if kind == "ramplate":
        material = "plastic"  # it is priced from the front armour, whatever that is
        if not cursor.peek(1).isdigit():
            cursor.skip("front")
    elif material != "plastic" and not CATALOGUE.accessories[kind].cost_in_armour:
        return None
    return items.Accessories(Accessory(kind, material), count)
