"""/vehicle: showing, editing and removing any game's vehicle."""

from typing import Annotated

from rules.common.options import AnyScene, AnyVehicle, OwnVehicle, read_own, vehicle_names
from rules.common.turns.conceding import concede_offers
from rules.common.turns.plans import plan_offers
from rules.core.commands import Action
from rules.core.game import Game
from rules.core.options import Option, Typed
from rules.core.pages import Page, offer
from rules.core.vehicles import Ref, Setting, Vehicle
from rules.referee.caller import AnyCaller
from rules.referee.commands import TableQuery
from rules.text.lines import note, spoken
from rules.text.names import NAME_LENGTH, NOTE_LENGTH, fold, listed, pick
from rules.text.refusals import Refusal, require


def titled(caller: AnyCaller, vehicle: Vehicle) -> str:
    is_stock = caller.rules.stock_vehicles
    return vehicle.name if is_stock else caller.with_owner(vehicle.id, vehicle.name)


def refuse_if_stock(caller: AnyCaller) -> None:
    if caller.rules.stock_vehicles:
        raise Refusal(caller.rules.stock_vehicles)


class ShowVehicle(TableQuery, frozen=True):
    """Show a vehicle's whole sheet, with buttons for what it can do"""

    slash = "vehicle show"

    vehicle: AnyVehicle = None

    def show(self, caller: AnyCaller) -> Page:
        vehicle = caller.find(self.vehicle)
        page = Page(
            titled(caller, vehicle),
            caller.rules.sheet(caller.game, vehicle, whole=True),
            caller.open_to_them(caller.steps_for(vehicle)),
        )
        if caller.is_gm or caller.owners.get(vehicle.id) == caller.player:
            page.tools += plan_offers(caller, vehicle)
        if caller.rules.stock_vehicles:
            page.tools += concede_offers(caller)
            return page
        if vehicle.stand_ins:
            ours = listed(map(spoken, vehicle.stand_ins), most=6)
            page.lines.append(note(f"Stand-ins, which /vehicle edit replaces: {ours}."))
        page.tools += [*caller.claim_offers(vehicle.id), *concede_offers(caller, vehicle.id)]
        return page


PANEL = offer("Panel", ShowVehicle(), about=None)  # it shows the vehicle of whoever presses it


def _settings(game: Game[Vehicle], vehicle: Vehicle) -> dict[str, Setting]:
    def rename(name: str) -> None:
        require(len(name) <= NAME_LENGTH, f"A name can be {NAME_LENGTH} characters long.")
        game.claim_name(vehicle, name)

    return {"name": Setting(vehicle.name, rename, players_text=True), **game.settings_of(vehicle)}


def _setting_names(caller: AnyCaller, typed: Typed) -> list[str]:
    return list(_settings(caller.game, caller.find(typed.get("vehicle"))))


def _current_value(caller: AnyCaller, typed: Typed) -> list[str]:
    settings = _settings(caller.game, caller.find(typed.get("vehicle")))
    return [str(settings[pick(typed.get("field") or "", settings, "field")].current)]


def _read_editable(caller: AnyCaller, text: str, typed: Typed) -> str:
    refuse_if_stock(caller)
    settings, boxes = _settings(caller.game, caller.find(typed["vehicle"])), f"{fold(text)}-boxes"
    means_boxes = boxes in settings and fold(text) not in settings
    field = pick(boxes if means_boxes else text, settings, "field")
    if settings[field].gm_only:
        caller.need_gm(f"change {field}")
    return field


def _read_removable(caller: AnyCaller, text: str, typed: Typed) -> Ref:
    refuse_if_stock(caller)
    return read_own(caller, text, typed)


class EditVehicle(Action, frozen=True):
    """Change a value on a vehicle's sheet, such as its name or a part's boxes"""

    slash = "vehicle edit"
    example = "field:name value:Cobra"
    form = ("vehicle", "field", "value")

    field: Annotated[str, Option("What to change", read=_read_editable, suggest=_setting_names)]
    value: Annotated[str, Option("Its new value", length=NOTE_LENGTH, suggest=_current_value)]
    vehicle: OwnVehicle = None

    def resolve(self, scene: AnyScene) -> str:
        vehicle, field = scene.vehicle(self.vehicle), self.field
        settings, name = _settings(scene.game, vehicle), vehicle.name
        settings[field].change(self.value)
        vehicle.confirm(field)
        vehicle.check()
        scene.record(vehicle=vehicle.id, field=field)
        scene.step("Was", settings[field].current)
        now = _settings(scene.game, vehicle)[field]
        if not now.players_text:
            scene.record(value=str(now.current))
        return f"{name}'s {spoken(field)} is now {now.current}"


class RemoveVehicle(Action, frozen=True):
    """Take a vehicle out of the game"""

    slash = "vehicle remove"
    example = "vehicle:Viper"

    vehicle: Annotated[Ref, Option("Which vehicle", read=_read_removable, suggest=vehicle_names)]

    def resolve(self, scene: AnyScene) -> str:
        vehicle = scene.vehicle(self.vehicle)
        scene.game.vehicles.remove(vehicle)
        scene.record(vehicle=vehicle.id)
        return f"{vehicle.name} leaves the game"
