"""What /rule says about weapons and damage."""

from rules.battlecars.data import charts as c
from rules.battlecars.data import house_rules
from rules.battlecars.mechanics.pods import POD_BOXES
from rules.battlecars.screens.sheets import SHEETS
from rules.core.rulebook import (
    Topic,
    base_game,
    reading,
    source,
    stand_in,
)
from rules.text.lines import signed, spoken

_TO_HIT = {name: signed(amount) for name, amount in c.TO_HIT.items()}
_BIKE, _CAR = (SHEETS.sample(kind) for kind in ("bike", "car"))
_LOCATIONS = [_BIKE.locations["all"], *_CAR.locations.values()]
_SHORT = {"equipment": "kit", "fuel-tank": "tank", "tank-or-driver": "either"}

COMBAT = (
    Topic(
        "firing",
        "Missile weapons",
        [
            source("To hit, roll the range or more. Damage is less the range."),
            source(
                f"To hit: gunnery computer {_TO_HIT['computer']}, smoke {_TO_HIT['smoke']}, a "
                f"pedestrian {_TO_HIT['pedestrian']}, a bike or pedestrian in your own cover "
                f"{_TO_HIT['cover']}. They add up."
            ),
            base_game(
                f"{c.TARGETS_A_TURN[False]} targets a turn, or {c.TARGETS_A_TURN[True]} with a "
                "computer, and one round at each. Whoever is shot at may return one round."
            ),
            base_game(
                "Pods fire straight or 45° off, and turrets along any line, at the nearest target "
                "on it. Buildings and trees block fire. The players judge these."
            ),
            reading(
                "Smoke counts once a shot. Return fire is open until the round ends, is no target "
                "of the turn, and cannot itself be answered. It takes both vehicles' places, "
                "facings and speeds from the moment of the shot that it answers."
            ),
        ],
        chart=[
            ("Weapon", "To hit", "Damage"),
            *(
                (name, weapon.to_hit or f"auto to {c.FLAME_RANGE}", weapon.damage)
                for name, weapon in c.WEAPONS.items()
            ),
        ],
        also="fire shooting range machine-gun flame shell rocket return gunnery computer cover arc",
    ),
    Topic(
        "locations",
        "Armour and hit locations",
        [
            base_game(
                "Damage past the armour hits one part inside, on a d8. The bike's column is the "
                "base game's, and its 8 is the tank or the driver."
            ),
            reading(
                "Each of a car's two sides has three sections of armour, as a side ram finds them: "
                "left-front, left (its centre) and left-rear, and so on the right."
            ),
            stand_in("The columns for a car's front, centre and rear. /vehicle edit changes them."),
            reading(
                "What that part cannot take is lost. A hit on something absent or destroyed moves "
                "down the table. A hit on the kit knocks out the first item that works. A pod "
                "loses a round with each box."
            ),
            reading(
                "A vehicle is out when its driver dies, its tank explodes or its engine is "
                "destroyed. A driver shot dead skids at once, and then stops."
            ),
        ],
        chart=[
            ("", "Bike", "Front", "Centre", "Rear"),
            *(
                (face, *(_SHORT.get(part, spoken(part)) for part in parts))
                for face, parts in enumerate(zip(*_LOCATIONS, strict=True), 1)
            ),
        ],
        house_rules=[house_rules.LOCATION_EIGHT],
        also="damage internal inside wreck death equipment",
    ),
    Topic(
        "fuel-tanks",
        "Fuel tanks",
        [
            source(
                "Flame on the section of a damaged tank rolls a d8 plus the tank's damage. From "
                f"{c.TANK_EXPLODES_FROM} up it explodes, destroying the vehicle and killing the "
                "driver. A shell or rocket rolls at "
                f"{signed(c.WEAPONS['shell'].tank_modifier or 0)}. A working extinguisher prevents "
                "it."
            ),
            base_game("A shell or rocket must hit the tank itself. A car's tank is in its rear."),
            reading("A bike is all one section. The hit's own damage to the tank counts."),
        ],
        also="explosion explode extinguisher flame petrol gas",
    ),
    Topic(
        "ammunition",
        "Ammunition detonation",
        [
            source(
                "Each missile round struck by a shell or rocket goes off on a d8 of "
                f"{c.AMMO_DETONATES_FROM} or more, unless its vehicle's gunnery computer works. "
                "From a pod it flies straight out, and from a turret by a d8:"
            ),
            reading("The GM fires a stray round at whatever is in its way, with /fire."),
        ],
        chart=list(enumerate(c.DIRECTIONS, 1)),
        also="ammo rounds turret direction explosion",
    ),
    Topic(
        "pods",
        "Loading pods",
        [
            base_game(
                "A pod holds one missile type or any mix of passives. Shells and rockets go in "
                "front or rear pods, and passives never face forward. A turret takes only "
                "machine-gun rounds. Bikes carry no rockets."
            ),
            stand_in(f"A pod has {POD_BOXES} boxes, and each holds a round."),
            reading(
                "Fitting out ends once it fires, drops, is attacked or collides, or a round ends."
            ),
        ],
        also="load turret ammo capacity",
    ),
)
