"""A Batmobile as a TOML template: its components, and its armour card's values."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from rules.batmobile.data import COMPONENTS, LEVELS, SLOTS, Level, Slot
from rules.batmobile.state import Batmobile, Car
from rules.core.sheets import ALL, SheetFormat, convert, faults_in
from rules.core.vehicles import Named, Small
from rules.text.names import pick
from rules.text.refusals import require


class _Sheet(Struct, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    name: Named
    armour: int | str
    computer: int | str
    engine: int | str
    weapon: int | str
    accessory: int | str
    max_level: Small | None = None
    defence: Small | None = None
    life: Annotated[int, Meta(ge=1, le=99)] | None = None
    stand_ins: list[str] = []


def _level(slot: Slot, written: int | str) -> Level:
    """A component is written as its level or its name."""
    levels = {name: n for n in LEVELS for name in (str(n), COMPONENTS[slot][n][0])}
    with faults_in(slot):
        return levels[pick(str(written), levels, slot)]


class _CarSheets(SheetFormat[Car]):
    game = Batmobile.key()
    add_command = "/batmobile assemble"
    has_ammunition = False

    def build(self, content: dict[str, Any]) -> Car:
        sheet: _Sheet = convert(content, _Sheet)
        build = {slot: _level(slot, getattr(sheet, slot)) for slot in SLOTS}
        total = sum(build.values())
        most = total if sheet.max_level is None else sheet.max_level
        require(total <= most, f"max-level: the levels add up to {total}, which is over {most}.")
        car = Car(id=0, name=sheet.name, build=build, max_level=most, defence=sheet.defence)
        if sheet.life:
            car.set_life(sheet.life)
        car.stand_ins = [each for each in ("defence", "life") if {each, ALL} & {*sheet.stand_ins}]
        return car

    def content(self, vehicle: Car) -> dict[str, Any]:
        card = {"defence": vehicle.defence, "life": vehicle.life.boxes if vehicle.life else None}
        known = {name: value for name, value in card.items() if value is not None}
        return {"max-level": vehicle.max_level, **{s: vehicle.build[s] for s in SLOTS}, **known}

    def describe(self, vehicle: Car) -> str:
        parts = ", ".join(COMPONENTS[slot][vehicle.build[slot]][0] for slot in SLOTS)
        return f"level {sum(vehicle.build.values())}: {parts}"


SHEETS = _CarSheets()
