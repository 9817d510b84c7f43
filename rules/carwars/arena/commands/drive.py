"""/drive, and the private page on which a move is planned."""

import re
from typing import Annotated, ClassVar, NamedTuple

from msgspec.structs import replace

from rules.carwars.arena.mechanics.moves import Orders, drive
from rules.carwars.arena.mechanics.turn_order import can_set_off, has_to_move, next_to_move
from rules.carwars.arena.screens.planner import Planner
from rules.carwars.car import Car
from rules.carwars.commands.base import CarCaller, CarScene, ControlAction
from rules.carwars.commands.drops import read_dropper, ready_droppers
from rules.carwars.commands.maneuvers import verdict_of_a_move
from rules.carwars.data.charts import TOP_SPEED
from rules.carwars.data.maneuvers import Maneuver, menu_of_maneuvers
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.state import CarWars
from rules.common.options import acting
from rules.core.commands import Command
from rules.core.engine import Move
from rules.core.options import Option, Typed, parsed, values_of
from rules.core.pages import WHOLE_TABLE, Offer, Page, Redirect, Weight, fits_a_button
from rules.core.vehicles import Ref
from rules.referee.commands import Prompt
from rules.text.refusals import Question, Refusal

_REVERSE = re.compile(r"\b(?:in )?(?:reverse|backwards?|back)\b", re.IGNORECASE)
_USUAL = (
    *("straight", "reverse", "left 45 skid", "left 45 skid 1/2"),
    *(each.spelt for each in menu_of_maneuvers(on_a_map=True)),
)


class Route(NamedTuple):
    maneuver: Maneuver | None = None
    reverse: bool = False

    def __str__(self) -> str:
        move = self.maneuver.spelt if self.maneuver else "straight"
        return f"reverse {move}" if self.reverse else move


def _read_route(typed: str) -> Route:
    rest, reverse = _REVERSE.sub("", typed).strip(" ,"), bool(_REVERSE.search(typed))
    maneuver = read_maneuver(rest) if rest else None
    if maneuver and not maneuver.side and maneuver.needs_a_side(on_a_map=True):
        answers = {each.side: Route(each, reverse) for each in maneuver.each_way(on_a_map=True)}
        raise Question(f"Which way is the {maneuver}? Add left or right.", "move", answers)
    return Route(maneuver, reverse)


def _driver(caller: CarCaller, typed: Typed) -> Ref:
    """Choose the vehicle that is to move if the caller may drive it, or else their own."""
    game, own = caller.game, caller.own_vehicles()
    game.need_arena()
    parked = [car for car in game.vehicles if can_set_off(car)]
    mover = next_to_move(game) or next(iter([c for c in parked if c in own] or parked), None)
    is_anothers = mover and own and mover.id in caller.owners
    if mover and (mover in own or (caller.is_gm and not is_anothers)):
        return caller.controlled(mover.ref).ref
    waiting = [car for car in own if has_to_move(game, car)]
    return caller.controlled(waiting[0].ref if len(waiting) == 1 else None).ref


class _Planned(Command, frozen=True):
    belongs_to = CarWars

    move: Annotated[
        Route | None,
        Option(
            "Such as straight, left 45 or drift right. Leave it out to use buttons",
            length=60,
            read=parsed(_read_route),
            suggest=lambda caller, typed: _USUAL,
        ),
    ] = None
    vehicle: Annotated[Ref | None, acting(_driver)] = None
    speed: Annotated[
        int | None,
        Option("A new speed, once a turn; below 0 is reverse", -TOP_SPEED, TOP_SPEED),
    ] = None
    drop: Annotated[
        str | None,
        Option(
            "A dropper to use once all have moved",
            length=64,
            read=read_dropper,
            suggest=ready_droppers,
        ),
    ] = None
    confirmed: bool = False

    @property
    def orders(self) -> Orders:
        maneuver, reverse = self.move or Route()
        if maneuver:
            maneuver.need_angle("move", "reverse " if reverse else "")
        mph = self.speed and abs(self.speed)
        return Orders(maneuver, mph, reverse or (self.speed or 0) < 0, self.drop or "")


class Drive(_Planned, ControlAction, frozen=True):
    """Make a vehicle's move for this phase in the arena, or plan it in private"""

    slash = "drive"
    example = "move:left 45"
    odds = ControlAction.odds | {"collision": "Collision"}
    topic = "arena-moves"
    asks: ClassVar[bool] = True  # whether the driver will adjust an intentional skid's die

    @classmethod
    def detour(cls, typed: Typed) -> type[Command] | None:
        """A plan that is only to be looked at again is marked as not confirmed."""
        direct = any(map(typed.get, ("move", "dice", "odds")))
        return None if typed.get("confirmed", direct) else PlanDrive

    def drive(self, scene: CarScene) -> str:
        scene.game.need_arena()
        return drive(scene, scene.vehicle(self.vehicle), replace(self.orders, asks=self.asks))

    def conclude(self, scene: CarScene, done: str) -> str:
        return verdict_of_a_move(scene, done)

    def for_odds(self) -> tuple[Move, str]:
        if not (self.orders.maneuver and self.orders.maneuver.skid):
            return self, ""
        mildly = _MildDrive(self.move, self.vehicle, self.speed, self.drop)
        return mildly, "The driver is taken to choose the mildest skid."


class _MildDrive(Drive, frozen=True):
    asks = False


def drive_with(car: Car, orders: Orders) -> Drive:
    mph = None if orders.speed is None else int(orders.speed)
    return Drive(Route(orders.maneuver, orders.reverse), car.ref, mph, orders.drop or None)


def _key(label: str, car: Car, orders: Orders) -> Offer | None:
    values = values_of(drive_with(car, orders))
    return Offer(label, PlanDrive, values, None) if fits_a_button(values) else None


_FromTheMenu = Annotated[Route | None, Option("", length=60, read=parsed(_read_route), typed=False)]


class PlanDrive(_Planned, Prompt, frozen=True):
    slash = "drive?"

    other: _FromTheMenu = None

    def show(self, caller: CarCaller) -> Page:
        game, car = caller.game, caller.find(self.vehicle)
        game.need_arena()
        orders = replace(self.orders, maneuver=self.other.maneuver) if self.other else self.orders
        try:
            planner = Planner(caller.rules, game, car, orders, _key)
        except Refusal as refusal:
            panel = caller.open_to_them(caller.rules.panel(game, car))
            raise Redirect(str(refusal), panel) from None
        page = planner.page()
        if planner.is_its_turn:
            values = values_of(drive_with(car, planner.orders)) | {"confirmed": True}
            weight: Weight = "grave" if planner.seen.crashes else "owed"
            page.tools.insert(0, Offer("Go", Drive, values, WHOLE_TABLE, weight=weight))
        return page
