"""What the plain verbs do for a sidecar group."""

from dataclasses import replace

from rules.core.options import Typed
from rules.core.verbs import Verb
from rules.sidecar.commands.attacks import Attacked
from rules.sidecar.commands.close_combat import CloseCombat
from rules.sidecar.commands.gun import Fire, Overrun
from rules.sidecar.commands.movement import Bog, MoveGroup, Stop
from rules.sidecar.commands.options import Player
from rules.sidecar.state import CycleGroup
from rules.text.names import pick

_GUN = "machine-gun"


def _has_no_cycle(caller: Player) -> bool:
    """Whether a player's men are all on foot. A GM can also act for anyone's cycle."""
    groups = caller.game.vehicles if caller.is_gm else caller.own_vehicles()
    return bool(groups) and not any(isinstance(group, CycleGroup) for group in groups)


def _may_ride(caller: Player) -> bool:
    return not _has_no_cycle(caller)


def _is_on_foot(caller: Player, typed: Typed) -> bool:
    names_infantry = "vehicle" in typed and not isinstance(
        caller.find(typed["vehicle"]), CycleGroup
    )
    return names_infantry or _has_no_cycle(caller)


def _with_its_gun(caller: Player, typed: Typed) -> Typed:
    """A cycle has one gun, so its command takes no weapon."""
    if "weapon" in typed:
        pick(typed["weapon"], [_GUN], "weapon on a cycle")
    return {name: value for name, value in typed.items() if name != "weapon"}


_FIRE = Verb(
    "fire",
    Fire,
    _may_ride,
    _is_on_foot,
    renames={"weapon": "weapon"},
    adapt=_with_its_gun,
    suggests={"weapon": lambda caller, typed: [_GUN]},
)
_CLOSE_IN: Verb[Player] = Verb(
    "ram",
    CloseCombat,
    unless=lambda caller, typed: not _is_on_foot(caller, typed),
    says="Send a man into close combat",
    renames={"vehicle": "source", "target": "vehicle"},
)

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
    replace(_FIRE, without=("dice", "odds")),  # With no target, it reports the firepower.
    replace(_FIRE, renames={**_FIRE.renames, "target": "defenders"}, needs=("strength",)),
    replace(
        _CLOSE_IN,
        word="fire",
        command=Attacked,
        says="Fire with your men on foot",
        adapt=lambda caller, typed: {**typed, "by": "infantry"},
    ),
    Verb("ram", Overrun, _may_ride, _is_on_foot, renames={"target": "defenders"}),
    _CLOSE_IN,
    Verb("drop", says="A cycle drops nothing. Note a Smoke card with /marker add."),
)
