"""/carwars fire and /carwars drop."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.arena.mechanics.shots import leave_traces, note_before_fire, spend_as
from rules.carwars.arena.mechanics.sight import (
    Sighting,
    Sights,
    at_face,
    is_in_arc,
    why_not_that_face,
)
from rules.carwars.arena.mechanics.targets import best_first, prospects
from rules.carwars.arena.mechanics.turn_order import need_all_moved
from rules.carwars.car import Car
from rules.carwars.commands import attack_options
from rules.carwars.commands.attack_options import target_of
from rules.carwars.commands.base import (
    CarAction,
    CarCaller,
    CarScene,
    OwnOrSpeed,
    Speed,
    driven,
    road_of,
)
from rules.carwars.data.bodies import FACES, Body, Face
from rules.carwars.data.charts import Surface
from rules.carwars.data.weapons import WEAPONS, weapon_called
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.drops import Dropper, drop_from, leave
from rules.carwars.mechanics.gunnery import Gun, aim_guns, aims_at, can_aim_at, fire_at
from rules.carwars.mechanics.hit_locations import Aim
from rules.carwars.mechanics.to_hit import Arc, Shot
from rules.common.options import OwnVehicle, Place, Target
from rules.core.options import Option, Typed
from rules.core.pages import Redirect, offer
from rules.text.lines import spoken
from rules.text.measures import inches, plain
from rules.text.names import listed
from rules.text.refusals import Question, Refusal, require


def _weapon_names(caller: CarCaller, typed: Typed) -> list[str]:
    if typed.get("vehicle") or len(caller.own_vehicles()) == 1:
        car = caller.find(typed.get("vehicle"))
        return [*triggers.links_of(car), *car.guns]
    return _kinds_of_gun(caller)


def _kinds_of_gun(caller: CarCaller) -> list[str]:
    return [name for name, each in (caller.game.armoury | WEAPONS).items() if not each.drops]


def _read_weapon(caller: CarCaller, text: str, typed: Typed) -> str:
    """A mount or a link on the firer's sheet, or a kind of weapon for a quick roll."""
    text = caller.game.unabbreviated(text)
    if not typed["vehicle"]:
        return weapon_called(text, _kinds_of_gun(caller))
    car = caller.find(typed["vehicle"])
    trigger = triggers.find_trigger(car, text, caller.game.round, list(car.weapons))
    if set(triggers.mounts_in(car, trigger)).isdisjoint(car.guns):
        drop = offer("Drop it", Drop(trigger, vehicle=car.ref), car.id, "likely")
        raise Redirect("That is not aimed, but dropped with /carwars drop.", [drop])
    return trigger


def _first_ready(caller: CarCaller, typed: Typed) -> str:
    car = caller.find(typed.get("vehicle"))
    return triggers.find_trigger(car, None, caller.game.round, car.guns)


def _ready_weapons(caller: CarCaller, typed: Typed) -> dict[str, str]:
    car = caller.find(typed.get("vehicle"))
    return triggers.ready_triggers(car, caller.game.round, car.guns)


def _aims(caller: CarCaller, typed: Typed) -> list[Aim]:
    firer = caller.find(typed.get("vehicle"))
    return aims_at([car for car in caller.game.vehicles if car is not firer])


Firer = Annotated[
    Literal["driver", "gunner", "gunner-2", "gunner-3"] | None,
    Option("Who fires; the best who has not, unless you say"),
]


