"""What the plain verbs do in Car Wars, at the players' own table and in an arena."""

from fractions import Fraction

from rules.carwars.arena.commands.drive import Drive
from rules.carwars.arena.commands.shots import ListShots
from rules.carwars.commands.base import CarCaller
from rules.carwars.commands.drops import Drop
from rules.carwars.commands.fire import Fire
from rules.carwars.commands.hazards import Hazard, Skid
from rules.carwars.commands.maneuvers import MakeManeuver, SetSpeed
from rules.carwars.commands.rams import Ram
from rules.carwars.data.maneuvers import menu_of_maneuvers
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.plans.verbs import PLAN_VERBS, in_an_arena
from rules.common.verbs.routing import respelt
from rules.core.options import Typed
from rules.core.verbs import Verb
from rules.text.refusals import Refusal, require


def in_its_words(caller: object, typed: Typed) -> Typed:
    """Battlebikes' words for a ram and a road mean the same here."""
    typed = respelt(typed, "type", {"shunt": "rear-end", "side": "t-bone"})
    return respelt(typed, "surface", {"road": "dry"})


def _as_a_maneuver(caller: CarCaller, typed: Typed) -> Typed:
    if "type" not in typed:
        return typed
    maneuver = read_maneuver(typed["type"])
    if not maneuver:
        raise Refusal("Going straight needs no roll. Move your counter, and press Done.")
    require(not maneuver.inch, "You move the counter here, so leave out the inch.")
    if maneuver.row.stunt:
        raise Refusal("Stunts have /carwars jump, /carwars wheelie and /carwars two-wheel.")
    return {
        **typed,
        "type": maneuver.kind,
        "angle": maneuver.angle,
        "side": maneuver.side or None,
        "skid": maneuver.skid or None,
        "controlled_skid": Fraction(maneuver.controlled, 4) or None,
    }


def _maneuvers(caller: CarCaller, typed: Typed) -> list[str]:
    return [each.spelt for each in menu_of_maneuvers(on_a_map=False)]


def _by_what_it_drops(caller: CarCaller, typed: Typed) -> Typed:
    """A dropper can be named by what it drops, such as oil."""
    cars = [caller.find(typed["vehicle"])] if "vehicle" in typed else caller.own_vehicles()
    kinds = {
        str(car.weapon(name).drops): car.weapons[name].weapon
        for car in cars or caller.game.vehicles
        for name in car.droppers
    }
    return respelt(typed, "weapon", kinds)


VERBS: tuple[Verb[CarCaller], ...] = (
    *PLAN_VERBS,
    Verb("speed", SetSpeed, adapt=in_its_words),
    Verb("move", Drive, in_an_arena, renames={"path": "move"}),
    Verb(
        "move",
        MakeManeuver,
        lambda caller: not in_an_arena(caller),
        renames={"path": "type"},
        without=("speed",),  # which there is the speed that it already has
        adapt=_as_a_maneuver,
        suggests={"path": _maneuvers},
    ),
    Verb("move", SetSpeed, needs=("speed",)),
    Verb("skid", Skid, adapt=in_its_words),
    Verb("hazard", Hazard, adapt=in_its_words),
    Verb("fire", ListShots, in_an_arena, "Pick a shot, or name a target and fire"),
    Verb("fire", Fire, in_an_arena),
    Verb("fire", Fire, needs=Fire.form_needs),
    Verb("ram", Ram, adapt=in_its_words),
    Verb("drop", Drop, renames={"kind": "weapon"}, adapt=_by_what_it_drops),
)
