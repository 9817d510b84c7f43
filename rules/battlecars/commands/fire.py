"""/fire: a shot in one's own turn, or in answer to another."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from rules.battlecars.commands.options import (
    BikeAction,
    BikeScene,
    TargetKind,
    carried,
    need_turn,
    target_of,
)
from rules.battlecars.commands.targets import FiredAt, Firer, open_targets
from rules.battlecars.data.charts import (
    FLAME_RANGE,
    MISSILES,
    TARGETS_A_TURN,
    WEAPONS,
    Facing,
    Missile,
    Section,
    Side,
)
from rules.battlecars.machine import Attack, Machine
from rules.battlecars.mechanics.impacts import land
from rules.battlecars.mechanics.pods import FromPod, pods_with, take_round
from rules.battlecars.mechanics.prospects import targets_left, to_hit_modifiers
from rules.battlecars.mechanics.sight import arcs_towards, sight
from rules.battlecars.mechanics.skids import skid_if_killed
from rules.common.options import (
    SMALL_NUMBERS,
)
from rules.core.options import Option
from rules.text.lines import capital, spoken
from rules.text.names import listed
from rules.text.refusals import Question

_MEASURED = ("range", "side", "section", "smoke", "cover")


class Fire(BikeAction, frozen=True):
    """Fire a machine-gun, flame, shell or rocket"""

    slash = "fire"
    example = "weapon:machine-gun range:3 target:Hog side:rear"
    role = "fire"
    quick = True
    form = ("weapon", "range", "target", "side", "smoke")
    form_needs = ("target", "range")
    rolls = "dice"
    odds = {"hit": "Hits", "target_wrecked": "Wrecks it", "damage": "Damage"}
    overridable = True
    topic = "firing"

    weapon: Annotated[Missile, Option("What to fire", menu=partial(carried, kinds=MISSILES))]
    range: Annotated[
        int | None, Option("The points between you and the target", menu=SMALL_NUMBERS)
    ] = None
    target: FiredAt = None
    vehicle: Firer = None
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

    def resolve(self, scene: BikeScene) -> str:
        firer = (
            scene.vehicle(self.vehicle)
            if self.vehicle
            else Machine.on_paper("The firer", "bike", 0)
        )
        target = target_of(scene, firer, self.target, self.target_kind)
        if firer.at and not target.stored:
            names = listed((each.name for each in open_targets(scene.game, firer)), "or")
            scene.forbid(
                f"Add a target: {names}." if names else f"{firer.name} has no target in sight."
            )
        if self.return_fire and firer.stored:
            return self._answer(scene, firer, target)
        if firer.stored:
            _use_target(scene, firer, target)
        shot = self._sighted(scene, firer, target) if firer.at and target.at else self
        verdict, pod = shot._shoot(scene, firer, target)
        if firer.stored and target.stored:
            shot._invite_an_answer(scene, firer, target, pod)
        return verdict

    def _sighted(self, scene: BikeScene, firer: Machine, target: Machine) -> "Fire":
        seen = sight(scene.game, firer, target)
        if seen is None:
            scene.forbid(
                f"{target.name} at {target.at} is on no straight or diagonal line from {firer.at}."
            )
            return self
        if firer.may_face:
            scene.forbid(f"After its skid, set {firer.name}'s facing first, with /face.")
        if seen.blocked:
            scene.forbid(f"The line to {target.name} is blocked by {seen.blocked}.")
        known = {name: getattr(seen, name) for name in _MEASURED}
        return self._as_known(scene, firer, target, known, arcs_towards(firer, seen.heading))

    def _answer(self, scene: BikeScene, firer: Machine, target: Machine) -> str:
        if firer.out:
            scene.forbid(f"{firer.name} is out of the fight: {firer.out}.")
        attack = next((each for each in firer.may_answer if each.attacker == target.id), None)
        if attack is None:
            scene.forbid(f"{firer.name} has no shot from {target.name} left to answer this round.")
            shot = self._sighted(scene, firer, target) if firer.at and target.at else self
            return shot._shoot(scene, firer, target)[0]
        firer.may_answer.remove(attack)
        if not attack.arcs:
            scene.forbid(f"{firer.name} had spun or slid over when it was shot, so it cannot fire.")
        measured = (
            attack.range,
            attack.their_side,
            attack.their_section,
            attack.smoke,
            attack.cover,
        )
        known = dict(zip(_MEASURED, measured, strict=True))
        shot = self._as_known(scene, firer, target, known, attack.arcs)
        return shot._shoot(scene, firer, target, attack.their_speed)[0]

    def _as_known(
        self,
        scene: BikeScene,
        firer: Machine,
        target: Machine,
        known: Mapping[str, object],
        arcs: Collection[Facing],
    ) -> "Fire":
        """The same shot, filled in. Off the board, the players' own word counts for more."""
        typed = {name: value for name in known if (value := getattr(self, name)) is not None}
        loaded = [self.pod] if self.pod else pods_with(firer, self.weapon)
        bearing = [pod for pod in loaded if firer.pods[pod].facing in arcs]
        if firer.at and target.at:
            for name in (name for name in typed if typed[name] != known[name]):
                scene.forbid(f"By the board, {name} is {known[name]}, so leave it out.")
            if loaded and not bearing:
                scene.forbid(f"{target.name} is outside the arc of {firer.name}'s {self.weapon}.")
        elif loaded and not bearing:
            scene.note(f"No pod of {self.weapon} faces the side that was shot at: check its arc.")
        return replace(self, **{**known, **typed}, pod=next(iter(bearing), self.pod))

    def _shoot(
        self, scene: BikeScene, firer: Machine, target: Machine, target_speed: int | None = None
    ) -> tuple[str, str | None]:
        """The verdict, and the pod that it fired from."""
        side = self.side or "front"
        if self.range is None:
            raise Question(
                "How far is it? Add range: the points between you and the target.",
                "range",
                {str(points): points for points in range(12)},
            )
        if self.weapon == "flame" and self.range > FLAME_RANGE:
            scene.forbid(f"Flame reaches range 0 to {FLAME_RANGE}, and no further.")
        pod = self._use_round(scene, firer, target) if firer.stored else None
        hits, damage = self._hits(scene, firer, target, self.range), 0
        if hits:
            damage = land(scene, firer, self.weapon, self.range, target, side, self.section)
            if target.dead and target_speed is not None and not target.exploded:
                target.speed = target_speed
            skid_if_killed(scene, target)
        scene.record(hit=hits, damage=damage)
        shot = f"{firer.name}'s {self.weapon}"
        if not hits:
            return f"{shot} misses {target.name}", pod
        return (
            f"{shot} hits {target.name}{_place_hit(target, side, self.section)} for {damage}",
            pod,
        )

    def _invite_an_answer(
        self, scene: BikeScene, firer: Machine, target: Machine, pod: str | None
    ) -> None:
        assert self.range is not None
        if back := sight(scene.game, target, firer):
            side, section, arcs = back.side, back.section, arcs_towards(target, back.heading)
        else:  # each turns towards the other the side that fired, or that was aimed at
            facing = firer.pods[pod].facing if pod else "front"
            side, section = "front" if facing == "turret" else facing, "centre"
            ends = (self.section,) if self.section in ("front", "rear") else ()
            arcs = (self.side or "front", *ends, "turret")
        attack = Attack(
            firer.id,
            self.range,
            bool(self.smoke),
            bool(self.cover),
            side,
            their_section=section,
            their_speed=firer.speed,
            arcs=() if target.locked else arcs,
        )
        target.fought = True
        target.may_answer = [*(a for a in target.may_answer if a.attacker != firer.id), attack]

    def conclude(self, scene: BikeScene, done: str) -> str:
        target = scene.game.by_id(self.target)
        scene.record(target_wrecked=bool(target and target.out))
        return done

    def _use_round(self, scene: BikeScene, firer: Machine, target: Machine) -> str | None:
        name = take_round(scene, firer, self.weapon, pods_with(firer, self.weapon), self.pod)
        if not name:
            return None
        scene.rests_on(firer, name)
        if firer.at:
            shot = f"{capital(self.weapon)} at {target.name}"
            scene.step(shot, f"range {self.range}, from {spoken(name)}")
        else:
            facing = firer.pods[name].facing
            arc = "any line" if facing == "turret" else f"{facing}, up to 45° off"
            scene.step("From", f"{spoken(name)} ({arc})")
        return name

    def _hits(self, scene: BikeScene, firer: Machine, target: Machine, distance: int) -> bool:
        formula = WEAPONS[self.weapon].to_hit
        if formula is None:
            scene.step("To hit", "flame always hits")
            scene.record(to_hit=None)
            return True
        computer = firer.has("gunnery-computer") if self.computer is None else self.computer
        modifiers = to_hit_modifiers(target, computer, bool(self.smoke), bool(self.cover))
        throw = formula.roll(scene.dice, "the hit", *modifiers, (self.modifier, "other"))
        scene.step("To hit", f"{throw}, needs {distance}")
        scene.record(to_hit=throw.total)
        return throw.total >= distance


def _place_hit(target: Machine, side: Side, section: Section | None) -> str:
    if not target.stored or target.kind == "pedestrian":
        return ""
    return f"'s {spoken(target.plate(side, section))}"


def _use_target(scene: BikeScene, firer: Machine, target: Machine) -> None:
    need_turn(scene, firer)
    if firer.locked:
        scene.forbid(f"{firer.name} cannot fire until the next round: it spun or slid over.")
    if target.stored and target.id in firer.fired_at:
        scene.forbid(f"One round at each target a turn: {firer.name} has fired at {target.name}.")
    if not targets_left(firer):
        most = TARGETS_A_TURN[firer.has("gunnery-computer")]
        scene.forbid(f"{firer.name} may fire at {most} targets a turn, and has.")
    firer.fired_at.append(target.id)
