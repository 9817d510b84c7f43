"""A duel's firing actions in an arena, each with its hazards, and the weapons on automatic."""

from collections.abc import Sequence

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.arena.mechanics.lines_of_fire import straight_out, wall_faced
from rules.carwars.arena.mechanics.shots import fire_unaimed
from rules.carwars.arena.mechanics.walls import shoot_wall, wall_prospects
from rules.carwars.car import Car
from rules.carwars.data.charts import Surface
from rules.carwars.mechanics import automatic_fire, triggers
from rules.carwars.mechanics.control import take_hazards
from rules.carwars.mechanics.drops import has_room, leave_smoke
from rules.carwars.mechanics.gunnery import Gun, Volley, need_reach
from rules.carwars.mechanics.walls import need_strength, wall_verdict
from rules.carwars.state import DuelScene
from rules.core.game import MOST_MARKERS
from rules.text.lines import spoken
from rules.text.measures import inches
from rules.text.refusals import Refusal


def take_hits(
    scene: DuelScene, volleys: Sequence[Volley], road: Surface | None = None
) -> list[str]:
    """Take the hazards once all the shots are made (p15), and say which volleys hit."""
    hits = [each for each in volleys if each.hits]
    for each in hits:
        take_hazards(scene, each.blow, road or surface_under(scene.game, each.blow.car))
    return [f"a {spoken(v.guns[0].kind)} hits {v.blow.car.name} for {v.blow.damage}" for v in hits]


def drop(scene: DuelScene, car: Car, trigger: str, at: str = "", by: str | None = None) -> str:
    mounts = triggers.pull_dropper(scene, scene.game.as_it_fires(car), trigger, by)
    hits = take_hits(scene, fire_unaimed(scene, car, mounts, at))
    return ", and ".join([f"{car.name} drops {triggers.what_drops(car, mounts)}", *hits])


def fire_at_the_wall(
    scene: DuelScene, car: Car, trigger: str | None, by: str | None, lead: str | None = None
) -> str:
    """Where the player has not chosen, the gun with the best chance of a breach is aimed."""
    game, firer = scene.game, scene.game.as_it_fires(car)
    meant = triggers.mounts_in(firer, trigger) if trigger else firer.guns
    able = [each for each in wall_prospects(game, car) if each.mount in meant]
    if able and not lead:
        lead = max(able, key=lambda each: each.chance).mount
    mounts, person = triggers.pull(scene, firer, trigger, by, lead)
    first, weapon = firer.weapons[mounts[0]], firer.weapon(mounts[0])
    if not (faced := wall_faced(game, car, first.face)):
        raise Refusal(
            f"No inner wall lies straight out from {car.name}'s {spoken(mounts[0])}, and the outer "
            "wall never breaks."
        )
    wall, seen = faced
    aimed = triggers.aimed_with(firer, mounts[0], mounts)
    guns = [
        Gun(first.weapon, weapon, first.face, triggers.bonuses(firer, person, n)) for n in aimed
    ]
    need_strength(guns[0], wall.dp)
    need_reach(scene, guns[0], seen.shot)
    for name in aimed:
        triggers.spend_unaimed(scene, firer, name)
    scene.step("Line of fire", f"{inches(seen.shot.range)} to the wall")
    shoot_wall(scene, car, firer, guns)
    if weapon.flame:
        leave_smoke(scene, straight_out(car, first.face))
    car.map_counter.has_fired = True
    hits = take_hits(scene, fire_unaimed(scene, car, [n for n in mounts if n not in aimed]))
    return ", and ".join([wall_verdict(scene, car), *hits])


def make_drops(scene: DuelScene) -> None:
    """Make the drops that wait for all to move: those that were ordered, and those on automatic."""
    game = scene.game
    for car in game.on_the_floor:
        trigger, car.map_counter.drops = car.map_counter.drops, ""
        due = automatic_fire.droppers_due(game, game.as_it_fires(car), car.map_counter.travelled)
        if not (trigger or due):
            continue
        if not has_room(game, len(due) + (len(triggers.mounts_in(car, trigger)) if trigger else 0)):
            scene.note(f"{car.name} drops nothing, as an arena holds {MOST_MARKERS} counters.")
            continue
        fire_unaimed(scene, car, due)
        if trigger in triggers.ready_triggers(car, game.round, car.droppers):
            drop(scene, car, trigger)
        elif trigger:
            scene.note(f"{car.name} can no longer use its {spoken(trigger)}.")


def fire_automatic_guns(scene: DuelScene) -> None:
    """These fire as a turn's last phase ends, so that a crew can still take one off in it."""
    game = scene.game
    for car in game.on_the_floor:
        if due := automatic_fire.guns_due(game, game.as_it_fires(car)):
            take_hits(scene, fire_unaimed(scene, car, due))
