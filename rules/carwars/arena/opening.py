"""Setting out an arena from its layout."""

from rules.carwars.arena.ground import surface_under
from rules.carwars.harm.crashes import DuelScene
from rules.carwars.venue.blueprints import Blueprint
from rules.core.events import Remapped
from rules.text.lines import spoken


def open_arena(scene: DuelScene, layout: Blueprint) -> None:
    """It takes the place of any board or arena, and of whatever lay in that."""
    game = scene.game
    game.need_room_for_an_arena()
    if game.board:
        scene.note("The sketch board is put away.")
    game.arena, game.board = layout.arena, None
    scene.happens(Remapped())
    game.order, game.before_fire, game.shots = [], [], []
    game.markers = [each for each in game.markers if not each.lies]
    for each in layout.counters:
        game.place(spoken(each.kind), each.pose.spelt)
    for car in game.vehicles:
        car.counter, car.at = None, ""
    for car in (car for car in game.vehicles if not game.has_left(car)):
        game.deploy(car)
        car.surface = surface_under(game, car)
