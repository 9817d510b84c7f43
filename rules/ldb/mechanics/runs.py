"""A run of the championship: its opening, and the scores, skills and recruits at its end."""

import secrets
from collections.abc import Collection
from copy import deepcopy

from rules.carwars.car import Car
from rules.carwars.data.bodies import CREW_DP
from rules.carwars.data.weapons import Dropped
from rules.core.events import Won
from rules.core.vehicles import Track
from rules.ldb.data import DROPPERS, FIELD, SKILLS
from rules.ldb.mechanics.identities import car_of, reveal_everyone
from rules.ldb.mechanics.pay import dollars, earnings, multiplier, score_phase, setting
from rules.ldb.state import Duellist, Entrant, League, LeagueScene, Team, recruit_name
from rules.text.lines import count
from rules.text.measures import mixed


def _stock_car(scene: LeagueScene, template: Car) -> Car:
    stock = deepcopy(template)
    stock.in_the_league, stock.gunnery = True, {}
    for person in stock.people[1:]:
        scene.note("Duellists drive alone, so the stock car's other seats are empty.")
        stock.unseat(person)
    stock.tracks["driver"] = Track(CREW_DP)
    return stock


def open_run(scene: LeagueScene, template: Car, droppers: Collection[Dropped]) -> None:
    """Deal a stock car to each duellist in secret, and fill the field with phantoms."""
    game, stock = scene.game, _stock_car(scene, template)
    fitted = {stock.weapon(name).drops for name in stock.droppers}
    game.droppers = [kind for kind in DROPPERS if kind in (*fitted, *droppers)]
    game.arena, game.shots, game.skids = None, [], ()
    game.vehicles, game.markers, game.entrants, game.swipes, game.ledger = [], [], {}, [], []
    game.run, game.round, game.phase, game.stage = game.run + 1, 1, 1, "orders"
    game.contest.stirred, game.contest.for_a_draw = 0, []
    drivers = [duellist.id for duellist in game.drivers]
    phantoms = max(FIELD - len(drivers), 0)
    scene.step("Field", f"{count(len(drivers), 'duellist')} and {count(phantoms, 'phantom')}")
    drivers += [0] * phantoms
    # The deal does not come from the seed, which a GM can reveal at any time.
    secrets.SystemRandom().shuffle(drivers)
    for number, driver in enumerate(drivers, 1):
        car = deepcopy(stock)
        car.name = f"Car {number}"
        game.add(car)
        game.entrants[car.id] = Entrant(hidden=scene.seal(str(driver)))
    scene.step(f"All drive the {stock.name}", f"at {mixed(stock.speed)} mph, unchanged")
    scene.step("Your car", "is on your private order sheet")
    if stock.stand_ins:
        scene.stand_in("the stock car's figures")


def has_no_rivals(game: League) -> bool:
    return len(game.seats_racing) < 2


def finish_run(scene: LeagueScene) -> list[Team]:
    """Return who wins the run, or the championship if this was its last run."""
    game = scene.game
    reveal_everyone(scene)
    for car in game.vehicles:
        score_phase(scene, car)
        game.entrants[car.id].hits = []
    drove = [game.team_in(car.id) for car in game.vehicles]
    for team in (team for team in game.teams if team in game.entered or team in drove):
        team.scores[game.run] = sum(_score(scene, duellist) for duellist in team.duellists)
    best = max(team.scores[game.run] for team in game.entered)
    winners = [team for team in game.entered if best and team.scores[game.run] == best]
    for team in game.entered:
        team.duellists = [_after_run(scene, team, each, team in winners) for each in team.duellists]
    game.stage, game.markers, game.swipes, game.before_fire = "paddock", [], [], []
    if game.is_finished:
        return game.leaders  # the engine tells of that win
    if winners:
        scene.happens(Won(tuple(team.seat for team in winners)))
    return winners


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
    """Return the duellist with what they have earned, or the recruit who replaces them."""
    game = scene.game
    entrant = game.entrants[car_of(scene, duellist).id]
    if entrant.dead:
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
    scene.hint("Survivors gain a point in each skill, and another in their speciality.")
    scene.step(
        duellist.name, f"survives: prestige {duellist.prestige - fame} → {duellist.prestige}"
    )
    return duellist
