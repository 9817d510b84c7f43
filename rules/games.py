"""Every game that Rollcage referees. A new one is registered here."""

from typing import Any

from rules.batmobile.ruleset import BatmobileRules
from rules.battlecars.ruleset import BattlecarsRules
from rules.carwars.ruleset import CarWarsRules
from rules.core.ruleset import Ruleset
from rules.ldb.ruleset import LeagueRules
from rules.sidecar.ruleset import SidecarRules

RULESETS: tuple[Ruleset[Any, Any], ...] = (
    BattlecarsRules(),
    CarWarsRules(),
    LeagueRules(),
    SidecarRules(),
    BatmobileRules(),
)
