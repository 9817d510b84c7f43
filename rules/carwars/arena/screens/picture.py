"""A game's arena, as shapes to draw."""

from typing import Any

from rules.carwars.car import Car
from rules.carwars.data.markers import box_of, is_alight, kind_of
from rules.carwars.state import Duel
from rules.core.game import Marker
from rules.core.ruleset import Ruleset
from rules.space.arena_sketch import Area, ArenaSketch, Piece
from rules.space.plane import XY


def _area_of(marker: Marker, now: int) -> Area:
    kind = kind_of(marker)
    if kind == "flaming-oil" and not is_alight(marker, now):
        kind = "oil"
    return Area(box_of(marker), kind)


def sketch_arena(rules: Ruleset[Any, Car], game: Duel, focus: XY | None = None) -> ArenaSketch:
    arena, up = game.floor, rules.may_end_turn(game)
    paints = {car.camp: number for number, car in reversed(list(enumerate(game.vehicles, 1)))}
    pieces = [
        Piece(
            number,
            car.name,
            car.box,
            rules.caption(game, car),
            car.map_counter.trail,
            rules.is_out(game, car),
            car.id in up,
            car.map_counter.aloft,
            car.allies,
            paints[car.camp],
            body=car.body,
            appearance=car.appearance,
            sheet=rules.small_sheet(game, car),
        )
        for number, car in enumerate(game.vehicles, 1)
        if car.counter
    ]
    return ArenaSketch(
        arena.width,
        arena.height,
        arena.round,
        arena.surface,
        [Area(patch.box, patch.surface) for patch in arena.patches],
        [ramp.box for ramp in arena.ramps],
        [Area(each.box, each.wall.height) for each in arena.barriers if each.wall],
        [gate.pose for gate in arena.gates],
        [_area_of(each, game.now) for each in game.markers if each.lies],
        pieces,
        game.shots,
        focus,
        goals=game.contest.goals,
        skid_marks=game.skids,
    )
