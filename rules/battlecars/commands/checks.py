"""/check: the explosions of a group that keeps paper sheets."""

from typing import Annotated, Literal

from rules.battlecars.commands.options import BikeAction
from rules.battlecars.data.charts import Missile
from rules.battlecars.mechanics.explosions import detonate, tank_explodes
from rules.battlecars.state import BikeScene
from rules.core.options import Option
from rules.text.lines import count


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
