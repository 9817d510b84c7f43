"""What a blow does in the arena, beyond its damage."""

from rules.carwars.car import Car
from rules.carwars.collisions import Blow, Flank, Kind, collide
from rules.carwars.combat_charts import collision_dice
from rules.carwars.damage import Harm, strike
from rules.ldb.action import LeagueScene
from rules.ldb.fates import kill_if_stranded, roll_for_death
from rules.ldb.state import Hit
from rules.ldb.values import NO_BELT


def suffer(scene: LeagueScene, blow: Blow, *paid: Car) -> None:
    """Hazards wait for the phase's end, when only the worst is taken."""
    hazard = max((difficulty for difficulty, _ in blow.hazards), default=0)
    entrant = scene.game.entrants[blow.car.id]
    if entrant.out:
        blow.car.speed = 0  # a wreck is not pushed along
    else:
        entrant.hits.append(Hit(sorted(car.id for car in paid), blow.damage, hazard, blow.was))
        if worst := entrant.worst_hazard:
            scene.step(f"{blow.car.name}'s hazard", f"D{worst}, taken at the phase's end")
    roll_for_death(scene, blow.car)


def thrown_about(scene: LeagueScene, blow: Blow) -> None:
    car, mph = blow.car, blow.mph
    entrant = scene.game.entrants[car.id]
    if entrant.bailing and entrant.out != "bailed out" and mph > NO_BELT:
        throw = collision_dice(mph - NO_BELT).amount(scene.dice, "the unbelted driver")
        scene.step(f"{car.name}'s driver has no belt", f"{throw} damage")
        blow.hazards += strike(scene, car, Harm(throw.total), ["driver"])
        blow.damage += throw.total


def crash_into(
    scene: LeagueScene,
    kind: Kind,
    rammer: Car,
    target: Car,
    side: Flank | None,
    opposed: bool = False,
) -> tuple[Blow, Blow]:
    own, other = collide(scene, kind, rammer, target, side, opposed)
    for blow in (own, other):
        thrown_about(scene, blow)
    both = (rammer, target) if kind == "head-on" else ()
    suffer(scene, own, *both)
    suffer(scene, other, *(both or [rammer]))
    for car in (rammer, target):
        kill_if_stranded(scene, car)
    return own, other
