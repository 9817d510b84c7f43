"""An order that stands until its duellist gives another. It stays as secret as any."""

from rules.core.views import View
from rules.ldb.action import LeagueScene, car_of
from rules.ldb.orders import Order, again
from rules.ldb.state import Duellist, League
from rules.text.lines import note


def standing_order(view: View[League] | LeagueScene, duellist: Duellist) -> Order | None:
    """None also while it is illegal, so that the duellist is asked."""
    written = duellist.standing and view.peek(duellist.standing)
    return again(view.game, car_of(view, duellist), Order.decode(written)) if written else None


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
