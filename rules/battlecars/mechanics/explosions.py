"""Fuel tanks that explode, and ammunition that detonates."""

from rules.battlecars.data.charts import (
    AMMO_DETONATES_FROM,
    D8,
    DIRECTIONS,
    TANK_EXPLODES_FROM,
    WEAPONS,
    Missile,
    d8,
)
from rules.battlecars.state import BikeScene
from rules.core.formulas import shown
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
