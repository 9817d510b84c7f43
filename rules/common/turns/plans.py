"""Giving, renewing and dropping plans, in any game. The table only ever hears a count."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from rules.core.options import Field, Option, Typed, fields_of
from rules.core.pages import THE_CLOCK, THE_GAME, Offer, Redirect, offer
from rules.core.plans import Plan, Plans
from rules.core.vehicles import Ref, Vehicle, reference_in, which_of
from rules.referee.caller import AnyCaller, Caller
from rules.referee.commands import TableCommand
from rules.referee.plans import plan_of, with_standing_order
from rules.referee.transaction import AnyTransaction, Transaction
from rules.text.lines import capital, spoken
from rules.text.names import listed, pick
from rules.text.refusals import Refusal, require

_NONE = "none"


def own_drivers(caller: Caller[Any, Any], to_renew: bool = False) -> list[int]:
    """The caller's drivers that are still in the fight, with those that need a plan first."""
    snapshot, game = caller.table.snapshot, caller.game
    seats = set(snapshot.seats_held_by(caller.player)) - caller.rivals.keys()
    own = [id for id, each in caller.rules.planning.drivers(game).items() if each.seat in seats]
    if not own and caller.is_gm and not caller.rules.stock_vehicles:
        theirs = caller.rules.planning.drivers(game).keys() - caller.rivals.keys()
        if to_renew:
            theirs = {id for id in theirs if shown_plan(caller, id).moves} or theirs
        if vehicles := [each for each in game.vehicles if each.id in theirs]:
            raise which_of("For which vehicle", "vehicle", vehicles)
    if not own:
        claims = [] if caller.player in caller.owners.values() else caller.claim_offers()
        raise Redirect("You have nothing in the fight to plan for.", claims)
    return sorted(own, key=lambda id: shown_plan(caller, id).is_running(game))


def shown_plan(caller: Caller[Any, Any], driver: int) -> Plan:
    """A driver's plan, as far as the caller may know it. Not even a GM sees another player's."""
    seat = caller.rules.planning.drivers(caller.game)[driver].seat
    is_theirs = caller.owners.get(seat, caller.player) == caller.player
    plan = plan_of(caller.table.snapshot, driver, seat) if is_theirs else Plan(seat)
    return caller.rules.planning.rest_of(caller.game, plan)


def _read_driver(caller: AnyCaller, text: str, typed: Typed) -> Ref:
    drivers = caller.rules.planning.drivers(caller.game)
    if not caller.rules.stock_vehicles:
        vehicle = caller.controlled(text)
        require(vehicle.id in drivers, f"{vehicle.name} is out of the fight.")
        require(vehicle.id not in caller.rivals, f"The computer drives {vehicle.name}.")
        return vehicle.ref
    by_name = {each.name: id for id, each in drivers.items()}
    id = reference_in(text) or 0
    id = id if id in drivers else by_name[pick(text, by_name, "duellist in this arena")]
    require(id in own_drivers(caller), f"Only its team's owner plans for {drivers[id].name}.")
    return Ref(id)


def _driver_names(caller: AnyCaller, typed: Typed) -> list[str]:
    drivers = caller.rules.planning.drivers(caller.game)
    is_free = caller.is_gm and not caller.rules.stock_vehicles
    return [drivers[id].name for id in (drivers if is_free else own_drivers(caller))]


def whose(left_out: Callable[[Caller[Any, Any], Typed], Ref] | None = None) -> Option[AnyCaller]:
    return Option(
        "Which vehicle, or in LDB which duellist; leave it out for your own",
        read=_read_driver,
        left_out=left_out,
        suggest=_driver_names,
    )


Whose = Annotated[Ref | None, whose()]


def keep(transaction: Transaction[Any, Any], plans: Plans, words: Iterable[str]) -> str:
    """Store the plans, tell their owner so in private, and give the table's count."""
    planning, snapshot = transaction.rules.planning, transaction.table.snapshot
    for driver, plan in plans.items():
        old = plan_of(snapshot, driver, plan.seat)
        if move := planning.take_back(transaction.view, driver, old, plan):
            transaction.play(move)
        snapshot.keep_plans({driver: plan})
    drivers = planning.drivers(transaction.game).items()
    everyone = [plan_of(snapshot, id, d.seat) for id, d in drivers if d.seat not in snapshot.rivals]
    are_in = sum(p.is_running(transaction.game) or p.by_hand or bool(p.answers) for p in everyone)
    report = transaction.report
    report.aside, report.only_counts = "\n".join(words), True
    report.record(seats=list(dict.fromkeys(plan.seat for plan in plans.values())))
    return f"Plans: {are_in} of {len(everyone)} in"


