"""Laying out an LDB scenario, and describing a league's first arena as one."""

from typing import get_args

from rules.carwars.garage.screens.sheets import SHEETS
from rules.carwars.staging import ArenaStaging, layout_of
from rules.core.scenarios import Entrant, Opening, Scenario, Start
from rules.core.sheets import faults_in, read_toml
from rules.ldb.commands.next_run import open_the_arena
from rules.ldb.commands.teams import AddTeam, ChangeSetting
from rules.ldb.data import MOST_RUNS, MOST_TEAMS, SKILLS, STAND_INS, SettingName
from rules.ldb.state import League, LeagueScene
from rules.text.names import NAME_LENGTH, pick
from rules.text.refusals import require


class LeagueStaging(ArenaStaging[League]):
    game = League.key()
    folder = "scenarios"
    places = MOST_TEAMS
    own_fields = ("droppers", "settings")

    def lay_map(self, scene: LeagueScene, scenario: Scenario) -> None:
        """The arena opens with the run, once the teams are in."""
        layout_of(scenario)

    def enter(self, scene: LeagueScene, scenario: Scenario, entrant: Entrant) -> int:
        start, stem = scenario.starts[entrant.start], entrant.name[: NAME_LENGTH - 2].strip()
        require(not (start.at or start.side), "The league deals out the places, and has no sides.")
        crew = entrant.crew or ((f"{stem} A", "driver"), (f"{stem} B", "gunner"))
        first, second = (pick(speciality, SKILLS, "speciality") for _, speciality in crew)
        AddTeam(entrant.name, crew[0][0], crew[1][0], first, second).resolve(scene)
        return scene.game.teams[-1].seat

    def begin(self, scene: LeagueScene, scenario: Scenario) -> None:
        for written, value in scenario.settings.items():
            with faults_in(f"settings.{written}"):
                name = pick(written, get_args(SettingName), "setting")
                numbers = sorted(value) if isinstance(value, list) else [value]
                is_table = name in STAND_INS and STAND_INS[name].table
                require(is_table or len(numbers) == 1, "It takes one number.")
                require(name != "runs" or 0 < numbers[0] <= MOST_RUNS, f"It is 1 to {MOST_RUNS}.")
                if name == "runs" or name not in scene.game.settings:  # the league's own stand
                    ChangeSetting(name, numbers).resolve(scene)
        open_the_arena(scenario).resolve(scene)

    def is_set(self, game: League) -> bool:
        return game.stage != "paddock"

    def is_at_the_start(self, game: League) -> bool:
        return game.run == 1 and super().is_at_the_start(game)

    def describe(self, game: League) -> Opening:
        stock = game.vehicles[0]
        scenario = Scenario(
            self.game,
            self.game,
            map=self.map_of(game),
            speed=stock.speed,
            starts=(Start(),) * len(game.teams),
            vehicles=(read_toml(SHEETS.write(stock, "stock car")),),
            droppers=tuple(game.droppers),
            settings={name: each if each[1:] else each[0] for name, each in game.settings.items()},
        )
        entrants = (
            Entrant(
                team.name,
                start,
                crew=tuple((each.name, each.speciality) for each in team.duellists),
                seat=team.seat,
            )
            for start, team in enumerate(game.teams)
        )
        return Opening(scenario, tuple(entrants))
