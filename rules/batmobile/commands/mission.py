"""What the GM sets: the mission's controller, components and areas, the dice, extra actions."""

import re
from typing import Annotated

from rules.batmobile.box import DICE
from rules.batmobile.commands.options import BatAction, CarAction
from rules.batmobile.data import COMPONENTS, LEVELS, SLOTS, Colour, Level, Slot
from rules.batmobile.mechanics.turns import need_on_board, working_car
from rules.batmobile.screens.sheets import mission_lines
from rules.batmobile.state import MOST_AREAS, VILLAIN, Batmobile, BatScene, Car, Villain
from rules.core.box import Values
from rules.core.engine import Move
from rules.core.options import Option, Typed, parsed
from rules.referee.caller import AnyCaller
from rules.referee.commands import TableCommand
from rules.referee.table import Person
from rules.referee.transaction import Transaction
from rules.text.lines import count, mention
from rules.text.names import NAME_LENGTH, NOTE_LENGTH, comma_list, fold, look, pick, whole_numbers
from rules.text.refusals import Refusal, require

_COMPONENTS = {
    name: (slot, level)
    for slot in SLOTS
    for level in LEVELS
    for name in (COMPONENTS[slot][level][0], f"{slot} {level}")
}


def _component_names(caller: AnyCaller, typed: Typed) -> list[str]:
    return ["none", *(COMPONENTS[slot][level][0] for slot in SLOTS for level in LEVELS)]


def _listed_items(typed: str) -> list[str]:
    """An "and" can be part of a name, so it divides items only after the last comma."""
    commas = re.sub(r";|\s+and\s+(?!.*[,;])", ",", typed, flags=re.IGNORECASE)
    return [] if fold(typed) == "none" else comma_list(commas)


def _read_withheld(typed: str) -> dict[Slot, list[Level]]:
    names = (re.sub(r"(?<=[a-z])(?=[123]$)", " ", item) for item in _listed_items(typed))
    chosen = {_COMPONENTS[pick(name, _COMPONENTS, "component")] for name in names}
    withheld = {slot: [level for level in LEVELS if (slot, level) in chosen] for slot in SLOTS}
    for slot, levels in withheld.items():
        if len(levels) == len(LEVELS):
            raise Refusal(f"No slot may stay empty, so the mission must offer some {slot}.")
    return {slot: levels for slot, levels in withheld.items() if levels}


def _read_areas(typed: str) -> list[str]:
    areas = list({look(area): area for area in _listed_items(typed)}.values())
    if len(areas) == 1 or len(areas) > MOST_AREAS:
        raise Refusal(f"List 2 to {MOST_AREAS} areas, separated by commas.")
    if any(len(area) > NAME_LENGTH for area in areas):
        raise Refusal(f"An area's name can be {NAME_LENGTH} characters long.")
    return areas


class _Terms(Move, frozen=True):
    withheld: dict[Slot, list[Level]] | None
    areas: list[str] | None
    villain: bool | None

    def resolve(self, scene: BatScene) -> str:
        game = scene.game
        if self.withheld is not None:
            game.withheld = self.withheld
            if game.car and any(game.car.build[s] in out for s, out in game.withheld.items()):
                scene.note("The Batmobile carries one of those: assemble it again.")
            scene.record(
                withheld=[f"{s} {n}" for s, levels in game.withheld.items() for n in levels]
            )
        if self.areas is not None:
            game.areas = self.areas
        if self.villain is not None:
            game.villain = (game.villain or Villain()) if self.villain else None
            scene.step("Villain", "has a seat and a turn" if self.villain else "has no seat")
        scene.working += mission_lines(game)
        return "The mission is set"


class SetMission(TableCommand, frozen=True):
    """Set who drives the Batmobile, which components are missing, and its areas (GM)"""

    slash = "batmobile mission"
    example = "areas:Cave, Docks"
    belongs_to = Batmobile
    for_gm = "set up the mission"
    topic = "assembly"

    controller: Annotated[Person | None, Option("Who builds and drives the Batmobile")] = None
    without: Annotated[
        str | None,
        Option(
            "Components that it does not offer, separated by commas, or none",
            length=NOTE_LENGTH,
            suggest=_component_names,
            comma_list=True,
        ),
    ] = None
    areas: Annotated[
        str | None, Option("Its Batmobile areas, separated by commas, or none", length=NOTE_LENGTH)
    ] = None
    villain: Annotated[bool | None, Option("Whether the villain has a seat and a turn")] = None

    def carry_out(self, transaction: Transaction[Batmobile, Car]) -> str:
        if not (self.controller or self.without or self.areas) and self.villain is None:
            raise Refusal("What does the mission say? Add controller, without, areas or villain.")
        withheld = _read_withheld(self.without) if self.without else None
        areas = _read_areas(self.areas) if self.areas else None
        verdict = transaction.play(_Terms(withheld, areas, self.villain))
        if not transaction.game.villain:
            transaction.owners.pop(VILLAIN, None)
        if self.controller:
            player = transaction.table.number_of(self.controller)
            transaction.owners[transaction.game.seat_of("hero")] = player
            transaction.report.step("Controller", mention(player))
        return verdict


def _read_faces(text: str) -> list[int]:
    faces = whole_numbers(text, "faces", 6, 9)
    require(any(faces), "A die of six blanks could never score. At least one face has a success.")
    return faces


class SetFaces(BatAction, frozen=True):
    """Enter the successes on the six faces of a real die (in a game, GM)"""

    slash = "batmobile faces"
    example = "colour:red faces:0,1,1,2,2,3"
    quick = True
    form = ("colour", "faces")
    for_gm = "enter the dice"
    topic = "coloured-dice"

    colour: Annotated[Colour, Option("Which die")]
    faces: Annotated[
        list[int],
        Option(
            "The successes on each of its six faces, separated by commas",
            read=parsed(_read_faces),
            label="Its six faces",
        ),
    ]

    def real_values(self) -> Values:
        return DICE[self.colour].given(sorted(self.faces))

    def resolve(self, scene: BatScene) -> str:
        faces = sorted(self.faces)
        DICE[self.colour].write(scene.game, faces)
        scene.record(faces=list(faces))
        return f"The {self.colour} die shows {', '.join(map(str, faces))}"


class Grant(CarAction, frozen=True):
    """Give the Batmobile vehicle actions that the mission's rules allow (GM)"""

    slash = "batmobile grant"
    for_gm = "grant actions"
    topic = "computer"

    actions: Annotated[int, Option("How many, for this turn; 1 unless you say", low=1, high=9)] = 1

    def resolve(self, scene: BatScene) -> str:
        car = working_car(scene)
        need_on_board(car, "take actions")
        if car.actions > 20:
            raise Refusal(f"{car.name} has {car.actions} actions already. Use some first.")
        car.actions += self.actions
        scene.record(actions=car.actions)
        return f"{car.name} gets {count(self.actions, 'more action')}"
