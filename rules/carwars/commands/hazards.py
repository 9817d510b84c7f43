"""The commands for what befalls a vehicle: hazards and skids."""

from fractions import Fraction
from typing import Annotated

from rules.carwars.commands.base import (
    CarAction,
    CarScene,
    ControlAction,
    OnSurface,
    OwnOrHandling,
    OwnOrSpeed,
    Speed,
    Status,
    driven,
    in_inches,
    own_or_paper,
    road_of,
)
from rules.carwars.data import charts
from rules.carwars.data.markers import kind_of
from rules.carwars.mechanics import road_hazards
from rules.carwars.mechanics.control import take
from rules.carwars.mechanics.crashes import hurt_tyres, skid
from rules.carwars.mechanics.outcomes import record_skid
from rules.carwars.mechanics.skids import skid_length
from rules.common.options import (
    MARKER_LABEL_LENGTH,
    SMALL_NUMBERS,
    marker_labels,
    read_marker,
)
from rules.core.options import Option
from rules.text.lines import spoken
from rules.text.measures import inches
from rules.text.names import listed
from rules.text.refusals import Question, Refusal


class Hazard(ControlAction, frozen=True):
    """Take a hazard: handling, control roll and any fishtail or crash"""

    slash = "carwars hazard"
    example = "difficulty:2"
    role = "hazard"
    quick = True
    form = ("difficulty", "marker", "surface", "near")
    overridable = False
    topic = "duel-hazards"

    difficulty: Annotated[
        int | None, Option("Its difficulty (D), before the road's own", high=30, menu=SMALL_NUMBERS)
    ] = None
    vehicle: OwnOrHandling = None
    surface: OnSurface = None
    marker: Annotated[
        int | None,
        Option(
            "The counter that it meets, such as debris or mines",
            read=read_marker,
            length=MARKER_LABEL_LENGTH,
            suggest=marker_labels,
            closed=True,
        ),
    ] = None
    speed: Speed = None
    handling: Status = None
    near: Annotated[bool, Option('For spikes or mines: it passes within ¼", and not over')] = False

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle, self.speed, self.handling)
        marker = None if self.marker is None else scene.game.markers[self.marker]
        kind = kind_of(marker) if marker else ""
        difficulty, surface = self.difficulty, road_of(scene, car, self.surface)
        if difficulty is None:
            difficulty = (charts.MARKER_HAZARDS | {"oil": 0}).get(kind)
        if marker and difficulty is None and kind in road_hazards.KINDS:
            blow = road_hazards.meet(scene, car, marker, surface, self.near)
            for hazard in blow.hazards:
                take(scene, car, [hazard], "oil" if kind == "flaming-oil" else surface, hazard=True)
            return f"{car.name} meets {marker.label}"
        if kind == "oil" or (kind, surface) == ("debris", "dry"):  # it skids on that
            surface = "oil" if kind == "oil" else "debris"
        if difficulty is None:
            raise Question(
                f"Add its difficulty. Only {listed(map(spoken, road_hazards.KINDS))} "
                "have their own.",
                "difficulty",
                {f"D{each}": each for each in range(1, 9)},
            )
        name = marker.label if marker else "the hazard"
        take(scene, car, [(difficulty, name)], surface, hazard=True)
        if kind in charts.MARKER_HAZARDS:
            hurt_tyres(scene, car, charts.DEBRIS_DAMAGE, "debris")
        return f"{car.name} meets {name}"


class Skid(CarAction, frozen=True):
    """Work out how far a skid goes, at a speed and on a surface"""

    slash = "carwars skid"
    example = "length:3/4 speed:80 surface:oil"
    role = "skid"
    quick = True
    overridable = False
    topic = "skid-length"

    length: Annotated[
        Fraction, Option("The table's length in inches, such as 3/4", read=in_inches("length", 20))
    ]
    vehicle: OwnOrSpeed = None
    speed: Speed = None
    surface: OnSurface = None
    chains: Annotated[bool | None, Option("Whether it has tyre chains, if not as on the sheet")] = (
        None
    )

    def drive(self, scene: CarScene) -> str:
        if not (length := self.length):
            raise Refusal("A skid's length is more than 0, such as 1/4.")
        car = own_or_paper(scene, self.vehicle, self.speed)
        chains = car.chains if self.chains is None else self.chains
        slide = skid_length(
            scene.game, length, car.speed, road_of(scene, car, self.surface), chains
        )
        record_skid(scene, skid(scene, car, slide))
        return f"{car.name} skids {inches(slide.total)}"
