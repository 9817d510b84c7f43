"""What the GM enters from the map: shots, collisions and other hazards."""

from dataclasses import replace
from typing import Annotated, Literal, get_args

from rules.carwars.car import Car
from rules.carwars.commands import attack_options
from rules.carwars.commands.attack_options import A_WALL
from rules.carwars.commands.base import CONTROL_ODDS
from rules.carwars.data.combat_charts import Aim
from rules.carwars.mechanics.collisions import Kind, can_meet, collide, hit_object, ways_to_meet
from rules.carwars.mechanics.gunnery import Gun, aims_at, out_of_reach
from rules.carwars.mechanics.outcomes import ending, record_facts
from rules.carwars.mechanics.to_hit import Shot
from rules.common.options import SMALL_NUMBERS
from rules.core.events import Gravity
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.ldb.commands.options import LeagueAction, LeagueCaller, car_names, need_stage
from rules.ldb.mechanics.collisions import (
    hit_something_fixed,
    roll_for_hazard,
    settle_collision,
    suffer_hazard,
)
from rules.ldb.mechanics.shots import corner_meant, fire_on_the_gms_map
from rules.ldb.state import Aimed, League, LeagueScene
from rules.text.names import pick
from rules.text.refusals import Question, Refusal, require

_SWIPES = {
    "brief": "brief",
    "opposed": "in opposite directions",
    "long": "long: it goes on each phase",
}


def _read_car(caller: LeagueCaller, text: str, typed: Typed) -> Ref:
    need_stage(caller.game, "orders", "geometry")
    return caller.game.car_called(text).ref


_A_CAR = Option("Which car", read=_read_car, suggest=car_names, closed=True)
ACar = Annotated[Ref, _A_CAR]


class _FromTheMap(LeagueAction, frozen=True):
    for_gm = "enter what happens on the map"


def _present(scene: LeagueScene, id: Ref) -> Car:
    if scene.game.arena and scene.game.stage == "orders":
        raise Refusal("The bot keeps this arena's map, and finds the shots and collisions itself.")
    need_stage(scene.game, "geometry")
    car = scene.other(id)
    require(not scene.game.has_left(car), f"{car.name} has left the arena.")
    return car


def _ordered_shot(game: League, car: Car) -> Aimed:
    aimed = game.entrants[car.id].shot
    if not aimed:
        raise Refusal(f"{car.name} has no shot to resolve. /status lists those that do.")
    return aimed


def _aims(caller: LeagueCaller, typed: Typed) -> list[Aim]:
    aimed = _ordered_shot(caller.game, caller.find(typed.get("vehicle")))
    return aims_at([caller.game.car(aimed.target)])


def _ordered_aim(aimed: Aimed) -> Aim:
    return next((aim for aim in get_args(Aim) if aimed.aim.endswith(aim)), "body")


def _as_ordered(caller: LeagueCaller, typed: Typed) -> Aim:
    return _ordered_aim(_ordered_shot(caller.game, caller.find(typed.get("vehicle"))))


class ResolveShot(_FromTheMap, frozen=True):
    """Resolve a car's ordered shot, from the range and side on the map (GM)"""

    slash = "ldb shot"
    example = "vehicle:Car 3 range:6 side:left"
    form = ("range", "side", "aim", "smoke", "modifier")
    rolls = "dice"
    odds = {"hit": "Hits", "damage": "Damage"}
    topic = "arena-combat"

    vehicle: ACar
    range: attack_options.Range
    side: attack_options.FaceHit
    aim: Annotated[
        Aim | None, Option("What is aimed at, if not as ordered", menu=_aims, preset=_as_ordered)
    ] = None
    smoke: attack_options.Smoke = attack_options.NO_SMOKE
    modifier: attack_options.OtherModifier = 0
    arc: attack_options.OwnArc = None

    def resolve(self, scene: LeagueScene) -> str:
        car = _present(scene, self.vehicle)
        aimed = _ordered_shot(scene.game, car)
        target = scene.involve(scene.game.car(aimed.target))
        scene.game.entrants[car.id].shot = None
        aim = self.aim or _ordered_aim(aimed)
        shot = Shot(self.range, self.side, aim, self.smoke, self.modifier, self.arc)
        if shot.aim == "tyre":
            shot = replace(shot, corner=corner_meant(target, self.side, aimed.aim))
        mount = car.weapons[aimed.weapon]
        if why := out_of_reach(Gun(mount.weapon, car.weapon(aimed.weapon), mount.face), shot):
            raise Refusal(f"{why} /ldb no-shot cancels the shot.")
        verdict = fire_on_the_gms_map(scene, car, aimed.weapon, target, shot)
        record_facts(scene)
        return verdict


