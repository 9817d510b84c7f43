"""What collisions and other blows do in the arena, and who is paid for them."""

from rules.carwars.arena.mechanics.ground import TOUCHING
from rules.carwars.car import Car
from rules.carwars.data.bodies import FACES
from rules.carwars.data.combat_charts import collision_dice
from rules.carwars.mechanics.aftermath import Aftermath
from rules.carwars.mechanics.collisions import Blow, Flank, Impact, collide
from rules.carwars.mechanics.control import hazards_of_lost_tyres, take, take_blowouts
from rules.carwars.mechanics.crashes import last_attacker
from rules.carwars.mechanics.damage import Harm, strike
from rules.carwars.mechanics.hit_locations import through
from rules.core.events import Hit
from rules.core.game import Marker
from rules.ldb.data import NO_BELT
from rules.ldb.mechanics.kills import kill_if_stranded, roll_for_death
from rules.ldb.state import Knock, League, LeagueScene, Swipe
from rules.space.plane import veer

SAME_WAY = 45  # degrees, within which two courses count as the same


def suffer(scene: LeagueScene, blow: Blow, *paid: Car, shot: bool = False) -> None:
    """Note a blow and who is paid for it. Only the worst hazard is taken, at the phase's end."""
    car, entrants = blow.car, scene.game.entrants
    if entrants[car.id].out:
        if blow.was is not None:  # a wreck rolls on only until a collision
            car.stop()
    else:
        hazards = [*blow.hazards, *hazards_of_lost_tyres(scene, car)]
        hazard = max((difficulty for difficulty, _ in hazards), default=0)
        by = sorted(each.id for each in paid if not entrants[each.id].out)
        entrants[car.id].hits.append(
            Knock([] if by == [car.id] else by, blow.damage, hazard, blow.was, shot)
        )
        if worst := entrants[car.id].worst_hazard:
            scene.step(f"{car.name}'s hazard", f"D{worst}, taken at the phase's end")
    roll_for_death(scene, car)


def roll_for_hazard(scene: LeagueScene, car: Car, difficulty: int) -> None:
    """A hazard that does no damage and that no car caused is rolled for at once."""
    take(scene, car, [(difficulty, "hazard")], car.surface, hazard=True)
    take_blowouts(scene, car)


def suffer_hazard(
    scene: LeagueScene, car: Car, difficulty: int, damage: int, part: str, by: Car | None
) -> None:
    """Mark the damage now, and leave the hazard for the phase's end."""
    harm = Harm(damage, "hazard", by.id if by else None)
    if damage:
        scene.happens(Hit(car.id, damage, by=harm.by))
    path = through(scene, car, part) if part in FACES else [part]
    hazards = [(difficulty, "hazard"), *strike(scene, car, harm, path)]
    suffer(scene, Blow(car, damage, hazards), *([by] if by else []))


def _thrown_about(scene: LeagueScene, blow: Blow) -> None:
    car, mph = blow.car, blow.mph
    entrant = scene.game.entrants[car.id]
    if entrant.bailing and entrant.out != "bailed out" and mph > NO_BELT:
        throw = collision_dice(mph - NO_BELT).amount(scene.dice, "the unbelted driver")
        scene.step(f"{car.name}'s driver has no belt", f"{throw} damage")
        harm = Harm(throw.total, "collision", last_attacker(scene, car))
        blow.hazards += strike(scene, car, harm, ["driver"])
        blow.damage += throw.total


def hit_something_fixed(scene: LeagueScene, blow: Blow) -> None:
    _thrown_about(scene, blow)
    suffer(scene, blow)
    kill_if_stranded(scene, blow.car)


def _share_out(scene: LeagueScene, own: Blow, its: Blow, shared: bool) -> None:
    """The first car provoked the collision, unless the two share it."""
    both = (own.car, its.car) if shared else ()
    for blow in (own, its):
        _thrown_about(scene, blow)
    suffer(scene, own, *both)
    suffer(scene, its, *(both or [own.car]))
    for blow in (own, its):
        kill_if_stranded(scene, blow.car)


def grind(scene: LeagueScene) -> None:
    """Deal this phase's damage for each long sideswipe that has not yet done so."""
    game = scene.game
    game.swipes = [s for s in game.swipes if game.car(s.rammer).speed and game.car(s.target).speed]
    for swipe in game.swipes:
        rammer, target = game.car(swipe.rammer), game.car(swipe.target)
        if not swipe.fresh and rammer.speed and target.speed:  # an earlier one may have stopped it
            scene.step("Long sideswipe", f"{rammer.name} and {target.name}")
            _share_out(
                scene, *collide(scene, "sideswipe", rammer, target, swipe.side), swipe.shared
            )
        swipe.fresh = False


def is_side_by_side(game: League, swipe: Swipe) -> bool:
    one, other = game.car(swipe.rammer), game.car(swipe.target)
    if not (one.counter and other.counter and one.box.is_nearer(TOUCHING, other.box)):
        return False
    return abs(veer(one.counter.course, other.counter.course)) < SAME_WAY


def settle_collision(
    scene: LeagueScene, own: Blow, its: Blow, shared: bool, swiped: Flank | None
) -> None:
    """A collision ends the two cars' long sideswipe, and may begin one on the `swiped` side."""
    game, pair = scene.game, {own.car.id, its.car.id}
    _share_out(scene, own, its, shared)
    game.swipes = [swipe for swipe in game.swipes if {swipe.rammer, swipe.target} != pair]
    if swiped:
        game.swipes.append(Swipe(own.car.id, its.car.id, swiped, shared=shared))


def _turned_towards(car: Car, face: str) -> bool:
    way = car.map_counter.steered * (-1 if car.map_counter.reversing else 1)
    return face == {1: "right", -1: "left"}.get(way)


class LeagueAftermath(Aftermath):
    def after_collision(self, scene: LeagueScene, met: Impact, own: Blow, its: Blow) -> None:
        shared, face = met.kind == "head-on", met.faces[1]
        if met.kind == "sideswipe":
            first, second = map(_turned_towards, (met.rammer, met.target), met.faces)
            shared = first == second
            if second and not first:
                own, its, face = its, own, met.faces[0]
        flank: Flank = "left" if face == "left" else "right"
        is_long = met.kind == "sideswipe" and not met.opposed
        settle_collision(scene, own, its, shared, flank if is_long else None)

    def after_wall(self, scene: LeagueScene, blow: Blow) -> None:
        hit_something_fixed(scene, blow)

    def after_counter(self, scene: LeagueScene, marker: Marker, blow: Blow) -> None:
        if blow.damage or blow.hazards:
            droppers = [car for car in scene.game.vehicles if car.id == marker.by]
            suffer(scene, blow, *droppers)
