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
    """A team that has conceded comes after all the others."""
    merits = {team.id: (team in game.entered, team.total) for team in game.teams}
    teams = sorted(game.teams, key=lambda team: merits[team.id], reverse=True)
    return [(1 + sum(other > merits[team.id] for other in merits.values()), team) for team in teams]


def _placed(game: League, place: int, team: Team) -> str:
    return f"{place}. {team.name}" + ("" if team in game.entered else " (conceded)")


def _cars_of(game: League, team: Team) -> list[int]:
    """The team's cars that the table has been shown."""
    return [car.id for car in game.vehicles if game.team_in(car.id) is team]


def totals_so_far(game: League) -> list[str]:
    """Earlier runs, and this one before its multipliers. A hidden car's pay is left out."""
    totals = {
        team.name: team.total + sum(earnings(game, car) for car in _cars_of(game, team))
        for team in game.entered
    }
    ranked = sorted(totals, key=lambda name: -totals[name])
    told = [f"{name} {dollars(totals[name])}" for name in ranked]
    # Once an earner has died or left, the leader here may not be the one who is paid most.
    earners = (
        game.entrants[c] for t in game.entered for c in _cars_of(game, t) if earnings(game, c)
    )
    if any(each.dead or each.out == "left" for each in earners):
        told.append(f"before ×{game.setting('multiplier')[0]} for survivors")
    return told


def _multiplied(game: League, car: int) -> str:
    entrant = game.entrants[car]
    why = "dead" if entrant.dead else "left" if entrant.out == "left" else "alive"
    if entrant.times > game.setting("multiplier")[0] and why == "alive":
        why += ", with prestige"
    name = game.driver_name(car) or game.car(car).name
    return f"{name} {dollars(earnings(game, car))} × {entrant.times} ({why})"


def _pay_lines(game: League) -> list[Line]:
    lines = []
    for team in sorted(game.teams, key=lambda team: -team.scores.get(game.run, 0)):
        if paid := [_multiplied(game, car) for car in _cars_of(game, team) if earnings(game, car)]:
            score = dollars(team.scores[game.run])
            lines.append(Line(f"{' + '.join(paid)} = {score}", team.name))
    return [heading(f"Pay for run {game.run}"), *lines] if lines else []


def standing_lines(game: League) -> list[Line]:
    rows = [Line(dollars(t.total), _placed(game, place, t)) for place, t in _ranked(game)]
    return [heading("Standings"), *rows] if rows else []


def result_lines(game: League) -> list[Line]:
    """Show the run that has just finished, with the teams in the order of the championship."""
    rows = [
        Line(
            f"{dollars(team.total)} (+{dollars(team.scores.get(game.run, 0))})",
            _placed(game, place, team),
        )
        for place, team in _ranked(game)
    ]
    if game.is_finished:
        names = listed(team.name for team in game.leaders)
        champions = [heading(f"🏆 {names}: champions of the league")] if names else []
        return [*_pay_lines(game), heading("Final standings"), *rows, *champions]
    if dead := [each.replaced for each in game.entrants.values() if each.replaced]:
        rows.append(Line(f"{listed(dead, most=12)}. /ldb recruit names who steps in.", "Dead"))
    return [*_pay_lines(game), heading(f"Standings after run {game.run} of {game.runs}"), *rows]


def driven_by(game: League, car: int) -> str:
    if duellist := game.driver_of(car):
        return f"{duellist.name} of {game.team_of(duellist).name}"
    if game.entrants[car].hidden:
        return "driver unknown"
    if is_a_phantom(game, car):
        return "a phantom"
    team = game.team_in(car)
    name = game.driver_name(car) or "a duellist"  # The oldest leagues kept no name.
    return f"{name}{f' of {team.name}' if team else ''}, who died"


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
        if team not in game.entered:
            page.lines.append(Line("It has conceded."))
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
