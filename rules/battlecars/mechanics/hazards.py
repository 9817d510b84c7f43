"""Driving into smoke, oil, spikes or mines."""

from rules.battlecars.data import charts
from rules.battlecars.data.charts import D8, Surface, d8
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import TYRES, Machine
from rules.battlecars.mechanics.damage import Blow, hit_inside, hit_tyres
from rules.battlecars.mechanics.skids import hazard_difficulty, skid, skid_if_killed
from rules.battlecars.state import BikeScene
from rules.core.events import Skidded
from rules.core.formulas import Formula, Throw
from rules.core.game import Marker
from rules.text.lines import capital, spoken
from rules.text.names import pick


def meet(
    scene: BikeScene, machine: Machine, hazard: Marker, speed: int, surface: Surface, carried: int
) -> None:
    kind = pick(hazard.kind, charts.PASSIVES, "hazard")
    can_dodge = kind in charts.TYRE_HAZARDS and machine.kind == "bike" and not machine.dead
    dodged = can_dodge and _dodges(scene, machine, speed)
    scene.happens(Met(machine.id, kind, hazard.number, dodged, hazard.by))
    scene.record(avoided=dodged)
    if dodged:
        if not scene.events_of(Skidded):
            scene.record(drift=0)
        return
    if kind in charts.TYRE_HAZARDS:
        _tyre_hits(scene, machine, hazard)
    if kind == "mines":
        _blast(scene, machine, hazard, surface)
    elif machine.kind != "pedestrian":
        skid(scene, machine, hazard_difficulty(scene, kind, speed), speed, surface, carried)


def _blast(scene: BikeScene, machine: Machine, mines: Marker, surface: Surface) -> None:
    section = None
    if machine.kind == "car":
        where = d8().roll(scene.dice, "section")
        section = charts.CAR_SECTION[where.total]
        scene.step("Section", f"{where} {section}")
    blast = _throw(charts.MINE_BLAST, scene.dice.harm("damage", D8))
    scene.step("Blast", f"{blast}, past any armour")
    scene.record(section=section, internal_damage=blast.total)
    scene.happens(Blasted(machine.id, blast.total, mines.by, mines.number))
    if machine.stored:
        blow = Blow(blast.total, "mines", mines.by)
        hit_inside(scene, machine, blow, section or "centre", from_behind=True)
        skid_if_killed(scene, machine, surface)
    elif machine.kind != "pedestrian":
        scene.note("Roll a d8 on its hit location table for the part.")


def _throw(formula: Formula, face: int) -> Throw:
    return Throw(D8.name, [face], [(formula.plus, "")], never_negative=True)


def _dodges(scene: BikeScene, machine: Machine, speed: int) -> bool:
    def dodges(face: int) -> bool:
        return face >= speed

    face = scene.dice.risk(charts.DODGE_ROLL, D8, dodges, machine.id)
    scene.step("Dodge", f"d8 [{face}], needs {speed}: {'dodged' if dodges(face) else 'hit'}")
    return dodges(face)


def _tyre_hits(scene: BikeScene, machine: Machine, hazard: Marker) -> None:
    amounts = []
    for tyre in map(spoken, TYRES[machine.kind]):
        # The chances of the skid do not turn on these dice, so the odds need not branch on them.
        (face,) = scene.dice.scored(f"the {tyre}", D8, 1, lambda _: 0)
        throw = _throw(charts.TYRE_HIT, face)
        scene.step(capital(tyre), throw)
        amounts.append(throw.total)
    hit_tyres(scene, machine, amounts, hazard.kind, hazard.by)
    scene.record(tyre_hits=list(amounts))
