"""A missile that hits: its damage, and all that it sets off."""

from rules.battlecars.commands.options import BikeScene
from rules.battlecars.data.charts import WEAPONS, Missile, Section, Side
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.damage import hit, section_behind
from rules.battlecars.mechanics.explosions import detonate, tank_explodes
from rules.core.events import Hit


def land(
    scene: BikeScene,
    firer: Machine,
    missile: Missile,
    distance: int,
    target: Machine,
    side: Side,
    section: Section | None,
) -> int:
    weapon = WEAPONS[missile]
    throw = weapon.damage.amount(scene.dice, "damage", (-distance, "range"))
    scene.step("Damage", throw)
    scene.happens(Hit(target.id, throw.total, by=firer.id))
    if not target.stored:
        if weapon.tank_modifier is not None and throw.total:
            scene.note("If that reached a damaged fuel tank or stored rounds, use /check.")
        return throw.total
    inside = hit(scene, target, throw.total, side, section)
    if inside and inside.missiles and weapon.detonates_ammo:
        detonate(scene, inside.missiles, inside.part == "turret", target.has("gunnery-computer"))
    if missile == "flame":
        reaches_tank = _holds_tank(target, section_behind(side, section))
    else:
        reaches_tank = weapon.tank_modifier is not None and bool(inside and inside.tank)
    if reaches_tank and not target.exploded:
        _test_tank(scene, missile, target)
    return throw.total


def _holds_tank(machine: Machine, section: Section) -> bool:
    return machine.kind == "bike" or "fuel-tank" in machine.locations.get(section, ())


def _test_tank(scene: BikeScene, missile: Missile, machine: Machine) -> None:
    damage, driver = machine.tracks["fuel-tank"].damage, machine.tracks["driver"]
    if damage and tank_explodes(scene, missile, damage, machine.has("extinguisher")):
        machine.exploded = True
        driver.take(driver.boxes)
        machine.stop()
