"""The league's figures: those that its text gives, and stand-ins for those that it lacks."""

from typing import Literal, NamedTuple, get_args

from rules.carwars.data.weapons import Dropped
from rules.core.rulebook import HouseRule

Speciality = Literal["driver", "gunner"]
SettingName = Literal[
    "damage-pay", "hazard-pay", "multiplier", "prestige-table", "skill-table",
    "speciality-level", "survival-prestige", "victory-prestige", "top-speed", "runs",
]  # fmt: skip

SKILLS: tuple[Speciality, ...] = get_args(Speciality)
USUAL_RUNS, MOST_RUNS = 5, 20
QUICK_SECONDS = 20  # our limit for an arena that the bot sets up
FIELD = 12
MOST_TEAMS = 12
SPEED_STEP = 2.5
TWO_MANEUVERS = 2  # inches
BAILING = ("undoes the belt", "opens the door", "jumps out")
JUMP_SPARES = 10  # mph off the car's speed, for the damage to a driver who jumps out
NO_BELT = 30  # mph off the collision speed
EXTINGUISHER = -1
DROPPERS: tuple[Dropped, ...] = get_args(Dropped)


class StandIn(NamedTuple):
    default: tuple[int, ...]
    means: str
    table: bool = False  # it takes a rising list, not one number


STAND_INS: dict[SettingName, StandIn] = {
    "damage-pay": StandIn((100,), "dollars for each point of damage"),
    "hazard-pay": StandIn((50,), "dollars for each D of hazard"),
    "multiplier": StandIn((2,), "what a survivor's earnings are multiplied by"),
    "prestige-table": StandIn((4, 8), "the prestige at which that multiplier rises by 1", True),
    "skill-table": StandIn((3, 6, 10), "the points at which a skill rises by 1", True),
    "speciality-level": StandIn((1,), "the level at which a speciality starts"),
    "survival-prestige": StandIn((1,), "prestige for surviving an arena"),
    "victory-prestige": StandIn((1,), "more for the winning team's survivors"),
    "top-speed": StandIn((100,), "the mph at which flat out stops gaining"),
}

BURN = HouseRule(
    "burn",
    {
        "one-or-three": "a burning part is hurt on a 1 or a 3",
        "one-to-three": "it is hurt on 1 to 3",
    },
    "The text says “1 or 3”, which may be a slip for a range.",
)
ADVANCED = HouseRule(
    "advanced-maneuvers",
    {
        "off": "skids are as in the base game",
        "on": "speed stretches skids, and orders may hold skids and stunts",
    },
    "The league's text uses only the standard maneuvers.",
)
