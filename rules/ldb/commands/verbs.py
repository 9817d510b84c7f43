"""What the plain verbs do in the league: each fills in its part of an order, or the GM's entry."""

from dataclasses import replace

from rules.carwars.plans.verbs import PLAN_VERBS, in_an_arena
from rules.carwars.verbs import in_its_words
from rules.core.options import Typed
from rules.core.pages import AS_TYPED, Offer, Redirect
from rules.core.verbs import Verb
from rules.ldb.commands import options
from rules.ldb.commands.gm_map import Collide, ResolveShot, TakeHazard
from rules.ldb.commands.options import LeagueCaller
from rules.ldb.commands.orders import GiveOrder, OrderSheet
from rules.ldb.mechanics.sealed_orders import peek
from rules.ldb.screens.drafts import Draft
from rules.ldb.state import Duellist
from rules.text.names import listed
from rules.text.refusals import Refusal


def _on_the_gms_map(caller: LeagueCaller) -> bool:
    return caller.game.stage == "geometry"


def _with_the_sealed(caller: LeagueCaller, duellist: Duellist, typed: Typed) -> Typed:
    sealed = peek(caller.view, duellist.order)
    kept = Draft.of(sealed).values if sealed else {}
    if "fire" in typed and typed["fire"] not in caller.game.vehicles[0].guns:
        kept = {name: text for name, text in kept.items() if name not in ("target", "aim")}
    if "move" in typed:
        kept.pop("then", None)
    return {**kept, **typed, "duellist": duellist.ref}


def _amended(caller: LeagueCaller, typed: Typed) -> Typed:
    """A verb changes its own part of a sealed order, and keeps the rest."""
    if not typed.keys() & set(Draft.__struct_fields__):
        return typed
    options.need_stage(caller.game, "orders")
    own = options.own_racers(caller)
    if "duellist" in typed:
        own = [caller.game.duellist(options.read_own_racer(caller, typed["duellist"], typed))]
    if not own[1:]:
        return _with_the_sealed(caller, own[0], typed)
    words = f"For which duellist: {listed((each.name for each in own), 'or')}? Add vehicle."
    sheets = [
        Offer(each.name, OrderSheet, _with_the_sealed(caller, each, typed), None, weight="likely")
        for each in own
    ]
    raise Redirect(words, [] if "odds" in typed else sheets)


def _order(word: str, says: str, **renames: str) -> Verb[LeagueCaller]:
    renames["vehicle"] = "duellist"
    return Verb(word, GiveOrder, says=says, renames=renames, adapt=_amended)


def _whose_shot(caller: LeagueCaller, typed: Typed) -> Typed:
    """With one shot to resolve, its car need not be named."""
    caller.need_gm(ResolveShot.for_gm)
    shooters = caller.game.shooters
    if "vehicle" in typed:
        return typed
    if not shooters:
        raise Refusal("No shot is left to resolve. Go on with /next.")
    if shooters[1:]:
        words = f"Whose shot: {listed((car.name for car in shooters), 'or')}? Add vehicle."
        forms = [
            Offer(car.name, ResolveShot, {"vehicle": car.name}, AS_TYPED, ask=True)
            for car in shooters
        ]
        raise Redirect(words, [] if typed else forms)
    return {**typed, "vehicle": shooters[0].name}


def _droppers(caller: LeagueCaller, typed: Typed) -> list[str]:
    return list(caller.game.droppers)


_DROP = _order("drop", "Order a drop for this phase", kind="fire")

VERBS: tuple[Verb[LeagueCaller], ...] = (
    *PLAN_VERBS,
    _order("speed", "Seal this phase's speed"),
    _order("move", "Order this phase's maneuver", path="move", fire="fire", drop="fire"),
    Verb("fire", ResolveShot, _on_the_gms_map, adapt=_whose_shot),
    _order("fire", "Order this phase's shot", weapon="fire", side="aim"),
    replace(_DROP, suggests={"kind": _droppers}),
    Verb("ram", Collide, _on_the_gms_map, adapt=in_its_words),
    Verb(
        "ram",
        when=lambda caller: not in_an_arena(caller),
        says="To ram, steer into a car with /move. Once the orders are revealed, a GM enters the "
        "collision with /ram.",
        leads_to=(OrderSheet,),
    ),
    Verb(
        "skid",
        says="In the league a skid is part of an order, such as /move path:left 45 skid.",
        leads_to=(OrderSheet,),
    ),
    Verb("hazard", TakeHazard, _on_the_gms_map),
    Verb(
        "hazard",
        says="Hazards come once the orders are revealed: from my map, or from a GM's /hazard.",
        leads_to=(OrderSheet,),
    ),
)
