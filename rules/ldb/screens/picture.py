"""The league's arena as a picture. It shows only what the table knows."""

from typing import Any

from msgspec.structs import replace

from rules.carwars.arena.screens.picture import sketch_arena
from rules.carwars.car import Car
from rules.core.ruleset import Ruleset
from rules.ldb.mechanics.identities import car_of
from rules.ldb.state import Duellist, League, LeagueView
from rules.space.arena_sketch import UNPAINTED, ArenaSketch, Piece
from rules.space.plane import XY


def _dressed(game: League, piece: Piece) -> Piece:
    """A revealed car has its driver's name, and its team's colour."""
    car = game.vehicles[piece.number - 1]
    team = game.team_in(car.id)
    if not team:
        return replace(piece, paint=UNPAINTED)
    driver = game.driver_name(car.id)
    name = f"{piece.number} {driver}" if driver else piece.name
    return replace(piece, name=name, allies=team.name, paint=game.teams.index(team) + 1)


def sketch_league(rules: Ruleset[Any, Car], game: League, focus: XY | None = None) -> ArenaSketch:
    sketch = sketch_arena(rules, game, focus)
    return replace(sketch, pieces=[_dressed(game, piece) for piece in sketch.pieces])


def sketch_for_a_team(
    rules: Ruleset[Any, Car], view: LeagueView, duellist: Duellist
) -> ArenaSketch:
    """The arena from one duellist's car, with both of their team's cars marked."""
    game, car = view.game, car_of(view, duellist)
    own = [car_of(view, each).id for each in game.team_of(duellist).duellists]

    def marked(piece: Piece) -> Piece:
        id = game.vehicles[piece.number - 1].id
        return replace(
            piece, up=id == car.id, caption=piece.caption + (", yours" if id in own else "")
        )

    sketch = sketch_league(rules, game, car.map_counter.pose.xy)
    return replace(sketch, pieces=list(map(marked, sketch.pieces)))
