"""The villain: a seat that a player takes, with a turn after the heroes'."""

from typing import Annotated

from rules.batmobile.commands.options import BatAction, BatCaller
from rules.batmobile.mechanics.turns import end_villains_turn
from rules.batmobile.state import VILLAIN, VILLAIN_NAME, Batmobile, BatScene, Car, Villain
from rules.common.sheets.owners import NewOwner, hand_over
from rules.core.options import Option, Typed
from rules.core.pages import Redirect
from rules.referee.commands import Restricted, TableCommand
from rules.referee.transaction import Transaction
from rules.text.lines import mention
from rules.text.names import pick
from rules.text.refusals import Refusal


def _seats(caller: BatCaller, typed: Typed) -> dict[str, int]:
    return {car.name: car.id for car in caller.game.vehicles} | {VILLAIN_NAME: VILLAIN}


def _seat_the_villain(scene: BatScene) -> None:
    scene.game.villain = Villain()
    scene.note_on_turns("From now on, the villain has a turn after the heroes'.")


class AssignSeat(TableCommand, frozen=True):
    """Play the villain or the Batmobile, or give either to a player"""

    slash = "batmobile assign"
    example = "seat:Villain"
    belongs_to = Batmobile
    topic = "villain"

    seat: Annotated[str, Option("Villain, or the Batmobile", suggest=_seats)]
    player: NewOwner = None
    claim: bool = False

    def carry_out(self, transaction: Transaction[Batmobile, Car]) -> str:
        seats = _seats(transaction, {})
        seat = seats[pick(self.seat, seats, "seat")]
        if seat == VILLAIN and not transaction.game.villain:
            transaction.enact(_seat_the_villain)
        transaction.report.record(seat=seat)
        verdict = hand_over(transaction, seat, self.player, self.claim)
        # The other seat is not up, so nothing else offers it.
        transaction.offers += transaction.claim_offers()
        return verdict


class EndVillainsTurn(BatAction, Restricted, frozen=True):
    """End the villain's turn. Unlike /turn end, this means that seat even if a GM presses it."""

    slash = "batmobile villain done"
    typed = False
    ends_a_turn = True
    topic = "villain"

    def permit(self, caller: BatCaller) -> None:
        owner = caller.owners.get(VILLAIN)
        if owner and owner != caller.player and not caller.is_gm:
            raise Refusal(f"Only {mention(owner)} or a GM can end the villain's turn.")
        if not (owner or caller.is_gm):
            raise Redirect("Nobody plays the villain yet.", caller.claim_offers(VILLAIN))

    def resolve(self, scene: BatScene) -> str:
        return end_villains_turn(scene)
