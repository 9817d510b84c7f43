"""Record sheets as TOML: the samples that ship, and the templates that GMs save."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any, Literal, TypeVar

import msgspec
import tomli_w
from msgspec import Struct

from rules.battlecars.charts import KIT, SIDES, Ammo, Facing, Kind, Kit
from rules.battlecars.pods import POD_BOXES, loading_fault
from rules.battlecars.state import FIGURES, PARTS, Machine, Pod
from rules.core.errors import Refusal
from rules.core.names import clean, fold, pick
from rules.core.vehicles import Named, Small, Track, require

_ALL = "all"
_HEADER = "# A Rollcage record sheet. Take a value out of stand-ins once it is the real one.\n"

T = TypeVar("T")


class _PodSheet(Struct, forbid_unknown_fields=True):
    facing: Facing
    boxes: Small | None = None
    load: dict[str, Any] = {}


class _Sheet(Struct, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    game: Literal["battlecars"] = "battlecars"
    name: Named
    kind: Kind
    top_speed: Small | None = None
    kit: list[Kit] = []
    stand_ins: list[str] = []
    boxes: dict[str, Any] = {}
    pods: dict[str, Any] | None = None
    locations: dict[str, Any] = {}
    figures: dict[str, Any] = {}


@cache
def samples() -> dict[str, str]:
    folder = resources.files(__package__).joinpath("sheets")
    files = sorted(folder.iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file.read_text("utf-8") for file in files}


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_folded(item) for item in value]
    return fold(value.strip()) if isinstance(value, str) else value


def _convert(value: object, kind: type[T] | Any, field: str) -> T:
    try:
        converted: T = msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, inner = str(error).replace("`", "").partition(" - at $")
        place = (field + inner).strip(".") or "the top level"
        raise Refusal(f"{place}: {cause[:1].lower()}{cause[1:]}.") from None
    return converted


def _parse(text: str) -> _Sheet:
    try:
        content = tomllib.loads(text)
        name = next((value for key, value in content.items() if fold(key) == "name"), None)
        content = _folded(content)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Refusal(f"It is not TOML: {error}.") from None
    if isinstance(name, str):
        content["name"] = clean(name)
    return _convert(content, _Sheet, "")


def read_sheet(text: str) -> Machine:
    """The vehicle that a sheet describes. What it leaves out is its kind's stand-in."""
    try:
        sheet = _parse(text)
        machine = _assemble(sheet, _parse(samples()[sheet.kind]))
        machine.check()
        for name in machine.pods:
            fault = loading_fault(machine, name)
            require(not fault, f"pods.{name}: {fault}.")
    except Refusal as fault:
        raise Refusal(f"That sheet cannot be used. {clean(str(fault))[:500]}") from None
    return machine


def _assemble(sheet: _Sheet, usual: _Sheet) -> Machine:
    top_speed = usual.top_speed if sheet.top_speed is None else sheet.top_speed
    machine = Machine.on_paper(sheet.name, sheet.kind, 0)
    machine.top_speed = top_speed or 0
    own = {*sheet.boxes, *sheet.figures, *(f"locations-{section}" for section in sheet.locations)}
    for part, boxes in (usual.boxes | sheet.boxes).items():
        require(part in PARTS[sheet.kind], f"boxes.{part}: a {sheet.kind} has no such part.")
        machine.tracks[part] = Track(_convert(boxes, Small, f"boxes.{part}"))
    for name, content in ((usual.pods if sheet.pods is None else sheet.pods) or {}).items():
        pod: _PodSheet = _convert(content, _PodSheet, f"pods.{name}")
        machine.pods[name] = Pod(pod.facing, _load(pod, f"pods.{name}.load"))
        machine.tracks[name] = Track(POD_BOXES if pod.boxes is None else pod.boxes)
        if sheet.pods and pod.boxes is not None:
            own.add(name)
    machine.fit(",".join(sheet.kit))
    for section, parts in (usual.locations | sheet.locations).items():
        machine.locations[section] = _convert(parts, list[str], f"locations.{section}")
    for figure, numbers in (usual.figures | sheet.figures).items():
        known = pick(figure, FIGURES, "entry under figures")
        machine.figures[known] = _convert(numbers, list[Small], f"figures.{figure}")
    if sheet.top_speed is not None:
        own.add("top-speed")
    machine.stand_ins = [
        value
        for value in _replaceable(machine)
        if value not in own or value in sheet.stand_ins or _ALL in sheet.stand_ins
    ]
    return machine


def _load(pod: _PodSheet, field: str) -> dict[Ammo, int]:
    load: dict[Ammo, int] = {
        _convert(ammo, Ammo, field): _convert(rounds, Small, f"{field}.{ammo}")
        for ammo, rounds in pod.load.items()
    }
    return {ammo: rounds for ammo, rounds in load.items() if rounds}


def _replaceable(machine: Machine) -> list[str]:
    """Every value that could be a stand-in. A bike's top speed and hit locations are known."""
    values = [part for part in machine.tracks if part not in KIT]
    if machine.kind != "bike":
        values += ["top-speed", *(f"locations-{section}" for section in machine.locations)]
    return [*values, *machine.figures]


def write_sheet(machine: Machine, name: str) -> str:
    """The sheet undamaged, with the rounds that it holds now."""
    content: dict[str, Any] = {
        "game": "battlecars",
        "name": name,
        "kind": machine.kind,
        "top-speed": machine.top_speed,
        "kit": machine.kit,
        "stand-ins": machine.stand_ins,
        "boxes": {part: machine.tracks[part].boxes for part in PARTS[machine.kind]},
        "pods": {
            name: {"facing": pod.facing, "boxes": machine.tracks[name].boxes, "load": pod.load}
            for name, pod in machine.pods.items()
        },
        "locations": machine.locations,
        "figures": machine.figures,
    }
    return _HEADER + tomli_w.dumps(content)


def describe(machine: Machine) -> str:
    armour = [machine.tracks[side].boxes for side in SIDES if side in machine.tracks]
    ammo = dict.fromkeys(ammo for pod in machine.pods.values() for ammo in pod.load)
    traits = [machine.kind, armour and f"armour {'/'.join(map(str, armour))}"]
    return " · ".join(map(str, filter(None, [*traits, ", ".join([*ammo, *machine.kit])])))
