"""What happens in an arena with no driver's choice: drops, debris and the next phase."""

from rules.carwars.arena.mechanics import litter
from rules.carwars.arena.mechanics.flight import come_down_if_unborne
from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.arena.mechanics.moves import move_the_driverless, move_unasked
from rules.carwars.arena.mechanics.shots import refit_before_fire
from rules.carwars.arena.mechanics.skids import measure_new_skids
from rules.carwars.arena.mechanics.traffic import forget_those_left
from rules.carwars.arena.mechanics.triggers import fire_automatic_guns, make_drops
from rules.carwars.arena.mechanics.turn_order import fix_order, next_to_move
from rules.carwars.mechanics.drops import shed
from rules.carwars.mechanics.phases import turn_the_clock
from rules.carwars.state import DuelScene


def go_on(scene: DuelScene) -> None:
    """Move the vehicles with no driver that are next, and make the drops once all have moved."""
    move_the_driverless(scene)
    if not next_to_move(scene.game):
        make_drops(scene)


def settle_arena(scene: DuelScene) -> None:
    game = scene.game
    refit_before_fire(game)
    game.order = [id for id in game.order if game.by_id(id)]
    for car in game.on_the_floor:
        come_down_if_unborne(scene, car)
        measure_new_skids(scene, car)
        shed(scene, car)
    if (game.arena, game.markers) != (scene.before.arena, scene.before.markers):
        for car in game.on_the_floor:
            car.surface = surface_under(game, car)


def start_phase(scene: DuelScene) -> None:
    """Start the phase that the clock has just moved to."""
    game = scene.game
    game.order, game.before_fire = [], []
    litter.age(scene)
    for car in game.on_the_floor:
        forget_those_left(game, car)
        counter = car.map_counter
        counter.rested = 0 if car.speed else min(counter.rested + 1, len(game.phase_order))
        if not car.speed:
            car.stop_if_spent()
            litter.settle_on(scene, car)


def next_phase_in_the_arena(scene: DuelScene) -> None:
    """Whoever has yet to move goes straight on."""
    while car := next_to_move(scene.game):
        move_unasked(scene, car)
    make_drops(scene)
    fire_automatic_guns(scene)
    settle_arena(scene)
    turn_the_clock(scene, lambda car: scene.game.moves(car.speed))
    start_phase(scene)
    fix_order(scene.game)
    go_on(scene)