class Fire(CarAction, frozen=True):
    """Fire a weapon: the hit, the damage, and the target's control roll"""

    slash = "carwars fire"
    example = "range:6 side:left target:Rig"
    role = "fire"
    quick = True
    form = ("weapon", "target", "range", "side", "aim")
    form_needs = ("target", "range", "side")
    odds = {"hit": "Hits", "damage": "Damage"}
    topic = "gunnery"

    range: Annotated[Fraction | None, attack_options.RANGE] = None
    side: Annotated[Face | None, attack_options.FACE_HIT] = None
    target: Target = None
    weapon: Annotated[
        str | None,
        Option(
            "Which; the first that is ready, with its link, unless you say",
            length=64,
            read=_read_weapon,
            suggest=_weapon_names,
            closed=True,
            menu=_ready_weapons,
            preset=_first_ready,
        ),
    ] = None
    vehicle: OwnOrSpeed = None
    aim: Annotated[Aim, attack_options.aimed_at(_aims)] = "body"
    smoke: attack_options.Smoke = attack_options.NO_SMOKE
    modifier: attack_options.OtherModifier = 0
    surface: Annotated[Surface | None, Option("The road under the target, if not its last")] = None
    speed: Speed = None
    target_speed: attack_options.TargetSpeed = None
    target_body: Annotated[Body, Option("For a target with no sheet; a sedan unless you say")] = (
        "sedan"
    )

    by: Firer = None
    arc: Annotated[Arc | None, Option("For a turret: your arc that the target is in")] = None
    closing: Annotated[bool, Option("Side to side, the two move towards each other")] = False
    oblique: Annotated[bool, Option("You are outside the arc of the side that you shoot at")] = (
        False
    )
    dark: Annotated[bool, Option("In darkness or fog")] = False
    salvo: Annotated[int, Option("For a variable-fire pod: how many rockets", 1, 6)] = 1
    tyre: Annotated[
        Literal["front", "rear", "left", "right"] | None,
        Option("To aim at one tyre of that side: which"),
    ] = None

    @property
    def _aim(self) -> Aim:
        return "tyre" if self.tyre else self.aim

    def drive(self, scene: CarScene) -> str:
        car = driven(scene, self.vehicle, self.speed)
        if not car.counter:
            return self._unmeasured(scene, car, leave)
        if self.target_speed is not None:  # a target with no sheet has no place in the arena
            return self._unmeasured(scene, car, drop_from)
        return self._in_the_arena(scene, car)

    def _unmeasured(self, scene: CarScene, car: Car, lay: Dropper) -> str:
        shot = self._as_typed()
        mounts, person = triggers.pull(scene, car, self.weapon, self.by) if car.stored else ([], "")
        target = self._target(scene, car)
        shot = replace(shot, weather=road_of(scene, target, self.surface))
        if target.stored and self.side == "underside" and target.is_flat_on_its_wheels:
            scene.forbid(f"{target.name} is on its wheels, so its underside cannot be shot at.")
        if mounts:
            guns = aim_guns(scene, car, mounts, person, target, self.salvo, lay)
        elif self.weapon:
            guns = [Gun(self.weapon, (scene.game.armoury | WEAPONS)[self.weapon])]
        else:
            raise Refusal("With what? Add weapon, such as machine-gun or laser.")
        return fire_at(scene, car, guns, target, shot, self.surface)

    def _in_the_arena(self, scene: CarScene, car: Car) -> str:
        game, firer = scene.game, scene.game.as_it_fires(car)
        need_all_moved(scene)
        target = self._target(scene, car)
        best = (each.trigger for each in best_first(prospects(game, car, [target])))
        mounts, person = triggers.pull(scene, firer, self.weapon or next(best, None), self.by)
        mounted = firer.weapons[mounts[0]].face
        if not (seen := Sights(game).sight(car, mounted, target)):
            why = "is hidden from" if is_in_arc(car, mounted, target) else "is outside the arc of"
            scene.forbid(f"{target.name} {why} {car.name}'s {spoken(mounts[0])}.")
            require(self.range is not None, "With no line to measure, add range and side too.")
        shot = self._as_measured(scene, seen, car, target) if seen else self._as_typed()
        note_before_fire(game, target)
        guns = aim_guns(scene, firer, mounts, person, target, self.salvo, drop_from)
        spend_as(car, firer)
        smoke = f", through {inches(shot.smoke)} of smoke" if shot.smoke else ""
        scene.step("Line of fire", f"{inches(shot.range)} to its {shot.face}{smoke}")
        scene.record(range=plain(shot.range), side=shot.face)
        road = self.surface or surface_under(game, target)
        verdict = fire_at(scene, firer, guns, target, shot, road)
        if seen:
            leave_traces(scene, car, target, guns[0].weapon, seen)
        return verdict

    def _target(self, scene: CarScene, firer: Car) -> Car:
        fits = partial(can_aim_at, self._aim)
        return target_of(scene, firer, self.target, self.target_speed, fits, self.target_body)

    def _with_its_aim(self, shot: Shot) -> Shot:
        return replace(
            shot,
            aim=self._aim,
            modifier=self.modifier,
            dark=self.dark,
            salvo=self.salvo,
            corner=self.tyre or "",
        )

    def _as_typed(self) -> Shot:
        if self.range is None:
            raise Refusal("At what range? Add range, in inches. Only an arena measures it for you.")
        if self.side is None:
            faces = {face: face for face in map(str, FACES)}
            raise Question("Which side of the target is hit? Add side.", "side", faces)
        shot = Shot(self.range, self.side, smoke=self.smoke, weather=self.surface or "dry")
        shot = replace(shot, arc=self.arc, closing=self.closing, oblique=self.oblique)
        return self._with_its_aim(shot)

    def _as_measured(self, scene: CarScene, seen: Sighting, car: Car, target: Car) -> Shot:
        shot = seen.shot
        if self.side and not (self.side == "top" and self._aim == "turret"):
            if why := why_not_that_face(seen, target, self.side):
                scene.forbid(why)
            shot = at_face(seen, car, target, self.side)
        typed = {"range": self.range is not None} | {
            name: getattr(self, name) for name in ("smoke", "surface", "arc", "closing", "oblique")
        }
        if given := [name for name, value in typed.items() if value]:
            scene.forbid(f"The arena measures the shot, so leave out {listed(given)}.")
            overruled = {name: getattr(self, name) for name in given if name != "surface"}
            shot = replace(shot, **overruled, mph=None if self.arc or self.closing else shot.mph)
        return self._with_its_aim(shot)


