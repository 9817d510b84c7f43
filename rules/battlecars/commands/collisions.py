"""/crash, /ram and /trees, for a fight on the players' own board."""

from dataclasses import replace
from typing import Annotated

from rules.battlecars.commands import options
from rules.battlecars.data.charts import Side
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.collisions import RAM_TYPES, RamType, crash, ram, through_trees
from rules.battlecars.mechanics.endings import ram_words, record_ending
from rules.battlecars.mechanics.legality import need_in_fight, need_turn, need_wheels
from rules.battlecars.state import BikeScene
from rules.common.options import TARGET, which_side
from rules.core.options import Option, Typed
from rules.core.vehicles import Ref
from rules.text.lines import capital
from rules.text.refusals import Question, Refusal


class Crash(options.Mishap, frozen=True):
    """Crash into a wall, tree or other obstacle"""

    slash = "crash"
    example = "speed:7"
    form = ("speed",)
    odds = {"wrecked": "Wrecked", "damage": "Damage"}
    topic = "crashes"

    vehicle: options.OwnOrQuick = None
    speed: options.Speed = None

    def resolve(self, scene: BikeScene) -> str:
        machine, speed = options.own_or_paper(scene, self.vehicle, self.speed)
        need_wheels(machine, "crash")
        need_in_fight(scene, machine)
        damage = crash(scene, machine, speed)
        scene.record(damage=damage, wrecked=bool(machine.out))
        return f"{machine.name} crashes, takes {damage} in front and stops"


def _type_by_side(caller: options.BikeCaller, typed: Typed) -> RamType:
    if "side" not in typed:
        answers = {capital(kind): kind for kind in RAM_TYPES.values()}
        raise Question("How do they meet? Add type: head-on, side or shunt.", "type", answers)
    return RAM_TYPES[typed["side"]]


def _target(caller: options.BikeCaller, typed: Typed) -> Ref | None:
    if not typed["vehicle"] or typed.keys() & {"target_kind", "target_speed"}:
        return None
    return options.only_target(caller.game.rivals_of(caller.find(typed["vehicle"])))


class Ram(options.Mishap, frozen=True):
    """Ram another vehicle head-on, in the side or from behind"""

    slash = "ram"
    example = "type:side target:Hog side:left"
    form = ("target", "side")
    form_needs = form
    quick_form = ("type", "speed", "target_speed", "target_kind")
    odds = {
        "target_wrecked": "Target wrecked",
        "wrecked": "Rammer wrecked",
        "target_damage": "Damage to the target",
        "rammer_damage": "Damage to the rammer",
    }
    topic = "rams"

    type: Annotated[
        RamType | None, Option("How they meet; a shunt is from behind", left_out=_type_by_side)
    ] = None
    target: Annotated[Ref | None, replace(TARGET, left_out=_target)] = None
    vehicle: options.OwnOrQuick = None
    speed: options.Speed = None
    target_speed: Annotated[int | None, Option("The target's speed, if not its sheet's")] = None
    target_kind: options.TargetKind = None
    side: Annotated[
        Side | None,
        Option(
            "The target's side that is hit; a side ram needs left or right",
            label="Where it hits",
            labels={side: f"its {side}: {kind}" for side, kind in RAM_TYPES.items()},
        ),
    ] = None

    def resolve(self, scene: BikeScene) -> str:
        rammer, speed = options.own_or_paper(scene, self.vehicle, self.speed, name="The rammer")
        target = options.target_of(scene, rammer, self.target, self.target_kind)
        need_wheels(rammer, "ram")
        need_turn(scene, rammer)
        if rammer.at and target.at:
            scene.forbid("On the board, a ram comes of driving into someone: use /move.")
        side = self._side_hit(target)
        rammed = ram(scene, rammer, speed, target, self._target_speed(scene, target), side)
        return f"{rammer.name} {ram_words(rammed, target.name)}"

    def _target_speed(self, scene: BikeScene, target: Machine) -> int:
        if self.target_speed is not None or self.type == "side":
            return self.target_speed or 0
        if not target.stored:
            raise Question(
                f"A {self.type} ram needs both speeds: add target, or target_speed.",
                "target_speed",
                {f"Speed {speed}": speed for speed in range(11)},
            )
        if target.sealed:
            scene.forbid(f"{target.name}'s speed is still sealed: a GM can /turn reveal.")
        return target.speed

    def _side_hit(self, target: Machine) -> Side:
        if self.type != "side":
            side: Side = "front" if self.type == "head-on" else "rear"
            if self.side not in (None, side):
                raise Refusal(f"A {self.type} ram hits the target's {side}, so leave out side.")
            return side
        if self.side in ("left", "right"):
            return self.side
        if not self.side and (not target.stored or target.kind == "pedestrian"):
            return "left"  # there is no armour to mark, so it makes no difference
        raise which_side(target)


class RideTrees(options.Mishap, frozen=True):
    """Ride a bike through trees: a die for each point or corner"""

    slash = "trees"
    example = "points:2"
    form = ("points",)
    odds = {"tree_crash": "Hits a tree", "crash_damage": "Damage"}
    topic = "trees"

    points: Annotated[int, Option("Points and corners among the trees", low=1, high=30)] = 1
    vehicle: options.OwnOrQuick = None
    speed: options.Speed = None

    def resolve(self, scene: BikeScene) -> str:
        machine, speed = options.own_or_paper(scene, self.vehicle, self.speed)
        if machine.kind != "bike":
            raise Refusal("Only bikes roll to ride through trees. A car that hits one uses /crash.")
        need_in_fight(scene, machine)
        through_trees(scene, machine, speed, self.points)
        return machine.name

    def conclude(self, scene: BikeScene, done: str) -> str:
        assert scene.actor
        return f"{done} {record_ending(scene, scene.actor) or 'gets through the trees'}"
