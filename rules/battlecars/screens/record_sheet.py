"""A bike, a car or a pedestrian as shapes to draw."""

from collections.abc import Iterator

from rules.battlecars.data.charts import Kind
from rules.battlecars.machine import FLANKS, TYRES, Machine
from rules.battlecars.screens.sheets import conditions
from rules.battlecars.state import Battlecars
from rules.core.record_sheets import Dial, Load, Outline, Part, Place, RecordSheet, tracked
from rules.text.lines import spoken

_OUTLINES: dict[Kind, Outline] = {"bike": "cycle", "car": "car", "pedestrian": "walker"}
_WHEELS: dict[Kind, tuple[Place, ...]] = {
    "bike": ("front", "rear"),
    "car": ("front-left", "front-right", "rear-left", "rear-right"),
    "pedestrian": (),
}


def _armour(machine: Machine) -> Iterator[Part]:
    yield tracked(machine, "front", "armour", "front")
    for side in ("left", "right"):
        for plate in (f"{side}-front", side, f"{side}-rear"):
            if plate in machine.tracks:
                yield tracked(machine, plate, "armour", FLANKS.get(plate, side), side)
    yield tracked(machine, "rear", "armour", "rear")


def _pod(machine: Machine, name: str) -> Part:
    pod = machine.pods[name]
    loaded = sorted(pod.as_loaded.items())
    loads = [Load(pod.load.get(ammo, 0), full, spoken(ammo)) for ammo, full in loaded]
    if machine.kind == "pedestrian":
        return tracked(machine, name, "weapon", "right", loads=loads)
    place: Place = "inside" if pod.facing == "turret" else pod.facing
    return tracked(machine, name, "weapon", place, loads=loads)


def _parts(machine: Machine) -> Iterator[Part]:
    if machine.kind == "pedestrian":
        yield tracked(machine, "body", "person", "inside")
    else:
        yield from _armour(machine)
        for tyre, place in zip(TYRES[machine.kind], _WHEELS[machine.kind], strict=True):
            yield tracked(machine, tyre, "tyre", place)
        yield tracked(machine, "engine", "works", "inside")
        yield tracked(machine, "driver", "person", "inside")
        yield tracked(machine, "fuel-tank", "works", "inside")
    yield from (_pod(machine, name) for name in machine.pods)
    yield from (tracked(machine, item, "works", "apart") for item in machine.kit)


def record_sheet(game: Battlecars, machine: Machine) -> RecordSheet:
    number, notes = game.number_of(machine), [] if machine.out else conditions(game, machine)
    return RecordSheet(
        vehicle=machine.id,
        name=machine.name,
        kind=" · ".join(filter(None, [machine.kind, machine.team and f"side {machine.team}"])),
        outline=_OUTLINES[machine.kind],
        parts=list(_parts(machine)),
        number=number,
        paint=number,
        dials=[Dial(f"{machine.speed}/{game.top_speed(machine)}", "speed")],
        fate=machine.out,
        alarms=["owes a skid"] if machine.owes_skid else [],
        notes=notes,
    )
