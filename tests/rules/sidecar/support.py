"""Tables that this game's tests start from."""

from tests.support.tabletop import Tabletop


def group(*lines):
    return Tabletop(
        "/game start game:sidecar", "/sidecar add name:B", *(f"/sidecar {x}" for x in lines)
    )


FIRE = "/sidecar fire range:3 strength:3"


def opposed(men="4,3,2"):
    """Ann's cycle A against ben's Rifles."""
    top = Tabletop("/game start game:sidecar")
    top.do("/sidecar add name:A", "ann")
    top.do(f"/sidecar infantry name:Rifles men:'{men}'", "ben")
    return top


def conditions(top, name):
    return [man.condition for man in top.game.find(name).roster]


def owed(top):
    return [(type(duty).__name__, duty.seat) for duty in top.rules.owed(top.game)]
