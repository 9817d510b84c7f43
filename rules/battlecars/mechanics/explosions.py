"""Fuel tanks that explode, and ammunition that detonates."""

from typing import Annotated, Literal

from rules.battlecars.commands.options import BikeAction, BikeScene
from rules.battlecars.data.charts import (
    AMMO_DETONATES_FROM,
    D8,
    DIRECTIONS,
    TANK_EXPLODES_FROM,
    WEAPONS,
    Missile,
    d8,
)
from rules.core.formulas import shown
from rules.core.options import Option
from rules.text.lines import count
from rules.text.names import listed


def tank_explodes(scene: BikeScene, weapon: Missile, damage: int, extinguisher: bool) -> bool:
    modifier = WEAPONS[weapon].tank_modifier
    scene.record(exploded=False)
    if modifier is None:
        scene.step("Fuel tank", f"a {weapon} cannot set it off")
    elif not damage:
        scene.step("Fuel tank", "undamaged, so it is safe")
    elif extinguisher:
        scene.step("Fuel tank", "the extinguisher keeps it safe")
    else:
        throw = d8().roll(scene.dice, "the fuel tank", (damage, "tank damage"), (modifier, weapon))
        exploded = throw.total >= TANK_EXPLODES_FROM
        ending = "it explodes" if exploded else f"under {TANK_EXPLODES_FROM}, so it holds"
        scene.step("Fuel tank", f"{throw}: {ending}")
        scene.record(exploded=exploded)
        return exploded
    return False


def detonate(scene: BikeScene, rounds: int, turret: bool, computer: bool) -> int:
    """Test each round that a shell or rocket struck, and say how many go off."""
    if computer:
        scene.step("Ammunition", "the gunnery computer keeps it safe")
        scene.record(detonated=0, directions=[])
        return 0
    faces = scene.dice.scored("a round", D8, rounds, lambda face: face >= AMMO_DETONATES_FROM)
    detonated = sum(face >= AMMO_DETONATES_FROM for face in faces)
    scene.step("Ammunition", f"d8 {shown(faces)}, {AMMO_DETONATES_FROM}+ goes off: {detonated}")
    # Where they fly makes no difference to any sheet, so the odds need not branch on it.
    flights = scene.dice.scored("a direction", D8, detonated if turret else 0, lambda _: 0)
    directions = [DIRECTIONS[face - 1] for face in flights]
    if directions:
        scene.step("They fly", f"d8 {shown(flights)} {listed(directions, most=rounds)}")
    elif detonated:
        scene.step("They fly", "straight out, at 90° to the pod's side or end")
    scene.record(detonated=detonated, directions=list(directions))
    return detonated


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
