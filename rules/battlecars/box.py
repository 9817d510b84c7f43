"""What a group copies from its own box: the facing diagram, and a bike's hit location 8."""

from rules.battlecars.data.charts import SPINS, STOPS_FROM
from rules.battlecars.data.house_rules import LOCATION_EIGHT
from rules.battlecars.state import Battlecars
from rules.core.box import BoxValue, Value, house_rule_value


def _replace_the_diagram(game: Battlecars, facings: Value) -> None:
    game.diagram = list(facings)


DIAGRAM = BoxValue(
    "diagram",
    "the facing diagram",
    "final-facing",
    SPINS,
    lambda game: game.diagram or None,
    _replace_the_diagram,
    lambda facings: " · ".join(f"{n} {each}" for n, each in enumerate(facings, STOPS_FROM)),
)
EIGHT = house_rule_value(LOCATION_EIGHT, "hit location 8", "locations")