class NoShot(_FromTheMap, frozen=True):
    """Cancel a car's ordered shot, since it has no line of fire (GM)"""

    slash = "ldb no-shot"
    example = "vehicle:Car 3"

    vehicle: ACar

    def resolve(self, scene: LeagueScene) -> str:
        car = _present(scene, self.vehicle)
        entrant = scene.game.entrants[car.id]
        require(entrant.shot, f"{car.name} has no shot to cancel.")
        entrant.shot = None
        return f"{car.name} has no line of fire"


def _ways_to_ram(caller: LeagueCaller, typed: Typed) -> list[Kind]:
    return [*ways_to_meet(caller.game.running_cars, _cars_present(caller.game)), "fixed"]


def _cars_present(game: League) -> list[Car]:
    return [car for car in game.vehicles if not game.has_left(car)]


def _cars_and_wrecks(caller: LeagueCaller, typed: Typed) -> dict[str, str]:
    game = caller.game
    cars = {
        c.name: f"{c.name}, a wreck" if game.entrants[c.id].out else c.name
        for c in _cars_present(game)
    }
    return cars | {"wall": "A wall"}


def _read_obstacle(caller: LeagueCaller, text: str, typed: Typed) -> Ref:
    return A_WALL if text.lower() in ("wall", str(A_WALL)) else _read_car(caller, text, typed)


class Collide(_FromTheMap, frozen=True):
    """Resolve a collision, naming first the car that caused it (GM)"""

    slash = "ldb ram"
    example = "type:rear-end vehicle:Car 3 target:Car 7"
    form = ("type", "vehicle", "target", "side", "swipe")
    form_needs = ("target",)
    rolls = "dice"
    odds = {"target_damage": "Damage dealt", "rammer_damage": "Damage taken"}
    tells = Gravity.COLLISION
    topic = "arena-combat"

    type: Annotated[Kind, attack_options.how_they_meet(_ways_to_ram)]
    vehicle: ACar
    target: Annotated[
        Ref | None,
        Option(
            "The car that it hits",
            read=_read_obstacle,
            suggest=_cars_and_wrecks,
            closed=True,
            menu=attack_options.unless_fixed(_cars_and_wrecks),
        ),
    ] = None
    side: attack_options.SideHit = None
    opposed: attack_options.Opposed = False
    dp: attack_options.ObjectDP = None
    long: Annotated[
        bool,
        Option(
            "A sideswipe that goes on each phase, until /ldb separate",
            label="Long sideswipe",
            menu=attack_options.YES_OR_NO,
        ),
    ] = False
    swipe: Annotated[  # A form has no room for both `opposed` and `long`.
        Literal["brief", "opposed", "long"],
        Option(
            "For a sideswipe",
            label="Kind of sideswipe",
            menu=attack_options.unless_fixed(lambda caller, typed: _SWIPES),
            typed=False,
        ),
    ] = "brief"

    def resolve(self, scene: LeagueScene) -> str:
        game, rammer = scene.game, _present(scene, self.vehicle)
        is_fixed = self.type == "fixed" or self.target == A_WALL
        opposed, long = self.opposed or self.swipe == "opposed", self.long or self.swipe == "long"
        if self.type == "fixed" and self.target:
            raise Refusal("A fixed object is no car, so leave out target.")
        if long and (self.type != "sideswipe" or opposed):
            raise Refusal("Only a sideswipe in the same direction can be long.")
        if not (is_fixed or self.target):
            others = {c.name: c.ref for c in _cars_present(game) if can_meet(self.type, rammer, c)}
            raise Question(f"Which car does {rammer.name} hit? Add a target.", "target", others)
        scene.hint("Whatever movement they have left in this phase is straight.")
        if not self.target:
            own = hit_object(scene, rammer, self.dp)
            hit_something_fixed(scene, own)
            record_facts(scene)
            return f"{rammer.name} hits a fixed object and takes {own.damage}"
        target = scene.target(_present(scene, self.target).ref, rammer)
        own, other = collide(scene, self.type, rammer, target, self.side, opposed)
        settle_collision(scene, own, other, self.type == "head-on", self.side if long else None)
        record_facts(scene)
        met = f"{target.name} ({self.type})"
        return f"{rammer.name} hits {met} for {other.damage} and takes {own.damage}"


