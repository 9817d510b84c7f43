"""/vehicle add: a new record sheet."""

from copy import deepcopy
from typing import Annotated

from rules.battlecars.commands.options import BikeAction
from rules.battlecars.data.charts import KIT, Kind, Kit
from rules.battlecars.machine import TYRES, Machine, read_kit
from rules.battlecars.screens.sheets import SHEETS, sheet_lines
from rules.battlecars.state import BikeScene
from rules.common.options import OnSide
from rules.common.sheets.templates import from_template
from rules.core.options import Option, parsed, usually
from rules.text.names import NOTE_LENGTH
from rules.text.refusals import Refusal


def set_figures(
    machine: Machine, armour: int | None, tyre: int | None, top_speed: int | None
) -> None:
    for parts, boxes in ((machine.armour, armour), (TYRES[machine.kind], tyre)):
        if boxes is not None:
            if machine.kind == "pedestrian":
                raise Refusal("A pedestrian has no armour or tyres, so leave those out.")
            machine.resize(parts, boxes)
    if top_speed is not None:
        machine.top_speed = top_speed
        machine.confirm("top-speed")


class AddVehicle(BikeAction, frozen=True):
    """Add a Battlebikes bike, car or pedestrian, which you then own"""

    slash = "vehicle add"
    example = "name:Viper kind:bike"
    role = "add"
    form = ("name", "template", "speed", "side")
    title = "Add a vehicle"
    uses_templates = True
    topic = "sheets"

    name: Annotated[str, Option("What to call it")]
    kind: Annotated[Kind | None, Option("What it is; a bike unless you or the template say")] = None
    armour: Annotated[int | None, Option("Armour boxes on each side")] = None
    tyre: Annotated[int | None, Option("Boxes on each tyre", low=1)] = None
    top_speed: Annotated[int | None, Option("Its top speed when undamaged")] = None
    speed: Annotated[int, Option("Its speed now; 0 unless you say", menu=usually(*range(13)))] = 0
    kit: Annotated[
        list[Kit] | None,
        Option(
            "Equipment, separated by commas",
            read=parsed(read_kit),
            length=NOTE_LENGTH,
            suggest=usually(*KIT),
            comma_list=True,
        ),
    ] = None
    template: Annotated[Machine | None, from_template()] = None
    side: OnSide = None

    def resolve(self, scene: BikeScene) -> str:
        machine = deepcopy(self.template) or SHEETS.sample(self.kind or "bike")
        if self.kind not in (None, machine.kind):
            raise Refusal(f"The template {machine.name} is a {machine.kind}, so leave out kind.")
        set_figures(machine, self.armour, self.tyre, self.top_speed)
        if self.speed > machine.top_speed:
            raise Refusal(f"Its top speed is {machine.top_speed}. Lower speed, or raise top_speed.")
        if self.kit is not None:
            machine.fit(self.kit)
        machine.name, machine.speed, machine.start_speed = self.name, self.speed, self.speed
        machine.join(self.side or "")
        scene.add(machine)
        scene.working += sheet_lines(scene.game, machine, whole=False)
        if machine.stand_ins:
            scene.note("Values that you left out are stand-ins: /vehicle design changes them.")
        return f"{machine.name} joins the fight"
