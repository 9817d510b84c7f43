"""What each vehicle owes, and the moves that meet it."""

from collections.abc import Iterator
from typing import cast

from rules.carwars.car import Car
from rules.carwars.commands.maneuvers import Adjust, MakeManeuver, SetSpeed
from rules.carwars.data.maneuvers import Steering
from rules.carwars.mechanics.kills import has_one_side_in, is_out
from rules.carwars.mechanics.legality import legal_maneuvers
from rules.carwars.mechanics.maneuvers import skid_choices
from rules.carwars.mechanics.skids import skid_in_words
from rules.carwars.mechanics.speed import reachable_speeds
from rules.carwars.state import CarWars
from rules.common.turns.clock import EndTurn, RunClock
from rules.core.commands import Action
from rules.core.duties import Duty, GmsCall
from rules.core.views import View
from rules.text.measures import inches

DuelView = View[CarWars]


class Owed(Duty[CarWars], frozen=True):
    def car(self, view: DuelView) -> Car:
        car = view.game.by_id(self.seat)
        assert car
        return car


class AdjustSkid(Owed, frozen=True):
    def moves(self, view: DuelView) -> list[Action]:
        car = self.car(view)
        return [Adjust(shift, car.ref) for shift in skid_choices(view.game, car).values()]

    def default(self, view: DuelView) -> Action:
        return self.moves(view)[0]  # the mildest


class Drive(Owed, frozen=True):
    """A move on the players' own table, where a vehicle that goes straight on is just done."""

    is_a_turn = cruises = True

    def moves(self, view: DuelView) -> Iterator[Action]:
        car = self.car(view)
        if car.skid_die:
            return
        yield EndTurn(car.ref)
        if car.helpless:
            return
        yield from (SetSpeed(mph, car.ref) for mph in reachable_speeds(car))
        for each in () if car.is_skidding else legal_maneuvers(view.game, car):
            if (
                not (each.row.stunt or each.controlled) and each.side != "right"
            ):  # no side is typed here
                yield MakeManeuver(
                    cast(Steering, each.kind), each.angle, each.skid, vehicle=car.ref
                )

    def default(self, view: DuelView) -> Action:
        car = self.car(view)
        return AdjustSkid(car.id, "").default(view) if car.skid_die else EndTurn(car.ref)


def is_up(game: CarWars, car: Car) -> bool:
    """A vehicle at rest gets its chance to set off or fire in the turn's first phase."""
    can_act = not (is_out(car) or car.tumble or car.done or has_one_side_in(game.vehicles))
    return can_act and (game.phase == 1 or game.moves(car.speed) > 0 or car.slid > 0)


def _to_do(game: CarWars, car: Car) -> str:
    if car.is_forced:
        return skid_in_words(game, car, "skid", "move")
    distance = game.moves(car.speed)
    return f"move {inches(distance)}" if distance else "take your turn"


def duties(game: CarWars) -> list[Duty[CarWars]]:
    if has_one_side_in(game.vehicles):
        return [GmsCall(None, "end the game")]
    owed: list[Duty[CarWars]] = []
    for car in sorted(game.vehicles, key=lambda car: car.place_in_the_order):
        if car.skid_die:
            owed.append(AdjustSkid(car.id, f"adjust its skid die of {car.skid_die}"))
        if is_up(game, car):
            owed.append(Drive(car.id, _to_do(game, car)))
    return [*owed, RunClock(None, "start the next phase")]
