"""What a gunner can pick out on a target: a side, a tyre, the turret, a rider or a sidecar."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.carwars.arena.mechanics.sight import Sighting, at_face, sides_shown, why_not_that_face
from rules.carwars.car import Car
from rules.carwars.data.bodies import Face
from rules.carwars.data.combat_charts import SIDECAR_SIDE, Aim
from rules.carwars.mechanics.gunnery import aims_at, why_not_that_aim
from rules.carwars.mechanics.to_hit import Shot
from rules.space.plane import SIDES
from rules.text.names import fold, pick

BODY = "body"
_PLACES = ("front", "rear", "left", "right", "sidecar")


class Mark(NamedTuple):
    name: str  # such as "left", "turret" or "front-left-tyre"
    shot: Shot


def tyres_on(target: Car, face: Face) -> Iterator[tuple[str, str]]:
    """Yield each standing tyre that a face shows, and the word that tells it from the others."""
    for tyres in target.corners.values():
        words = tyres[0].split("-")
        is_central = face in ("left", "right") and not {"left", "right", "sidecar"} & set(words)
        is_outermost = face == SIDECAR_SIDE and "sidecar" in words
        if (face in words or is_central or is_outermost) and any(map(target.has, tyres)):
            yield tyres[0], next((each for each in words if each in _PLACES and each != face), "")


def marks_on(seen: Sighting, firer: Car, target: Car) -> list[Mark]:
    """List each thing that this line of fire can be aimed at, from the easiest side."""
    faces = dict.fromkeys([seen.shot.face, *sides_shown(seen, target)])
    shots = [at_face(seen, firer, target, face) for face in faces]
    found: dict[str, Shot] = {shot.face: shot for shot in shots}
    if not why_not_that_face(seen, target, "top"):
        found["top"] = at_face(seen, firer, target, "top")
    others: list[Aim] = [aim for aim in aims_at([target]) if aim not in ("body", "tyre")]
    for shot in shots:
        for tyre, corner in tyres_on(target, shot.face):
            found.setdefault(tyre, replace(shot, aim="tyre", corner=corner))
        for aim in others:
            if not why_not_that_aim(target, aimed := replace(shot, aim=aim)):
                found.setdefault(aim, aimed)
    return [Mark(*each) for each in found.items()]


def marks_for(car: Car) -> list[str]:
    """List what can be named as the mark of a shot at this vehicle."""
    parts = [aim for aim in aims_at([car]) if aim != "body"]
    top = ["top"] if car.body == "trike" else []
    return [*parts, *SIDES, *top, *(tyres[0] for tyres in car.corners.values())]


def read_mark(car: Car, typed: str) -> str:
    """Return what is aimed at, or nothing for the body. Buttons name it by number."""
    aims = marks_for(car)
    by_number = {f"#{place}": name for place, name in enumerate(aims, 1)}
    words = (
        re.sub(r"wheels?\b|tyres\b", "tyre", fold(typed))
        .removesuffix("-side")
        .replace("back", "rear")
    )
    aim = by_number.get(typed) or pick(words, [BODY, *aims], "side or part")
    return "" if aim == BODY else aim
