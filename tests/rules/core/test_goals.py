"""Finishes, checkpoints, laps, chases, points and the limit, on a board and in an arena."""

import re

import pytest

from rules.common.scenarios.goals import score_lines
from rules.core.events import Decided, Passed, Reopened, Stunted, Tied, Won
from tests.rules.carwars.arena.staging import staged
from tests.rules.common.test_recap import recap
from tests.support.scenarios import laid_out
from tests.support.tabletop import Tabletop

KILL = "/damage part:driver amount:3 vehicle:"
STRAIGHT = "/drive vehicle:Ace move:straight"
FAR_OFF = ("Rig", 0, 21, 18, 0)


def board(*bikes, goals="", then=()):
    """Each bike is its name, point and facing, and any other options for adding it."""
    top = Tabletop("/game start game:battlecars")
    for name, _, _, *more in map(str.split, bikes):
        options = dict(each.split(":") for each in ["speed:3", *more])
        top.do(f"/vehicle add name:{name} " + " ".join(map(":".join, options.items())))
    top.do("/map new width:20 height:20 layout:open")
    for name, at, facing, *_ in map(str.split, bikes):
        top.do(f"/map place vehicle:{name} at:{at} facing:{facing}")
    return top.run(*([f"/game goal {goals}"] if goals else []), *then)


def race(goals, viper="E9 N", then=()):
    return board(f"Viper {viper}", "Hog S18 N speed:0", goals=goals, then=then)


def move(path, name="Viper"):
    return f"/move vehicle:{name} path:'{path}'"


def cripple(name):
    """Two flat tyres take 8 from a top speed of 10, and a hurt engine the rest."""
    parts = {"front-tyre": 4, "rear-tyre": 4, "engine": 1}
    return [f"/damage vehicle:{name} part:{part} amount:{n}" for part, n in parts.items()]


def points(top):
    return {side.name: top.rules.score_of(top.game, side) for side in top.rules.sides(top.game)}


def passed(top, vehicle=1):
    return top.game.contest.of(vehicle).passed


def score(top):
    return "".join(line.text for line in score_lines(top.rules, top.game))


@pytest.mark.parametrize(
    ("viper", "finish", "path", "wins"),
    [
        ("E9 N", "E6", "3", True),
        ("E9 N", "E7", "3", True),  # it drives on past
        ("E9 N", "E5", "3", False),
        ("E9 N", "D7", "3", False),
        ("E9 N", "B7-E7", "3", True),
        ("E9 N", "F7-H7", "3", False),
        ("E9 NE", "F9-H7", "3", False),  # alongside
        ("E9 NE", "F7-G8", "3", True),  # between two points of a diagonal
        ("E9 N", "C9-G9", "3", False),  # it starts on the line
        ("E9 E", "C9-G9", "3", False),
    ],
)
def test_a_finish_on_the_board_is_reached_or_crossed(viper, finish, path, wins):
    top = race(f"finish:{finish}", viper, [move(path)])
    assert top.events(Decided) == [Won((1,), "finish")] * wins


def test_a_skid_across_the_finish_wins():
    top = race("finish:C8-G8", "E9 N speed:8")
    top.do(f"{move('E8')} dice:8,8,8", spare=True)  # the corner is never taken
    assert top.game.find("Viper").point.x == 4
    assert top.events(Won) == [Won((1,), "finish")]


def test_a_rider_who_is_shot_dead_wins_nothing_by_sliding_over_the_line():
    top = board("Viper E9 N speed:8 armour:1", "Hog E2 S", "Wasp S18 N", goals="finish:C8-G8")
    top.run("/damage vehicle:Viper part:driver amount:2")
    top.do("/fire vehicle:Hog target:Viper weapon:shell dice:8,8,8,4,1", spare=True)
    assert top.game.find("Viper").dead
    assert top.game.find("Viper").point.y < 7
    assert not top.events(Decided)


def test_to_be_put_over_the_line_by_hand_is_not_to_cross_it():
    assert not race("finish:C7-G7", then=["/map place vehicle:Viper at:E7"]).events(Passed)
    top = staged(("Ace", 0, 10, 10, 0), FAR_OFF, then=["/game goal finish:8,8-12,8"])
    assert not top.run("/arena place vehicle:Ace x:10 y:6 heading:0").events(Passed)