def give(transaction: Transaction[Any, Any], plans: Plans, also: Iterable[str] = ()) -> str:
    """Keep plans that have begun, and read them back to their owner."""
    planning, view = transaction.rules.planning, transaction.view
    drivers = planning.drivers(view.game)
    words = []
    for id, plan in plans.items():
        name, last = drivers[id].name, shown_plan(transaction, id)
        # A player who only taps has not seen the planner, which has the private reasons.
        if last.why and not (last.why_is_public or last.is_running(view.game)):
            words.append(f"You were asked about {name} because {last.why}.")
        words += [f"{name}: {planning.in_words(view, id, plan)}.", planning.warning(view, id, plan)]
    return keep(transaction, plans, filter(None, [*words, *also]))


def drop(transaction: Transaction[Any, Any], ids: Iterable[int], by_hand: bool) -> str:
    drivers, snapshot = (
        transaction.rules.planning.drivers(transaction.game),
        transaction.table.snapshot,
    )
    plans = {id: plan_of(snapshot, id, drivers[id].seat).without_moves() for id in ids}
    names = listed(drivers[id].name for id in plans)
    words = f"No plan for {names}."
    if by_hand:
        words = f"I will ask about {names} phase by phase, until you give a plan."
    return keep(transaction, {id: replace(p, by_hand=by_hand) for id, p in plans.items()}, [words])


class PlanCommand(TableCommand, frozen=True):
    """Every way of giving a plan is logged alike, so that the log tells none from another."""

    logged_as = "plan"
    topic = "plans"

    @classmethod
    def secret_fields(cls) -> list[Field]:
        return list(fields_of(cls))


class SameAgain(PlanCommand, frozen=True):
    slash = "plan again"
    typed = False

    vehicle: Whose = None

    def carry_out(self, transaction: AnyTransaction) -> str:
        planning, view = transaction.rules.planning, transaction.view
        drivers, plans, faults = planning.drivers(view.game), {}, []
        for id in [self.vehicle] if self.vehicle else own_drivers(transaction, to_renew=True):
            plan = shown_plan(transaction, id)
            try:
                require(plan.moves, "It has had no plan yet.")
                plans[id] = planning.begin(view, id, replace(plan, foreseen=()))
            except Refusal as refusal:
                faults.append(f"{drivers[id].name} needs a new plan. {refusal}")
        if not plans:
            raise Redirect(" ".join(faults), planning.panel(view.game, None))
        return give(transaction, plans, faults)


SAME_AGAIN = offer("Same again", SameAgain(), THE_CLOCK, "owed")


class PhaseByPhase(PlanCommand, frozen=True):
    slash = "plan by hand"
    typed = False

    vehicle: Whose = None

    def carry_out(self, transaction: AnyTransaction) -> str:
        return drop(transaction, [self.vehicle] if self.vehicle else own_drivers(transaction), True)


def _labels(caller: AnyCaller, typed: Typed) -> dict[str, str]:
    if not (orders := caller.rules.standing_orders):
        raise Refusal(f"{caller.rules.title} has no standing orders.")
    labels = {order.name: f"{capital(spoken(order.name))}: {order.means}" for order in orders}
    return labels | {_NONE: "None: ask me every time"}


def _read_order(caller: AnyCaller, text: str, typed: Typed) -> str:
    return pick(text, _labels(caller, typed), "standing order")


class Stand(PlanCommand, frozen=True):
    """Give a ready-made plan, so that the table need not wait for you"""

    slash = "turn standing"
    example = "order:cruise"
    form = ("order",)
    title = "Standing order"

    order: Annotated[
        str,
        Option("What to do unasked, or none", read=_read_order, suggest=_labels, closed=True),
    ]
    vehicle: Whose = None

    def carry_out(self, transaction: AnyTransaction) -> str:
        rules, view = transaction.rules, transaction.view
        drivers = rules.planning.drivers(view.game)
        ids = [int(self.vehicle)] if self.vehicle else own_drivers(transaction)
        names = listed(drivers[id].name for id in ids)
        if self.order == _NONE:
            blank = {id: Plan(drivers[id].seat) for id in ids}
            return keep(transaction, blank, [f"No standing order or plan for {names}."])
        order = next(each for each in rules.standing_orders if each.name == self.order)
        plans = {
            id: with_standing_order(rules, view, id, shown_plan(transaction, id), order)
            for id in ids
        }
        if order.answers:
            return keep(transaction, plans, [f"{names}: it {order.means}."])
        return give(transaction, plans)


def plan_offers(caller: AnyCaller, vehicle: Vehicle) -> list[Offer]:
    """The buttons with which a vehicle's owner plans ahead, from its panel."""
    rules = caller.rules
    if rules.stock_vehicles or rules.is_out(caller.game, vehicle):
        return []
    standing = Offer(Stand.title, Stand, {"vehicle": vehicle.ref}, THE_GAME, ask=True)
    return (
        rules.planning.panel(caller.game, vehicle.ref) or [standing][: len(rules.standing_orders)]
    )
