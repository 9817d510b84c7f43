"""Every game ends: by concession, stalemate, agreement or a ruling, and never by a removal."""

import json

import pytest

from rules.carwars.arena.mechanics.targets import prospects
from rules.core.events import Decided, Reopened, Tied, Won
from rules.core.goals import Result
from rules.core.views import View
from tests.rules.batmobile.support import mission
from tests.rules.carwars.arena.staging import staged
from tests.rules.common.test_recap import recap
from tests.rules.core.test_goals import (
    DENT,
    KILL,
    SHOOT,
    board,
    cripple,
    melee,
    move,
    points,
    race,
)
from tests.rules.sidecar.support import opposed, owed
from tests.support.exports import FIXTURES
from tests.support.tabletop import Tabletop

GAMES = ["battlecars", "carwars", "ldb", "sidecar", "batmobile"]


def quick(game):
    """The quick start, with ann in its first seat and ben in its second."""
    top = Tabletop(f"/game start game:{game}", "/game quick")
    ann, ben = top.rules.seats(top.game)
    for seat, player in ((ann, "ann"), (ben, "ben")):
        name = top.rules.seats(top.game)[seat]
        option = {"ldb": "team", "batmobile": "seat"}.get(game, "vehicle")
        top.do(f"/{top.rules.assign_command} {option}:'{name}' player:{player}")
    return top, ann, ben


def imports(top):
    there = Tabletop()
    there.do("/game import", file=top.export())
    there.look_at_everything()
    return there


@pytest.mark.parametrize("loser", ["ann", "ben"])
@pytest.mark.parametrize("game", GAMES)
def test_to_concede_leaves_the_other_seat_the_winner(game, loser):
    top, ann, ben = quick(game)
    before, winner = top.state, ben if loser == "ann" else ann
    top.do("/concede", loser)
    assert (top.events(Decided), top.up) == ([Won((winner,), "conceded")], ["GM"])
    assert "decided already" in top.refused("/concede", "ann" if winner == ann else "ben")
    assert imports(top).game.contest.result == Result((winner,), "conceded")
    assert recap(top)["How"].endswith("by concession")
    assert top.run("/undo").state == before


@pytest.mark.parametrize("game", GAMES)
def test_nobody_concedes_for_another_player(game):
    top, ann, _ = quick(game)
    name = top.rules.seats(top.game)[ann]
    assert "Only a GM" in top.refused(f"/concede vehicle:'{name}'", "ben")
    assert "nothing in the fight" in top.refused("/concede")


def test_there_is_no_conceding_alone():
    assert "no rival" in board("Viper E9 N").refused("/concede")


def test_the_turn_passes_from_a_bike_that_concedes():
    top = board("Viper E9 N", "Hog A9 N", "Wasp S9 N", then=["/turn order dice:1", move("1")])
    assert (top.run("/concede vehicle:Viper").up, top.events(Decided)) == (["Hog"], [])
    assert "out already" in top.refused("/concede vehicle:Viper")


def test_the_speeds_are_shown_once_the_last_to_seal_has_conceded():
    top = board("Viper E9 N", "Hog A9 N", "Wasp S9 N")
    top.run("/game rule name:sealed-speeds value:on", "/speed vehicle:Hog speed:2")
    top.run("/speed vehicle:Wasp speed:2", "/concede vehicle:Viper")
    assert top.rules.owed(top.game)[0].what == "reveal the speeds"


def test_a_car_that_surrenders_coasts_on_and_holds_nobody_up():
    top = staged(("Ace", 60, 10, 10, 0), ("Rig", 50, 20, 15, 0), ("Van", 0, 21, 18, 0))
    top.run("/concede vehicle:Ace")
    coast = top.rules.owed(top.game)[0]
    assert (top.up[0], coast.seat, coast.routine) == ("Ace", 1, True)
    top.unasked(coast.default(View(top.game)))
    assert top.up == ["Rig", "Van"]


def test_a_surrender_is_a_kill_for_whoever_last_harmed_it_or_else_the_only_rival():
    harmed = melee().run(SHOOT, "/concede vehicle:Rig")
    assert (points(harmed), harmed.events(Decided)) == ({"Ace": 2, "Rig": 0, "Van": 0}, [])
    assert recap(harmed)["Ace"].startswith("1 kill")
    untouched = melee().run("/concede vehicle:Rig")
    assert not any(points(untouched).values())
    assert points(untouched.run("/concede vehicle:Ace")) == {"Ace": 0, "Rig": 0, "Van": 2}
    assert recap(untouched)["Van"].startswith("1 kill")


