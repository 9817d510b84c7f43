"""/skid and /hazard, and the facing that a skid leaves."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.battlecars.box import DIAGRAM
from rules.battlecars.commands.options import (
    BikeAction,
    BikeCaller,
    Mishap,
    OnSurface,
    OwnOrQuick,
    Speed,
    own_or_paper,
)
from rules.battlecars.data import charts
from rules.battlecars.data.charts import Angle, Kind, Passive, Surface
from rules.battlecars.data.house_rules import FINAL_FACING
from rules.battlecars.events import Met
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.collisions import through_trees
from rules.battlecars.mechanics.endings import record_ending
from rules.battlecars.mechanics.hazards import meet
from rules.battlecars.mechanics.legality import need_in_fight, need_wheels, surface_for
from rules.battlecars.mechanics.skids import corner_difficulty, hazard_difficulty, skid
from rules.battlecars.state import BikeScene
from rules.common.board.maps import FACING
from rules.common.options import (
    MARKER_LABEL_LENGTH,
    OwnVehicle,
    acting,
    own_unless_typed,
    read_marker,
)
from rules.core.box import Values
from rules.core.events import Collided, Skidded
from rules.core.game import Marker
from rules.core.options import Option, Typed, parsed
from rules.core.pages import Offer, offer
from rules.core.vehicles import Ref
from rules.space.grid import ARROWS, HEADINGS, Heading
from rules.text.lines import capital
from rules.text.names import listed, pick
from rules.text.refusals import Question, Refusal

_CarriedDrift = Annotated[
    int, Option("If it was already skidding: the points of drift that it had left")
]
_SKID_ODDS = {"stopped": "Stops", "tree_crash": "Hits a tree", "total_drift": "Drift"}


def _angles(caller: BikeCaller, typed: Typed) -> Iterable[int]:
    return charts.ANGLES if typed.get("cause") == "corner" else ()


class Skid(Mishap, frozen=True):
    """Take a corner or resolve a skid: drift, tyre damage and final facing"""

    slash = "skid"
    example = "cause:corner angle:90"
    form = ("cause", "angle", "surface")
    form_needs = ("angle",)
    quick_form = ("cause", "speed", "angle", "surface")
    title = "Corner or skid"
    odds = _SKID_ODDS
    topic = "skids"

    cause: Annotated[
        Literal["corner", "oil", "smoke", "spikes", "driver-killed"], Option("What makes it skid")
    ]
    vehicle: OwnOrQuick = None
    angle: Annotated[
        Angle | None, Option("For a corner: how many degrees it turns", menu=_angles)
    ] = None
    speed: Speed = None
    surface: OnSurface = None
    auto_steer: Annotated[
        bool | None, Option("Whether it has auto-steer, if not as on the sheet")
    ] = None
    carried_drift: _CarriedDrift = 0

    def resolve(self, scene: BikeScene) -> str:
        machine, speed = own_or_paper(scene, self.vehicle, self.speed)
        need_wheels(machine, "skid")
        if self.cause != "driver-killed":
            need_in_fight(scene, machine)
        surface = surface_for(scene, machine, self.surface)
        sd = self._difficulty(scene, machine, speed, surface)
        if sd <= 0:
            scene.record(sd=0, drift=0, tyre_damage=0, facing=None)
            if self.cause == "corner" and surface == "trees" and machine.kind == "bike":
                through_trees(scene, machine, speed, 1)
            return f"{machine.name} does not skid"
        skid(scene, machine, sd, speed, surface, self.carried_drift)
        where = {"corner": "in the corner", "smoke": "in smoke", "driver-killed": "driverless"}
        return f"{machine.name} skids {where.get(self.cause, f'on {self.cause}')}"

    def conclude(self, scene: BikeScene, done: str) -> str:
        assert scene.actor
        joint = ", " if scene.befell(scene.actor, Skidded) else ", but "
        return joint.join(filter(None, [done, record_ending(scene, scene.actor)]))

    def _difficulty(self, scene: BikeScene, machine: Machine, speed: int, surface: Surface) -> int:
        if self.cause == "driver-killed":
            scene.step(f"Skid difficulty {speed}", "its speed when the driver died")
            if machine.stored and not machine.dead:
                scene.note("The driver is alive on the sheet: /damage marks the death.")
            return speed
        if self.cause != "corner":
            return hazard_difficulty(scene, self.cause, speed)
        if machine.stored:
            scene.game.need_speeds_known()
        if self.angle is None:
            answers = {f"{angle}°": angle for angle in charts.ANGLES}
            raise Question(
                "How sharp is the corner? Add angle: 45, 90, 135 or 180.", "angle", answers
            )
        sd = corner_difficulty(scene, machine, speed, self.angle, surface, self.auto_steer)
        scene.topic = "skids" if sd > 0 else "cornering"
        return sd


def _hazard_markers(caller: BikeCaller, typed: Typed) -> list[str]:
    return [marker.label for marker in caller.game.markers if marker.kind in charts.PASSIVES]


def _own_of_that_kind(caller: BikeCaller, typed: Typed) -> Ref | None:
    kinds = [machine.kind for machine in caller.own_vehicles()]
    if "speed" in typed and "vehicle_kind" in typed and typed["vehicle_kind"] not in kinds:
        return None
    return own_unless_typed("speed")(caller, typed)


def _ask_which(caller: BikeCaller, typed: Typed) -> None:
    if "kind" not in typed:
        words = f"Into what? Add a marker, or a kind: {listed(charts.PASSIVES, 'or')}."
        if labels := _hazard_markers(caller, typed):
            raise Question(words, "marker", {label: label for label in labels})
        raise Question(words, "kind", {capital(kind): kind for kind in charts.PASSIVES})


class Hazard(Mishap, frozen=True):
    """Drive into smoke, oil, spikes or mines: dodge, damage and skid in one go"""

    slash = "hazard"
    example = "marker:Oil 1"
    form = ("marker", "surface")
    form_needs = ("marker",)
    quick_form = ("kind", "speed", "vehicle_kind", "surface")
    odds = {"avoided": "Dodges", **_SKID_ODDS, "internal_damage": "Damage inside"}
    topic = "hazards"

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
    carried_drift: _CarriedDrift = 0

    def resolve(self, scene: BikeScene) -> str:
        hazard = self._hazard(scene)
        machine, speed = own_or_paper(scene, self.vehicle, self.speed, self.vehicle_kind)
        need_in_fight(scene, machine)
        surface = surface_for(scene, machine, self.surface)
        meet(scene, machine, hazard, speed, surface, self.carried_drift)
        return machine.name

    def conclude(self, scene: BikeScene, done: str) -> str:
        assert scene.actor
        met, ended = scene.befell(scene.actor, Met)[0], record_ending(scene, scene.actor)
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
        if marker.kind not in charts.PASSIVES:
            raise Refusal(
                f"{marker.label} has no rule: only {listed(charts.PASSIVES)} are hazards."
            )
        if self.kind not in (None, marker.kind):
            raise Refusal(f"{marker.label} is not {self.kind}, so give only one of the two.")
        return marker


class Face(BikeAction, frozen=True):
    """Set a vehicle's facing after a skid on the board"""

    slash = "face"
    example = "facing:NE"
    topic = "driving"

    facing: Annotated[Heading, FACING]
    vehicle: OwnVehicle = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        if not machine.may_face:
            raise Refusal(
                f"{machine.name} has not just skidded. It turns by moving, or by /map place."
            )
        machine.heading, machine.may_face = self.facing, False
        scene.record(heading=self.facing)
        return f"{machine.name} faces {self.facing}"


