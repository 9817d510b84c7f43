"""Finishing an arena: scores, skill points, prestige and recruits."""

from collections.abc import Collection

from rules.core.events import Gravity, Won
from rules.ldb.commands.options import (
    LeagueAction,
    LeagueScene,
    car_of,
    need_stage,
    reveal,
    setting,
)
from rules.ldb.commands.standings import result_lines
from rules.ldb.data import RUNS, SKILLS
from rules.ldb.mechanics.pay import dollars, earnings, multiplier, score_phase
from rules.ldb.mechanics.phase_end import need_shots_resolved
from rules.ldb.state import Duellist, League, Team, recruit_name
from rules.text.lines import Line, heading
from rules.text.measures import plain
from rules.text.names import listed


def reveal_everyone(scene: LeagueScene) -> None:
    for duellist in scene.game.duellists:
        duellist.order = duellist.standing = ""
    for car in scene.game.vehicles:
        reveal(scene, car, quietly=True)


class FinishArena(LeagueAction, frozen=True):
    """Finish the arena: scores, skill points, prestige and replacements (GM)"""

    slash = "ldb finish"
    for_gm = "finish an arena"
    topic = "championship"
    tells = Gravity.WIN

    def resolve(self, scene: LeagueScene) -> str:
        need_stage(scene.game, "orders", "geometry")
        need_shots_resolved(scene.game)
        _finish(scene)
        won = scene.events_of(Won)
        return (
            who_wins(scene.game, won[0].seats)
            if won
            else f"Run {scene.game.run} ends with no score"
        )


def who_wins(game: League, seats: Collection[int]) -> str:
    teams = [team for team in game.teams if team.seat in seats]
    names = listed(team.name for team in teams)
    if game.run == RUNS:
        return f"The championship goes to {names}"
    return f"Run {game.run} goes to {names}, with {dollars(teams[0].scores[game.run])}"


def finish_if_decided(scene: LeagueScene) -> bool:
    """On the bot's map, once at most one team is left."""
    game = scene.game
    if is_over := bool(game.arena) and len({game.team_of(each).id for each in game.racing}) < 2:
        _finish(scene)
    return is_over


def _finish(scene: LeagueScene) -> None:
    game = scene.game
    reveal_everyone(scene)
    for car in game.vehicles:
        score_phase(scene, car)
        game.entrants[car.id].hits = []
    for team in game.teams:
        team.scores[game.run] = sum(_score(scene, duellist) for duellist in team.duellists)
    best = max(team.scores[game.run] for team in game.teams)
    winners = [team for team in game.teams if best and team.scores[game.run] == best]
    dead = [each.name for each in game.duellists if game.entrants[car_of(scene, each).id].dead]
    for team in game.teams:
        team.duellists = [_after_run(scene, team, each, team in winners) for each in team.duellists]
    game.stage, game.markers, game.swipes, game.before_fire = "paddock", [], [], []
    scene.record(run=game.run, scores=[plain(team.scores[game.run]) for team in game.teams])
    told = result_lines(game)
    if game.run == RUNS:
        winners = [team for team in game.teams if team.total == max(t.total for t in game.teams)]
        scene.record(champions=[team.id for team in winners])
        told.append(heading(f"🏆 {listed(team.name for team in winners)}: champions of the league"))
    elif dead:
        told.append(Line(f"{listed(dead, most=12)}. /ldb recruit names who steps in.", "Dead"))
    if winners:
        scene.happens(Won(tuple(team.seat for team in winners)))
    scene.working += told
    scene.brief = [*(scene.brief or []), *told]


def _score(scene: LeagueScene, duellist: Duellist) -> float:
    car = car_of(scene, duellist).id
    earned, times = earnings(scene.game, car), multiplier(scene.game, duellist, car)
    scene.game.entrants[car].times = times
    if earned:
        setting(scene, "multiplier")
        if duellist.prestige:
            setting(scene, "prestige-table")
        scene.step(duellist.name, f"{dollars(earned)} × {times} = {dollars(earned * times)}")
    return round(earned * times, 2)


def _after_run(scene: LeagueScene, team: Team, duellist: Duellist, won: bool) -> Duellist:
    """The same duellist with what they have earned, or the recruit who replaces them."""
    game = scene.game
    if (entrant := game.entrants[car_of(scene, duellist).id]).dead:
        entrant.replaced = duellist.name
        name = recruit_name(team.name, game.next_id, [each.name for each in game.duellists])
        recruit = Duellist(game.next_id, name, duellist.speciality)
        game.next_id += 1
        scene.step(f"{duellist.name} is dead", f"{name} steps in; /ldb recruit names them")
        return recruit
    for skill in SKILLS:
        gain = 2 if skill == duellist.speciality else 1
        duellist.points[skill] = duellist.points.get(skill, 0) + gain
    fame = setting(scene, "survival-prestige") + (setting(scene, "victory-prestige") if won else 0)
    duellist.prestige += fame
    setting(scene, "skill-table")
    scene.note("Survivors gain a point in each skill, and another in their speciality.")
    scene.step(
        duellist.name, f"survives: prestige {duellist.prestige - fame} → {duellist.prestige}"
    )
    return duellist
