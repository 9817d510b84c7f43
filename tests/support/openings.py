"""A game in mid-play for each ruleset, and sensible texts for its options."""

from typing import NamedTuple


class Opening(NamedTuple):
    lines: list[str]
    texts: dict[str, list[str]]


TEXTS = {
    "name": ["Extra", "entered-dice"],
    "field": ["name"],
    "value": ["0", "3", "yes", "anyone"],
    "kind": ["smoke", "oil"],
    "part": ["front"],
    "at": ["C3", "C4", "B2-D3"],
    **{name: ["3", "8.5", "12"] for name in ("x", "y", "to_x", "to_y")},
    "length": ["1", "3"],
    "width": ["2"],
    "layout": ["open", "foundry"],
    "path": ["1", "2 left 90 1", "right 3"],
}

# What puts each opening on the map that the bot keeps, where its game has one.
MAPS = {
    "battlecars": ["/map new width:12 height:12 layout:woods", "/turn order"],
    "carwars": ["/arena new layout:foundry"],
    "ldb": ["/next", "/arena new layout:bowl width:14"],
}

OPENINGS = {
    "battlecars": Opening(
        [
            "/game start game:battlecars",
            "/vehicle add name:Viper speed:6 armour:2 kit:auto-steer",
            "/vehicle add name:Hog kind:car speed:4 armour:1",
            "/vehicle add name:Walker kind:pedestrian",
            "/vehicle assign vehicle:Viper player:ann",
            "/marker add kind:spikes",
            "/damage vehicle:Hog part:fuel-tank amount:2",
        ],
        {
            "vehicle": ["Viper", "Hog", "Walker"],
            "target": ["Hog", "Viper", "Walker"],
            "part": ["front", "engine", "driver", "pod-a", "front-tyre", "fuel-tank", "body"],
            "pod": ["A", "E", "turret"],
            "marker": ["Spikes 1"],
            "name": ["Extra", "sealed-speeds"],
            "value": ["0", "3", "on"],
            "field": ["speed", "armour-boxes", "pod-a-boxes", "driver-boxes", "top-speed"],
            "kit": ["extinguisher"],
            "template": ["scout"],
        },
    ),
    "carwars": Opening(
        [
            "/game start game:carwars",
            "/carwars add name:Ace template:courier speed:70 skill:2",
            "/carwars add name:Rig template:dart speed:30",
            "/carwars wheelie action:start vehicle:Rig",
            "/marker add kind:debris",
        ],
        {
            "vehicle": ["Ace", "Rig"],
            "target": ["Rig", "Ace"],
            "part": ["front", "plant", "driver", "rear-tyre"],
            "marker": ["Debris 1"],
            "length": ["3/4", "2"],
            "range": ["1/2", "5"],
            "smoke": ["1"],
            "move": ["straight", "left 45", "right 90 skid", "t-stop left"],
            "weapon": ["machine-gun", "flamethrower"],
            "template": ["enforcer"],
            "field": ["speed", "hc", "handling", "gunner", "upright", "burning"],
        },
    ),
    "ldb": Opening(
        [
            "/game start game:ldb",
            "/ldb team name:Reds first:Spark second:Flint",
            "/ldb team name:Blues first:Comet second:Anvil",
            "/ldb arena template:courier speed:60 droppers:oil",
            "/ldb order duellist:Spark speed:hold move:'left 45'",
            "/ldb resolve",
        ],
        {
            "vehicle": ["Car 1", "Car 2", "Car 9"],
            "target": ["Car 2", "Car 1", "Car 9"],
            "by": ["Car 3"],
            "duellist": ["Spark", "Comet"],
            "speed": ["max", "hold", "20"],
            "move": ["left 90", "straight"],
            "then": ["straight", "drift right"],
            "fire": ["machine-gun", "flamethrower", "oil", "bail-out"],
            "range": ["1/2"],
            "smoke": ["0"],
            "part": ["plant", "driver", "front-left-tyre"],
            "template": ["dart"],
            "droppers": ["smoke"],
            "layout": ["bowl", "none"],
            "team": ["Reds"],
            "first": ["Ash"],
            "second": ["Elm"],
        },
    ),
    "sidecar": Opening(
        [
            "/game start game:sidecar",
            "/sidecar add name:A",
            "/sidecar add name:B",
            "/sidecar infantry name:Rifles men:4,3p,2",
        ],
        {
            "vehicle": ["A", "B", "Rifles"],
            "defenders": ["3,4p,2", "5", "Rifles", "B"],
            "men": ["1, 2", "2"],
            "source": ["Rifles", "B"],
            "man": ["1", "2", "3"],
            "defender": ["1", "3"],
            "to_hit": ["0-2", "1"],
            "black": ["0,0,1,0,0,0,1"],
            "red": ["0,0,0,0,0,1,1"],
            "field": ["driver-morale", "gunner-kia", "man-1-morale"],
        },
    ),
    "batmobile": Opening(
        [
            "/game start game:batmobile",
            "/batmobile assemble max_level:10 armour:1 computer:2 engine:3 weapon:1 accessory:1 "
            "defence:1 life:20",
            "/batmobile assign seat:Villain",
            "/batmobile add name:Batman side:hero life:9 defence:1",
            "/batmobile add name:'3 goons' side:villain life:2 defence:1",
            "/batmobile activate",
        ],
        {
            "vehicle": ["Batmobile"],
            "area": ["Docks", "Roof"],
            "areas": ["Docks, Roof"],
            "part": ["life"],
            "pool": ["2 red", "1 white", "4"],
            "name": ["Extra", "2 guards", "declare-attacks"],
            "value": ["0", "3", "anyone", "owner"],
            "target": ["Batmobile", "Batman", "Goon 1", "Goon 2", "someone else"],
            "attacker": ["Goon 1", "Goon 3"],
            "miniatures": ["Goon 1", "goons", "Batman and Goon 2"],
            "pushed": ["Batman and 2 goons", "Robin"],
            "trapped": ["Goon 3"],
            "without": ["railgun"],
            "faces": ["0,0,1,1,2,4"],
            "field": ["life", "defence"],
        },
    ),
}


def opening_lines(game, seed):
    """The opening for one of a series of games. Every odd one is on the map."""
    return [*OPENINGS[game].lines, *(MAPS.get(game, ()) if seed % 2 else ())]