def ready_droppers(caller: CarCaller, typed: Typed) -> dict[str, str]:
    car = caller.find(typed.get("vehicle"))
    return triggers.ready_triggers(car, caller.game.round, car.droppers)


def read_dropper(caller: CarCaller, text: str, typed: Typed) -> str:
    car = caller.find(typed["vehicle"])
    return triggers.find_trigger(
        car, caller.game.unabbreviated(text), caller.game.round, car.droppers
    )


class Drop(CarAction, frozen=True):
    """Drop smoke, paint, oil, spikes or mines. It takes a firing action"""

    slash = "carwars drop"
    example = "weapon:smokescreen"
    form = ("weapon", "at")
    topic = "dropped-weapons"

    weapon: Annotated[
        str | None,
        Option(
            "Which; the first that is ready, with its link, unless you say",
            length=64,
            read=read_dropper,
            suggest=ready_droppers,
            closed=True,
            assumed=True,
        ),
    ] = None
    at: Place = None
    vehicle: OwnVehicle = None
    by: Firer = None

    def drive(self, scene: CarScene) -> str:
        car = scene.vehicle(self.vehicle)
        trigger = self.weapon or triggers.find_trigger(car, None, scene.game.round, car.droppers)
        if not car.counter:
            scene.note("Whoever drives over it says so, with Hazard.")
            return triggers.drop(scene, car, trigger, self.at or "", self.by, leave)
        need_all_moved(scene, "The drop option of /drive waits for that.")
        firer = scene.game.as_it_fires(car)
        if self.at and set(triggers.mounts_in(firer, trigger)).isdisjoint(firer.mounts_on("top")):
            raise Refusal("In an arena it falls from its mount, so leave out at.")
        done = triggers.drop(scene, firer, trigger, self.at or "", self.by)
        spend_as(car, firer)
        return done
