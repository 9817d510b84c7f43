"""An order that stands until its duellist gives another. It stays as secret as any."""

from rules.carwars.car import Car
from rules.core.views import View
from rules.ldb.commands.options import LeagueScene, car_of
from rules.ldb.mechanics.caution import leads_into_danger
from rules.ldb.mechanics.orders import Order, again
from rules.ldb.state import Duellist, League, Written
from rules.text.lines import note


def kept_to(game: League, car: Car, written: Written) -> Order | None:
    """The same order for this phase, unless it is illegal or leads into danger.

    Everyone sees who is asked. So that this points to no car, every hidden duellist is asked as
    soon as any hidden car is in danger, even a phantom.
    """
    order = again(game, car, written)
    if not order or leads_into_danger(game, car, order):
        return None
    hidden = [each for each in game.running_cars if game.entrants[each.id].hidden]
    if car in hidden and any(leads_into_danger(game, each, Order()) for each in hidden):
        return None
    return order


def standing_order(view: View[League] | LeagueScene, duellist: Duellist) -> Order | None:
    """None also while it cannot be kept to, so that the duellist is asked."""
    written = duellist.standing and view.peek(duellist.standing)
    return kept_to(view.game, car_of(view, duellist), Order.decode(written)) if written else None


def seal_standing_orders(scene: LeagueScene) -> None:
    """If that would leave nobody to ask, all are asked once a second, or it would never wait."""
    game = scene.game
    orders = [(each, standing_order(scene, each)) for each in game.racing]
    if game.phase == 1 and all(order for _, order in orders):
        asking = note("Everyone has a standing order, so I ask again once a second.")
        (scene.working if scene.brief is None else scene.brief).append(asking)
        return
    for duellist, order in orders:
        duellist.order = scene.seal(order.encode()) if order else ""
    if sealed := [duellist.order for duellist, order in orders if order]:
        scene.record(also_sealed=list(sealed))
