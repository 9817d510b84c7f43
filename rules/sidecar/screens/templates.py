"""A cycle's crew or an infantry group as a TOML template: each man as his card shows him."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from rules.core.sheets import SheetFormat, convert, faults_in
from rules.core.vehicles import Named
from rules.sidecar.data import CREW_NAMES, Weapon
from rules.sidecar.state import MOST_MEN, CycleGroup, Group, Infantry, Man, Sidecar, new_man
from rules.text.lines import count
from rules.text.names import pick
from rules.text.refusals import Refusal, require

_VALUES = {"morale": "morale", "panic": "panic", "kia": "kia", "pinned_kia": "pinned-kia"}
_Value = Annotated[int, Meta(ge=0, le=20)]


class _Card(Struct, frozen=True, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    name: Named | None = None
    weapon: str = "R"
    morale: _Value | None = None
    panic: _Value | None = None
    kia: _Value | None = None
    pinned_kia: _Value | None = None


class _Sheet(Struct, kw_only=True, rename="kebab", forbid_unknown_fields=True):
    name: Named
    kind: Literal["cycle", "infantry"]
    driver: _Card = _Card()
    gunner: _Card = _Card()
    men: Annotated[list[_Card], Meta(max_length=MOST_MEN)] = []
    stand_ins: list[str] = []


def _man(card: _Card, unnamed: str, field: str) -> Man:
    with faults_in(f"{field}.weapon"):
        weapon = pick(card.weapon, get_args(Weapon), "weapon")
    man = new_man(card.name or unnamed, weapon, card.morale)
    for value in ("panic", "kia", "pinned_kia"):
        if (written := getattr(card, value)) is not None:
            setattr(man, value, written)
            man.stand_ins.remove(value)
    return man


def _card(man: Man) -> dict[str, Any]:
    """A stand-in is left out, so that it is still marked as one when the file is read."""
    real = {
        key: getattr(man, value) for value, key in _VALUES.items() if value not in man.stand_ins
    }
    return {"name": man.name, "weapon": man.weapon, **real}


class _GroupSheets(SheetFormat[Group]):
    game = Sidecar.key()
    add_command = "/sidecar add or /sidecar infantry"
    has_ammunition = False
    prose = ("name",)

    def build(self, content: dict[str, Any]) -> Group:
        kind = "infantry" if "men" in content else "cycle"
        sheet: _Sheet = convert({"kind": kind} | content, _Sheet)
        if sheet.kind == "cycle":
            require(not sheet.men, "men: a cycle has a driver and a gunner instead.")
            driver = _man(sheet.driver, CREW_NAMES[0], "driver")
            gunner = _man(sheet.gunner, CREW_NAMES[1], "gunner")
            return CycleGroup(id=0, name=sheet.name, driver=driver, gunner=gunner)
        if not sheet.men or content.keys() & {"driver", "gunner"}:
            raise Refusal("men: infantry has one [[men]] for each man, and no driver or gunner.")
        men = [_man(card, f"Man {n + 1}", f"men[{n}]") for n, card in enumerate(sheet.men)]
        return Infantry(id=0, name=sheet.name, soldiers=men)

    def content(self, vehicle: Group) -> dict[str, Any]:
        if isinstance(vehicle, Infantry):
            return {"kind": "infantry", "men": list(map(_card, vehicle.roster))}
        return {"kind": "cycle", "driver": _card(vehicle.driver), "gunner": _card(vehicle.gunner)}

    def describe(self, vehicle: Group) -> str:
        men = count(len(vehicle.roster), "man", "men")
        kind = "cycle" if isinstance(vehicle, CycleGroup) else f"infantry, {men}"
        return f"{kind}, Morale {', '.join(str(man.morale) for man in vehicle.roster)}"


SHEETS = _GroupSheets()
