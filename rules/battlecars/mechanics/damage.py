"""Marking damage on a sheet: armour first, then inside by hit location."""

from dataclasses import dataclass

from rules.battlecars.commands.options import BikeScene
from rules.battlecars.data.charts import D8, MISSILES, Section, Side
from rules.battlecars.data.house_rules import LOCATION_EIGHT
from rules.battlecars.events import Lamed
from rules.battlecars.machine import EQUIPMENT, TANK_OR_DRIVER, TYRES, Machine
from rules.text.lines import count, spoken


@dataclass(frozen=True)
class Inside:
    """What a hit reached."""

    part: str
    tank: bool  # also true of a tank that had no boxes left to lose
    missiles: int  # rounds of missile ammunition that it struck


def section_behind(side: Side, chosen: Section | None = None) -> Section:
    return side if side in ("front", "rear") else chosen or "centre"


def hit(
    scene: BikeScene, machine: Machine, damage: int, side: Side, section: Section | None = None
) -> Inside | None:
    if not machine.stored or not damage:
        return None
    if machine.kind != "pedestrian":
        damage -= machine.tracks[machine.plate(side, section)].take(damage)
        scene.rests_on(machine, side)
    if not damage:
        return None
    return hit_inside(scene, machine, damage, section_behind(side, section), side == "rear")


def hit_inside(
    scene: BikeScene, machine: Machine, damage: int, section: Section, from_behind: bool
) -> Inside:
    if machine.kind == "pedestrian":
        machine.tracks["body"].take(damage)
        scene.rests_on(machine, "body")
        return Inside("body", tank=False, missiles=0)
    table = section if machine.kind == "car" else "all"
    face = scene.dice.one("hit location", D8)
    rows = machine.locations[table]
    # A hit on what is empty or destroyed moves on down the table.
    passed: list[str] = []
    for location in [*rows[face - 1 :], *rows[: face - 1], "driver"]:
        passed.append(part := _part_at(scene, machine, location, from_behind))
        if machine.has(part):
            break
    taken, missiles = machine.tracks[part].take(damage), 0
    if pod := machine.pods.get(part):
        missiles = min(taken, sum(pod.load.get(missile, 0) for missile in MISSILES))
        pod.lose(taken)
    path = " is gone, so ".join(map(spoken, dict.fromkeys([passed[0], part])))
    scene.step(f"Inside {machine.name}", f"d8 [{face}] {path} takes {taken} of {damage}")
    if missiles:
        scene.step("", f"{count(missiles, 'round')} struck")
    scene.rests_on(machine, part, f"locations-{table}")
    return Inside(part, "fuel-tank" in (passed[0], part), missiles)


def _part_at(scene: BikeScene, machine: Machine, location: str, from_behind: bool) -> str:
    if location == EQUIPMENT:
        return next((item for item in machine.kit if machine.has(item)), EQUIPMENT)
    if location != TANK_OR_DRIVER:
        return location
    if LOCATION_EIGHT.name not in scene.game.house_rules:
        scene.stand_in("how location 8 divides")
    divided = scene.game.rule(LOCATION_EIGHT)
    return divided if divided != "by-side" else "fuel-tank" if from_behind else "driver"


def hit_tyres(scene: BikeScene, machine: Machine, amounts: list[int]) -> None:
    """Each tyre takes its own amount, and the excess is lost."""
    if machine.stored:
        struck = {tyre: n for tyre, n in zip(TYRES[machine.kind], amounts, strict=True) if n}
        whole = [tyre for tyre in TYRES[machine.kind] if machine.has(tyre)]
        for tyre, amount in struck.items():
            machine.tracks[tyre].take(amount)
        if not all(map(machine.has, whole)):
            flat = sum(not machine.has(tyre) for tyre in TYRES[machine.kind])
            scene.happens(Lamed(machine.id, flat, len(TYRES[machine.kind])))
        if any(tyre in machine.stand_ins for tyre in struck):
            scene.stand_in("tyres", machine)
