"""The standings and the ledger, as players read them."""

from rules.core.pages import Page
from rules.ldb.commands.options import LeagueCaller
from rules.ldb.data import SKILLS
from rules.ldb.mechanics.pay import dollars, earnings, is_a_phantom, worth
from rules.ldb.state import Award, Duellist, League, Team
from rules.text.lines import Line, count, heading, note, signed
from rules.text.measures import mixed
from rules.text.names import listed


def _ranked(game: League) -> list[tuple[int, Team]]:
    teams = sorted(game.teams, key=lambda team: -team.total)
    return [(1 + sum(other.total > team.total for other in teams), team) for team in teams]


def standing_lines(game: League) -> list[Line]:
    rows = [Line(dollars(team.total), f"{place}. {team.name}") for place, team in _ranked(game)]
    return [heading("Standings"), *rows] if rows else []


def result_lines(game: League, winners: list[Team], dead: list[Duellist]) -> list[Line]:
    """Show the run that has just finished, with the teams in the order of the championship."""
    rows = [
        Line(f"{dollars(team.total)} (+{dollars(team.scores[game.run])})", f"{place}. {team.name}")
        for place, team in _ranked(game)
    ]
    if game.is_finished:
        champions = heading(f"🏆 {listed(team.name for team in winners)}: champions of the league")
        return [heading("Final standings"), *rows, champions]
    if dead:
        names = listed((each.name for each in dead), most=12)
        rows.append(Line(f"{names}. /ldb recruit names who steps in.", "Dead"))
    return [heading(f"Standings after run {game.run} of {game.runs}"), *rows]


def driven_by(game: League, car: int) -> str:
    if duellist := game.driver_of(car):
        return f"{duellist.name} of {game.team_of(duellist).name}"
    if game.entrants[car].hidden:
        return "driver unknown"
    if is_a_phantom(game, car):
        return "a phantom"
    team = game.team_in(car)
    return f"a duellist {f'of {team.name} ' if team else ''}who died"


def _duellist_line(game: League, duellist: Duellist) -> Line:
    parts = []
    for skill in SKILLS:
        points = count(duellist.points.get(skill, 0), "point")
        parts.append(f"{skill} {signed(game.level(duellist, skill))} ({points})")
    parts.append(f"prestige {duellist.prestige}")
    return Line(", ".join(parts), f"{duellist.name}, {duellist.speciality}")


def standings_page(caller: LeagueCaller) -> Page:
    game = caller.game
    page = Page(f"Standings after {game.runs_finished} of {count(game.runs, 'run')}")
    for place, team in _ranked(game):
        name = caller.with_owner(team.seat, team.name)
        page.lines.append(heading(f"{place}. {name}: {dollars(team.total)}"))
        if team.scores:
            page.lines.append(Line(" + ".join(map(dollars, team.scores.values())), "Runs"))
        page.lines += [_duellist_line(game, each) for each in team.duellists]
    if "skill-table" not in game.settings:
        page.lines.append(note("Skill levels follow a stand-in table: see /ldb setting."))
    return page


def _award_line(game: League, paid: Award) -> Line:
    harm = f"{mixed(paid.points)} {paid.cause} to {game.car(paid.victim).name}"
    split = f" ÷ {paid.shares}" if paid.shares > 1 else ""
    when = f"Second {paid.second}, phase {paid.phase}"
    return Line(f"{harm} × {dollars(paid.rate)}{split} = {worth(game, paid)}", when)


def ledger_page(game: League) -> Page:
    page = Page(f"Ledger of run {game.run}")
    for car in sorted({paid.car for paid in game.ledger if not is_a_phantom(game, paid.car)}):
        earned, times = earnings(game, car), game.entrants[car].times
        scored = f" × {times} = {dollars(earned * times)}" if times and earned else ""
        who = f"{game.car(car).name}, {driven_by(game, car)}"
        page.lines.append(heading(f"{who}: {dollars(earned)}{scored}"))
        page.lines += [_award_line(game, paid) for paid in game.ledger if paid.car == car]
    if not page.lines:
        page.lines.append(note("Nothing yet."))
    elif game.stage != "paddock":
        page.lines.append(note("Multipliers apply when the arena finishes."))
    return page
