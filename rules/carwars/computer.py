"""The computer at the wheel, in an arena."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.carwars.arena.commands.drive import drive_with
from rules.carwars.arena.commands.shots import fire
from rules.carwars.arena.computer.outlook import (
    Outlook,
    gets_through,
    leaves_no_hand_free,
    weight_of,
)
from rules.carwars.arena.computer.racing import courses_to_win
from rules.carwars.arena.computer.road import Pace
from rules.carwars.arena.duties import ForcedMove, MakeMove, SetOff, Shoot
from rules.carwars.arena.mechanics.caution import straight_ahead
from rules.carwars.arena.mechanics.moves import Orders, speed_changes
from rules.carwars.arena.mechanics.targets import prospects, rivals_of
from rules.carwars.arena.mechanics.victory import still_in
from rules.carwars.car import Car
from rules.carwars.commands.vehicles import AddCar
from rules.carwars.data.charts import FASTEST_PIVOT, PIVOT_SPEED
from rules.carwars.duties import DuelView
from rules.carwars.garage.screens.sheets import SHEETS
from rules.carwars.mechanics import triggers
from rules.carwars.state import CarWars
from rules.core.commands import Action
from rules.core.computer import Computer, Idea
from rules.core.duties import Duty

_HARDEST_BRAKING = 25  # the most mph that it considers shedding
# The share of its damage that a shot must promise, or it is kept for a later phase or turn.
_WORTH_THE_TURN, _WORTH_A_ROUND, _SCARCITY = 0.55, 0.2, 0.3
_FEW_SHOTS = 10
_ROOM_TO_TURN = 1  # inch


def speeds_worth_weighing(game: CarWars, car: Car) -> Iterator[Orders]:
    if car.speed:
        yield Orders()
    for change in speed_changes(game, car):
        mph, backs = change.speed_for(car.speed), change.reverses(car)
        if car.speed - mph <= _HARDEST_BRAKING and not (backs and mph > 2 * PIVOT_SPEED):
            yield change


def pace_of(game: CarWars, car: Car, orders: Orders) -> Pace:
    mph = orders.speed_for(car.speed)
    far = game.moves(mph)
    return Pace(mph, orders.reverses(car), far >= 1 or (far > 0 and mph <= FASTEST_PIVOT))


def _moves(game: CarWars, car: Car) -> Iterator[Idea]:
    rivals = rivals_of(game, car)
    may_drop = Outlook(game, car, rivals, lead=False).is_chased() and not leaves_no_hand_free(car)
    dropper = next(
        iter(triggers.ready_triggers(car, game.round, car.droppers if may_drop else [])), ""
    )
    speeds = {pace_of(game, car, orders): orders for orders in speeds_worth_weighing(game, car)}
    for course in courses_to_win(game, car, rivals, list(speeds)):
        drop = "" if course.aim.gun and len(triggers.free_hands(car)) < 2 else dropper
        move = drive_with(car, replace(speeds[course.pace], maneuver=course.maneuver, drop=drop))
        yield Idea(move, course.worth + bool(drop), move.for_odds()[0])


def _needs_its_driver(game: CarWars, car: Car) -> bool:
    """A substitute who fires cannot drive again in this turn, so needs a clear way."""
    if not (car.speed and leaves_no_hand_free(car)):
        return False
    coasted = float(sum(game.chart(car.speed)[game.phase :]))
    return bool(coasted and straight_ahead(game, car, coasted + _ROOM_TO_TURN))


def _shots(game: CarWars, car: Car) -> Iterator[Idea]:
    if _needs_its_driver(game, car):
        return
    bar = _WORTH_A_ROUND if game.last_phase else _WORTH_THE_TURN
    for shot in prospects(game, car):
        mount, damage = game.as_it_fires(car).weapons[shot.guns[0]], shot.damage / shot.chance
        is_scarce = 0 < mount.shots <= _FEW_SHOTS
        gain = shot.damage * gets_through(shot.target, shot.seen.shot.face, damage)
        yield Idea(fire(car, shot), gain - damage * (bar + _SCARCITY * is_scarce))


def _fair_match(game: CarWars) -> Car:
    """The sample that is nearest in weight to the heaviest in the duel."""
    samples = [SHEETS.sample(name) for name in SHEETS.samples]
    weight = max((car.weight for car in still_in(game)), default=SHEETS.sample("hornet").weight)
    return min(samples, key=lambda car: abs(car.weight - weight))


class DuelDriver(Computer[CarWars, Car]):
    why_it_waits = "The computer plays once there is an arena. A GM opens one with /arena new."

    def can_play(self, game: CarWars) -> bool:
        return bool(game.arena)

    def entrant(self, game: CarWars, name: str, template: Car | None) -> Action:
        return AddCar(name, template=template or _fair_match(game))

    def ideas(self, view: DuelView, duty: Duty[CarWars]) -> Iterator[Idea]:
        game, car = view.game, view.game.by_id(duty.seat)
        assert car
        if not game.vehicles[1:]:
            return
        if isinstance(duty, MakeMove | SetOff) and not isinstance(duty, ForcedMove):
            yield from _moves(game, car)
        elif isinstance(duty, Shoot):
            yield from _shots(game, car)
        # It has weighed its moves itself, so it need not search for the harmless one as well.
        move = drive_with(car, Orders()) if isinstance(duty, MakeMove) else duty.default(view)
        if move:
            yield Idea(move, 0 if isinstance(duty, Shoot) else -1000)

    def friends(self, view: DuelView, seat: int) -> list[int]:
        own = view.game.by_id(seat)
        return [car.id for car in view.game.vehicles if own and car.camp == own.camp]

    def seats_left(self, game: CarWars) -> list[int]:
        return [car.id for car in still_in(game)]

    def weight_of(self, vehicle: Car, part: str) -> float:
        return weight_of(part)

    def ends_round(self, game: CarWars) -> bool:
        return game.last_phase
