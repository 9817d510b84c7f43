"""/turn standing: what a player would do anyway, done without waiting for them."""

from typing import Annotated

from rules.common.options import NamedVehicle
from rules.core.options import Option, Typed
from rules.core.pages import THE_GAME, Offer, Redirect
from rules.core.vehicles import Vehicle
from rules.referee.caller import AnyCaller
from rules.referee.commands import TableCommand
from rules.referee.transaction import AnyTransaction
from rules.text.lines import capital, spoken
from rules.text.names import listed, pick
from rules.text.refusals import Refusal

_NONE = "none"


def _labels(caller: AnyCaller, typed: Typed) -> dict[str, str]:
    if not (orders := caller.rules.standing_orders):
        raise Refusal(f"{caller.rules.title} has no standing orders.")
    labels = {order.name: f"{capital(spoken(order.name))}: {order.means}" for order in orders}
    return labels | {_NONE: "None: ask me every time"}


def _read_order(caller: AnyCaller, text: str, typed: Typed) -> str:
    return pick(text, _labels(caller, typed), "standing order")


class Stand(TableCommand, frozen=True):
    """Leave a standing order, so that the table need not wait for you"""

    slash = "turn standing"
    example = "order:cruise"
    form = ("order",)
    title = "Standing order"
    topic = "standing-orders"

    order: Annotated[
        str, Option("What to do unasked, or none", read=_read_order, suggest=_labels, closed=True)
    ]
    vehicle: NamedVehicle = None

    def carry_out(self, transaction: AnyTransaction) -> str:
        names = transaction.rules.seats(transaction.game)
        standing = transaction.table.snapshot.standing
        own = [seat for seat in names if transaction.owners.get(seat) == transaction.player]
        seats = [int(self.vehicle)] if self.vehicle in names and self.vehicle else own
        if not seats:
            raise Redirect("You have nothing to leave an order for.", transaction.claim_offers())
        transaction.report.record(seats=list(seats))
        who = listed(names[seat] for seat in seats)
        orders = {order.name: order for order in transaction.rules.standing_orders}
        if self.order == _NONE:
            for seat in seats:
                standing.pop(seat, None)
            return f"No standing order for {who}"
        new = orders[self.order]
        for seat in seats:
            kept = [name for name in standing.get(seat, ()) if orders[name].matter != new.matter]
            standing[seat] = [*kept, new.name]
        transaction.report.step(capital(spoken(new.name)), f"it {new.means}")
        return f"A standing order for {who}: {spoken(new.name)}"


def standing_offers(caller: AnyCaller, vehicle: Vehicle) -> list[Offer]:
    rules = caller.rules
    if not rules.standing_orders or rules.stock_vehicles or rules.is_out(caller.game, vehicle):
        return []
    return [Offer(Stand.title, Stand, {"vehicle": vehicle.ref}, THE_GAME, ask=True)]