def test_checkpoints_count_only_in_their_order_and_before_the_finish():
    top = race("finish:E8 checkpoints:'E6; E7'", then=[move("3")])
    assert (passed(top), top.events(Decided)) == (1, [])
    assert race("finish:E6 checkpoints:'E8; E7'", then=[move("3")]).events(Won)


def test_a_race_lasts_all_its_laps_and_each_scores():
    top = race("finish:C9-G9 checkpoints:C6-G6 laps:2 lap:5")
    for lap in (1, 2):
        assert not top.rules.result(top.game)
        top.run("/map place vehicle:Viper at:E9 facing:N", move("3"), "/next")
        top.run("/map place vehicle:Viper at:E6 facing:S", move("3"))
        assert points(top) == {"Viper": 5 * lap, "Hog": 0}
        top.run(*["/next"] * (lap == 1))
    assert top.events(Won) == [Won((1,), "finish")]


@pytest.mark.parametrize(
    ("y", "finish", "wins"),
    [(10, "8,9.5-12,9.5", True), (10, "8,9-12,9", True), (10, "8,8.9-12,8.9", False),
     (10, "8,10-12,10", False), (10, "9,8.6-11,10.6", True), (10, "11,9.5-14,9.5", False)],
)  # fmt: skip
def test_a_line_in_an_arena_is_crossed_by_the_counters_centre(y, finish, wins):
    top = staged(("Ace", 50, 10, y, 0), FAR_OFF, then=[f"/game goal finish:{finish}", STRAIGHT])
    assert top.events(Decided) == [Won((1,), "finish")] * wins


@pytest.mark.parametrize(("first", "second", "places"), [(9.8, 9.2, 2), (9.2, 9.8, 1)])
def test_one_inch_can_cross_two_lines_in_their_order(first, second, places):
    goals = f"/game goal checkpoints:8,{first}-12,{first} finish:8,{second}-12,{second}"
    assert passed(staged(("Ace", 50, 10, 10, 0), FAR_OFF, then=[goals, STRAIGHT])) == places


def test_a_car_skids_over_a_line_that_it_was_steering_away_from():
    top = staged(("Ace", 50, 10, 10, 0, "hc:0"), FAR_OFF, then=["/game goal finish:8,8.6-14,8.6"])
    top.run("/drive vehicle:Ace move:'right 90' dice:1,1,2", "/next")  # a severe skid is owed
    while not top.rules.result(top.game) and top.game.round == 1:
        top.do(STRAIGHT if top.allows(STRAIGHT) else "/next")
    assert top.events(Won) == [Won((1,), "finish")]


def test_a_car_that_is_shunted_over_the_line_has_crossed_it():
    cars = ("Ace", 60, 10, 10, 0, "armour:90"), ("Rig", 0, 10, 8.9, 0, "armour:90", "weight:1000")
    top = staged(*cars, then=["/game goal finish:8,8.7-12,8.7", STRAIGHT])
    assert top.game.find("Rig").map_counter.pose.y < 8.7
    assert top.events(Won) == [Won((2,), "finish")]


@pytest.mark.parametrize(
    "typed", ["i18-l18", "I18 - L18", "I18–L18", "I18 TO L18", "I18:L18", " I 18-L 18.", "I18-L18;"]
)
def test_a_place_on_the_board_as_people_type_it(typed):
    assert race(f"finish:'{typed}'").game.contest.goals == race("finish:I18-L18").game.contest.goals


@pytest.mark.parametrize("typed", ["C3;H9-K9", "c3, h9-k9", "C3 Then H9-K9;", "C3 ; H9 - K9"])
def test_checkpoints_as_people_type_them(typed):
    course = race(f"finish:A1 checkpoints:'{typed}'").game.contest.goals.course
    assert list(map(str, course)) == ["C3", "H9-K9", "A1"]


@pytest.mark.parametrize(
    "typed", ["4, 10 - 8, 10", "(4,10)-(8,10)", "4,10 to 8,10", "4.0,10—8,10", '4",10"-8",10"']
)
def test_a_line_in_an_arena_as_people_type_it(typed):
    top = staged(("Ace", 0, 10, 10, 0), then=[f"/game goal finish:'{typed}'"])
    assert top.game.contest.goals.finish.name == "4,10-8,10"


