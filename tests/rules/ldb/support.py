"""Leagues to test with. With `dealt_in_order` the duellists drive cars 1 to 4."""

import msgspec
from msgspec.structs import replace

from rules.core.views import View
from rules.ldb.mechanics.pay import earnings
from rules.referee.store import Template
from tests.support.tabletop import Tabletop

DUELLISTS = ["Spark", "Flint", "Comet", "Anvil"]  # a driver and a gunner, twice
AT_9 = "fire:machine-gun target:9"
GUN = "fire:machine-gun target:"
FAR = (20, 20, 0)


def arena(speed=20, *lines, hc=3, acceleration=0, armour=50, more=""):
    """Nobody accelerates unless a test asks, and specialities start at level 0."""
    top = Tabletop("/game start game:ldb", "/ldb setting name:speciality-level value:0", *lines)
    sheet = f"""name = "stock"
            body = "sedan"
            hc = {hc}
            weight = 5000
            acceleration = {acceleration}
            weapons = [
                {{weapon = "machine-gun", face = "top"}}, {{weapon = "flamethrower", face = "top"}}
            ]
            boxes = {{front = {armour}, rear = {armour}, left = {armour}, right = {armour}}}
            {more}"""
    top.templates = {"stock": Template(sheet, None)}
    return top.run(
        "/ldb team name:Reds first:Spark second:Flint",
        "/ldb team name:Blues first:Comet second:Anvil",
        f"/ldb arena template:stock speed:{speed} droppers:oil",
    )


def reveal(top, dice="", at_own_side=(), **orders):
    for name in DUELLISTS:
        if name in [duellist.name for duellist in top.game.racing]:
            give = top.insist if name in at_own_side else top.do
            give(f"/ldb order duellist:{name} speed:max {orders.get(name, '')}")
    return top.run(f"/next {dice}")


def phase(top, **orders):
    return reveal(top, **orders).run("/next")


def car(top, number):
    return top.game.find(f"Car {number}")


def entrant(top, number):
    return top.game.entrants[car(top, number).id]


def shot(number, dice, side="left"):
    return f"/ldb shot vehicle:{number} range:1 side:{side} dice:{dice}"


def staged(speed=30, *places, **stock):
    """The first cars stand where they are put, in a square so large that the rest are far off."""
    top = arena(speed, **{"hc": 9} | stock).run("/arena new width:96 height:96")
    for number, (x, y, heading) in enumerate(places, 1):
        top.do(f"/arena place vehicle:'Car {number}' x:{x} y:{y} heading:{heading}")
    return top


def give_orders(top, **orders):
    """Whoever has no order goes straight on, come what may, and flat out if still hidden."""
    for name in (each for each in top.game.latecomers if each not in orders):
        is_known = name in map(top.game.driver_name, top.game.entrants)
        top.do(f"/ldb order duellist:{name} speed:{'hold' if is_known else 'max'}")
    for name, order in orders.items():
        top.do(f"/ldb order duellist:{name} speed:hold {order}")


def play(top, dice="", **orders):
    give_orders(top, **orders)
    return top.do(f"/ldb resolve {dice and f'dice:{dice}'}")


def play_with_plans(top, **orders):
    """Play a phase, after which any plans seal their orders for the next."""
    give_orders(top, **orders)
    top.refereed("/ldb resolve")


def place(top, number):
    x, y, heading = car(top, number).map_counter.pose
    return round(x, 2), round(y, 2), heading


def park(top, number):
    """Stop a car at once, which no command does to a stock car."""
    game = top.game
    game.find(f"Car {number}").stop()
    state = msgspec.json.encode(game)
    top.table = replace(top.table, game=None, snapshot=replace(top.table.snapshot, state=state))


def paid(top):
    return {
        number: sum for number in range(1, 13) if (sum := earnings(top.game, car(top, number).id))
    }


def own_view(top, duty):
    return top.rules.seen_from(View(top.game, top.table.snapshot.secrets), [duty.seat])
