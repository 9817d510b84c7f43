"""Tables that this game's tests start from."""

from tests.support.tabletop import Tabletop

SLOTS = ("armour", "computer", "engine", "weapon", "accessory")


def assemble(build, max_level=15):
    levels = " ".join(f"{slot}:{level}" for slot, level in zip(SLOTS, build, strict=True))
    return f"/batmobile assemble max_level:{max_level} {levels} defence:2 life:8 area:Cave"


def car(*lines, computer=2, engine=1, weapon=2, accessory=2):
    build = assemble((1, computer, engine, weapon, accessory))
    return Tabletop("/game start game:batmobile", build, *(f"/batmobile {line}" for line in lines))


def mission(*lines, engine=3, weapon=2, villain=True):
    """ann's electrified Batmobile and Robin, against ben's Bane and three thugs."""
    top = Tabletop("/game start game:batmobile")
    parts = f"armour:1 computer:2 engine:{engine} weapon:{weapon} accessory:1"
    top.do(f"/batmobile assemble max_level:15 {parts} defence:2 life:8", "ann")
    if villain:
        top.do("/batmobile assign seat:Villain", "ben")
    top.do("/batmobile add name:Robin side:hero life:4 defence:1")
    top.do("/batmobile add name:Bane side:villain life:6 defence:2")
    top.do("/batmobile add name:'3 thugs' side:villain life:2 defence:1")
    return top.run(*(line if line[0] == "/" else f"/batmobile {line}" for line in lines))


def lives(top):
    return {each.name: each.left for each in top.game.miniatures}


def hurt(top):
    return {each.name: each.wounds for each in top.game.miniatures if each.wounds}


def owed(top):
    return [type(duty).__name__ for duty in top.rules.owed(top.game) if not duty.moves_clock]
