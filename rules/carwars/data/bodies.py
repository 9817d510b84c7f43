"""Body types: their size classes, their wheels, and stand-ins for a sheet left blank."""

from typing import Literal, NamedTuple, get_args

Body = Literal[
    "cycle", "cycle-sidecar", "trike", "subcompact", "compact", "mid-sized", "sedan",
    "luxury", "station-wagon", "pickup", "camper", "van", "oversized",
]  # fmt: skip
Face = Literal["front", "rear", "left", "right", "top", "underside"]
Size = Literal["cycle", "car", "large", "oversized"]

FACES: tuple[Face, ...] = get_args(Face)
OPPOSITE: dict[Face, Face] = {face: FACES[place ^ 1] for place, face in enumerate(FACES)}
CAN_WHEELIE: tuple[Body, ...] = ("cycle", "cycle-sidecar", "trike")
SMALL_TARGETS: tuple[Body, ...] = ("subcompact", "compact")
CREW_DP, WOUNDED_SKILL = 3, -2
TYRE_DP = {"standard": 4, "heavy-duty": 6, "puncture-resistant": 9, "solid": 12}

_FOUR = ("front-left-tyre", "front-right-tyre", "rear-left-tyre", "rear-right-tyre")


class Build(NamedTuple):
    size: Size
    tyres: tuple[str, ...]
    # Stand-ins:
    weight: int
    armour: int
    plant: int


BODIES: dict[Body, Build] = {
    "cycle": Build("cycle", ("front-tyre", "rear-tyre"), 1000, 8, 3),
    "cycle-sidecar": Build("cycle", ("front-tyre", "rear-tyre", "sidecar-tyre"), 1500, 8, 3),
    "trike": Build("car", ("front-tyre", *_FOUR[2:]), 2000, 12, 4),
    "subcompact": Build("car", _FOUR, 2200, 15, 5),
    "compact": Build("car", _FOUR, 3500, 20, 8),
    "mid-sized": Build("car", _FOUR, 4500, 25, 8),
    "sedan": Build("car", _FOUR, 5000, 25, 10),
    "luxury": Build("car", _FOUR, 5500, 30, 10),
    "station-wagon": Build("large", _FOUR, 5500, 25, 10),
    "pickup": Build("large", _FOUR, 6500, 25, 12),
    "camper": Build("large", _FOUR, 6500, 25, 12),
    "van": Build("large", _FOUR, 6000, 25, 12),
    "oversized": Build("oversized", _FOUR, 16000, 40, 16),
}
