"""An open arena with sedans where a test wants them."""

from tests.support.tabletop import Tabletop


def staged(*cars, then=(), layout="open"):
    """Each car is its name, mph, x, y and heading, and any other options for adding it."""
    top = Tabletop("/game start game:carwars")
    for name, speed, _, _, _, *more in cars:
        options = dict(each.split(":") for each in ["body:sedan", "hc:3", "armour:60", *more])
        spelt = " ".join(f"{option}:{value}" for option, value in options.items())
        top.do(f"/carwars add name:{name} speed:{speed} {spelt}")
    top.do(f"/arena new layout:{layout}")
    for name, _, x, y, heading, *_ in cars:
        top.do(f"/arena place vehicle:{name} x:{x} y:{y} heading:{heading}")
    return top.run(*then)


def place(top, name="Ace"):
    x, y, heading = top.game.find(name).map_counter.pose
    return round(x, 2), round(y, 2), heading


def kinds(top):
    return [marker.kind for marker in top.game.markers]
