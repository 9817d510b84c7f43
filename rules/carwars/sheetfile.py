"""A Car Wars record sheet as TOML."""

from typing import Any

from msgspec import Struct

from rules.carwars.bodies import FACES, Body, Face
from rules.carwars.car import Car, Rating, Weight
from rules.carwars.combat_charts import Extinguisher
from rules.carwars.state import CarWars
from rules.carwars.weapons import WEAPONS, Shots, WeaponName
from rules.core.sheets import ALL, SheetFormat, convert
from rules.core.vehicles import Named, Small, Track
from rules.text.refusals import require


class _WeaponSheet(Struct, forbid_unknown_fields=True):
    weapon: WeaponName
    face: Face
    shots: Shots | None = None


class _Sheet(Struct, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    name: Named
    body: Body
    hc: Rating
    weight: Weight | None = None
    acceleration: Small | None = None
    chains: bool = False
    extinguisher: Extinguisher = "none"
    stand_ins: list[str] = []
    boxes: dict[str, Any] = {}
    weapons: list[_WeaponSheet] = []


class _CarSheets(SheetFormat[Car]):
    game = CarWars.key()
    add_command = "/carwars add"

    def build(self, content: dict[str, Any]) -> Car:
        """What a file leaves out is its body's stand-in."""
        sheet: _Sheet = convert(content, _Sheet)
        require(sheet.hc >= -3, "hc: it must be -3 or more.")
        car = Car.blank(sheet.name, sheet.body, sheet.hc)
        car.chains, car.extinguisher = sheet.chains, sheet.extinguisher
        given = set(sheet.boxes)
        for value in ("weight", "acceleration"):
            if (number := getattr(sheet, value)) is not None:
                setattr(car, value, number)
                given.add(value)
        for place, each in enumerate(sheet.weapons):
            require(each.weapon in WEAPONS, f"weapons[{place}].weapon: there is no {each.weapon}.")
            name = car.arm(each.weapon, each.face, each.shots)
            if each.shots is not None:
                car.stand_ins.append(f"{name}-shots")
                given.add(f"{name}-shots")
        for part, boxes in sheet.boxes.items():
            car.tracks[part] = Track(convert(boxes, Small, f"boxes.{part}"))
        if ALL not in sheet.stand_ins:
            car.confirm(*given.difference(sheet.stand_ins))
        return car

    def content(self, vehicle: Car) -> dict[str, Any]:
        values = ("body", "hc", "weight", "acceleration", "chains", "extinguisher")
        return {value: getattr(vehicle, value) for value in values} | {
            "boxes": {
                p: track.boxes for p, track in vehicle.tracks.items() if p not in vehicle.weapons
            },
            "weapons": [
                {"weapon": mount.weapon, "face": mount.face, "shots": mount.shots}
                for mount in vehicle.weapons.values()
            ],
        }

    def describe(self, vehicle: Car) -> str:
        armour = "/".join(str(vehicle.tracks[face].boxes) for face in FACES)
        traits = [vehicle.body, f"HC {vehicle.hc}", f"armour {armour}", ", ".join(vehicle.weapons)]
        return " · ".join(filter(None, traits))


SHEETS = _CarSheets()