def test_nothing_waits_on_a_group_that_has_conceded():
    top = opposed().run("/game pace mode:gm", "/sidecar add name:B", "/sidecar abandon vehicle:A")
    top.do("/sidecar close-combat vehicle:A attacker:4 man:1", "ben")
    assert ("GiveValue", 1) in owed(top)
    top.do("/concede", "ann")
    assert (top.up, top.game.find("A").melee, top.events(Decided)) == (["Rifles", "B"], None, [])
    top.do("/concede", "ben")
    assert top.events(Won) == [Won((1, 3), "conceded")]


def test_a_group_that_a_gm_brings_back_has_conceded_no_longer():
    top = opposed().run("/game pace mode:gm", "/concede vehicle:Rifles")
    top.do("/sidecar crew vehicle:Rifles man:1 killed:False")
    assert (top.events(Reopened), top.up) == ([Reopened()], ["A", "Rifles"])


def test_the_heroes_can_concede_after_the_batmobile_is_neutralised():
    top = mission("/damage part:life amount:8")
    top.do("/concede", "ann")
    assert top.events(Won) == [Won((-1,), "conceded")]


def test_no_choice_stays_open_once_the_villain_concedes():
    top = mission("activate", "fire target:Bane dice:1,0")
    top.do("/concede", "ben")
    car = top.game.car
    assert (car.shot, car.actions, top.rules.panel(top.game, car)) == (None, 0, [])
    assert not top.allows("/batmobile fire", "ann")


def stranded(hog="H16 N", then=()):
    lines = [*then, *cripple("Viper"), *cripple("Hog")]
    return board("Viper E9 N speed:0", f"Hog {hog} speed:0", then=lines)


def test_two_crippled_bikes_with_no_shot_are_judged_as_at_the_limit():
    assert stranded().events(Decided) == [Tied("stalemate")]
    assert stranded(then=[f"{DENT}Viper"]).events(Decided) == [Won((2,), "stalemate")]


def test_they_fight_on_while_one_has_a_shot_even_if_smoke_hides_it_just_now():
    assert not stranded("E7 N").events(Decided)
    smoke = [f"/marker add kind:smoke at:E{row}" for row in range(3, 9)]
    assert not stranded("E2 N", smoke).events(Decided)


def test_on_the_players_own_board_they_must_also_have_no_gun():
    top = Tabletop("/game start game:battlecars", "/vehicle add name:A", "/vehicle add name:B")
    top.run(*cripple("A"), *cripple("B"))
    for name, pod in ((name, pod) for name in "AB" for pod in "abcd"):
        assert not top.rules.result(top.game)
        top.do(f"/damage vehicle:{name} part:pod-{pod} amount:6")
    assert top.events(Decided) == [Tied("stalemate")]


@pytest.mark.parametrize(("heading", "endings"), [(0, []), (90, [Tied("stalemate")])])
def test_two_dead_engines_in_an_arena(heading, endings):
    stops = [f"/damage vehicle:{name} part:plant amount:99" for name in ("Ace", "Rig")]
    top = staged(("Ace", 0, 10, 10, heading), ("Rig", 0, 10, 8, 0), then=stops)
    assert top.events(Decided) == endings


@pytest.mark.parametrize("game", ["battlecars", "carwars", "sidecar", "batmobile"])
def test_a_draw_is_offered_after_ten_idle_rounds_and_needs_everyone(game):
    top, _, _ = quick(game)
    top.run(*["/arena remove"] * (game == "carwars"))
    while top.game.round <= 10:
        assert not top.rules.is_idle(top.game)
        top.do("/next")
    top.do("/draw", "ann")
    assert not top.events(Decided)
    assert "agreed already" in top.refused("/draw", "ann")
    top.do("/draw", "ben")
    assert (top.events(Decided), top.up) == ([Tied("agreed")], ["GM"])


@pytest.mark.parametrize("stir", [f"{DENT}Hog", move("3")])
def test_harm_or_progress_withdraws_the_offer(stir):
    top = race("finish:A1 checkpoints:E7", then=["/next"] * 10)
    assert top.allows("/draw")
    assert "moved on" in top.run(stir).refused("/draw")


@pytest.mark.parametrize("winner", [0, 1, None])
@pytest.mark.parametrize("game", GAMES)
def test_a_gm_names_the_winner_or_a_draw(game, winner):
    top, *seats = quick(game)
    name = "Draw" if winner is None else top.rules.seats(top.game)[seats[winner]].upper()
    assert "Only a GM" in top.refused(f"/game end winner:'{name}'", "ann")
    assert "Nemo" in top.refused("/game end winner:Nemo")
    top.do(f"/game end winner:'{name}'")
    ending = Tied("named") if winner is None else Won((seats[winner],), "named")
    assert top.events(Decided) == [ending]
    assert imports(top).rules.result(top.game).how == "named"