@pytest.mark.parametrize(
    ("goals", "cause"),
    [
        ("finish:Z9", "off the board"),
        ("finish:A21", "off the board"),
        ("finish:barn", "no point"),
        ("finish:;", "names no place"),
        ("finish:A1-C2", "no straight line"),
        ("finish:J10", "inside a building"),
        ("finish:K11", "behind buildings"),
        ("finish:'A1;B2'", "one place"),
        ("finish:A1 laps:2", "a checkpoint"),
        ("finish:A1-A3 checkpoints:A3-A1", "twice in a row"),
        ("checkpoints:A1", "need a finish"),
        ("side:Viper", "needs a finish"),
        ("finish:A1 side:Cops", "Cops"),
        ("points:5", "needs points"),
        ("stunt:2", "no points for a stunt"),
        ("limit:1", "past that limit"),
    ],
)
def test_a_goal_that_nobody_could_reach_is_refused_with_its_cause(goals, cause):
    yard = ["/map paint terrain:building at:J10-L12", "/map paint terrain:road at:K11", "/next"]
    assert cause in race("", then=yard).refused(f"/game goal {goals}")


@pytest.mark.parametrize(
    ("finish", "cause"),
    [("4,10-80,10", "off the arena"), ("-1,10-8,10", "off the arena"), ("4,10", "no line"),
     ("J19", "no line"), ("4,10-4.5,10", "too short"), ("1,1-3,1", "out of reach")],
)  # fmt: skip
def test_so_is_a_line_in_an_arena(finish, cause):
    walls = [f"/arena wall x:5 y:3 to_x:{x} to_y:{y} height:high" for x, y in ((0, 3), (5, 0))]
    top = staged(("Ace", 0, 10, 10, 0), then=walls)
    assert cause in top.refused(f"/game goal finish:{finish}")


def test_goals_are_a_gms_and_need_the_bots_map():
    assert "Only a GM" in race("").refused("/game goal limit:5", "ann")
    for game in ("battlecars", "carwars", "sidecar", "batmobile"):
        assert "Goals need" in Tabletop(f"/game start game:{game}").refused("/game goal limit:5")


def test_a_course_goes_with_its_map():
    top = race("finish:E6 kill:2 points:4 limit:9", then=["/map new layout:open"])
    goals = top.game.contest.goals
    assert (goals.course, goals.kill, goals.points, goals.limit) == ((), 2, 4, 9)
    assert not score(top.run("/map remove"))


def chase(limit=9):
    bikes = "Viper E9 N side:Bikes", "Wasp A20 N side:Bikes speed:0", "Cop G9 N", "Van S9 N"
    return board(*bikes, goals=f"finish:C7-H7 side:bikes limit:{limit}")


def test_only_the_chased_win_by_the_finish():
    top = chase().run(move("3", "Cop"))
    assert not top.events(Decided)
    assert top.run(move("3")).events(Won) == [Won((1, 2), "finish")]


def test_the_others_win_once_none_of_the_chased_can_move_or_at_the_limit():
    top = chase().run(*cripple("Wasp"), *cripple("Viper"))
    assert not top.rules.result(top.game)  # Viper is still rolling
    assert top.run("/next").events(Won) == [Won((3, 4), "chase")]
    assert chase(limit=1).run("/next").events(Won) == [Won((3, 4), "limit")]


def test_a_chase_is_not_won_by_removing_the_one_that_could_get_away():
    top = chase().run(f"{KILL}Wasp", "/vehicle remove vehicle:Viper", "/next")
    assert not top.rules.result(top.game)


def test_a_chase_follows_a_vehicle_that_is_renamed():
    top = race("finish:E6 side:Viper", then=["/vehicle edit vehicle:Viper field:name value:Asp"])
    assert top.run(move("3", "Asp")).events(Won) == [Won((1,), "finish")]


def melee(goals="kill:2", ace=(), rig=()):
    """Ace has Rig in its sights, and Van keeps the fight open."""
    cars = ("Ace", 0, 10, 10, 0, *ace), ("Rig", 0, 10, 8, 0, *rig), ("Van", 0, 21, 18, 0)
    return staged(*cars, then=[f"/game goal {goals}"])


