"""A record sheet in lines short enough for a phone, and as a TOML template."""

from typing import Any

from msgspec import Struct

from rules.battlecars.data.charts import KIT, SIDES, Ammo, Facing, Kind, Kit
from rules.battlecars.machine import FIGURES, FLANKS, PARTS, Machine, Pod
from rules.battlecars.mechanics.pods import POD_BOXES, loading_fault
from rules.battlecars.state import Battlecars
from rules.core.sheets import ALL, SheetFormat, convert
from rules.core.vehicles import Named, Small, Track
from rules.text.lines import Line, capital, spoken
from rules.text.names import pick
from rules.text.refusals import require


def conditions(game: Battlecars, machine: Machine) -> list[str]:
    flags = {
        "slows at the round's end": machine.speed > game.top_speed(machine),
        "new speed sealed": machine.sealed,
        "must set its facing": machine.may_face,
        "stunned": machine.stunned,
        "cannot fire this round": machine.locked,
    }
    return [flag for flag, holds in flags.items() if holds]


def whereabouts(machine: Machine) -> list[str]:
    facts = {
        f"at {machine.at} facing {machine.heading}": machine.at,
        f"{machine.points_left} to move": machine.points_left,
    }
    return [fact for fact, holds in facts.items() if holds]


def _condition(game: Battlecars, machine: Machine) -> str:
    if machine.owes_skid:
        return f"{machine.kind} · driver dead at speed {machine.speed}: owes a skid"
    if machine.out:
        return f"{machine.kind} · out of the fight: {machine.out}"
    speed = f"speed {machine.speed} of {game.top_speed(machine)}"
    side = [f"side {machine.team}"] if machine.team else []
    return " · ".join(
        [machine.kind, speed, *side, *whereabouts(machine), *conditions(game, machine)]
    )


def sheet_lines(game: Battlecars, machine: Machine, *, whole: bool) -> list[Line]:
    lines, tracks = [Line(capital(_condition(game, machine)))], machine.tracks
    if not whole:
        damage = [] if machine.out else machine.damage_in_brief(tracks)
        return [*lines, Line(", ".join(damage), "Damaged")] if damage else lines
    lines += machine.bars(PARTS[machine.kind])
    for name, pod in machine.pods.items():
        boxes = f"{tracks[name].remaining}/{tracks[name].boxes} boxes"
        state = f"{pod} · {boxes}" if machine.has(name) else "destroyed"
        way = "" if pod.facing == "turret" else f", {pod.facing}"
        lines.append(Line(state, capital(spoken(name)) + way))
    if machine.kit:
        kit = [item if machine.has(item) else f"{item} (destroyed)" for item in machine.kit]
        lines.append(Line(", ".join(kit), "Kit"))
    return lines


class _PodSheet(Struct, forbid_unknown_fields=True):
    facing: Facing
    boxes: Small | None = None
    load: dict[str, Any] = {}


class _Sheet(Struct, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    name: Named
    kind: Kind
    top_speed: Small | None = None
    kit: list[Kit] = []
    stand_ins: list[str] = []
    boxes: dict[str, Any] = {}
    pods: dict[str, Any] | None = None
    locations: dict[str, Any] = {}
    figures: dict[str, Any] = {}


def _assemble(sheet: _Sheet, usual: _Sheet) -> Machine:
    top_speed = usual.top_speed if sheet.top_speed is None else sheet.top_speed
    machine = Machine.on_paper(sheet.name, sheet.kind, 0)
    machine.top_speed = top_speed or 0
    own = {*sheet.boxes, *sheet.figures, *(f"locations-{section}" for section in sheet.locations)}
    for part, boxes in (usual.boxes | sheet.boxes).items():
        require(part in PARTS[sheet.kind], f"boxes.{part}: a {sheet.kind} has no such part.")
        machine.tracks[part] = Track(convert(boxes, Small, f"boxes.{part}"))
    for flank, side in FLANKS.items() if sheet.kind == "car" else ():
        machine.tracks.setdefault(flank, Track(machine.tracks[side].boxes))
    for name, content in ((usual.pods if sheet.pods is None else sheet.pods) or {}).items():
        pod: _PodSheet = convert(content, _PodSheet, f"pods.{name}")
        machine.pods[name] = Pod(pod.facing, _load(pod, f"pods.{name}.load"))
        machine.tracks[name] = Track(POD_BOXES if pod.boxes is None else pod.boxes)
        if sheet.pods and pod.boxes is not None:
            own.add(name)
    machine.fit(sheet.kit)
    for section, parts in (usual.locations | sheet.locations).items():
        machine.locations[section] = convert(parts, list[str], f"locations.{section}")
    for figure, numbers in (usual.figures | sheet.figures).items():
        known = pick(figure, FIGURES, "entry under figures")
        machine.figures[known] = convert(numbers, list[Small], f"figures.{figure}")
    if sheet.top_speed is not None:
        own.add("top-speed")
    machine.stand_ins = [
        value
        for value in _replaceable(machine)
        if value not in own or value in sheet.stand_ins or ALL in sheet.stand_ins
    ]
    return machine


def _load(pod: _PodSheet, field: str) -> dict[Ammo, int]:
    load: dict[Ammo, int] = {
        convert(ammo, Ammo, field): convert(rounds, Small, f"{field}.{ammo}")
        for ammo, rounds in pod.load.items()
    }
    return {ammo: rounds for ammo, rounds in load.items() if rounds}


def _replaceable(machine: Machine) -> list[str]:
    """Every value that could be a stand-in. A bike's top speed and hit locations are known."""
    values = [part for part in machine.tracks if part not in (*KIT, *FLANKS)]
    if machine.kind != "bike":
        values += ["top-speed", *(f"locations-{section}" for section in machine.locations)]
    return [*values, *machine.figures]


class _BikeSheets(SheetFormat[Machine]):
    game = Battlecars.key()
    add_command = "/vehicle add"

    def build(self, content: dict[str, Any]) -> Machine:
        """What a file leaves out is its kind's stand-in."""
        sheet: _Sheet = convert(content, _Sheet)
        machine = _assemble(sheet, convert(self.parse(self.samples[sheet.kind]), _Sheet))
        machine.check()
        for name in machine.pods:
            fault = loading_fault(machine, name)
            require(not fault, f"pods.{name}: {fault}.")
        return machine

    def content(self, vehicle: Machine) -> dict[str, Any]:
        tracks = vehicle.tracks
        return {
            "kind": vehicle.kind,
            "top-speed": vehicle.top_speed,
            "kit": vehicle.kit,
            "boxes": {part: tracks[part].boxes for part in PARTS[vehicle.kind]},
            "pods": {
                name: {"facing": pod.facing, "boxes": tracks[name].boxes, "load": pod.as_loaded}
                for name, pod in vehicle.pods.items()
            },
            "locations": vehicle.locations,
            "figures": vehicle.figures,
        }

    def describe(self, vehicle: Machine) -> str:
        armour = "/".join(
            str(vehicle.tracks[side].boxes) for side in SIDES if side in vehicle.tracks
        )
        ammo = dict.fromkeys(ammo for pod in vehicle.pods.values() for ammo in pod.load)
        traits = [vehicle.kind, armour and f"armour {armour}", ", ".join([*ammo, *vehicle.kit])]
        return " · ".join(filter(None, traits))


SHEETS = _BikeSheets()
