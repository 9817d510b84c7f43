"""A group as shapes to draw: its men, and any cycle and gun."""

from rules.core.record_sheets import Dial, Part, Place, RecordSheet
from rules.sidecar.mechanics.movement import bog_check
from rules.sidecar.screens.sheets import motion_in_words
from rules.sidecar.state import CycleGroup, Group, Man, Sidecar


def _man(group: Group, man: Man, key: str, place: Place) -> Part:
    details = [f"Morale {man.morale}", f"Panic {man.panic}", f"KIA {man.kia}/{man.pinned_kia}"]
    details += [f"Weapon {man.weapon}"] if isinstance(group, CycleGroup) else []
    return Part(
        key,
        group.title(man),
        group.title(man),
        "person",
        place,
        state="" if man.condition == "ready" else man.condition,
        is_gone=bool(man.gone),
        details=details,
    )


def _crew_and_cycle(group: CycleGroup) -> list[Part]:
    cycle_fault = "" if group.riding else group.cycle
    gun_fault = "" if group.gun == "working" else group.gun
    return [
        Part(
            *("gun", "gun", "Gun", "weapon", "sidecar"),
            state=gun_fault,
            is_gone=group.gun == "removed",
            details=[] if gun_fault else [group.gun],
        ),
        Part(
            *("cycle", "cycle", "Cycle", "works", "inside"),
            state=cycle_fault,
            is_gone=not group.riding,
            details=[motion_in_words(group)] if group.riding else [],
        ),
        _man(group, group.driver, "driver", "inside" if group.riding else "apart"),
        _man(group, group.gunner, "gunner", "sidecar" if group.riding else "apart"),
    ]


def record_sheet(game: Sidecar, group: Group) -> RecordSheet:
    notes, alarms = [], []
    if isinstance(group, CycleGroup):
        parts, kind = _crew_and_cycle(group), "cycle" if group.riding else "crew on foot"
        notes += [f"owes {bog_check(group)}"] if group.bog_due else []
        alarms += [group.motion] if group.bogged else []
    else:
        parts, kind = [_man(group, man, man.name, "apart") for man in group.roster], "infantry"
    if group.melee:
        notes.append(f"owes a close combat value for {group.title_at(group.melee.defender)}")
    return RecordSheet(
        vehicle=group.id,
        name=group.name,
        kind=f"{group.side} · {kind}",
        outline="sidecar" if isinstance(group, CycleGroup) else "none",
        parts=parts,
        number=game.number_of(group),
        paint=game.number_of(group),
        dials=[Dial(f"{len(group.men)}/{len(group.roster)}", "men", is_unit=True)],
        fate="" if group.men else "nobody is left",
        alarms=alarms,
        notes=notes,
    )
