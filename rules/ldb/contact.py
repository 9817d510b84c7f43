"""What the GM enters from the map: shots, collisions and other hazards."""

from typing import Annotated

from rules.carwars import arming
from rules.carwars.action import CONTROL_ODDS
from rules.carwars.aiming import Shot
from rules.carwars.attacks import (
    NO_SMOKE,
    YES_OR_NO,
    FaceHit,
    ObjectDP,
    Opposed,
    OtherModifier,
    Range,
    SideHit,
    Smoke,
    aimed_at,
    how_they_meet,
    unless_fixed,
)
from rules.carwars.bodies import FACES
from rules.carwars.car import Car
from rules.carwars.collisions import Blow, Kind, can_meet, hit_object, ways_to_meet
from rules.carwars.control import take, take_blowouts
from rules.carwars.damage import Harm, strike
from rules.carwars.endings import ending
from rules.carwars.gunnery import aim_gun, aims_at, out_of_reach, shoot, shot_verdict
from rules.carwars.locations import Aim, through
from rules.common.options import SMALL_NUMBERS
from rules.core import events
from rules.core.events import Gravity
from rules.core.options import Option, Typed, usually
from rules.core.vehicles import Ref
from rules.ldb.action import (
    LeagueAction,
    LeagueCaller,
    LeagueScene,
    car_names,
    need_stage,
    read_car,
)
from rules.ldb.fates import kill_if_stranded
from rules.ldb.impacts import crash_into, suffer, thrown_about
from rules.ldb.scoring import award
from rules.ldb.state import Aimed, League, Swipe
from rules.text.names import pick
from rules.text.refusals import Question, Refusal

ACar = Annotated[Ref, Option("Which car", read=read_car, suggest=car_names, closed=True)]


class _FromTheMap(LeagueAction, frozen=True):
    for_gm = "enter what happens on the map"


def _present(scene: LeagueScene, id: Ref) -> Car:
    need_stage(scene.game, "geometry")
    car = scene.other(id)
    if scene.game.entrants[car.id].out == "left":
        raise Refusal(f"{car.name} has left the arena.")
    return car


def _ordered_shot(game: League, car: Car) -> Aimed:
    if not (aimed := game.entrants[car.id].shot):
        raise Refusal(f"{car.name} has no shot to resolve. /status lists those that do.")
    return aimed


def _aims(caller: LeagueCaller, typed: Typed) -> list[Aim]:
    aimed = _ordered_shot(caller.game, caller.find(typed.get("vehicle")))
    return aims_at([caller.game.car(aimed.target)])


class ResolveShot(_FromTheMap, frozen=True):
    """Resolve a car's ordered shot, from the range and side on the map (GM)"""

    slash = "ldb shot"
    example = "vehicle:Car 3 range:6 side:left"
    role = "fire"
    form = ("range", "side", "aim", "smoke", "modifier")
    rolls = "dice"
    odds = {"hit": "Hits", "damage": "Damage"}
    topic = "arena-combat"

    vehicle: ACar
    range: Range
    side: FaceHit
    aim: Annotated[Aim, aimed_at(_aims)] = "body"
    smoke: Smoke = NO_SMOKE
    modifier: OtherModifier = 0

    def resolve(self, scene: LeagueScene) -> str:
        car = _present(scene, self.vehicle)
        entrant, aimed = scene.game.entrants[car.id], _ordered_shot(scene.game, car)
        target = scene.involve(scene.game.car(aimed.target))
        linked = arming.mounts_in(car, arming.with_its_link(car, aimed.weapon))
        alike = arming.aimed_with(car, aimed.weapon, linked)
        mounts = [name for name in alike if name == aimed.weapon or not arming.unready(car, name)]
        guns = [aim_gun(scene, car, name, "driver", target) for name in mounts]
        entrant.shot = None
        shot = Shot(self.range, self.side, self.aim, self.smoke, self.modifier)
        if why := out_of_reach(guns[0], shot):
            raise Refusal(f"{why} /ldb no-shot cancels the shot.")
        blow = shoot(scene, car, guns, target, shot)
        if blow:
            suffer(scene, blow, car)
        return shot_verdict(scene, car, guns, target)


