"""Marking damage on a sheet: armour, hit locations, tyres, and what explodes."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.battlecars.box import EIGHT
from rules.battlecars.data import charts
from rules.battlecars.data.charts import D8, Missile, Section, Side, d8
from rules.battlecars.data.house_rules import LOCATION_EIGHT
from rules.battlecars.events import Lamed, Met
from rules.battlecars.machine import EQUIPMENT, TANK_OR_DRIVER, TYRES, Machine
from rules.battlecars.state import BikeScene
from rules.core.events import Befell, Hit
from rules.core.formulas import shown
from rules.text.lines import count, spoken
from rules.text.names import listed

VITALS = ("driver", "body", "engine")  # a hit on one can end its fight


class Blow(NamedTuple):
    """Damage on its way to a sheet."""

    points: int
    cause: str
    by: int | None  # the vehicle to blame


class Inside(NamedTuple):
    """What a hit reached."""

    part: str
    tank: bool  # also true of a tank that had no boxes left to lose
    missiles: int  # rounds of missile ammunition that it struck


def skid_culprit(scene: BikeScene, machine: Machine) -> int | None:
    """The vehicle that made this one skid, by what it dropped or by killing the driver."""
    for event in reversed(scene.befell(machine, Befell)):
        if isinstance(event, Met) and event.is_slippery:
            return event.by
        if isinstance(event, Hit) and machine.dead:
            return event.by
    return None


def section_behind(side: Side, chosen: Section | None = None) -> Section:
    return side if side in ("front", "rear") else chosen or "centre"


def hit(
    scene: BikeScene, machine: Machine, blow: Blow, side: Side, section: Section | None = None
) -> Inside | None:
    if not machine.stored or not blow.points:
        return None
    if machine.kind != "pedestrian":
        stopped = scene.damage(machine, machine.plate(side, section), *blow)
        blow = blow._replace(points=blow.points - stopped)
        scene.rests_on(machine, side)
    if not blow.points:
        return None
    return hit_inside(scene, machine, blow, section_behind(side, section), side == "rear")


def hit_inside(
    scene: BikeScene, machine: Machine, blow: Blow, section: Section, from_behind: bool
) -> Inside:
    if machine.kind == "pedestrian":
        scene.damage(machine, "body", *blow)
        scene.rests_on(machine, "body")
        return Inside("body", tank=False, missiles=0)
    table = section if machine.kind == "car" else "all"
    rows = machine.locations[table]
    eight = scene.game.rule(LOCATION_EIGHT)
    if eight == "by-side":
        eight = "fuel-tank" if from_behind else "driver"

    def search(face: int) -> Iterator[tuple[str, str]]:
        """Each location with its part, down the table until one is neither empty nor destroyed."""
        for location in [*rows[face - 1 :], *rows[: face - 1], "driver"]:
            part = eight if location == TANK_OR_DRIVER else _part_at(machine, location)
            yield location, part
            if machine.has(part):
                return

    face = scene.dice.harm("hit location", D8, lambda face: [*search(face)][-1][1] in VITALS)
    locations, passed = zip(*search(face), strict=True)
    if TANK_OR_DRIVER in locations:
        EIGHT.rely_on(scene)
    part = passed[-1]
    taken, missiles = scene.damage(machine, part, *blow), 0
    if pod := machine.pods.get(part):
        missiles = min(taken, sum(pod.load.get(missile, 0) for missile in charts.MISSILES))
        pod.lose(taken)
    hit = f"{_passed_over(machine, passed[0], part)}{spoken(part)} takes {taken} of {blow.points}"
    spare = ", and the rest is lost" if taken < blow.points else ""
    scene.step(f"Inside {machine.name}", f"d8 [{face}] {hit}{spare}")
    if missiles:
        scene.step("", f"{count(missiles, 'round')} struck")
    scene.rests_on(machine, part, f"locations-{table}")
    return Inside(part, "fuel-tank" in (passed[0], part), missiles)


def _passed_over(machine: Machine, rolled: str, hit: str) -> str:
    if rolled == hit:
        return ""
    had_it = rolled in machine.tracks or (rolled == EQUIPMENT and machine.kit)
    return f"{spoken(rolled)} is gone, so " if had_it else f"it has no {spoken(rolled)}, so "


def _part_at(machine: Machine, location: str) -> str:
    if location == EQUIPMENT:
        return next((item for item in machine.kit if machine.has(item)), EQUIPMENT)
    return location


def hit_tyres(
    scene: BikeScene, machine: Machine, amounts: list[int], cause: str, by: int | None
) -> None:
    """Each tyre takes its own amount, and the excess is lost."""
    if not machine.stored:
        return
    tyres = TYRES[machine.kind]
    whole = sum(map(machine.has, tyres))
    for tyre, amount in zip(tyres, amounts, strict=True):
        scene.damage(machine, tyre, amount, cause, by)
        if amount and tyre in machine.stand_ins:
            scene.stand_in("tyres", machine)
    left = sum(map(machine.has, tyres))
    if left < whole:
        scene.happens(Lamed(machine.id, len(tyres) - left, len(tyres)))


def tank_explodes(scene: BikeScene, weapon: Missile, damage: int, extinguisher: bool) -> bool:
    modifier = charts.WEAPONS[weapon].tank_modifier
    scene.record(exploded=False)
    if modifier is None:
        scene.step("Fuel tank", f"a {weapon} cannot set it off")
    elif not damage:
        scene.step("Fuel tank", "undamaged, so it is safe")
    elif extinguisher:
        scene.step("Fuel tank", "the extinguisher keeps it safe")
    else:
        throw = d8().roll(scene.dice, "the fuel tank", (damage, "tank damage"), (modifier, weapon))
        exploded = throw.total >= charts.TANK_EXPLODES_FROM
        ending = "it explodes" if exploded else f"under {charts.TANK_EXPLODES_FROM}, so it holds"
        scene.step("Fuel tank", f"{throw}: {ending}")
        scene.record(exploded=exploded)
        return exploded
    return False


def detonate(scene: BikeScene, rounds: int, turret: bool, computer: bool) -> int:
    """Test each round that a shell or rocket struck, and say how many go off."""
    if computer:
        scene.step("Ammunition", "the gunnery computer keeps it safe")
        scene.record(detonated=0, directions=[])
        return 0
    least = charts.AMMO_DETONATES_FROM
    faces = scene.dice.scored("a round", D8, rounds, lambda face: face >= least)
    detonated = sum(face >= least for face in faces)
    scene.step("Ammunition", f"d8 {shown(faces)}, {least}+ goes off: {detonated}")
    # Where they fly makes no difference to any sheet, so the odds need not branch on it.
    flights = scene.dice.scored("a direction", D8, detonated if turret else 0, lambda _: 0)
    directions = [charts.DIRECTIONS[face - 1] for face in flights]
    if directions:
        scene.step("They fly", f"d8 {shown(flights)} {listed(directions, most=rounds)}")
    elif detonated:
        scene.step("They fly", "straight out, at 90° to the pod's side or end")
    scene.record(detonated=detonated, directions=list(directions))
    return detonated
