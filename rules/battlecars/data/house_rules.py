"""The readings on which Battlebikes groups may differ."""

from rules.core.rulebook import HouseRule

RV3 = HouseRule(
    "rv3",
    {"die": "RV 3 does one die", "half-die": "RV 3 does half a die, rounded up"},
    "The scan shows a doubtful ½, but the rows beside it are a die −1 and a die +1.",
)
OBSTACLE_DAMAGE = HouseRule(
    "obstacle-damage",
    {"one": "an obstacle takes 1 point", "half": "an obstacle takes ½ a point"},
    "The scan shows the same doubtful ½ as at RV 3.",
)
HALF_DAMAGE = HouseRule(
    "half-damage",
    {"down": "the rammer's half rounds down", "up": "the rammer's half rounds up"},
    "The text does not say which way to round.",
)
TREE_DRIFT = HouseRule(
    "tree-drift",
    {"any": "any drift among trees is a crash", "five": "it takes a drift of 5 or more"},
    "The text's “5 or more” may belong to the facing alone, or to the drift too.",
)
SPEED_PENALTIES = HouseRule(
    "speed-penalties",
    {"add": "engine and tyre penalties add up", "larger": "only the larger penalty counts"},
    "The text lists both, but fan sheets count only the larger.",
)
SEALED_SPEEDS = HouseRule(
    "sealed-speeds",
    {"off": "speeds are set in the open", "on": "speeds are secret until all are set"},
    "The base game seals them, but open speeds play faster.",
)
LOCATION_EIGHT = HouseRule(
    "location-eight",
    {
        "by-side": "a bike's 8 is the tank from behind or below, and else the driver",
        "fuel-tank": "it is always the tank",
        "driver": "it is always the driver",
    },
    "How the 8 divides was not found, so the default is a stand-in.",
)
FINAL_FACING = HouseRule(
    "final-facing",
    {
        "diagram": "on the board, a facing under 5 keeps the heading, and any other spins",
        "choose": "the player picks any facing after a skid",
    },
    "The diagram is lost, so ours is a stand-in. But a free choice makes oil a free U-turn.",
)