SHOOT = "/carwars fire vehicle:Ace target:Rig dice:6,6,2"
STOP = "/damage vehicle:Rig part:plant amount:99"
DISARM = "/damage vehicle:Rig part:front-machine-gun amount:99"


@pytest.mark.parametrize("halves", [(STOP, DISARM), (DISARM, STOP)])
def test_half_a_kill_is_for_stopping_and_half_for_disarming(halves):
    top = melee("kill:3").run(SHOOT)
    assert [points(top.run(half))["Ace"] for half in halves] == [1.5, 3]
    assert points(top.run(f"{KILL}Rig")) == {"Ace": 3, "Rig": 0, "Van": 0}


def test_a_kill_goes_to_the_last_rival_that_harmed_it_and_never_to_an_ally():
    assert points(melee().run(f"{KILL}Rig")) == {"Ace": 0, "Rig": 0, "Van": 0}
    allies = melee(ace=["side:Red"], rig=["side:red"]).insist(SHOOT).run(f"{KILL}Rig")
    assert points(allies) == {"Red": 0, "Van": 0}
    assert "kill" not in recap(allies)["Ace"]
    top = melee().run("/arena place vehicle:Van x:10 y:6 heading:180", SHOOT)
    top.run("/carwars fire vehicle:Van target:Rig dice:6,6,2", f"{KILL}Rig")
    assert points(top) == {"Ace": 0, "Rig": 0, "Van": 2}


def test_a_ram_is_credited():
    cars = ("Ace", 30, 10, 10, 0), ("Rig", 0, 10, 8.9, 0), ("Van", 0, 21, 18, 0)
    top = staged(*cars, then=["/game goal kill:2", STRAIGHT, f"{KILL}Rig"])
    assert points(top)["Ace"] == 2
    bikes = board("Viper E9 N armour:30", "Hog E8 N speed:0 armour:30", goals="kill:2")
    assert points(bikes.run(move("1"), f"{KILL}Hog"))["Viper"] == 2


@pytest.mark.parametrize("kind", ["mines", "oil", "spikes"])
def test_what_a_bike_drops_is_credited(kind):
    top = board("Viper E10 N speed:8 tyre:30", "Hog E8 N", "Wasp S18 N", goals="kill:2")
    top.run(f"/drop vehicle:Hog kind:{kind} at:E9", "/map place vehicle:Hog at:A20")
    top.do(f"{move('1')} dice:{','.join('3' * 12)}", spare=True)
    assert points(top.run(f"{KILL}Viper")) == {"Viper": 0, "Hog": 2, "Wasp": 0}


@pytest.mark.parametrize(
    ("weapon", "drive"),
    [
        ("minedropper", "straight dice:1,1,1,1,1,1,1,6,6,6"),
        ("oil-jet", "'right 45' dice:1,2,2,2,2"),
    ],
)
def test_what_a_car_drops_is_credited(weapon, drive):
    cars = ("Ace", 0, 20, 10, 0, "hc:0"), ("Rig", 0, 10, 8, 0), ("Van", 0, 21, 18, 0)
    top = staged(*cars, then=["/game goal kill:2"])
    top.run(f"/carwars arm vehicle:Rig weapon:{weapon} face:rear", "/carwars drop vehicle:Rig")
    top.run("/arena place vehicle:Rig x:3 y:3 heading:0", "/next")
    top.run("/arena place vehicle:Ace x:10 y:9.9 heading:0")
    top.do("/vehicle edit vehicle:Ace field:speed value:60")
    top.do(f"/drive vehicle:Ace move:{drive}", spare=True)
    assert top.game.find("Ace").damage_in_all
    assert points(top.run(f"{KILL}Ace"))["Rig"] == 2


def test_the_winning_score_ends_the_fight_and_the_score_is_one_line():
    top = melee("kill:3 points:3 limit:5").run(SHOOT, STOP)
    assert score(top) == "Ace 1½ · Rig 0 · Van 0 · first to 3 · 5 turns left"
    assert top.run(DISARM).events(Won) == [Won((1,), "points")]
    assert score(top) == "Ace 3 · Rig 0 · Van 0"
    assert top.up == ["GM"]


