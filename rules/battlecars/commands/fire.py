"""/fire and holding fire, and /check for what a hit sets off on a paper sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from rules.battlecars.commands.options import (
    BikeAction,
    BikeCaller,
    TargetKind,
    only_target,
    target_of,
)
from rules.battlecars.commands.pods import FromPod
from rules.battlecars.data.charts import MISSILES, Missile, Section, Side
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.mechanics.damage import detonate, tank_explodes
from rules.battlecars.mechanics.pods import pods_with
from rules.battlecars.mechanics.prospects import (
    hopeful_answers,
    legal_shots,
    open_attacks,
    open_targets,
)
from rules.battlecars.mechanics.shots import Aim, answer, fire
from rules.battlecars.state import Battlecars, BikeScene
from rules.common.options import SMALL_NUMBERS, TARGET, Target, acting, only_own, target_names
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref, which_of
from rules.core.views import View
from rules.space.placing import allies_among
from rules.text.lines import count
from rules.text.names import listed
from rules.text.refusals import Refusal


def _carried(caller: BikeCaller, typed: Typed) -> list[Missile]:
    firer = caller.find(typed.get("vehicle"))
    return [missile for missile in MISSILES if pods_with(firer, missile)]


def _ranges(caller: BikeCaller, typed: Typed) -> Iterable[object]:
    """A form does not ask for a range that the board measures."""
    return () if caller.game.board else SMALL_NUMBERS(caller, typed)


def _names(caller: BikeCaller, typed: Typed) -> list[str]:
    game, own = caller.game, caller.own_vehicles()
    firer = caller.find(typed.get("vehicle")) if typed.get("vehicle") or len(own) == 1 else None
    if firer is None or typed.get("return_fire") in (True, "True"):
        return target_names(caller, typed)
    if firer.at and typed.get("weapon"):
        return [s.target.name for s in legal_shots(game, firer) if s.weapon == typed["weapon"]]
    return [target.name for target in open_targets(game, firer)]


def _only_target(caller: BikeCaller, typed: Typed) -> Ref | None:
    if not typed["vehicle"] or "target_kind" in typed:
        return None
    game, firer = caller.game, caller.find(typed["vehicle"])
    if typed.get("return_fire"):
        attackers = [attack.attacker for attack in firer.may_answer]
        return only_target([each for each in game.fighting if each.id in attackers])
    rivals = game.rivals_of(firer)
    if firer.at:
        shots = [shot for shot in legal_shots(game, firer) if shot.weapon == typed["weapon"]]
        return only_target([shot.target for shot in shots if shot.target in rivals])
    return only_target([each for each in rivals if each.id not in firer.fired_at] or rivals)


def _firer(caller: BikeCaller, typed: Typed) -> Ref | None:
    own = caller.own_vehicles()
    if len(own) == 1 or typed.get("return_fire") or ("target" in typed and own):
        return only_own(caller, typed)
    if caller.game.vehicles:
        caller.notes.append("No firer's sheet was used, so no round was spent.")
    return None


class Fire(BikeAction, frozen=True):
    """Fire a machine-gun, flame, shell or rocket"""

    slash = "fire"
    example = "weapon:machine-gun range:3 target:Hog side:rear"
    quick = True
    form = ("weapon", "range", "target", "side", "smoke")
    form_needs = ("target", "range")
    quick_form = ("weapon", "range", "target_kind", "smoke")
    rolls = "dice"
    odds = {"hit": "Hits", "target_wrecked": "Wrecks it", "damage": "Damage"}
    overridable = True
    topic = "firing"

    weapon: Annotated[Missile, Option("What to fire", menu=_carried)]
    range: Annotated[int | None, Option("The points between you and the target", menu=_ranges)] = (
        None
    )
    target: Annotated[Ref | None, replace(TARGET, left_out=_only_target, suggest=_names)] = None
    vehicle: Annotated[Ref | None, acting(_firer)] = None
    side: Annotated[
        Side | None, Option("The side of the target that faces you; front unless you say")
    ] = None
    section: Annotated[
        Section | None, Option("Where along a car's left or right; centre unless you say")
    ] = None
    smoke: Annotated[bool | None, Option("The shot passes through smoke")] = None
    computer: Annotated[
        bool | None, Option("Whether a gunnery computer helps, if not as on the sheet")
    ] = None
    target_kind: TargetKind = None
    cover: Annotated[
        bool | None, Option("You and a bike or pedestrian target are in the same cover")
    ] = None
    modifier: Annotated[int, Option("Any other modifier to hit", low=-99)] = 0
    pod: FromPod = None
    return_fire: Annotated[bool, Option("This answers the target's shot at you")] = False

    def friends_aimed_at(self, view: View[Battlecars]) -> list[str]:
        return allies_among(view.game.by_id(self.vehicle), [view.game.by_id(self.target)])

    def resolve(self, scene: BikeScene) -> str:
        on_paper = Machine.on_paper("The firer", "bike", 0)
        firer = scene.vehicle(self.vehicle) if self.vehicle else on_paper
        target = target_of(scene, firer, self.target, self.target_kind)
        if firer.at and not target.stored:
            names = listed((each.name for each in open_targets(scene.game, firer)), "or")
            scene.forbid(
                f"Add a target: {names}." if names else f"{firer.name} has no target in sight."
            )
        aim = Aim(**{name: getattr(self, name) for name in Aim.__struct_fields__})
        shoot = answer if self.return_fire and firer.stored else fire
        return f"{firer.name}'s {shoot(scene, firer, target, aim)}"

    def conclude(self, scene: BikeScene, done: str) -> str:
        target = scene.game.by_id(self.target)
        scene.record(target_wrecked=bool(target and target.out))
        return done


def _owing(caller: BikeCaller, typed: Typed) -> Ref:
    """The caller's vehicle that has a shot to answer, since one button serves everyone."""
    candidates = caller.able(lambda machine: open_attacks(caller.game, machine))
    if not candidates:
        raise Refusal("You have no shot to answer.")
    if candidates[1:]:
        raise which_of("Which vehicle holds its fire", "vehicle", candidates)
    return caller.controlled(candidates[0].ref).ref


