"""Laying out a Battlebikes scenario, and describing a table as one."""

from collections.abc import Mapping
from typing import get_args

from rules.battlecars.commands.vehicles import AddVehicle
from rules.battlecars.machine import Machine
from rules.battlecars.mechanics.turns import roll_order
from rules.battlecars.screens.sheets import SHEETS
from rules.battlecars.state import Battlecars, BikeScene
from rules.common.board.maps import Place
from rules.core.engine import Move
from rules.core.scenarios import Entrant, Opening, Scenario, Staging, Start, Strewn, Written
from rules.core.sheets import convert
from rules.space.board import LARGEST, SMALLEST, SYMBOLS, Board
from rules.space.grid import HEADINGS
from rules.space.layouts import HEIGHT, WIDTH, Layout, lay_out
from rules.text.names import listed, pick
from rules.text.refusals import require


def _board(written: Written) -> Board:
    rows: list[str] = convert(written.get("rows", []), list[str], "rows")
    for place, row in enumerate(rows):
        signs = listed((f"{sign} for {terrain}" for terrain, sign in SYMBOLS.items()), "or")
        require(set(row) <= set(SYMBOLS.values()), f"rows[{place}]: each point is {signs}.")
        require(len(row) == len(rows[0]), f"rows[{place}]: it is not as long as the first row.")
    is_in_size = rows and all(SMALLEST <= side <= LARGEST for side in (len(rows), len(rows[0])))
    require(is_in_size, f"rows: a board is {SMALLEST} to {LARGEST} points each way.")
    return convert(written, Board)


class BikeStaging(Staging[Battlecars, Machine]):
    game = Battlecars.key()

    def map_called(self, name: str, saved: Mapping[str, str]) -> Written:
        return {"rows": lay_out(pick(name, get_args(Layout), "board"), WIDTH, HEIGHT).rows}

    def lay_map(self, scene: BikeScene, scenario: Scenario) -> None:
        scene.game.board = _board(scenario.map) if isinstance(scenario.map, dict) else None

    def enter(self, scene: BikeScene, scenario: Scenario, entrant: Entrant) -> int:
        start, machine = scenario.starts[entrant.start], SHEETS.read(entrant.sheet)
        speed = scenario.speed_at(start)
        require(speed == int(speed), "A speed is a whole number.")
        speed = min(int(speed), machine.top_speed)
        AddVehicle(entrant.name, speed=speed, template=machine, side=start.side).resolve(scene)
        machine = scene.game.vehicles[-1]
        if start.at:
            facing = pick(str(start.facing or "N"), HEADINGS, "facing")
            move: Move = Place(scene.game.need_board().point(start.at), facing, machine.ref)
            move.resolve(scene)
        return machine.id

    def settle_the_order(self, scene: BikeScene) -> None:
        if scene.game.vehicles[1:]:
            roll_order(scene)

    def is_set(self, game: Battlecars) -> bool:
        return bool(game.vehicles or game.board)

    def describe(self, game: Battlecars) -> Opening:
        scenario = Scenario(
            self.game,
            self.game,
            map={"rows": list(game.board.rows)} if game.board else "",
            starts=tuple(
                Start(each.at, each.heading if each.at else "", each.team, each.speed)
                for each in game.vehicles
            ),
            markers=tuple(Strewn(each.kind, each.at, each.note) for each in game.markers),
        )
        entrants = (
            Entrant(each.name, start, SHEETS.write(each, each.name), seat=each.id)
            for start, each in enumerate(game.vehicles)
        )
        return Opening(scenario, tuple(entrants))