class NoShot(_FromTheMap, frozen=True):
    """Cancel a car's ordered shot, since it has no line of fire (GM)"""

    slash = "ldb no-shot"
    example = "vehicle:Car 3"

    vehicle: ACar

    def resolve(self, scene: LeagueScene) -> str:
        car = _present(scene, self.vehicle)
        if not scene.game.entrants[car.id].shot:
            raise Refusal(f"{car.name} has no shot to cancel.")
        scene.game.entrants[car.id].shot = None
        return f"{car.name} has no line of fire"


def _ways_to_ram(caller: LeagueCaller, typed: Typed) -> list[Kind]:
    return ways_to_meet(caller.game.running_cars, caller.game.running_cars) or ["fixed"]


class Collide(_FromTheMap, frozen=True):
    """Resolve a collision, naming first the car that caused it (GM)"""

    slash = "ldb ram"
    example = "type:rear-end vehicle:Car 3 target:Car 7"
    role = "ram"
    form = ("type", "vehicle", "target", "side", "long")
    form_needs = ("target",)
    rolls = "dice"
    odds = {"target_damage": "Damage dealt", "rammer_damage": "Damage taken"}
    tells = Gravity.COLLISION
    topic = "arena-combat"

    type: Annotated[Kind, how_they_meet(_ways_to_ram)]
    vehicle: ACar
    target: Annotated[
        Ref | None,
        Option(
            "The car that it hits",
            read=read_car,
            suggest=car_names,
            closed=True,
            menu=unless_fixed(car_names),
        ),
    ] = None
    side: SideHit = None
    opposed: Opposed = False
    dp: ObjectDP = None
    long: Annotated[
        bool,
        Option(
            "A sideswipe that goes on each phase, until /ldb separate",
            label="Long sideswipe",
            menu=YES_OR_NO,
        ),
    ] = False

    def resolve(self, scene: LeagueScene) -> str:
        game, rammer = scene.game, _present(scene, self.vehicle)
        if self.type == "fixed" and self.target:
            raise Refusal("A fixed object is no car, so leave out target.")
        if self.long and (self.type != "sideswipe" or self.opposed):
            raise Refusal("Only a sideswipe in the same direction can be long.")
        if self.type != "fixed" and not self.target:
            others = {c.name: c.ref for c in game.running_cars if can_meet(self.type, rammer, c)}
            raise Question(f"Which car does {rammer.name} hit? Add a target.", "target", others)
        scene.note("Whatever movement they have left in this phase is straight.")
        if not self.target:
            own = hit_object(scene, rammer, self.dp)
            thrown_about(scene, own)
            suffer(scene, own)
            kill_if_stranded(scene, rammer)
            scene.record(rammer_damage=own.damage)
            return f"{rammer.name} hits a fixed object and takes {own.damage}"
        target = scene.target(_present(scene, self.target).ref, rammer)
        own, other = crash_into(scene, self.type, rammer, target, self.side, self.opposed)
        game.swipes = [s for s in game.swipes if {s.rammer, s.target} != {rammer.id, target.id}]
        if self.long and self.side:
            game.swipes.append(Swipe(rammer.id, target.id, self.side))
        scene.record(rammer_damage=own.damage, target_damage=other.damage)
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
        if others == game.swipes:
            raise Refusal(f"{car.name} is in no long sideswipe.")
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
    role = "hazard"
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
        Option(
            "The car that caused it, which scores for it",
            read=read_car,
            label="Caused by",
            suggest=car_names,
            closed=True,
        ),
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
        entrant = scene.game.entrants[car.id]
        if entrant.out:
            raise Refusal(f"{car.name} is a kill already.")
        paid = [scene.target(self.by, car)] if self.by else []
        if self.damage:
            part = self.part
            scene.happens(events.Hit(car.id, self.damage, by=self.by and int(self.by)))
            face = next((face for face in FACES if face == part), None)
            path = through(scene, car, face) if face else [part]
            wounds = strike(scene, car, Harm(self.damage), path)
            suffer(scene, Blow(car, self.damage, wounds), *paid)
        entrant.jolted += self.difficulty
        take(scene, car, [(self.difficulty, "hazard")], "dry", hazard=True)
        award(scene, [[source.id] for source in paid], car, "hazard", self.difficulty)
        take_blowouts(scene, car)
        return f"{car.name} takes a hazard"

    def conclude(self, scene: LeagueScene, done: str) -> str:
        return f"{done} and {ending(scene, scene.game.car(self.vehicle))}"
