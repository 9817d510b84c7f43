"""The readings on which Car Wars groups may differ."""

from rules.core.rulebook import HouseRule

SKID_SURFACE = HouseRule(
    "skid-surface",
    {
        "whole": "the surface stretches the whole skid",
        "base-only": "it stretches only the table's length",
    },
    "The text's “usual distance” may or may not include the extra for speed.",
)
SKID_WEAR = HouseRule(
    "skid-wear",
    {
        "whole": "tyres wear by the whole skid",
        "before-surface": "they wear by its length before the surface",
    },
    "The text gives the wear beside the speed rule, before it comes to surfaces.",
)
CRASH_TABLES = HouseRule(
    "crash-tables",
    {
        "compendium": "the Compendium's tables, on two dice",
        "older": "the older edition's, on one die",
    },
    "More sources confirm the Compendium's, but the text's wording fits the older ones.",
)
HARD_SWERVE = HouseRule(
    "hard-swerve",
    {str(difficulty): f"a hard swerve is D{difficulty}" for difficulty in (4, 3, 5, 6, 7)},
    "Its difficulty was not found, so the default is a stand-in.",
)
REFLEXES = HouseRule(
    "reflexes",
    {
        "off": "no reflex rolls",
        "on": "each driver rolls once for up to 2 more HC, and to settle ties",
    },
    "The rulebook has them, but many groups leave them out.",
)
CONCUSSION = HouseRule(
    "concussion",
    {"off": "no collision stuns anyone", "on": "a collision may stun each person aboard"},
    "The rulebook makes it optional.",
)
