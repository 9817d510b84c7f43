"""What each team and the GM owe, and the moves that meet it."""

from collections.abc import Iterator

from rules.carwars.car import Car
from rules.carwars.data.maneuvers import Maneuver
from rules.carwars.mechanics.legality import legal_maneuvers
from rules.carwars.mechanics.triggers import unready
from rules.common.turns.clock import RunClock
from rules.core.commands import Action
from rules.core.duties import Duty, GmsCall
from rules.core.vehicles import Ref
from rules.ldb.commands.gm_map import NoShot
from rules.ldb.commands.orders import GiveOrder
from rules.ldb.mechanics.caution import harmless_order
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.orders import BAIL, Target, can_drop, room_to_turn, speeds, targets_for
from rules.ldb.state import League, LeagueView


class OweOrder(Duty[League], frozen=True):
    """A team owes the order of the duellist whose id is `about`."""

    is_sealed = True

    def moves(self, view: LeagueView) -> Iterator[Action]:
        """Each maneuver is made in the first inch in which it can be."""
        game, duellist = view.game, view.game.duellist(self.about)
        car = car_of(view, duellist)
        for speed in speeds(game, car):
            for move, then in _routes(game, car, abs(speed)):
                for fire, target in _fire_actions(game, car, straight=not move):
                    yield GiveOrder(duellist.ref, speed, move, then, fire, target)

    def default(self, view: LeagueView) -> Action:
        duellist = view.game.duellist(self.about)
        return GiveOrder.as_written(duellist, harmless_order(view.game, car_of(view, duellist)))


def _routes(
    game: League, car: Car, speed: float
) -> Iterator[tuple[Maneuver | None, Maneuver | None]]:
    yield None, None
    room, at_speed = room_to_turn(game, car, speed), car.at_speed(speed)
    turns = [
        each for each in legal_maneuvers(game, at_speed) if not (each.row.stunt or each.controlled)
    ]
    for first in turns if room else ():
        yield first, None
        yield from ((first, second) for second in turns if room > 1)


def _fire_actions(game: League, car: Car, straight: bool) -> list[tuple[str | None, Target | None]]:
    weapons = [name for name in car.guns if car.can_aim and not unready(car, name)]
    drops = [kind for kind in game.droppers if can_drop(car, kind)]
    return [
        *((each, None) for each in (None, *drops, *([BAIL] if straight else []))),
        *((name, target) for name in weapons for target in targets_for(game, car).values()),
    ]


class RuleOnShot(Duty[League], frozen=True):
    """The GM owes the shot of the car whose id is `about`, as only their map has its range."""

    def default(self, view: LeagueView) -> Action:
        return NoShot(Ref(self.about))


class RuleOnContact(RunClock[League], frozen=True):
    """Only the GM's map shows whether anything collided, so the clock waits for them."""

    routine, timed = False, True


def duties(game: League) -> list[Duty[League]]:
    if game.stage == "paddock":
        when = "" if game.teams[1:] else ", once a second team is in"
        return [
            GmsCall(None, "end the game" if game.is_finished else f"open run {game.run + 1}{when}")
        ]
    owed: list[Duty[League]]
    if game.stage == "geometry":
        owed = [RuleOnShot(None, "enter the shot of", car.id, car.name) for car in game.shooters]
        closing = "enter any collisions and hazards, then start the next phase"
        return owed or [RuleOnContact(None, closing)]
    late = [duellist for duellist in game.racing if not duellist.order]
    owed = [
        OweOrder(game.team_of(each).seat, "give orders for", each.id, each.name) for each in late
    ]
    return owed or [RunClock(None, "play the phase" if game.arena else "reveal the orders")]
