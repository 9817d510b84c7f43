"""What the plain verbs do in Car Wars, at the players' own table and in an arena."""

from fractions import Fraction
from math import ceil

from rules.carwars.arena.commands.drive import Drive
from rules.carwars.arena.commands.shots import ListShots
from rules.carwars.car import Car
from rules.carwars.commands.base import CarCaller
from rules.carwars.commands.drops import Drop
from rules.carwars.commands.fire import Fire
from rules.carwars.commands.hazards import Hazard, Skid
from rules.carwars.commands.maneuvers import MakeManeuver, SetSpeed
from rules.carwars.commands.rams import Ram
from rules.carwars.data.maneuvers import menu_of_maneuvers
from rules.carwars.data.markers import kind_of
from rules.carwars.data.shorthand import read_maneuver
from rules.carwars.mechanics.road_hazards import KINDS
from rules.carwars.plans.verbs import PLAN_VERBS, in_an_arena
from rules.common.verbs.routing import respelt
from rules.core.options import Typed
from rules.core.verbs import Verb
from rules.text.lines import spoken
from rules.text.measures import mixed
from rules.text.names import listed, matches, pick
from rules.text.refusals import Refusal, require


def in_its_words(caller: object, typed: Typed) -> Typed:
    """Battlebikes' words for a ram and a road mean the same here."""
    typed = respelt(typed, "type", {"shunt": "rear-end", "side": "t-bone"})
    return respelt(typed, "surface", {"road": "dry"})


def _cars_meant(caller: CarCaller, typed: Typed) -> list[Car]:
    return [caller.find(typed["vehicle"])] if "vehicle" in typed else caller.own_vehicles()


def _at_its_own_speed(caller: CarCaller, typed: Typed) -> Typed:
    """The command would write a typed speed on the sheet, which a player's verb must not do."""
    if "speed" in typed and not (caller.is_gm or "odds" in typed):
        for car in _cars_meant(caller, typed):
            require(
                car.speed == typed["speed"],
                f"{car.name}'s sheet has {mixed(car.speed)} mph. Leave out speed, or change it "
                "first with /speed.",
            )
    return in_its_words(caller, typed)


def _is_for_battlebikes(caller: CarCaller, typed: Typed) -> bool:
    """Whether it spells their whole quick roll, with no car of the caller's to meet that hazard."""
    if not typed.keys() >= {"kind", "speed"} or typed.keys() & {"vehicle", "marker"}:
        return False
    return not (caller.own_vehicles() and matches(typed["kind"], KINDS))


def _by_its_kind(caller: CarCaller, typed: Typed) -> Typed:
    """A hazard can be named by its kind. Only oil needs no marker, as it is also a surface."""
    rest = dict(_at_its_own_speed(caller, typed))
    if "kind" not in rest:
        return rest
    require("marker" not in rest, "Give either kind or marker.")
    kind = pick(rest.pop("kind"), KINDS, "Car Wars hazard")
    labels = [marker.label for marker in caller.game.markers if kind_of(marker) == kind]
    if labels[1:]:
        raise Refusal(f"Which is it: {listed(labels, 'or')}? Give that as marker.")
    if labels:
        return {**rest, "marker": labels[0]}
    require(kind == "oil", f"No {spoken(kind)} marker is down. Use /marker add kind:{kind} first.")
    return {**rest, "difficulty": 0, "surface": "oil"}


def _slowing_to(caller: CarCaller, typed: Typed) -> Typed:
    """With a maneuver, a new speed is the braking that is done while turning."""
    if "speed" not in typed:
        return typed
    rest, cars = dict(typed), _cars_meant(caller, typed) or caller.game.vehicles
    require(len(cars) == 1, "Add vehicle, so that I know what speed it has now.")
    speed = rest.pop("speed")
    require(
        speed <= cars[0].speed,
        f"Speeding up is a step of its own here. Send /speed speed:{speed}, and then this "
        "without speed.",
    )
    return {**rest, "brake": ceil(cars[0].speed - speed) or None}


def _as_a_maneuver(caller: CarCaller, typed: Typed) -> Typed:
    if "type" not in typed:
        return typed
    maneuver = read_maneuver(typed["type"], on_a_map=False)
    if not maneuver:
        raise Refusal("Going straight needs no roll. Move your counter, and press Done.")
    require(not maneuver.inch, "You move the counter here, so leave out the inch.")
    if maneuver.row.stunt:
        raise Refusal("Stunts have /carwars jump, /carwars wheelie and /carwars two-wheel.")
    return {
        **_slowing_to(caller, typed),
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
    kinds = {
        str(car.weapon(name).drops): car.weapons[name].weapon
        for car in _cars_meant(caller, typed) or caller.game.vehicles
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
        unless=lambda caller, typed: "speed" in typed and "path" not in typed,
        adapt=_as_a_maneuver,
        suggests={"path": _maneuvers},
    ),
    Verb("move", SetSpeed, needs=("speed",)),
    Verb("skid", Skid, adapt=_at_its_own_speed),
    Verb(
        "hazard",
        Hazard,
        unless=_is_for_battlebikes,
        renames={"kind": "kind"},
        adapt=_by_its_kind,
        suggests={"kind": lambda caller, typed: KINDS},
    ),
    Verb("fire", ListShots, in_an_arena, says="Pick a shot, or name a target and fire"),
    Verb("fire", Fire, in_an_arena),
    Verb("fire", Fire, needs=Fire.form_needs),
    Verb("ram", Ram, adapt=_at_its_own_speed),
    Verb("drop", Drop, renames={"kind": "weapon"}, adapt=_by_what_it_drops),
)
