"""What the computer would do in a staged position."""

from benchmarks.matches import RULES, thought_out
from rules.chance.computer import choose
from rules.core.views import View
from tests.support.tabletop import Tabletop


def choice(top, seat, level="ace"):
    rules, snapshot = RULES[top.game.key()], top.table.snapshot
    duty = next(duty for duty in rules.owed(top.game) if duty.seat == seat)
    view = rules.seen_from(View(top.game, snapshot.secrets), [seat])
    return thought_out(choose(rules, view, duty, level))[0]


def duel(*places, speed=40, model="hornet"):
    top = Tabletop("/game start game:carwars")
    top.run(*(f"/carwars add name:{name} template:{model} speed:{speed}" for name in "AB"))
    top.do("/arena new width:40 height:40")
    for name, (x, y, heading) in zip("AB", places, strict=True):
        top.do(f"/arena place vehicle:{name} x:{x} y:{y} heading:{heading}")
    return top