def test_the_last_side_wins_whatever_the_score():
    top = melee("kill:2 points:9").run(SHOOT, f"{KILL}Rig", "/next", f"{KILL}Ace")
    assert top.events(Won) == [Won((3,))]


def stuntman(body, *lines):
    cars = ("Ace", 50, 10, 19, 0, f"body:{body}", "hc:9"), FAR_OFF
    return staged(*cars, then=["/game goal stunt:5", *lines])


@pytest.mark.parametrize(("phases", "scored"), [(4, 0), (5, 5)])
@pytest.mark.parametrize(
    ("body", "stunt", "props"),
    [("cycle", "wheelie", []), ("sedan", "two-wheel", ["/arena ramp x:9.1 y:18.75 heading:0"])],
)
def test_a_stance_scores_after_a_whole_turn(body, stunt, props, phases, scored):
    top = stuntman(body, *props, f"/drive vehicle:Ace move:{stunt}", "/next")
    top.run(*[STRAIGHT, "/next"] * (phases - 1), "/drive vehicle:Ace move:'come down'")
    assert points(top)["Ace"] == scored


def test_a_jump_scores_once():
    top = stuntman("sedan", *(f"/arena ramp x:10 y:{y} heading:0" for y in (18.25, 10.25)))
    landings = 0
    for _ in range(14):
        landings += len(top.run(STRAIGHT).events(Stunted))
        top.do("/next")
    assert (landings, points(top)["Ace"]) == (2, 5)


def test_a_stunt_that_ends_out_of_control_scores_nothing():
    top = stuntman("cycle", "/drive vehicle:Ace move:wheelie", "/next", *[STRAIGHT, "/next"] * 4)
    top.do("/vehicle edit vehicle:Ace field:handling value:-6")
    top.do("/drive vehicle:Ace move:'come down' dice:1,1,1,1,1,1", spare=True)
    assert points(top)["Ace"] == 0


DENT = "/damage part:front amount:1 vehicle:"
HOG_LEADS = "/map place vehicle:Hog at:E3"


@pytest.mark.parametrize(
    ("goals", "play", "ending"),
    [
        ("", [], Tied("limit")),
        ("", [f"{DENT}Viper"], Won((2,), "limit")),
        ("finish:E1", [f"{DENT}Viper"], Won((1,), "limit")),  # it is nearer
        ("finish:E1 checkpoints:E7", [move("3"), HOG_LEADS], Won((1,), "limit")),
    ],
)
def test_at_the_limit_furthest_wins_and_then_least_damage(goals, play, ending):
    top = race(f"limit:2 {goals}", then=[*play, "/next"])
    assert not top.rules.result(top.game)  # the last round is played
    assert top.run("/next").events(Decided) == [ending]


def test_points_come_before_the_course_and_the_damage():
    top = melee("kill:2 limit:1 finish:18,17-23,17").run(SHOOT, DISARM, f"{DENT}Ace")
    assert top.run(*["/next"] * 5).events(Won) == [Won((1,), "limit")]


def test_a_later_limit_reopens_a_fight_but_takes_no_finish_away():
    assert race("limit:1", then=["/next", "/game goal limit:3"]).events() == [Reopened()]
    top = race("finish:E6", then=[move("3"), "/game goal limit:3"])
    assert (top.events(), top.rules.result(top.game).seats) == ([], (1,))


def test_undo_and_a_save_file_keep_the_progress_and_the_result():
    top = race("finish:E4 checkpoints:E7 lap:2", then=[move("3"), "/next"])
    midway = top.game.contest
    assert top.run(move("3"), "/undo").game.contest == midway
    there = Tabletop()
    there.do("/game import", file=top.export())
    assert there.game.contest == midway
    assert there.run(move("3")).events(Won) == [Won((1,), "finish")]
    later = Tabletop()
    later.do("/game import", file=there.export())
    assert (later.game.contest, later.up) == (there.game.contest, ["GM"])


def test_racers_on_the_same_stretch_share_a_phrase_of_the_score():
    top = laid_out("Two-lap race")
    assert re.fullmatch(
        r"Number \d and Number \d heading for checkpoint 1, lap 1 · 40 rounds left",
        score(top),
    )
