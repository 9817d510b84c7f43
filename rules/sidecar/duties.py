"""What each group owes, and the moves that meet it."""

from rules.common.turns.clock import EndTurn, RunClock
from rules.core.commands import Action
from rules.core.duties import Duty, GmsCall
from rules.core.vehicles import Ref
from rules.core.views import View
from rules.sidecar.commands.close_combat import Defend
from rules.sidecar.commands.crew import TakeOver
from rules.sidecar.commands.movement import Bog
from rules.sidecar.mechanics import limits
from rules.sidecar.mechanics.movement import bog_check
from rules.sidecar.state import CycleGroup, Sidecar


class CheckBog(Duty[Sidecar], frozen=True):
    def moves(self, view: View[Sidecar]) -> list[Action]:
        return [Bog(red, Ref(self.seat or 0)) for red in (False, True)]

    def default(self, view: View[Sidecar]) -> Action:
        return self.moves(view)[0]  # A check that is never reported counts as passed.


class PlayCards(Duty[Sidecar], frozen=True):
    """The cards are on the players' own table, so only passing needs none of them."""

    is_a_turn = cruises = True

    def default(self, view: View[Sidecar]) -> Action:
        return EndTurn(Ref(self.seat or 0))


class ReplaceDriver(PlayCards, frozen=True):
    """This is a duty of its own, so that an attack which leaves this choice pings the owner."""

    is_a_turn = False

    def moves(self, view: View[Sidecar]) -> list[Action]:
        return [TakeOver(Ref(self.seat or 0)), self.default(view)]


class GiveValue(Duty[Sidecar], frozen=True):
    def default(self, view: View[Sidecar]) -> Action:
        return Defend(vehicle=Ref(self.seat or 0), unarmed=True)  # It needs no figure.


def debts(game: Sidecar) -> list[Duty[Sidecar]]:
    """These duties stay owed from one turn to the next."""
    owed: list[Duty[Sidecar]] = []
    for group in game.in_play:
        if melee := group.melee:
            defender = group.title_at(melee.defender)
            owed.append(GiveValue(group.id, f"a close combat value for {defender}", melee.defender))
        if isinstance(group, CycleGroup) and group.bog_due:
            owed.append(CheckBog(group.id, bog_check(group)))
        if isinstance(group, CycleGroup) and limits.mined(group):
            owed.append(Duty(group.id, "the minefield's attack"))
    return owed


def duties(game: Sidecar) -> list[Duty[Sidecar]]:
    if game.over or not game.vehicles:
        return [GmsCall(None, "end the game")]
    owed = debts(game)
    for group in (group for group in game.in_play if not group.done):
        owed.append(PlayCards(group.id, "play your cards"))
        if isinstance(group, CycleGroup) and not limits.cannot_take_over(group):
            owed.append(ReplaceDriver(group.id, "the gunner may take over"))
    return [*owed, RunClock(None, "start the next turn")]
