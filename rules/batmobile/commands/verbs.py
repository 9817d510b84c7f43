"""What the plain verbs do for the Batmobile."""

from rules.batmobile.commands.attacks import Attack
from rules.batmobile.commands.movement import Activate, Land, LiftOff
from rules.batmobile.commands.options import BatCaller
from rules.batmobile.commands.weapons import Fire
from rules.batmobile.state import VILLAIN
from rules.core.options import Typed
from rules.core.verbs import Verb


def _must_land(caller: BatCaller) -> bool:
    return bool(caller.game.car and caller.game.car.must_land)


def _is_the_villain(caller: BatCaller) -> bool:
    return caller.owners.get(VILLAIN) == caller.player and not caller.own_vehicles()


def _the_only_one(caller: BatCaller, typed: Typed) -> Typed:
    """There is one Batmobile, so its commands take no vehicle."""
    if "vehicle" in typed:
        caller.find(typed["vehicle"])
    return {name: value for name, value in typed.items() if name != "vehicle"}


def _moves_instead(word: str, says: str) -> Verb[BatCaller]:
    return Verb(word, says=says, leads_to=(Activate, LiftOff, Land))


_NAMED = {"vehicle": "vehicle"}

VERBS: tuple[Verb[BatCaller], ...] = (
    _moves_instead("speed", "The Batmobile has no speed. /move takes it to another area."),
    Verb("move", Land, _must_land, renames=_NAMED | {"path": "area"}, adapt=_the_only_one),
    Verb("move", LiftOff, renames=_NAMED, adapt=_the_only_one),
    _moves_instead("skid", "The Batmobile does not skid. /move takes it to another area."),
    Verb("fire", Attack, _is_the_villain, renames={"vehicle": "attacker"}),
    Verb(
        "fire",
        Fire,
        lambda caller: not _is_the_villain(caller),
        renames=_NAMED,
        adapt=_the_only_one,
    ),
    _moves_instead("ram", "The Batmobile rams by landing on an area: /move, and then land it."),
    Verb("drop", says="The Batmobile drops nothing. Note a token with /marker add."),
)
