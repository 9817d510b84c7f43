"""Handing over what a player can own: a vehicle, or in some games a team."""

from typing import Annotated, Any

from rules.common.options import AnyVehicle
from rules.common.sheets.vehicles import refuse_if_stock
from rules.core.options import Option
from rules.core.pages import Redirect
from rules.referee.commands import TableCommand
from rules.referee.table import Person
from rules.referee.transaction import AnyTransaction, Transaction
from rules.text.lines import mention
from rules.text.names import listed

NewOwner = Annotated[Person | None, Option("Its new owner; leave it out for yourself")]


def hand_over(
    transaction: Transaction[Any, Any], seat: int, player: Person | None, claim: bool
) -> str:
    names = transaction.rules.seats(transaction.game)
    name, owner = names[seat], transaction.owners.get(seat)
    new = transaction.table.number_of(player) if player else transaction.player
    if owner and (claim or owner == new):
        raise Redirect(f"{mention(owner)} has {name} already.", transaction.claim_offers())
    if seat in transaction.rivals and not owner:
        if claim:
            raise Redirect(f"The computer drives {name}.", transaction.claim_offers())
        transaction.need_gm(f"take {name} from the computer")
    if owner is None and new != transaction.player:
        transaction.need_gm(f"give {name} to someone else")
    elif owner not in (None, transaction.player):
        transaction.need_gm(f"hand over {name}, which is {mention(owner)}'s")
    snapshot = transaction.table.snapshot
    seats = transaction.claimed_with(seat) if claim else (seat,)
    if owner:  # an imported seat has none, and keeps its standing orders
        snapshot.drop_plans(seat)
    snapshot.owners |= dict.fromkeys(seats, new)
    snapshot.rivals.pop(seat, None)
    snapshot.vacated -= set(seats)
    if any(plan.seat in seats and not plan.by_hand for plan in snapshot.plans.values()):
        transaction.report.note("It comes with a plan, which /turn standing order:none drops.")
    transaction.report.record(owner=new)
    return f"{mention(new)} takes {listed(names[each] for each in seats)}"


class AssignVehicle(TableCommand, frozen=True):
    """Give a vehicle to a player, or claim one that has no owner"""

    slash = "vehicle assign"
    example = "vehicle:Viper"

    vehicle: AnyVehicle = None
    player: NewOwner = None
    claim: bool = False  # a Claim button takes nothing from anyone, even in a GM's hands

    def carry_out(self, transaction: AnyTransaction) -> str:
        refuse_if_stock(transaction)
        transaction.actor = vehicle = transaction.find(self.vehicle)
        transaction.report.involved.append(vehicle)
        transaction.report.record(vehicle=vehicle.id)
        return hand_over(transaction, vehicle.id, self.player, self.claim)