def face_offers(machine: Machine) -> list[Offer]:
    return [
        offer(f"{arrow} {heading}", Face(heading, machine.ref), machine.id, "owed")
        for heading, arrow in ARROWS.items()
        if machine.may_face
    ]


def _read_diagram(text: str) -> list[Heading]:
    words = text.replace(",", " ").split()
    if len(words) != len(charts.SPINS):
        raise Refusal(
            f"Give {len(charts.SPINS)} compass points, for the results from {charts.STOPS_FROM} "
            f"up, and not {len(words)}. Ours are {', '.join(charts.SPINS)}."
        )
    return [pick(word, HEADINGS, "compass point") for word in words]


class SetDiagram(BikeAction, frozen=True):
    """Enter the real final facing diagram in place of the stand-in (in a game, GM)"""

    slash = "diagram"
    example = f"facings:{', '.join(charts.SPINS)}"
    quick = True
    form = ("facings",)
    title = "The real facing diagram"
    for_gm = "enter the facing diagram"
    topic = "final-facing"

    facings: Annotated[
        list[Heading],
        Option(
            "Where 5, 6 and so on to 11 point, as compass points with the way it was going as N",
            length=60,
            read=parsed(_read_diagram),
        ),
    ]

    def real_values(self) -> Values:
        return DIAGRAM.given(self.facings)

    def resolve(self, scene: BikeScene) -> str:
        DIAGRAM.write(scene.game, self.facings)
        results = enumerate(self.facings, charts.STOPS_FROM)
        scene.step("Going north", " · ".join(f"{n} {ARROWS[facing]}" for n, facing in results))
        if scene.game.rule(FINAL_FACING) == "choose":
            scene.note(f"It counts once the house rule {FINAL_FACING} is diagram.")
        return "The facing diagram is replaced"
