"""Catching fire, putting it out, burning and exploding."""

from rules.carwars.car import Car, Heat
from rules.carwars.data import parts
from rules.carwars.data.charts import D6, d6
from rules.carwars.data.combat_charts import EXPLODES_ON, EXPLOSION_DEBRIS, PUTS_OUT
from rules.carwars.data.weapons import Weapon
from rules.carwars.mechanics.collisions import Blow
from rules.carwars.mechanics.control import take_hazards
from rules.carwars.mechanics.damage import Harm, damage_hazard, strike, strike_face
from rules.carwars.mechanics.drops import scatter_debris
from rules.carwars.mechanics.hit_locations import shielded
from rules.carwars.state import DuelScene
from rules.core.events import Battered
from rules.core.formulas import Modifier
from rules.space.plane import bearing, side_at

_MOST_HEAT = 20
_BLAST = 2  # inches


def heat(scene: DuelScene, car: Car, weapon: Weapon, by: int | None) -> None:
    if weapon.fire_modifier:
        car.blame_fire_on(by)
        car.heat = [*car.heat, Heat(weapon.fire_modifier, weapon.burn_turns)][-_MOST_HEAT:]
        safe = ", but it is fireproof until it is breached" if car.is_fireproof else ""
        scene.step("Fire modifier", f"now {car.fire_modifier} in all{safe}")


def _sets_alight(scene: DuelScene, car: Car, why: str, dice: int, most: int) -> bool:
    if most < dice:
        return False
    throw = d6(dice).roll(scene.dice, "catching fire")
    ending = "it catches fire" if throw.total <= most else "no fire"
    scene.step(f"{car.name} {why}", f"{throw} against {most}: {ending}")
    return throw.total <= most


def ignite(scene: DuelScene, car: Car) -> None:
    """Roll for heat and for sparks to start a fire. The fire modifiers then age by a turn."""
    if not (car.burning or car.is_fireproof):
        is_hot = _sets_alight(scene, car, "is hot", 2, car.fire_modifier)
        car.burning = is_hot or _sets_alight(
            scene, car, "took a hit on its plant or fuel", 1, car.sparks
        )
    car.heat = [Heat(heat.modifier, heat.turns - 1) for heat in car.heat if heat.turns]
    car.sparks = 0


def extinguish(scene: DuelScene, car: Car, modifier: int = 0) -> None:
    works = car.extinguisher == "portable" or (car.extinguisher != "none" and car.has("plant"))
    if car.burning and works:
        face, most = scene.dice.one("the extinguisher", D6), PUTS_OUT[car.extinguisher] + modifier
        car.burning = face > most
        ending = "it still burns" if car.burning else "the fire is out"
        scene.step(f"{car.name}'s extinguisher", f"d6 [{face}], works up to {most}: {ending}")


def _explodes(scene: DuelScene, car: Car) -> bool:
    if not any(car.weapon(name).explodes for name in car.weapons):
        return False
    (face,) = scene.dice.scored("the explosion", D6, 1, lambda face: face == EXPLODES_ON)
    ending = "it explodes" if face == EXPLODES_ON else "no explosion"
    scene.step(f"{car.name}'s ammunition", f"d6 [{face}] {ending}")
    return face == EXPLODES_ON


def _blow_up(scene: DuelScene, car: Car) -> None:
    for part, track in car.tracks.items():
        scene.damage(car, part, track.remaining, "explosion", car.lit_by)
    car.blown, car.heat, car.burning = list(car.tyres), [], False
    car.stop()
    if not car.counter:
        scene.note(
            f'Whatever is within {_BLAST}" of {car.name} takes a d6 on the side that faces it. '
            f"Scatter {EXPLOSION_DEBRIS} debris counters round it."
        )
        return
    for other in scene.game.on_the_floor:
        if other is not car and car.box.is_nearer(_BLAST, other.box):
            _catch_the_blast(scene, scene.involve(other), car)
    scatter_debris(scene, car, EXPLOSION_DEBRIS)


def _catch_the_blast(scene: DuelScene, car: Car, exploded: Car) -> None:
    pose = car.map_counter.pose
    face = side_at(bearing(pose.xy, exploded.map_counter.pose.xy) - pose.heading)
    throw = d6().roll(scene.dice, "the blast")
    scene.step(f"{car.name}'s {face}", f"takes {throw} from the blast")
    scene.happens(Battered(car.id, throw.total, "blast"))
    harm = Harm(throw.total, "explosion", exploded.lit_by, throw.faces)
    wounds = strike_face(scene, car, harm, face)
    take_hazards(scene, Blow(car, throw.total, damage_hazard(throw.total) + wounds))


def burn(scene: DuelScene, car: Car) -> list[Modifier]:
    """Mark a turn's fire damage, and return the hazard if that wounds the driver."""
    scene.step(car.name, "burns: 1 damage to every part")
    stacks = [shielded(car, part) for part in ("plant", *parts.PEOPLE, *car.weapons)]
    covered = {*filter(parts.is_metal, car.tracks), *(part for stack in stacks for part in stack)}
    stacks += [[part] for part in car.tracks if part not in covered]
    hazards, before = [], car.damage_in_all
    for stack in stacks:
        if any(map(car.has, stack)):
            hazards += strike(scene, car, Harm(1, "fire", car.lit_by), stack)
    scene.happens(Battered(car.id, car.damage_in_all - before, "fire"))
    if not _explodes(scene, car):
        return hazards
    _blow_up(scene, car)
    return []
