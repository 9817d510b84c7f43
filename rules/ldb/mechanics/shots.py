"""Ordered shots: finding a target and firing at it."""

from rules.carwars.arena.mechanics.shots import leave_traces, note_before_fire, spend_as
from rules.carwars.arena.mechanics.sight import Sights
from rules.carwars.arena.mechanics.targets import Prospect, TargetFinder
from rules.carwars.car import Car
from rules.carwars.mechanics import triggers
from rules.carwars.mechanics.gunnery import aim_gun, shoot, shot_verdict
from rules.carwars.mechanics.to_hit import Shot
from rules.ldb.mechanics.collisions import suffer
from rules.ldb.state import Aimed, League, LeagueScene, Order
from rules.text.lines import spoken
from rules.text.measures import inches


def mounts_with(car: Car, weapon: str) -> list[str]:
    """A gun fires with any like gun that is linked to it."""
    linked = triggers.mounts_in(car, triggers.with_its_link(car, weapon))
    alike = triggers.aimed_with(car, weapon, linked)
    return [name for name in alike if name == weapon or not triggers.unready(car, name)]


def fire(scene: LeagueScene, car: Car, weapon: str, target: Car, shot: Shot) -> str:
    """A car fires with what it had before any of this phase's shots, as all are at once."""
    firer = scene.game.as_it_fires(car)
    note_before_fire(scene.game, target)
    guns = [aim_gun(scene, firer, name, "driver", target) for name in mounts_with(firer, weapon)]
    spend_as(car, firer)
    if blow := shoot(scene, firer, guns, target, shot):
        suffer(scene, blow, car, shot=True)
    return shot_verdict(scene, firer, guns, target)


def why_it_holds_fire(game: League, car: Car, weapon: str) -> str:
    firer = game.as_it_fires(car)
    if game.entrants[car.id].out:
        return "is a kill"
    if why := triggers.unready(firer, weapon):
        return f"holds its fire: its {spoken(weapon)} {why}"
    return "" if firer.can_aim else "cannot aim, and holds its fire"


def find_target(game: League, car: Car, order: Order) -> Prospect | None:
    """The nearest spares only a team-mate that all know of, or the shot would give one away."""
    others = game.cars_but(car)
    named = [each for each in others if each.id == order.target]
    rivals = [each for each in others if order.nearest and not game.are_team_mates(car.id, each.id)]
    finder = TargetFinder(Sights(game), car)
    for group in (named, rivals):
        shot = finder.nearest(order.fire, group)
        if shot and shot.chance:
            return shot
    return None


def leave_shot_to_the_gm(scene: LeagueScene, car: Car, order: Order) -> None:
    if not order.target:
        scene.step(car.name, "holds its fire, as only the bot's map knows who is nearest")
    elif scene.game.entrants[order.target].out == "left":
        scene.step(car.name, "holds its fire, as its target has left")
    elif not car.can_aim:
        scene.step(car.name, "cannot aim after its crash, and holds its fire")
    else:
        scene.game.entrants[car.id].shot = Aimed(order.fire, order.target)
        target = scene.game.car(order.target).name
        scene.step("To resolve", f"{car.name}'s {spoken(order.fire)} at {target}")


def fire_on_the_map(scene: LeagueScene, car: Car, order: Order) -> None:
    if why := why_it_holds_fire(scene.game, car, order.fire):
        scene.step(car.name, why)
    elif found := find_target(scene.game, car, order):
        target, seen = found.target, found.seen
        where = f"{target.name}'s {seen.shot.face}, {inches(seen.shot.range)} away"
        scene.step(f"{car.name} fires at", where)
        fire(scene, car, order.fire, scene.involve(target), seen.shot)
        leave_traces(scene, car, target, car.weapon(order.fire), seen)
    else:
        scene.step(car.name, "has no line of fire with any chance, and spends nothing")
