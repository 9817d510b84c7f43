"""The Batmobile's board and the miniatures, as shapes to draw."""

from rules.batmobile.data import COMPONENTS, SLOTS, Slot
from rules.batmobile.screens.sheets import whereabouts
from rules.batmobile.state import Car, Miniature
from rules.core.record_sheets import Dial, Part, Place, RecordSheet, Role, tracked
from rules.text.lines import capital

_PLACES: dict[Slot, Place] = {
    "armour": "left",
    "computer": "left",
    "engine": "rear",
    "weapon": "front",
    "accessory": "right",
}


def _slot(car: Car, slot: Slot) -> Part:
    level = car.build[slot]
    name, effect = COMPONENTS[slot][level]
    details = [effect] if name.startswith(slot) else [capital(name), effect]
    label, place = f"{capital(slot)} level", _PLACES[slot]
    role: Role = "weapon" if slot == "weapon" else "works"
    return Part(slot, slot, label, role, place, figure=str(level), details=details)


def record_sheet(car: Car) -> RecordSheet:
    if car.life:
        life = tracked(car, "life", "works", "inside")
    else:
        wanted = ["to be copied from the armour card"]
        life = Part("life", "life", "Life", "works", "inside", figure="?", details=wanted)
    has_begun = car.activated or car.actions
    notes = [capital(whereabouts(car)).rstrip("."), *([] if has_begun else ["not yet activated"])]
    return RecordSheet(
        vehicle=car.id,
        name=car.name,
        kind=f"level {sum(car.build.values())} of {car.max_level}",
        outline="batmobile",
        parts=[life, *(_slot(car, slot) for slot in SLOTS)],
        number=1,
        paint=1,
        dials=[
            Dial(str(car.actions), "action" if car.actions == 1 else "actions", is_unit=True),
            Dial("?" if car.defence is None else str(car.defence), "defence"),
        ],
        fate="neutralised" if car.neutralised else "",
        notes=[] if car.neutralised else notes,
    )


def miniature_sheet(miniature: Miniature) -> RecordSheet:
    left = miniature.left
    life = Part("life", "life", "Life", "person", "inside", left, miniature.life, is_gone=not left)
    return RecordSheet(
        vehicle=0,  # It is no vehicle, so the log has no losses of its own for it.
        name=miniature.name,
        kind=miniature.side,
        outline="none",
        parts=[life],
        dials=[Dial(str(miniature.defence), "defence")],
        fate="" if left else "neutralised",
    )
