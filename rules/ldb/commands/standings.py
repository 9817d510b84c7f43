"""Looking things up: the standings, the ledger and the movement chart."""

from typing import Annotated

from rules.core.options import Option, parsed
from rules.core.pages import Page, offer
from rules.ldb.commands.options import LeagueAction, LeagueCaller, LeagueScene
from rules.ldb.data import RUNS, SKILLS
from rules.ldb.mechanics.orders import read_mph
from rules.ldb.mechanics.pay import dollars, earnings, is_a_phantom, worth
from rules.ldb.state import League, Team
from rules.referee.commands import TableQuery
from rules.text.lines import Line, count, heading, note, signed
from rules.text.measures import inches, mixed, plain


def _ranked(game: League) -> list[tuple[int, Team]]:
    teams = sorted(game.teams, key=lambda team: -team.total)
    return [(1 + sum(other.total > team.total for other in teams), team) for team in teams]


def standing_lines(game: League) -> list[Line]:
    rows = [Line(dollars(team.total), f"{place}. {team.name}") for place, team in _ranked(game)]
    return [heading("Standings"), *rows] if rows else []


def result_lines(game: League) -> list[Line]:
    """Of the run that has just finished, in the order of the championship."""
    rows = [
        Line(f"{dollars(team.total)} (+{dollars(team.scores[game.run])})", f"{place}. {team.name}")
        for place, team in _ranked(game)
    ]
    title = "Final standings" if game.run == RUNS else f"Standings after run {game.run} of {RUNS}"
    return [heading(title), *rows]


def driven_by(game: League, car: int) -> str:
    if duellist := game.driver_of(car):
        return f"{duellist.name} of {game.team_of(duellist).name}"
    if game.entrants[car].hidden:
        return "driver unknown"
    if not game.entrants[car].duellist:
        return "a phantom"
    team = game.team_in(car)
    return f"a duellist {f'of {team.name} ' if team else ''}who died"


class Standings(TableQuery, frozen=True):
    """Show the championship: scores, skills and prestige"""

    slash = "ldb standings"
    belongs_to = League

    def show(self, caller: LeagueCaller) -> Page:
        game = caller.game
        finished = game.run if game.stage == "paddock" else game.run - 1
        page = Page(f"Standings after {finished} of {RUNS} runs")
        for place, team in _ranked(game):
            name = caller.with_owner(team.seat, team.name)
            page.lines.append(heading(f"{place}. {name}: {dollars(team.total)}"))
            if team.scores:
                page.lines.append(Line(" + ".join(map(dollars, team.scores.values())), "Runs"))
            for each in team.duellists:
                skills = (
                    f"{s} {signed(game.level(each, s))} ({count(each.points.get(s, 0), 'point')})"
                    for s in SKILLS
                )
                page.lines.append(
                    Line(
                        f"{', '.join(skills)}, prestige {each.prestige}",
                        f"{each.name}, {each.speciality}",
                    )
                )
        if "skill-table" not in game.settings:
            page.lines.append(note("Skill levels follow a stand-in table: see /ldb setting."))
        page.offers.append(offer("Ledger", Ledger(), about=None))
        return page


class Ledger(TableQuery, frozen=True):
    """Show each sum that has been earned in this arena, and why"""

    slash = "ldb ledger"
    belongs_to = League

    def show(self, caller: LeagueCaller) -> Page:
        game = caller.game
        page = Page(f"Ledger of run {game.run}")
        for car in sorted({paid.car for paid in game.ledger if not is_a_phantom(game, paid.car)}):
            earned, times = earnings(game, car), game.entrants[car].times
            scored = f" × {times} = {dollars(earned * times)}" if times and earned else ""
            who = f"{game.car(car).name}, {driven_by(game, car)}"
            page.lines.append(heading(f"{who}: {dollars(earned)}{scored}"))
            for paid in (paid for paid in game.ledger if paid.car == car):
                split = f" ÷ {paid.shares}" if paid.shares > 1 else ""
                amount = worth(game, paid)
                harm = f"{mixed(paid.points)} {paid.cause} to {game.car(paid.victim).name}"
                why = f"{harm} × {dollars(paid.rate)}{split}"
                page.lines.append(
                    Line(f"{why} = {amount}", f"Second {paid.second}, phase {paid.phase}")
                )
        if not page.lines:
            page.lines.append(note("Nothing yet."))
        elif game.stage != "paddock":
            page.lines.append(note("Multipliers apply when the arena finishes."))
        return page


class Chart(LeagueAction, frozen=True):
    """Show how far a speed moves in each of the three phases"""

    slash = "ldb chart"
    example = "speed:45"
    quick = True
    topic = "three-phases"

    speed: Annotated[float, Option("The mph, in steps of 2.5", read=parsed(read_mph))]

    def resolve(self, scene: LeagueScene) -> str:
        speed = self.speed
        phases = League.chart(speed)
        scene.record(phases=list(map(plain, phases)))
        return f"{mixed(speed)} mph moves {', '.join(map(inches, phases))}"
