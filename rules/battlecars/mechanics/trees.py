"""Riding through trees."""

from typing import Annotated

from rules.battlecars.commands.options import (
    BikeAction,
    BikeScene,
    OwnOrQuick,
    Speed,
    need_in_fight,
    own_or_paper,
)
from rules.battlecars.data.charts import (
    D8,
)
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.collisions import crash
from rules.battlecars.mechanics.endings import ending, record_ending
from rules.core.events import Gravity
from rules.core.formulas import shown
from rules.core.options import Option
from rules.text.refusals import Refusal


def through_trees(scene: BikeScene, machine: Machine, speed: int, points: int) -> bool:
    """A die for each point, until one is a crash."""
    faces: list[int] = []
    while len(faces) < points and all(face > speed for face in faces):
        faces += scene.dice.scored("trees", D8, 1, lambda face: face > speed)
    scene.step("Trees", f"d8 {shown(faces)}, each must beat speed {speed}")
    crashed = faces[-1] <= speed
    if crashed:
        crash(scene, machine, speed, "tree", machine.at)
    scene.record(cleared=sum(face > speed for face in faces))
    return not crashed


class RideTrees(BikeAction, frozen=True):
    """Ride a bike through trees: a die for each point or corner"""

    slash = "trees"
    example = "points:2"
    quick = True
    form = ("points",)
    rolls = "dice"
    odds = {"tree_crash": "Hits a tree", "crash_damage": "Damage"}
    overridable = True
    topic = "trees"
    tells = Gravity.COLLISION

    points: Annotated[int, Option("Points and corners among the trees", low=1, high=30)] = 1
    vehicle: OwnOrQuick = None
    speed: Speed = None

    def resolve(self, scene: BikeScene) -> str:
        machine, speed = own_or_paper(scene, self.vehicle, self.speed)
        if machine.kind != "bike":
            raise Refusal("Only bikes roll to ride through trees. A car that hits one uses /crash.")
        need_in_fight(scene, machine)
        through_trees(scene, machine, speed, self.points)
        return machine.name

    def conclude(self, scene: BikeScene, done: str) -> str:
        assert scene.actor
        record_ending(scene, scene.actor)
        return f"{done} {ending(scene, scene.actor) or 'gets through the trees'}"
