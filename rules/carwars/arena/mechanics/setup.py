"""Opening an arena, placing vehicles in it and putting it away."""

from collections import Counter

from msgspec.structs import replace

from rules.carwars.arena.mechanics.ground import surface_under
from rules.carwars.car import Car
from rules.carwars.data.blueprints import Blueprint, kind_called
from rules.carwars.events import Pushed
from rules.carwars.state import Duel, DuelScene
from rules.core.events import Remapped
from rules.space.plane import Pose
from rules.text.refusals import Refusal


def _add_unplaced(game: Duel, layout: Blueprint) -> None:
    """Markers with no place outlast an arena, so those that the game still has are not doubled."""
    wanted = Counter((kind_called(each.kind), each.at, each.note) for each in layout.markers)
    there = Counter((kind_called(each.kind), each.at, each.note) for each in game.markers)
    for kind, at, note in (wanted - there).elements():
        game.place(kind, at, note)


def put_arena_away(game: Duel) -> None:
    game.arena, game.order, game.before_fire, game.shots = None, [], [], []
    game.skids = ()
    game.markers = [replace(each, lies=None, laid=0, by=None) for each in game.markers]
    for car in game.vehicles:
        car.counter = None


def open_arena(scene: DuelScene, layout: Blueprint) -> None:
    """A new arena takes the place of any board or arena, and of whatever lay in that."""
    game = scene.game
    game.need_room_for_an_arena()
    if game.board:
        scene.note("The sketch board is put away.")
    game.markers = [each for each in game.markers if not each.lies]
    put_arena_away(game)
    game.board = None
    scene.happens(Remapped())
    _add_unplaced(game, layout)  # before there is an arena, in which words could name a place
    game.arena = layout.arena
    for each in layout.counters:
        game.place(kind_called(each.kind), each.pose.spelt, each.note)
    for car in game.vehicles:
        car.at = ""
        if not game.has_left(car):
            game.deploy(car)
            car.surface = surface_under(game, car)


def place_vehicle(scene: DuelScene, car: Car, pose: Pose) -> None:
    game = scene.game
    if what := game.in_the_way(car.box.at(pose), car):
        raise Refusal(f"At {pose}, {car.name} would be on top of {what}. Choose a free place.")
    scene.happens(Pushed(car.id, (car.map_counter.pose, pose), by_hand=True))
    car.map_counter.set_down(pose)
    for other in game.on_the_floor:
        other.map_counter.touching = [id for id in other.map_counter.touching if id != car.id]
    car.surface = surface_under(game, car)
