"""The commands for what befalls a vehicle: hazards and skids."""

from fractions import Fraction
from typing import Annotated

from rules.carwars.arena.mechanics.skids import slide_ahead
from rules.carwars.commands import base
from rules.carwars.commands.base import (
    CarAction,
    CarScene,
    ControlAction,
    driven,
    road_of,
)
from rules.carwars.mechanics import road_hazards
from rules.carwars.mechanics.crashes import owe_a_skid, skid
from rules.carwars.mechanics.outcomes import record_skid
from rules.carwars.mechanics.skids import skid_length
from rules.common.options import MARKER_LABEL_LENGTH, SMALL_NUMBERS, marker_labels, read_marker
from rules.core.options import Option
from rules.text.measures import inches
from rules.text.refusals import Refusal


class Hazard(ControlAction, frozen=True):
    """Take a hazard: handling, control roll and any fishtail or crash"""

    slash = "carwars hazard"
    example = "difficulty:2"
    quick = True
    form = ("difficulty", "marker", "surface", "near")
    overridable = False
    topic = "duel-hazards"

    difficulty: Annotated[
        int | None, Option("Its difficulty (D), before the road's own", high=30, menu=SMALL_NUMBERS)
    ] = None
    vehicle: base.OwnOrHandling = None
    surface: base.OnSurface = None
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
    speed: base.Speed = None
    handling: base.Status = None
    near: Annotated[bool, Option('For spikes or mines: it passes within ¼", and not over')] = False

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle, self.speed, self.handling)
        marker = None if self.marker is None else scene.game.markers[self.marker]
        surface = road_of(scene, car, self.surface)
        road_hazards.take_named_hazard(scene, car, marker, self.difficulty, surface, self.near)
        return f"{car.name} meets {marker.label if marker else 'the hazard'}"


class Skid(CarAction, frozen=True):
    """Work out how far a skid goes, at a speed and on a surface"""

    slash = "carwars skid"
    example = "length:3/4 speed:80 surface:oil"
    quick = True
    form = ("length", "surface")
    quick_form = ("length", "speed", "surface", "chains")
    overridable = False
    topic = "skid-length"

    length: Annotated[
        Fraction,
        Option("The table's length in inches, such as 3/4", read=base.in_inches("length", 20)),
    ]
    vehicle: base.OwnOrSpeed = None
    speed: base.Speed = None
    surface: base.OnSurface = None
    chains: Annotated[bool | None, Option("Whether it has tyre chains, if not as on the sheet")] = (
        None
    )

    def drive(self, scene: CarScene) -> str:
        if not self.length:
            raise Refusal("A skid's length is more than 0, such as 1/4.")
        car = driven(scene, self.vehicle, self.speed)
        chains = car.chains if self.chains is None else self.chains
        road = road_of(scene, car, self.surface)
        owe_a_skid(car, car.speed)
        if car.counter and self.surface in (None, "dry"):
            slide = slide_ahead(scene.game, car, self.length, car.speed, chains)
        else:
            slide = skid_length(scene.game, self.length, car.speed, road, chains)
        record_skid(scene, skid(scene, car, slide))
        return f"{car.name} skids {inches(slide.total)}"
