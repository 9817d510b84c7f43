"""Handing over what a player can own: a vehicle, or in some games a team."""

from typing import Annotated, Any

from rules.common.options import AnyVehicle
from rules.common.sheets.vehicles import refuse_if_stock
from rules.core.options import Option
from rules.core.pages import Redirect
from rules.referee.commands import Procedure
from rules.referee.desk import AnyDesk, Desk
from rules.referee.table import Person
from rules.text.lines import mention, spoken
from rules.text.names import listed

NewOwner = Annotated[Person | None, Option("Its new owner; leave it out for yourself")]


def hand_over(desk: Desk[Any, Any], seat: int, player: Person | None, claim: bool) -> str:
    names = desk.rules.seats(desk.game)
    name, owner = names[seat], desk.owners.get(seat)
    new = desk.table.number_of(player) if player else desk.player
    if owner and (claim or owner == new):
        raise Redirect(f"{mention(owner)} has {name} already.", desk.claim_offers())
    if seat in desk.rivals and not owner:
        if claim:
            raise Redirect(f"The computer drives {name}.", desk.claim_offers())
        desk.need_gm(f"take {name} from the computer")
    if owner is None and new != desk.player:
        desk.need_gm(f"give {name} to someone else")
    elif owner not in (None, desk.player):
        desk.need_gm(f"hand over {name}, which is {mention(owner)}'s")
    snapshot = desk.table.snapshot
    seats = desk.claimed_with(seat) if claim else (seat,)
    if owner:  # an imported seat has none, and keeps its standing orders
        snapshot.standing.pop(seat, None)
    snapshot.owners |= dict.fromkeys(seats, new)
    snapshot.rivals.pop(seat, None)
    snapshot.vacated -= set(seats)
    if orders := [order for each in seats for order in snapshot.standing.get(each, ())]:
        desk.report.step("Standing orders", listed(dict.fromkeys(map(spoken, orders))))
    desk.report.record(owner=new)
    return f"{mention(new)} takes {listed(names[each] for each in seats)}"


class AssignVehicle(Procedure, frozen=True):
    """Give a vehicle to a player, or claim one that has no owner"""

    slash = "vehicle assign"
    example = "vehicle:Viper"

    vehicle: AnyVehicle = None
    player: NewOwner = None
    claim: bool = False  # a Claim button takes nothing from anyone, even in a GM's hands

    def carry_out(self, desk: AnyDesk) -> str:
        refuse_if_stock(desk)
        desk.actor = vehicle = desk.find(self.vehicle)
        desk.report.involved.append(vehicle)
        desk.report.record(vehicle=vehicle.id)
        return hand_over(desk, vehicle.id, self.player, self.claim)
