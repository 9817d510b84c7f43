"""The names of the parts that a vehicle may have besides its faces, tyres and plant."""

from rules.carwars.data.bodies import FACES, Face

GUNNERS = ("gunner", "gunner-2", "gunner-3")
FIRERS = (*GUNNERS, "driver")
PEOPLE = ("driver", *GUNNERS, "passenger", *(f"passenger-{n}" for n in range(2, 9)))


def mounted_on(face: Face, weapon: str) -> str:
    """A second weapon of that kind on that face adds a number to this name."""
    return f"{'turret' if face == 'top' else face}-{weapon}"


def metal_on(face: Face) -> str:
    return f"{face}-metal"


def sidecar_face(face: Face) -> str:
    return f"sidecar-{face}"


def sidecar_metal(face: Face) -> str:
    return f"{sidecar_face(face)}-metal"


def armour_on(part: str) -> str:
    """Component armour, round the plant, a weapon or a person."""
    return f"{part}-armour"


def worn_by(person: str) -> str:
    return f"{person}-body-armour"


def guard_on(tyre: str) -> str:
    return f"{corner_of(tyre)}-guard"


def hub_on(tyre: str) -> str:
    return f"{corner_of(tyre)}-hub"


def corner_of(tyre: str) -> str:
    """Of six wheels, `rear-left-inner-tyre` shares a corner with `rear-left-tyre`."""
    return tyre.removesuffix("-tyre").removesuffix("-inner")


def is_metal(part: str) -> bool:
    return part in _METAL


def is_soft(part: str) -> bool:
    """Whether the part is a person, what they wear, or a tyre."""
    return part.removesuffix("-body-armour") in PEOPLE or part.endswith("-tyre")


_METAL = frozenset(name(face) for face in FACES for name in (metal_on, sidecar_metal))
