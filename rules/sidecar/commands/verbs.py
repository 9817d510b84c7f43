"""What the plain verbs do for a sidecar group."""

from rules.core.verbs import Verb
from rules.sidecar.commands.attacks import Attacked, Ordnance
from rules.sidecar.commands.gun import Fire, Overrun
from rules.sidecar.commands.movement import Bog, MoveGroup, Stop
from rules.sidecar.commands.options import Player
from rules.sidecar.state import CycleGroup


def _has_no_cycle(caller: Player) -> bool:
    """Whether a player's men are all on foot. A GM can also act for anyone's cycle."""
    groups = caller.game.vehicles if caller.is_gm else caller.own_vehicles()
    return bool(groups) and not any(isinstance(group, CycleGroup) for group in groups)


def _may_ride(caller: Player) -> bool:
    return not _has_no_cycle(caller)


VERBS: tuple[Verb[Player], ...] = (
    Verb(
        "speed",
        says="A cycle has no speed. It is moving, after /move, or stopped, after /sidecar stop.",
        leads_to=(MoveGroup, Stop),
    ),
    Verb("move", MoveGroup),
    Verb(
        "skid",
        says="A cycle does not skid, but it can bog down where it stops: see /sidecar stop.",
        leads_to=(Stop, Bog),
    ),
    Verb(
        "hazard",
        says="Enter terrain with /sidecar stop, and a minefield with /sidecar attacked.",
        leads_to=(Stop, Bog),
    ),
    Verb("fire", Fire, _may_ride, without=("dice", "odds")),  # it reports the firepower
    Verb("fire", Fire, _may_ride, renames={"target": "defenders"}, needs=("strength",)),
    Verb(
        "fire",
        when=_has_no_cycle,
        says="Men on foot fire with /sidecar attacked, which names their target.",
        leads_to=(Attacked, Ordnance),
    ),
    Verb("ram", Overrun, renames={"target": "defenders"}),
    Verb("drop", says="A cycle drops nothing. Note a Smoke card with /marker add."),
)
