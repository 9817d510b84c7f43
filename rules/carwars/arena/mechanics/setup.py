"""Setting out an arena from its layout."""

from collections import Counter

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.data.blueprints import Blueprint, kind_called
from rules.carwars.state import Duel, DuelScene
from rules.core.events import Remapped


def _add_unplaced(game: Duel, layout: Blueprint) -> None:
    """Markers with no place outlast an arena, so those that the game still has are not doubled."""
    wanted = Counter((kind_called(each.kind), each.at, each.note) for each in layout.markers)
    there = Counter((kind_called(each.kind), each.at, each.note) for each in game.markers)
    for kind, at, note in (wanted - there).elements():
        game.place(kind, at, note)


def open_arena(scene: DuelScene, layout: Blueprint) -> None:
    """It takes the place of any board or arena, and of whatever lay in that."""
    game = scene.game
    game.need_room_for_an_arena()
    if game.board:
        scene.note("The sketch board is put away.")
    game.arena = game.board = None
    scene.happens(Remapped())
    game.order, game.before_fire, game.shots = [], [], []
    game.markers = [each for each in game.markers if not each.lies]
    _add_unplaced(game, layout)  # before there is an arena, in which words could name a place
    game.arena = layout.arena
    for each in layout.counters:
        game.place(kind_called(each.kind), each.pose.spelt, each.note)
    for car in game.vehicles:
        car.counter, car.at = None, ""
    for car in (car for car in game.vehicles if not game.has_left(car)):
        game.deploy(car)
        car.surface = surface_under(game, car)
