"""What each vehicle owes in an arena: its move in its turn, and then its fire."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.carwars.arena.commands.drive import drive_with
from rules.carwars.arena.commands.shots import fire
from rules.carwars.arena.mechanics.caution import harmless_orders
from rules.carwars.arena.mechanics.moves import Orders, braking_in_a_skid, speed_changes
from rules.carwars.arena.mechanics.targets import prospects, who_may_fire
from rules.carwars.arena.mechanics.turn_order import (
    can_set_off,
    in_order,
    inches_due,
    is_asked_to_set_off,
    next_to_move,
)
from rules.carwars.arena.mechanics.victory import is_decided
from rules.carwars.car import Car
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.duties import AdjustSkid, DuelView, Owed
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.legality import legal_maneuvers
from rules.carwars.state import CarWars
from rules.common.turns.clock import EndTurn, RunClock
from rules.core.commands import Action
from rules.core.duties import Duty, GmsCall
from rules.text.measures import inches


def _maneuvers(game: CarWars, car: Car) -> Iterator[Maneuver | None]:
    yield None
    if not (car.helpless or car.no_grip):
        yield from legal_maneuvers(game, car)


def legal_orders(game: CarWars, car: Car) -> Iterator[Orders]:
    """Yield each maneuver in the first inch at each speed, and each drop with a straight move."""
    yield from (Orders(maneuver) for maneuver in _maneuvers(game, car))
    for trigger in triggers.ready_triggers(car, game.round, car.droppers):
        yield Orders(drop=trigger)
    for change in speed_changes(game, car):
        for maneuver in _maneuvers(game, car.at_speed(change.speed_for(car.speed))):
            if not (maneuver and maneuver.skid and braking_in_a_skid(car, change) > car.can_shed):
                yield replace(change, maneuver=maneuver)


class MakeMove(Owed, frozen=True):
    def moves(self, view: DuelView) -> Iterator[Action]:
        car = self.car(view)
        return (drive_with(car, orders) for orders in legal_orders(view.game, car))

    def default(self, view: DuelView) -> Action:
        car = self.car(view)
        return drive_with(car, harmless_orders(view.game, car))


class ForcedMove(MakeMove, frozen=True):
    """A crash or a jump leaves its driver nothing to steer."""

    routine = True

    def default(self, view: DuelView) -> Action:
        return drive_with(self.car(view), Orders())


class _MayPass(Owed, frozen=True):
    def default(self, view: DuelView) -> Action:
        return EndTurn(self.car(view).ref)


class SetOff(_MayPass, frozen=True):
    def moves(self, view: DuelView) -> list[Action]:
        return [self.default(view), *MakeMove(self.seat, "").moves(view)]


class Shoot(_MayPass, frozen=True):
    def moves(self, view: DuelView) -> list[Action]:
        car = self.car(view)
        return [self.default(view), *(fire(car, shot) for shot in prospects(view.game, car))]


def forced_to(car: Car) -> str:
    """Say what the vehicle must do with this move, if it has no choice."""
    counter = car.map_counter
    if counter.to_fly:
        return "fly on"
    if counter.shaken:
        return "go straight on"
    if car.tumble:
        return {"spinout": "spin on", "roll": "roll on", "vault": "fly on"}[car.tumble]
    if counter.sliding:
        return "slide on"
    if car.is_skidding:
        return "skid on"
    return "coast on" if car.helpless else ""


def arena_duties(game: CarWars) -> list[Duty[CarWars]]:
    if is_decided(game):
        return [GmsCall(None, "end the game")]
    owed: list[Duty[CarWars]] = [
        AdjustSkid(car.id, f"adjust its skid die of {car.skid_die}")
        for car in game.vehicles
        if car.skid_die
    ]
    if not (mover := next_to_move(game)):
        gunners = {car.id for car in who_may_fire(game, game.vehicles)}
        for car in in_order(game):
            if is_asked_to_set_off(game, car):
                owed.append(SetOff(car.id, "set off, or wait"))
            if car.id in gunners:
                can_go = can_set_off(car) and not is_asked_to_set_off(game, car)
                owed.append(Shoot(car.id, "fire, set off or hold" if can_go else "fire, or hold"))
    elif not mover.skid_die:
        forced, far = forced_to(mover), inches(inches_due(game, mover))
        owed.append(ForcedMove(mover.id, forced) if forced else MakeMove(mover.id, f"drive {far}"))
    return [*owed, RunClock(None, "start the next phase")]
