"""Options that many commands take, and how each is read."""

from collections.abc import Callable
from typing import Annotated, Any

from rules.core.engine import Scene
from rules.core.game import Game
from rules.core.options import Option, Typed, usually
from rules.core.pages import MENU_SIZE
from rules.core.vehicles import Ref, Vehicle
from rules.referee.caller import AnyCaller, Caller
from rules.text.names import NOTE_LENGTH, matches
from rules.text.refusals import Question, Refusal

AnyScene = Scene[Game[Vehicle], Vehicle]

MARKER_LABEL_LENGTH = 40
SMALL_NUMBERS = usually(*range(MENU_SIZE))
MODIFIERS = usually(*range(-8, 9))


def read_vehicle(caller: AnyCaller, text: str, typed: Typed) -> Ref:
    return caller.find(text).ref


def vehicle_names(caller: AnyCaller, typed: Typed) -> list[str]:
    """Every vehicle's name, with the caller's own first."""
    return list(dict.fromkeys(v.name for v in caller.own_vehicles() + caller.game.vehicles))


def target_names(caller: Caller[Any, Any], typed: Typed) -> list[str]:
    """The name of every vehicle but the one that acts."""
    own = [caller.find(typed["vehicle"])] if typed.get("vehicle") else caller.own_vehicles()
    return [v.name for v in caller.game.vehicles if len(own) > 1 or v not in own]


def marker_labels(caller: AnyCaller, typed: Typed) -> list[str]:
    return [marker.label for marker in caller.game.markers]


def which_side(target: Vehicle) -> Question:
    sides = {"Left": "left", "Right": "right"}
    return Question(
        f"Which side of {target.name} is hit? Add side:left or side:right.", "side", sides
    )


def read_own(caller: AnyCaller, text: str, typed: Typed) -> Ref:
    return caller.controlled(text).ref


def only_own(caller: Caller[Any, Any], typed: Typed) -> Ref:
    return Ref(caller.controlled(None).id)


def own_if_plain(caller: Caller[Any, Any], typed: Typed) -> Ref | None:
    """The caller's only vehicle, or else None, which makes the action a quick roll."""
    return only_own(caller, typed) if len(caller.own_vehicles()) == 1 else None


def own_unless_typed(*numbers: str) -> Callable[[Caller[Any, Any], Typed], Ref | None]:
    """With these options typed it can be a quick roll. Without them there must be a sheet."""

    def left_out(caller: Caller[Any, Any], typed: Typed) -> Ref | None:
        if any(name not in typed for name in numbers):
            if not caller.game.vehicles:
                raise Refusal(f"There is no sheet to read, so add {' and '.join(numbers)}.")
            return only_own(caller, typed)
        vehicle = own_if_plain(caller, typed)
        if vehicle is None and caller.game.vehicles:
            caller.notes.append("A quick roll: add the vehicle option to use and update a sheet.")
        return vehicle

    return left_out


def acting(left_out: Callable[[Caller[Any, Any], Typed], Ref | None]) -> Option[AnyCaller]:
    """The vehicle that acts, which the caller must control."""
    return Option(
        "Which vehicle; leave it out for your only one",
        read=read_own,
        left_out=left_out,
        suggest=vehicle_names,
    )


def read_target(caller: Caller[Any, Any], text: str, typed: Typed) -> Ref:
    """Only a GM's quick roll can harm a stored vehicle."""
    target = caller.game.find(text)
    if not (typed.get("vehicle") or caller.asks_odds or caller.is_gm):
        raise Refusal(f"To attack {target.name}, name a vehicle of your own in the vehicle option.")
    return Ref(target.id)


def read_marker(caller: AnyCaller, text: str, typed: Typed) -> int:
    return caller.game.find_marker(text)


OwnVehicle = Annotated[Ref | None, acting(only_own)]
NamedVehicle = Annotated[Ref | None, acting(lambda caller, typed: None)]  # none is assumed
AnyVehicle = Annotated[
    Ref | None,
    Option(
        "Which vehicle; leave it out for your only one",
        read=read_vehicle,
        left_out=lambda caller, typed: caller.find(None).ref,
        suggest=vehicle_names,
    ),
]
TARGET = Option(
    "The other vehicle, if it has a sheet",
    read=read_target,
    suggest=target_names,
    closed=True,
    assumed=True,
)
Target = Annotated[Ref | None, TARGET]
Place = Annotated[str | None, Option("Where it is, such as F7 or by the barn", length=NOTE_LENGTH)]


def _sides(caller: Caller[Any, Any], typed: Typed) -> list[str]:
    return list(dict.fromkeys(each.allies for each in caller.game.vehicles if each.allies))


OnSide = Annotated[
    str | None,
    Option(
        "A side to share with its allies, such as Red; leave it out to fight alone",
        read=lambda caller, text, typed: next(iter(matches(text, _sides(caller, typed))), text),
        players_text=True,
        suggest=_sides,
    ),
]
