"""Driving into smoke, oil, spikes or mines: one action from the dodge to the final facing."""

from typing import Annotated

from rules.battlecars.commands.options import (
    BikeAction,
    BikeCaller,
    BikeScene,
    OnSurface,
    Speed,
    need_in_fight,
    own_or_paper,
    surface_for,
)
from rules.battlecars.data.charts import (
    CAR_SECTION,
    D8,
    MINE_BLAST,
    PASSIVES,
    TYRE_HIT,
    Kind,
    Passive,
    Surface,
    d8,
)
from rules.battlecars.events import Blasted, Met
from rules.battlecars.machine import TYRES, Machine
from rules.battlecars.mechanics.damage import hit_inside, hit_tyres
from rules.battlecars.mechanics.endings import ending, record_ending
from rules.battlecars.mechanics.skids import (
    SKID_ODDS,
    CarriedDrift,
    hazard_difficulty,
    skid,
    skid_if_killed,
)
from rules.battlecars.state import Battlecars
from rules.common.options import (
    MARKER_LABEL_LENGTH,
    acting,
    own_unless_typed,
    read_marker,
)
from rules.core.events import Collided, Gravity
from rules.core.formulas import Throw
from rules.core.game import Marker
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.referee.caller import Caller
from rules.text.lines import capital, spoken
from rules.text.names import listed, pick
from rules.text.refusals import Question, Refusal


def _hazard_markers(caller: BikeCaller, typed: Typed) -> list[str]:
    return [marker.label for marker in caller.game.markers if marker.kind in PASSIVES]


def _own_of_that_kind(caller: Caller[Battlecars, Machine], typed: Typed) -> Ref | None:
    kinds = [machine.kind for machine in caller.own_vehicles()]
    if "speed" in typed and "vehicle_kind" in typed and typed["vehicle_kind"] not in kinds:
        return None
    return own_unless_typed("speed")(caller, typed)


def _ask_which(caller: BikeCaller, typed: Typed) -> None:
    if "kind" not in typed:
        words = f"Into what? Add a marker, or a kind: {listed(PASSIVES, 'or')}."
        if labels := _hazard_markers(caller, typed):
            raise Question(words, "marker", {label: label for label in labels})
        raise Question(words, "kind", {capital(kind): kind for kind in PASSIVES})


class Hazard(BikeAction, frozen=True):
    """Drive into smoke, oil, spikes or mines: dodge, damage and skid in one go"""

    slash = "hazard"
    example = "marker:Oil 1"
    role = "hazard"
    quick = True
    form = ("marker", "surface")
    form_needs = ("marker",)
    rolls = "dice"
    odds = {"avoided": "Dodges", **SKID_ODDS, "internal_damage": "Damage inside"}
    overridable = True
    topic = "hazards"
    tells = Gravity.COLLISION

    marker: Annotated[
        int | None,
        Option(
            "The marker it drives into",
            read=read_marker,
            left_out=_ask_which,
            length=MARKER_LABEL_LENGTH,
            suggest=_hazard_markers,
            closed=True,
            assumed=True,
        ),
    ] = None
    kind: Annotated[Passive | None, Option("What it drives into, if there is no marker")] = None
    vehicle: Annotated[Ref | None, acting(_own_of_that_kind)] = None
    speed: Speed = None
    vehicle_kind: Annotated[Kind | None, Option("For a quick roll; a bike unless you say")] = None
    surface: OnSurface = None
    carried_drift: CarriedDrift = 0

    def resolve(self, scene: BikeScene) -> str:
        hazard = self._hazard(scene)
        machine, speed = own_or_paper(scene, self.vehicle, self.speed, self.vehicle_kind)
        need_in_fight(scene, machine)
        surface = surface_for(scene, machine, self.surface)
        meet(scene, machine, hazard, speed, surface, self.carried_drift)
        return machine.name

    def conclude(self, scene: BikeScene, done: str) -> str:
        assert scene.actor
        record_ending(scene, scene.actor)
        met, ended = scene.befell(scene.actor, Met)[0], ending(scene, scene.actor)
        scene.record(avoided=met.dodged)
        if met.dodged:
            return f"{done} dodges {met.label}"
        if not ended:
            return f"{done} walks through {met.label} unharmed"
        if met.kind == "mines" and not scene.befell(scene.actor, Collided):
            return f"{done} {ended}"
        return f"{done} hits {met.label}, {ended}"

    def _hazard(self, scene: BikeScene) -> Marker:
        if self.marker is None:
            return Marker(self.kind or "", number=0)
        marker = scene.game.markers[self.marker]
        if marker.kind not in PASSIVES:
            raise Refusal(f"{marker.label} has no rule: only {listed(PASSIVES)} are hazards.")
        if self.kind not in (None, marker.kind):
            raise Refusal(f"{marker.label} is not {self.kind}, so give only one of the two.")
        return marker


def meet(
    scene: BikeScene, machine: Machine, hazard: Marker, speed: int, surface: Surface, carried: int
) -> None:
    kind = pick(hazard.kind, PASSIVES, "hazard")
    can_dodge = kind in ("spikes", "mines") and machine.kind == "bike" and not machine.dead
    dodged = can_dodge and _dodges(scene, speed)
    scene.happens(Met(machine.id, kind, hazard.number, dodged))
    scene.record(avoided=dodged)
    if dodged:
        scene.facts.setdefault("drift", 0)
        return
    if kind in ("spikes", "mines"):
        _tyre_hits(scene, machine)
    if kind == "mines":
        _blast(scene, machine, hazard, surface)
    elif machine.kind != "pedestrian":
        skid(scene, machine, hazard_difficulty(scene, kind, speed), speed, surface, carried)


def _blast(scene: BikeScene, machine: Machine, mines: Marker, surface: Surface) -> None:
    section = None
    if machine.kind == "car":
        where = d8().roll(scene.dice, "section")
        section = CAR_SECTION[where.total]
        scene.step("Section", f"{where} {section}")
    blast = MINE_BLAST.amount(scene.dice, "damage")
    scene.step("Blast", f"{blast}, past any armour")
    scene.record(section=section, internal_damage=blast.total)
    scene.happens(Blasted(machine.id, blast.total, number=mines.number))
    if machine.stored:
        hit_inside(scene, machine, blast.total, section or "centre", from_behind=True)
        skid_if_killed(scene, machine, surface)
    elif machine.kind != "pedestrian":
        scene.note("Roll a d8 on its hit location table for the part.")


def _dodges(scene: BikeScene, speed: int) -> bool:
    (face,) = scene.dice.scored("dodge", D8, 1, lambda face: face >= speed)
    scene.step("Dodge", f"d8 [{face}], needs {speed}: {'dodged' if face >= speed else 'hit'}")
    return face >= speed


def _tyre_hits(scene: BikeScene, machine: Machine) -> None:
    amounts = []
    for tyre in map(spoken, TYRES[machine.kind]):
        # The chances of the skid do not turn on these dice, so the odds need not branch on them.
        faces = scene.dice.scored(f"the {tyre}", D8, 1, lambda _: 0)
        throw = Throw(D8.name, faces, [(TYRE_HIT.plus, "")], never_negative=True)
        scene.step(capital(tyre), throw)
        amounts.append(throw.total)
    hit_tyres(scene, machine, amounts)
    scene.record(tyre_hits=list(amounts))
