"""Orders while they are secret, and those that stand until their duellist gives another."""

from msgspec import json

from rules.carwars.car import Car
from rules.ldb.mechanics.caution import leads_into_danger
from rules.ldb.mechanics.identities import car_of
from rules.ldb.mechanics.orders import again
from rules.ldb.state import Duellist, League, LeagueScene, LeagueView, Order
from rules.text.lines import note


def seal(scene: LeagueScene, order: Order) -> str:
    return scene.seal(json.encode(order).decode())


def unseal(scene: LeagueScene, commitment: str) -> Order:
    return json.decode(scene.unseal(commitment), type=Order)


def peek(view: LeagueView | LeagueScene, commitment: str) -> Order | None:
    """Return the order behind a commitment, if there is one and this view may know it."""
    text = commitment and view.peek(commitment)
    return json.decode(text, type=Order) if text else None


def kept_to(game: League, car: Car, written: Order) -> Order | None:
    """Return the same order for this phase, unless it is illegal or leads into danger.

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


def standing_order(view: LeagueView | LeagueScene, duellist: Duellist) -> Order | None:
    """Return the duellist's standing order, unless they must be asked for a new one."""
    written = peek(view, duellist.standing)
    return kept_to(view.game, car_of(view, duellist), written) if written else None


def seal_standing_orders(scene: LeagueScene) -> None:
    """If all have standing orders, all are asked once a second, or play would never pause."""
    game = scene.game
    orders = [(each, standing_order(scene, each)) for each in game.racing]
    if game.phase == 1 and all(order for _, order in orders):
        asking = note("Everyone has a standing order, so I ask again once a second.")
        (scene.working if scene.brief is None else scene.brief).append(asking)
        return
    for duellist, order in orders:
        duellist.order = seal(scene, order) if order else ""
    if sealed := [duellist.order for duellist, order in orders if order]:
        scene.record(also_sealed=list(sealed))
