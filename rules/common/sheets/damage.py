"""/damage and /repair: one track at a time, with no overflow."""

from typing import Annotated

from rules.common.options import AnyScene, OwnVehicle
from rules.core.commands import Action
from rules.core.events import Hit
from rules.core.options import Option, Typed
from rules.referee.caller import AnyCaller
from rules.text.lines import spoken
from rules.text.refusals import Refusal


def _parts(caller: AnyCaller, typed: Typed) -> list[str]:
    named = typed.get("vehicle")
    vehicles = [caller.find(named)] if named else caller.own_vehicles() or caller.game.vehicles
    return list(dict.fromkeys(part for vehicle in vehicles for part in vehicle.tracks))


def _read_part(caller: AnyCaller, text: str, typed: Typed) -> str:
    vehicle = caller.find(typed["vehicle"])
    if not vehicle.tracks:
        raise Refusal(f"{vehicle.name} has no damage tracks. {vehicle.without_tracks}")
    return vehicle.part_called(text)


Part = Annotated[str, Option("Which part of the vehicle", read=_read_part, suggest=_parts)]
Amount = Annotated[int, Option("How many boxes", low=1, high=999)]


class Damage(Action, frozen=True):
    """Mark damage on one part of a vehicle. Any excess is ignored"""

    slash = "damage"
    example = "part:front amount:3"

    part: Part
    amount: Amount
    vehicle: OwnVehicle = None

    def resolve(self, scene: AnyScene) -> str:
        vehicle, part = scene.vehicle(self.vehicle), self.part
        scene.rests_on(vehicle, part)
        taken = scene.damage(vehicle, part, self.amount, "marked by hand")
        scene.happens(Hit(vehicle.id, taken))
        scene.record(taken=taken, remaining=vehicle.tracks[part].remaining)
        if taken < self.amount:
            scene.rules.overflow(scene, vehicle, part, self.amount - taken)
        return f"{vehicle.name} takes {taken} on its {spoken(part)}"


class Repair(Action, frozen=True):
    """Take damage off one part of a vehicle"""

    slash = "repair"
    example = "part:front amount:2"

    part: Part
    amount: Amount
    vehicle: OwnVehicle = None

    def resolve(self, scene: AnyScene) -> str:
        vehicle, part = scene.vehicle(self.vehicle), self.part
        scene.rests_on(vehicle, part)
        restored = vehicle.tracks[part].restore(self.amount)
        scene.record(restored=restored, remaining=vehicle.tracks[part].remaining)
        if restored < self.amount:
            scene.step("", "It is as good as new.")
        return f"{vehicle.name} gets {restored} back on its {spoken(part)}"