class Separate(_FromTheMap, frozen=True):
    """End a car's long sideswipe (GM)"""

    slash = "ldb separate"
    example = "vehicle:Car 3"

    vehicle: ACar

    def resolve(self, scene: LeagueScene) -> str:
        game, car = scene.game, _present(scene, self.vehicle)
        others = [swipe for swipe in game.swipes if car.id not in (swipe.rammer, swipe.target)]
        require(others != game.swipes, f"{car.name} is in no long sideswipe.")
        game.swipes = others
        return f"{car.name} pulls clear"


def _parts(caller: LeagueCaller, typed: Typed) -> list[str]:
    """Every car is the same stock car."""
    return [part for car in caller.game.vehicles[:1] for part in car.tracks]


def _read_part(caller: LeagueCaller, text: str, typed: Typed) -> str:
    car = caller.game.car(typed["vehicle"])
    return pick(text, car.tracks, f"part of {car.name}")


class TakeHazard(_FromTheMap, frozen=True):
    """Give a car a hazard from the arena or from something dropped (GM)"""

    slash = "ldb hazard"
    example = "vehicle:Car 3 difficulty:2"
    form = ("vehicle", "difficulty", "by", "damage", "part")
    rolls = "dice"
    odds = CONTROL_ODDS
    tells = Gravity.OUT_OF_CONTROL
    topic = "duel-hazards"

    vehicle: ACar
    difficulty: Annotated[
        int, Option("Its difficulty (D)", low=1, high=30, menu=usually(*range(1, 13)))
    ]
    by: Annotated[
        Ref | None,
        replace(_A_CAR, help="The car that caused it, which scores for it", label="Caused by"),
    ] = None
    damage: Annotated[int, Option("Any damage with it, as from mines", menu=SMALL_NUMBERS)] = 0
    part: Annotated[
        str,
        Option(
            "What the damage hits; the underside unless you say",
            read=_read_part,
            suggest=_parts,
            closed=True,
        ),
    ] = "underside"

    def resolve(self, scene: LeagueScene) -> str:
        car = _present(scene, self.vehicle)
        require(not scene.game.entrants[car.id].out, f"{car.name} is a kill already.")
        by = scene.target(self.by, car) if self.by else None
        if by or self.damage:
            suffer_hazard(scene, car, self.difficulty, self.damage, self.part, by)
        else:
            roll_for_hazard(scene, car, self.difficulty)
        return f"{car.name} takes {f'{self.damage} damage and ' if self.damage else ''}a hazard"

    def conclude(self, scene: LeagueScene, done: str) -> str:
        """What was dropped counts as gunfire, so its hazard waits for the phase's end."""
        car = scene.game.car(self.vehicle)
        if not (self.by or self.damage):
            return f"{done} and {ending(scene, car)}"
        ends = "for the phase's end" if car.has("driver") else "and its driver is out"
        return f"{done}, {ends}"
