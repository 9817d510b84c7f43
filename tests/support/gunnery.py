"""Vehicles that are built for a test of their weapons, on either map."""

from rules.carwars.arena.mechanics.moves import Orders
from rules.carwars.arena.screens.planner import Planner
from tests.support.tabletop import Tabletop

FIRE = "/carwars fire vehicle:Ace target:Rig"
A_TURN = ["/next"] * 5
_ARMOUR = "Armor: F40, R40, L40, B40, T40, U40"


def sedan(items="MG front"):
    return f"Sedan, hvy suspension, super power plant, 4 PR tires, driver, {items}. {_ARMOUR}"


def trike(items="MG front", size="Heavy"):
    plant = "super trike power plant"
    return f"{size} trike, hvy suspension, {plant}, 3 PR tires, cyclist, {items}. {_ARMOUR}"


def outfit(armour="Armor: F5, R5, L5, B5, U5"):
    """A cycle whose sidecar has this armour, and a passenger."""
    return (
        "Heavy cycle, hvy suspension, super cycle power plant, 2 PR tires, cyclist, MG front. "
        f"Armor: F10, B10. Heavy sidecar, hvy suspension, PR tire, passenger. {armour}"
    )


def at_the_table(*lines, speed=0, first=()):
    """Ace, Rig and Cub, or as many of them as there are stat lines."""
    top = Tabletop("/game start game:carwars", *first)
    for name, line in zip(("Ace", "Rig", "Cub"), lines, strict=False):
        assert not top.do(f"/garage add name:{name} speed:{speed} line:'{line}'")["unknown"]
    return top


def in_the_arena(ace, *others, speed=0, first=()):
    """Ace is at 10, 20 and faces north. Each other is x, y, heading and perhaps a stat line."""
    places = [(10, 20, 0, ace), *((*each, sedan())[:4] for each in others)]
    top = at_the_table(*(each[3] for each in places), first=first)
    if speed:
        top.run(f"/vehicle edit vehicle:Ace field:speed value:{speed}")
    top.run("/arena new layout:open width:40 height:40")
    for car, (x, y, heading, _) in zip(top.game.vehicles, places, strict=True):
        top.do(f"/arena place vehicle:{car.name} x:{x} y:{y} heading:{heading}")
    return top


def hurt(top, name="Rig"):
    tracks = top.game.find(name).tracks
    return {part: track.damage for part, track in tracks.items() if track.damage}


def shots_left(top):
    return [mount.shots for mount in top.game.find("Ace").weapons.values()]


def planned(top, **orders):
    """The text of Ace's planner."""
    planner = Planner(top.rules, top.game, top.game.find("Ace"), Orders(**orders), lambda *_: None)
    return "\n".join(f"{line.label}: {line.text}" for line in planner.page().lines)
