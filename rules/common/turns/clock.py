"""/next and /turn end: the game's clock, and being done with a turn."""

from typing import Annotated

from rules.common.options import AnyScene, NamedVehicle
from rules.core.commands import Action
from rules.core.duties import Duty
from rules.core.game import G
from rules.core.options import Option, Typed
from rules.core.pages import THE_CLOCK, Offer, Redirect, Weight, offer
from rules.core.vehicles import Ref, which_of
from rules.core.views import View
from rules.referee.caller import AnyCaller
from rules.referee.commands import Restricted
from rules.text.names import listed
from rules.text.refusals import Refusal


class Next(Action, frozen=True):
    """End the round, turn or phase, and do its upkeep (GM)"""

    slash = "next"
    quick = True
    for_gm = "move the clock on"
    ends_a_turn = moves_the_clock = True
    rolls = "dice"

    def resolve(self, scene: AnyScene) -> str:
        return scene.rules.advance(scene)


class NewTurn(Action, Restricted, frozen=True):
    """Where the group keeps its own turns, any player may say that a new one has begun."""

    slash = "turn new"
    typed = False
    ends_a_turn = moves_the_clock = True
    topic = "pace"

    def permit(self, caller: AnyCaller) -> None:
        if not (caller.has_own_turns and caller.player in caller.owners.values()):
            caller.need_gm(Next.for_gm)

    def resolve(self, scene: AnyScene) -> str:
        return scene.rules.new_turn(scene)


def new_turn_offer(label: str) -> Offer:
    return offer(label, NewTurn(), THE_CLOCK, "likely")


class RunClock(Duty[G], frozen=True):
    routine, timed, moves_clock = True, False, True

    def default(self, view: View[G]) -> Action:
        return Next()


def next_offer(label: str, weight: Weight = "plain") -> Offer:
    return offer(label, Next(), THE_CLOCK, weight)


def _seats_up(caller: AnyCaller, typed: Typed) -> list[int] | None:
    """The caller's own seats that are up, or for a GM with none, the one vehicle that is up."""
    if typed["vehicle"]:
        return None
    game, rules = caller.game, caller.rules
    up, names = rules.may_end_turn(game), rules.seats(game)
    if own := [seat for seat in up if caller.owners.get(seat) == caller.player]:
        return own
    if not up:
        raise Refusal(f"No turn is waiting to be ended. A GM ends the {rules.clock} with /next.")
    vehicles = [vehicle for vehicle in game.vehicles if vehicle.id in up]
    pressed_again = caller.request.press and caller.player in caller.owners.values()
    if pressed_again:  # so it ends no other player's turn, and asks before any other
        vehicles = [vehicle for vehicle in vehicles if vehicle.id not in caller.owners]
    if not (caller.is_gm and vehicles):
        raise Redirect(
            f"You have no turn to end. The table waits for {listed(names[seat] for seat in up)}.",
            [] if caller.player in caller.owners.values() else caller.claim_offers(),
        )
    if vehicles[1:] or pressed_again:
        raise which_of("Whose turn", "vehicle", vehicles)
    return [caller.controlled(vehicles[0].ref).id]


class EndTurn(Action, frozen=True):
    """Say that you are done with this turn or phase"""

    slash = "turn end"
    ends_a_turn = overridable = True
    topic = "pace"

    vehicle: NamedVehicle = None
    seats: Annotated[list[int] | None, Option("", left_out=_seats_up, typed=False)] = None

    def resolve(self, scene: AnyScene) -> str:
        seats = [self.vehicle] if self.vehicle else self.seats or []
        verdicts = [scene.rules.end_turn(scene, seat) for seat in seats]
        if scene.actor:
            scene.record(vehicle=scene.actor.id)
        if len(seats) == 1 or scene.aside:
            return verdicts[-1]
        return f"{listed(scene.rules.seats(scene.game)[seat] for seat in seats)} are done"


def done_offer(vehicle: Ref | None = None, label: str = "Done") -> Offer:
    """A button that ends the vehicle's turn, or with no vehicle that of whoever presses it."""
    return offer(label, EndTurn(vehicle), THE_CLOCK, "owed")
