"""A league car as shapes to draw. It shows only what the table knows."""

from msgspec.structs import replace

from rules.carwars.car import Car
from rules.carwars.screens.record_sheet import record_sheet
from rules.core.record_sheets import RecordSheet
from rules.ldb.data import BAILING
from rules.ldb.screens.standings import driven_by
from rules.ldb.state import League
from rules.space.arena_sketch import UNPAINTED


def league_sheet(game: League, car: Car) -> RecordSheet:
    entrant, team = game.entrants[car.id], game.team_in(car.id)
    sheet = record_sheet(game, car, f"{entrant.out}, dead" if entrant.dead else entrant.out)
    bailing = BAILING[entrant.bailing - 1 : entrant.bailing]
    return replace(
        sheet,
        kind="" if entrant.hidden else driven_by(game, car.id),
        paint=game.teams.index(team) + 1 if team else UNPAINTED,
        notes=[] if entrant.out else [*bailing, *sheet.notes],
    )
