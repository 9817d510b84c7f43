"""A whole turn as one move, what its preview says, and answering its shots."""

import pytest
from hypothesis import given, settings

from rules.battlecars.mechanics.prospects import shots_at
from tests.rules.battlecars.test_board import POSITIONS, _set_up, board, viper
from tests.support.tabletop import holds

MOVE = "/move vehicle:Viper"
ANSWER = "/fire vehicle:Hog target:Viper return_fire:true"


@pytest.mark.parametrize(
    "typed",
    ["shell at Hog, flame at Wasp", "Shells hog and flame wasp", "shell at Hog; flame at #3"],
)
def test_a_typed_plan(typed):
    top = board("E9 N", "E3 S", "/vehicle add name:Wasp", "/map place vehicle:Wasp at:C5")
    facts = top.do(f"{MOVE} speed:4 drop:'mine after 1' fire:'{typed}' dice:1,3,2")
    holds(facts, at="E5", damages=[3 - 1, 2 + 3 - 1])
    assert (top.game.markers[0].at, viper(top).done) == ("E9", True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("speed:9", "1 to 8"),
        ("fire:'flame at Hog'", "cannot make all"),
        ("fire:'shell at Hog, mg at Hog'", "cannot make all"),
        ("drop:'oil, smoke'", "cannot make all"),
        ("drop:'oil after 6'", "cannot make all"),
        ("drop:bananas", "no passive weapon"),
        ("fire:Hog", "cannot read the shot"),
    ],
)
def test_a_plan_is_refused_whole(options, cause):
    assert cause in board("E9 N", "E1 S").refused(f"{MOVE} {options}")


def test_a_skid_calls_off_the_rest_and_spends_nothing():
    top = board("E9 N", "E1 S", "/marker add kind:oil at:E8")
    holds(top.do(f"{MOVE} drop:smoke fire:'shell at Hog' dice:1,1"), completed=False, damages=[0])
    assert [pod.rounds for pod in viper(top).pods.values()] == [6] * 5
    assert (viper(top).done, viper(top).points_left, "called off" in top.said) == (False, 4, True)


@pytest.mark.parametrize(
    ("dice", "headline"),
    [
        ("1,8,8,1,1", "drives to E4, and sets off Mines 1 and takes 3 inside; Viper has lost both"),
        ("1,8,1,1,1", "has lost 1 tyre"),
    ],
)
def test_the_headline_has_the_gravest_event(dice, headline):
    top = board("E9 N", "A1 S", "/marker add kind:mines at:E8")
    top.do(f"{MOVE} path:5 dice:{dice}")
    assert headline in top.entries[-1].text.verdict


def test_a_crash_does_not_hide_the_mines_before_it():
    top = board("E3 N", "A1 S", "/marker add kind:mines at:E2")
    top.do(f"{MOVE} path:5 dice:1,1,1,1,1,1")
    assert "Mines 1 and takes 3 inside, then crashes" in top.entries[-1].text.verdict


@pytest.mark.parametrize(
    ("die", "heading"), [(1, "E"), (2, "E"), (3, "SE"), (4, "NE"), (5, "S"), (8, "NW")]
)
def test_the_stand_in_diagram_spins_it_after_its_drift(die, heading):
    top = board("B5 E").run(f"/skid vehicle:Viper cause:oil dice:6,{die}")  # +2 for speed 5
    assert (viper(top).at, viper(top).heading, viper(top).may_face) == ("D5", heading, False)
    assert ("facing diagram" in top.said) == (die > 2)
    assert not top.allows("/face vehicle:Viper facing:W")


def test_a_gm_replaces_the_diagram():
    top = board("B5 E", "A1 S", "/diagram facings:'w, n n n n n n'")
    top.do("/skid vehicle:Viper cause:oil dice:1,3")
    assert (viper(top).heading, "facing diagram" in top.said) == ("N", False)
    assert "7 compass points" in top.refused("/diagram facings:N,E")


@pytest.mark.parametrize(
    "meanwhile",
    [
        [f"{MOVE} path:'right 90 2'"],
        [f"{MOVE} path:'right 90 2 right 90 1'", "/marker add kind:smoke at:E6"],
        ["/move vehicle:Hog path:'left 180 2'"],
        ["/skid vehicle:Hog cause:oil dice:1,8"],
    ],
)
def test_return_fire_is_at_the_moment_of_the_shot(meanwhile):
    top = board("E7 N", "E5 S").run("/fire vehicle:Viper target:Hog weapon:shell dice:1,1")
    top.run(*meanwhile)
    assert "outside the arc" in top.refused(f"{ANSWER} weapon:flame")
    holds(top.do(f"{ANSWER} weapon:shell dice:1,5"), to_hit=4, damage=4)
    assert top.left("Viper", "front") == 26
    assert not top.allows(f"{ANSWER} weapon:shell")


def test_a_driver_killed_by_return_fire_skids_at_the_speed_of_that_moment():
    top = board("E7 N", "E5 S", "/vehicle edit vehicle:Viper field:armour value:0", speed=3)
    top.run("/fire vehicle:Viper target:Hog weapon:shell dice:1,1", "/speed vehicle:Viper speed:6")
    holds(top.do(f"{ANSWER} weapon:shell dice:1,8,8,1,1"), sd=3, target_wrecked=True)


@pytest.mark.parametrize(
    ("hog", "lines", "labels"),
    [
        ("E5 S", [], ["Hog: return shell", "Hold fire", "Hog: return machine-gun"]),
        ("E5 W", [], ["Hog: return flame", "Hold fire"]),
        ("E5 N", [], []),
        ("E1 W", [], []),  # flame is out of range
        ("E5 S", ["/skid vehicle:Hog cause:oil dice:1,8"], []),
    ],
)
def test_return_fire_is_offered_only_where_it_can_do_damage(hog, lines, labels):
    top = board("E7 N", hog, *lines)
    top.do("/fire vehicle:Viper target:Hog weapon:shell dice:1,1", spare=True)
    offers = top.rules.owed_offers(top.game, top.game.find("Hog"))
    assert [offer.label for offer in offers] == labels
    assert any("return fire" in duty.what for duty in top.rules.owed(top.game)) == bool(labels)


@pytest.mark.parametrize(("side", "weapons"), [("rear", []), ("left", ["flame"])])
def test_off_the_board_the_side_that_was_hit_answers(side, weapons):
    top = board().run("/map remove")
    top.do(f"/fire vehicle:Viper target:Hog weapon:shell range:2 side:{side} dice:1,1")
    offers = top.rules.owed_offers(top.game, top.game.find("Hog"))
    assert [each.values["weapon"] for each in offers if "weapon" in each.values] == weapons


@settings(max_examples=25)
@given(POSITIONS)
def test_a_shots_chances_are_those_of_the_rule(position):
    top = _set_up(*position, 0).run("/vehicle edit vehicle:Hog field:armour value:99")
    for shot in shots_at(top.game, *top.game.vehicles):
        odds = top.odds(f"/fire vehicle:Viper target:Hog weapon:{shot.weapon}").spreads
        assert odds["Hits"].get(True, 0) == shot.hits
        assert sum(damage * chance for damage, chance in odds["Damage"].items()) == shot.damage