class HoldFire(BikeAction, frozen=True):
    slash = "fire hold"
    typed = False
    topic = "firing"

    target: Target = None  # every attacker, unless it names one
    vehicle: Annotated[Ref | None, acting(_owing)] = None

    def resolve(self, scene: BikeScene) -> str:
        machine = scene.vehicle(self.vehicle)
        others = [each for each in machine.may_answer if self.target not in (None, each.attacker)]
        if others == machine.may_answer:
            raise Refusal(f"{machine.name} has no such shot to answer.")
        machine.may_answer = others
        return f"{machine.name} holds its fire"


def answers_to(game: Battlecars, machine: Machine, attack: Attack) -> list[Fire]:
    """A shot for each weapon that could do damage, the most harmful first."""
    return [
        Fire(shot.weapon, target=shot.target.ref, vehicle=machine.ref, return_fire=True)
        for shot in hopeful_answers(game, machine, attack)
    ]


class CheckTank(BikeAction, frozen=True):
    """Test whether a hit sets off a damaged fuel tank"""

    slash = "check tank"
    example = "weapon:flame damage:2"
    quick = True
    rolls = "dice"
    odds = {"exploded": "Explodes"}
    topic = "fuel-tanks"

    weapon: Annotated[Missile, Option("What hit it")]
    damage: Annotated[int, Option("Points of damage on the tank")]
    extinguisher: Annotated[bool, Option("It has a working fire extinguisher")] = False

    def resolve(self, scene: BikeScene) -> str:
        if tank_explodes(scene, self.weapon, self.damage, self.extinguisher):
            return "The fuel tank explodes: the vehicle is destroyed and the driver killed"
        return "The fuel tank holds"


class CheckAmmo(BikeAction, frozen=True):
    """Test whether missile rounds struck by a shell or rocket go off"""

    slash = "check ammo"
    example = "rounds:3 mount:turret"
    quick = True
    rolls = "dice"
    odds = {"detonated": "Rounds that go off"}
    topic = "ammunition"

    rounds: Annotated[int, Option("How many rounds were struck", low=1)]
    mount: Annotated[Literal["turret", "pod"], Option("Where they were stored")]
    computer: Annotated[bool, Option("Their vehicle has a working gunnery computer")] = False

    def resolve(self, scene: BikeScene) -> str:
        detonated = detonate(scene, self.rounds, self.mount == "turret", self.computer)
        if not detonated:
            return "No round goes off"
        return f"{count(detonated, 'round goes', 'rounds go')} off"
