"""Teams, their duellists, and the league's settings."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.carwars.car import Car
from rules.common.scenarios.goals import SetGoals
from rules.common.sheets.owners import NewOwner, hand_over
from rules.core.box import Values
from rules.core.events import Joined
from rules.core.goals import LONGEST_LIMIT
from rules.core.options import Option, Typed
from rules.core.vehicles import reference_in
from rules.ldb.box import SETTINGS
from rules.ldb.commands.options import (
    LeagueAction,
    LeagueCaller,
    date_seals,
    duellist_names,
    find_duellist,
    need_stage,
    own_duellists,
)
from rules.ldb.data import MOST_RUNS, MOST_TEAMS, STAND_INS, SettingName, Speciality
from rules.ldb.mechanics.orders import reads_as_a_target
from rules.ldb.state import Duellist, DuellistRef, League, LeagueScene, Team
from rules.referee.commands import Restricted, TableCommand
from rules.referee.transaction import Transaction
from rules.text.lines import count
from rules.text.names import comma_list, fold, look, pick, whole_number
from rules.text.refusals import Refusal, require

_MOST_ROWS = 6
_BOUNDS = {"runs": (1, MOST_RUNS), "seconds": (0, LONGEST_LIMIT)}


def _free(name: str, taken: Sequence[Team | Duellist]) -> str:
    if reference_in(name) is not None or any(look(each.name) == look(name) for each in taken):
        raise Refusal(f"The name {name} is taken. Pick another.")
    return name


def _free_for_a_duellist(name: str, taken: Sequence[Duellist]) -> str:
    if reads_as_a_target(name):
        raise Refusal(f"In an order, {name} would mean a car. Pick another name.")
    return _free(name, taken)


def _team_names(caller: LeagueCaller, typed: Typed) -> list[str]:
    return [team.name for team in caller.game.teams]


class AddTeam(LeagueAction, frozen=True):
    """Enter a team of two duellists, which you then give orders to"""

    slash = "ldb team"
    example = "name:Reds first:Spark second:Flint"
    role = "add"
    form = ("name", "first", "second", "first_is", "second_is")
    title = "Add a team"
    topic = "championship"

    name: Annotated[str, Option("The team's name")]
    first: Annotated[str, Option("The first duellist's name")]
    second: Annotated[str, Option("The second duellist's name")]
    first_is: Annotated[
        Speciality,
        Option("The first's speciality; driver unless you say", label="First's speciality"),
    ] = "driver"
    second_is: Annotated[
        Speciality,
        Option("The second's speciality; gunner unless you say", label="Second's speciality"),
    ] = "gunner"

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "paddock")
        game = scene.game
        require(len(game.teams) < MOST_TEAMS, f"The league is full, at {MOST_TEAMS} teams.")
        team = Team(game.next_id, _free(self.name, game.teams), [])
        game.teams.append(team)
        for name, speciality in ((self.first, self.first_is), (self.second, self.second_is)):
            game.next_id += 1
            name = _free_for_a_duellist(name, game.duellists)
            team.duellists.append(Duellist(game.next_id, name, speciality))
            scene.step(name, speciality)
        game.next_id += 1
        scene.happens(Joined(team.seat))
        scene.record(team=team.id)
        return f"{team.name} joins the league"


class AssignTeam(TableCommand, frozen=True):
    """Give a team to a player, or claim one that has no owner"""

    slash = "ldb assign"
    example = "team:Reds"
    belongs_to = League

    team: Annotated[str, Option("Which team", suggest=_team_names)]
    player: NewOwner = None
    claim: bool = False

    def carry_out(self, transaction: Transaction[League, Car]) -> str:
        by_name = {team.name: team for team in transaction.game.teams}
        team = by_name[pick(self.team, by_name, "team")]
        if transaction.game.open_secrets():
            transaction.bar_undo()
            if team.seat in transaction.table.snapshot.vacated:
                transaction.need_gm(
                    "hand out an erased player's team while cars or orders are hidden"
                )
        transaction.report.record(team=team.id)
        return hand_over(transaction, team.seat, self.player, self.claim)


def _read_recruit(caller: LeagueCaller, text: str, typed: Typed) -> DuellistRef:
    duellist = find_duellist(caller.game, text)
    if duellist not in own_duellists(caller):
        caller.need_gm("change another team's duellist")
    return duellist.ref


class Recruit(LeagueAction, frozen=True):
    """Name a duellist who has not yet driven, and choose their speciality"""

    slash = "ldb recruit"
    example = "duellist:Spark name:Ember"
    topic = "championship"

    duellist: Annotated[DuellistRef, Option("Who", read=_read_recruit, suggest=duellist_names)]
    name: Annotated[str, Option("Their new name")]
    speciality: Annotated[Speciality | None, Option("Their speciality, to change it")] = None

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "paddock")
        duellist = scene.game.duellist(self.duellist)
        require(not duellist.points, f"{duellist.name} has driven already, and stays as they are.")
        duellist.name = _free_for_a_duellist(
            self.name, [each for each in scene.game.duellists if each != duellist]
        )
        duellist.speciality = self.speciality or duellist.speciality
        team = scene.game.team_of(duellist)
        return f"{duellist.name} drives for {team.name} as a {duellist.speciality}"


def _read_numbers(caller: LeagueCaller, text: str, typed: Typed) -> list[int]:
    name = typed["name"]
    if name == "seconds" and fold(text) in ("none", "off"):
        return [0]
    words = comma_list(text) if name in STAND_INS and STAND_INS[name].table else [text]
    return sorted(whole_number(each, name, *_BOUNDS.get(name, (0, 10_000))) for each in words)


def _set_runs(scene: LeagueScene, runs: int) -> str:
    game = scene.game
    if runs <= game.runs_finished:
        raise Refusal(f"Run {runs} has been played already. To stop now, use /game end.")
    game.settings["runs"] = [runs]
    return f"The championship lasts {count(runs, 'run')}"


class ChangeSetting(LeagueAction, Restricted, frozen=True):
    """Set your league's runs, seconds, pay, skill, prestige or top speed (in a game, GM)"""

    slash = "ldb setting"
    example = "name:damage-pay value:150"
    quick = True
    form = ("name", "value")
    title = "League setting"
    for_gm = "change the league's settings"
    topic = "league-settings"

    name: Annotated[Literal[SettingName, "seconds"], Option("Which value")]
    value: Annotated[
        list[int],
        Option("A number, or for a table up to six, separated by commas", read=_read_numbers),
    ]

    def permit(self, caller: LeagueCaller) -> None:
        if self.name == "top-speed":  # each draft was shown with the old one
            for duellist in caller.game.duellists:
                date_seals(caller, duellist.id)

    def real_values(self) -> Values:
        return SETTINGS[self.name].given(self.value)

    def resolve(self, scene: LeagueScene) -> str:
        numbers = list(self.value)
        scene.record(setting=self.name, value=list(numbers))
        if self.name == "seconds":
            return SetGoals(limit=numbers[0]).resolve(scene)
        if self.name == "runs":
            return _set_runs(scene, numbers[0])
        if not 0 < len(numbers) <= _MOST_ROWS:
            raise Refusal(f"A table takes 1 to {_MOST_ROWS} numbers, separated by commas.")
        if self.name == "top-speed" and numbers[0] % 5:
            raise Refusal("The top speed goes in steps of 5 mph.")
        scene.game.settings[self.name] = numbers
        scene.step("That is", STAND_INS[self.name].means)
        return f"{self.name} is {', '.join(map(str, numbers))}"