@pytest.mark.parametrize(
    ("table", "side", "seats"),
    [
        (lambda: board("A A1 S side:Red", "B C1 S", "C E1 S side:Red"), "red", (1, 3)),
        (lambda: melee(ace=["side:Red"], rig=["side:Red"]), "Rig", (1, 2)),
        (opposed, "Axis", (1,)),
        (mission, "heroes", (1,)),
    ],
)
def test_a_whole_side_is_named(table, side, seats):
    assert table().run(f"/game end winner:{side}").events(Won) == [Won(seats, "named")]


def test_a_ruling_overrules_a_result():
    top = race("finish:E6", then=[move("3"), "/game end winner:Hog"])
    assert top.events(Decided) == [Won((2,), "named")]


def bikes():
    return board("A A1 S speed:0", "B C1 S speed:0", "C E1 S speed:0"), f"{KILL}C"


def cars():
    return staged(*((name, 0, 5 * x, 10, 0) for x, name in enumerate("ABC", 1))), f"{KILL}C"


def groups():
    top = Tabletop("/game start game:sidecar", "/sidecar add name:A")
    top.run(*(f"/sidecar infantry name:{name} men:3" for name in "BC"))
    return top, "/sidecar crew vehicle:C man:1 killed:True"


@pytest.mark.parametrize("with_a_wreck", [False, True])
@pytest.mark.parametrize("table", [bikes, cars, groups])
def test_removing_a_vehicle_decides_nothing(table, with_a_wreck):
    top, wreck = table()
    top.run("/next", wreck if with_a_wreck else "/vehicle remove vehicle:C")
    for line in ("/vehicle remove vehicle:B", "/marker add kind:flag", "/vehicle remove vehicle:A"):
        assert not top.run(line).events(Decided)
        assert not top.rules.result(top.game)
        assert not {"Result", "Winner"} & {line.label for line in top.rules.summary(top.game)}


def test_nor_does_removing_a_miniature():
    top = mission("add name:Ivy side:villain life:1 defence:0", "activate")
    top.do("/batmobile fire target:Ivy rerolls:none dice:2,2")
    top.do("/batmobile remove miniatures:'Bane, thug 1, thug 2, thug 3'")
    assert [each.left for each in top.game.miniatures if each.side == "villain"] == [0]
    assert not top.rules.result(top.game)


def test_a_vehicle_that_is_left_alone_does_not_win_at_the_limit():
    top = race("limit:1", then=["/vehicle remove vehicle:Hog", "/next"])
    assert top.events(Decided) == [Tied("limit")]


@pytest.mark.parametrize("first", ["A", "B"])
@pytest.mark.parametrize("table", [bikes, cars, groups])
def test_clearing_the_board_leaves_the_result_as_it_was(table, first):
    top, wreck = table()
    top.run(wreck, wreck.replace(":C", ":B"), *["/next"] * (table is cars))
    for name in dict.fromkeys([first, "A", "B", "C"]):
        top.do(f"/vehicle remove vehicle:{name}")
        assert not top.events(Decided | Reopened)
        assert top.rules.result(top.game) == Result((1,))
        assert "draw" not in str(top.rules.summary(imports(top).game))
        assert recap(top)["How"]


def test_a_new_challenger_reopens_it():
    top = race("", then=[f"{KILL}Hog", "/vehicle remove vehicle:Hog"])
    assert "Only a GM" in top.refused("/vehicle add name:Wasp", "ann")
    assert top.run("/vehicle add name:Wasp").events(Reopened)


def test_allies_in_car_wars_share_a_colour_and_a_win_and_are_no_targets():
    top = melee(ace=["side:Red"], rig=["side:RED"])
    assert not list(prospects(top.game, top.game.find("Ace")))
    assert top.rules.computer.friends(View(top.game), 1) == [1, 2]
    assert [each.name for each in top.rules.planning.rivals(View(top.game), 1)] == ["Van"]
    ace, rig, van = top.rules.picture(top.game).pieces
    assert ace.paint == rig.paint != van.paint
    assert not top.run(f"{KILL}Ace").events(Decided)
    assert top.run(f"{KILL}Van").events(Won) == [Won((1, 2))]


def test_a_player_changes_sides_in_car_wars_only_before_the_fight():
    top = melee().run("/vehicle assign vehicle:Ace player:ann")
    defect = "/vehicle edit field:side value:Red"
    assert top.allows(defect, "ann")
    assert "Only a GM" in top.run("/next").refused(defect, "ann")


@pytest.mark.parametrize("has_left", [False, True])
def test_a_released_fight_that_was_won_by_a_removal_stays_won(has_left):
    export = json.loads((FIXTURES / "release-2" / "battlecars.json").read_bytes())
    state = export["state"]
    if has_left:
        state |= {"conceded": True, "vehicles": state["vehicles"][:1]}
    rules = Tabletop("/game start game:battlecars").rules
    game = rules.checked(json.dumps(state).encode(), export["state_version"])
    assert rules.result(game) == (Result((1,), "conceded") if has_left else None)
