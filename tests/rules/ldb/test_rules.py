"""The league's rules, with the duellists in cars 1 to 4 and phantoms in the rest."""

from fractions import Fraction

import pytest

from rules.ldb.mechanics.pay import earnings
from rules.ldb.state import League
from rules.referee.store import Template
from tests.support.tabletop import Tabletop, holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")

DUELLISTS = ["Spark", "Flint", "Comet", "Anvil"]  # a driver and a gunner, twice
CHART = """2.5 1/4 0 0; 5 1/2 0 0; 10 1 0 0; 15 1 0 1/2; 20 1 0 1; 25 1 1/2 1; 30 1 1 1; 35 3/2 1 1;
    40 2 1 1; 45 2 1 3/2; 50 2 1 2; 55 2 3/2 2; 60 2 2 2"""


def arena(speed=20, *lines, hc=3, acceleration=0, armour=50, more=""):
    """Nobody accelerates unless a test asks, and specialities start at level 0."""
    top = Tabletop("/game start game:ldb", "/ldb setting name:speciality-level value:0", *lines)
    sheet = f"""name = "stock"
            body = "sedan"
            hc = {hc}
            weight = 5000
            acceleration = {acceleration}
            weapons = [
                {{weapon = "machine-gun", face = "top"}}, {{weapon = "flamethrower", face = "top"}}
            ]
            boxes = {{front = {armour}, rear = {armour}, left = {armour}, right = {armour}}}
            {more}"""
    top.templates = {"stock": Template(sheet, None)}
    return top.run(
        "/ldb team name:Reds first:Spark second:Flint",
        "/ldb team name:Blues first:Comet second:Anvil",
        f"/ldb arena template:stock speed:{speed} droppers:oil",
    )


def reveal(top, dice="", **orders):
    for name in DUELLISTS:
        if name in [duellist.name for duellist in top.game.racing]:
            top.do(f"/ldb order duellist:{name} speed:max {orders.get(name, '')}")
    return top.run(f"/next {dice}")


def phase(top, **orders):
    return reveal(top, **orders).run("/next")


def car(top, number):
    return top.game.find(f"Car {number}")


def entrant(top, number):
    return top.game.entrants[car(top, number).id]


def shot(number, dice, side="left"):
    return f"/ldb shot vehicle:{number} range:1 side:{side} dice:{dice}"


AT_9 = "fire:machine-gun target:9"


@pytest.mark.parametrize("row", CHART.split(";"))
def test_the_printed_chart(row):
    speed, *phases = map(Fraction, row.split())
    assert League.chart(speed) == phases


@pytest.mark.parametrize(
    ("hc", "level", "statuses"), [(2, 0, [-3, -2, -1]), (2, 1, [-2, 0, 2, 2]), (3, 0, [-3, -1, 0])]
)
def test_recovery(hc, level, statuses):
    top = arena(10, f"/ldb setting name:speciality-level value:{level}", hc=hc)
    reveal(top, Spark="move:'drift left'").run(
        f"/ldb hazard vehicle:1 difficulty:{hc + 3}", "/next"
    )
    found = [car(top, 1).handling] + [car(phase(top), 1).handling for _ in statuses[1:]]
    assert (found, car(top, 1).hc) == (statuses, hc)


def test_acceleration_is_halved_and_phantoms_go_flat_out():
    top = arena(10, acceleration=5)
    assert "0 to 12½" in top.refused("/ldb order duellist:Spark speed:15")
    assert "steps" in top.refused("/ldb order duellist:Spark speed:11")
    assert [each.speed for each in reveal(top).game.vehicles] == [12.5] * 12
    assert all(each.hidden for each in top.game.entrants.values())


@pytest.mark.parametrize(
    "order", ["speed:hold", "move:'left 15'", AT_9, "fire:oil", "fire:bail-out"]
)
def test_anything_but_flat_out_and_straight_reveals_the_driver(order):
    top = reveal(arena(acceleration=5), Comet=order)
    assert [number for number in range(1, 13) if not entrant(top, number).hidden] == [3]
    assert "Comet of Blues" in top.said


def test_a_latecomer_holds_speed_unless_that_would_unmask_them():
    top = phase(arena(acceleration=5), Flint="fire:oil").run("/ldb order duellist:Spark speed:max")
    assert "Flint, Comet and Anvil" in top.refused("/next")
    assert "Late: Flint, Comet and Anvil" in top.run("/ldb resolve").said
    assert [each.speed for each in top.game.vehicles[:5]] == [25, 22.5, 25, 25, 25]
    assert [bool(entrant(top, n).hidden) for n in (1, 2, 3, 4)] == [True, False, True, True]


def test_two_maneuvers_need_two_inches():
    top, allowed = arena(45), []
    for _ in range(3):
        allowed.append(
            top.allows("/ldb order duellist:Spark speed:hold move:'left 15' then:'drift right'")
        )
        phase(top)
    assert allowed == [True, False, False]


def test_a_braking_car_goes_straight_for_its_first_inch():
    assert "first inch" in arena(35).refused("/ldb order duellist:Spark speed:30 move:'left 15'")
    assert "In inch 2" in reveal(arena(45), Spark="speed:40 move:'left 15'").said
    assert "In inch 1" in reveal(arena(45), Spark="move:'left 15'").said


def test_a_hazard_spoils_the_aim_and_a_maneuver_does_not():
    top = reveal(arena(), Spark=f"move:'bend 45 left' {AT_9}")
    top.do("/ldb hazard vehicle:1 difficulty:2")
    before = top.table
    assert not top.do(shot(1, "4,4"))["hit"]
    top.table = before
    assert top.do(shot(1, "4,5,1"))["hit"]  # to-hit 7 needs a 9


def test_a_weapon_fires_every_phase_with_no_bonus_for_keeping_on():
    top = arena()
    for _ in range(4):
        assert "shot" in reveal(top, Spark=AT_9).refused("/next")
        assert top.do(shot(1, "1,2"))["to_hit"] == 3
        top.do("/next")


def test_only_the_worst_hazard_of_a_phase_is_taken():
    top = reveal(arena(60, hc=4), Spark=AT_9)
    top.run(
        shot(1, "6,6,6"), "/ldb ram type:t-bone vehicle:9 target:10 side:left dice:1,1,1,1,1,1,1"
    )
    assert [hit.hazard for hit in entrant(top, 9).hits] == [2, 3]
    assert car(top.run("/next"), 9).handling == 4 - 3 + 2


@pytest.mark.parametrize(
    ("extinguisher", "die", "burning"),
    [
        ("standard", 2, False),
        ("standard", 3, True),
        ("improved", 3, False),
        ("portable", 2, True),
        ("portable", 1, False),
    ],
)
@pytest.mark.parametrize(
    ("rule", "hurt"), [("one-or-three", [1, 1, 0, 0]), ("one-to-three", [1, 1, 0, 1])]
)
def test_burning(extinguisher, die, burning, rule, hurt):
    top = arena(20, f"/game rule name:burn value:{rule}", more=f'extinguisher = "{extinguisher}"')
    reveal(top, Spark="fire:flamethrower target:9").do(shot(1, "6,6,1,1", "top"), spare=True)
    top.do(f"/next dice:2,2,1,3,4,2{',6' * 10},{die}")
    tracks = car(top, 9).tracks
    assert [tracks[face].damage for face in ("front", "rear", "left", "right")] == hurt
    assert car(top, 9).burning == burning


def test_two_lost_wheels_are_a_kill_only_once_it_stops():
    top = arena(5).run(
        *(f"/damage vehicle:'Car 1' part:front-{side}-tyre amount:9" for side in ("left", "right"))
    )
    reveal(top, dice="dice:6,6").do("/next")
    assert entrant(top, 1).out == ""
    assert entrant(reveal(top, Spark="speed:0"), 1).out == "wheels lost"


@pytest.mark.parametrize(
    ("dice", "skill", "out", "dead"),
    [
        ("1", -1, "", False),
        ("2", -2, "", False),
        ("3", -2, "driver out", False),
        ("5,2", -2, "driver out", True),
        ("5,3", -2, "driver out", False),
    ],
)
def test_wounds_and_the_death_roll(dice, skill, out, dead):
    top = reveal(arena(armour=0), Spark="fire:machine-gun target:3")
    top.run(shot(1, f"6,6,{dice}", "rear"), "/next")
    assert (car(top, 3).gunner_skill, entrant(top, 3).out, entrant(top, 3).dead) == (
        skill,
        out,
        dead,
    )


def test_bailing_out_takes_three_actions_and_the_belt_goes_first():
    top = arena(20)
    assert "straight" in top.refused(
        "/ldb order duellist:Spark speed:max fire:bail-out move:'left 15'"
    )
    reveal(top, Spark="fire:bail-out").do("/ldb ram type:head-on vehicle:1 target:9 dice:1,1,1,3")
    assert (top.left("Car 1", "driver"), top.left("Car 9", "driver")) == (2, 3)  # 10 mph is d6 − 2
    phase(top.run("/next"), Spark="fire:bail-out")
    assert entrant(reveal(top, Spark="fire:bail-out"), 1).out == "bailed out"


def test_the_best_sources_share_the_pay():
    top = arena(20, "/ldb setting name:damage-pay value:60", "/ldb setting name:hazard-pay value:0")
    reveal(top, Spark=AT_9, Flint=AT_9, Comet=AT_9)
    top.run(shot(1, "6,6,2"), shot(2, "6,6,1"), shot(3, "6,6,2"), "/next")
    assert [earnings(top.game, number) for number in (1, 2, 3)] == [150, 0, 150]


@pytest.mark.parametrize(
    ("ram", "paid"), [("head-on dice:1,1,1", [400, 400]), ("t-bone side:left dice:3", [350, 0])]
)
def test_a_head_on_pays_both_and_any_other_collision_its_cause(ram, paid):
    top = reveal(arena()).run(f"/ldb ram vehicle:1 target:3 type:{ram}", "/next")
    assert [earnings(top.game, number) for number in (1, 3)] == paid


def test_a_long_sideswipe_does_damage_each_phase():
    top = reveal(arena(), Spark="speed:10")
    top.run("/ldb ram type:sideswipe vehicle:9 target:1 side:left long:true dice:6", "/next")
    reveal(top).run("/next dice:5")
    reveal(top).run("/ldb separate vehicle:1", "/next")
    assert top.left("Car 1", "left") == 50 - 2 - 1


def test_droppers_go_before_guns():
    said = reveal(arena(), Spark=AT_9, Anvil="fire:oil").said
    assert said.index("drops Oil 1") < said.index("To resolve")


def test_the_end_of_a_run():
    top = reveal(
        arena(armour=0),
        Spark="fire:machine-gun target:3",
        Flint="fire:machine-gun target:1",
        Comet=AT_9,
    )
    top.run(
        shot(3, "6,6,1", "front"), shot(1, "6,6,5,1", "rear"), shot(2, "6,6,1", "front"), "/next"
    )
    # Spark doubles $500 + $100 for the D2 of a wound. Flint hit a team-mate. Comet died.
    holds(top.do("/ldb finish"), scores=[1200, 150])
    spark, flint, recruit, anvil = top.game.duellists
    assert (flint.points, spark.points) == ({"driver": 1, "gunner": 2}, {"driver": 2, "gunner": 1})
    assert [each.prestige for each in (spark, recruit, anvil)] == [2, 0, 1]
    assert top.allows(f"/ldb recruit duellist:'{recruit.name}' name:Ember")


def test_the_stock_cars_cannot_be_changed_or_claimed():
    top = arena()
    for line in ("edit field:hc value:9", "assign", "remove"):
        assert "stock car" in top.refused(f"/vehicle {line} vehicle:'Car 1'")
    assert "GM" in top.refused("/repair vehicle:'Car 1' part:front amount:1", by="ann")


def test_the_advanced_maneuvers_are_a_house_rule():
    order = "/ldb order duellist:Spark speed:max move:'left 15 skid'"
    assert "house rule" in arena(70).refused(order)
    top = arena(70, "/game rule name:advanced-maneuvers value:on")
    assert '= ½"' in reveal(top, "dice:1", Spark="move:'left 15 skid'").said


def test_a_driver_who_has_jumped_out_or_left_cannot_be_hurt():
    top = phase(phase(arena(armour=0), Spark="fire:bail-out"), Spark="fire:bail-out")
    reveal(top, Spark="fire:bail-out", Comet="fire:machine-gun target:1").do(
        shot(3, "6,6,6", "rear")
    )
    assert top.left("Car 1", "driver") == 3
    assert "left" in top.run("/ldb leave duellist:Flint").refused(
        "/ldb ram type:head-on vehicle:3 target:2"
    )


def test_team_mates_earn_nothing_from_a_head_on():
    top = reveal(arena()).run("/ldb ram vehicle:1 target:2 type:head-on dice:3,3,3", "/next")
    holds(top.do("/ldb finish"), scores=[0, 0])


def test_an_overturned_car_is_a_kill():
    top = reveal(arena()).run("/ldb hazard vehicle:1 difficulty:9 dice:1,3,3,1,4,4", "/next")
    assert entrant(phase(phase(top)), 1).out == "overturned"


def test_an_unbelted_drivers_wound_is_a_hazard_and_is_paid_for():
    top = reveal(arena(60), Spark="fire:bail-out")
    top.do("/ldb ram type:t-bone vehicle:3 target:1 side:left dice:1,1,1,1,1,1,1,2")
    (hit,) = top.game.entrants[1].hits
    assert top.left("Car 1", "driver") == 1
    assert (hit.hazard, hit.damage) == (2, 50 - top.left("Car 1", "left") + 2)


def test_a_car_stranded_by_a_collision_is_a_kill_at_once():
    top = reveal(arena(10))
    for tyre in ("front-left-tyre", "front-right-tyre"):
        top.do(f"/damage vehicle:'Car 3' part:{tyre} amount:99")
    assert not top.game.entrants[3].out
    top.do("/ldb ram type:fixed vehicle:3 dice:1")
    assert top.game.entrants[3].out == "wheels lost"


def test_a_plant_destroyed_between_phases_never_moves_again():
    top = arena(30, acceleration=10).run("/damage vehicle:'Car 3' part:plant amount:99")
    assert "Car 3 is a kill" in top.run("/ldb resolve").said.splitlines()[1]


def test_damage_from_mines_is_paid_for_and_can_kill():
    top = reveal(arena(10))
    top.do("/ldb hazard vehicle:3 difficulty:1 by:1 damage:5 part:driver dice:2")
    assert top.game.entrants[3].dead  # at −2 DP, on a die of 2
    top.do("/next")
    assert [paid.points for paid in top.game.ledger if paid.cause == "damage"] == [5]


@pytest.mark.parametrize("move", ["straight", "left 90"])
def test_no_refusal_turns_on_a_sealed_order(move):
    top = arena(60)
    top.do(f"/ldb order duellist:Spark speed:max move:'{move}' then:'{move}' fire:oil")
    assert top.refused("/ldb resolve dice:9") == "A d6 shows 1 to 6, so it cannot be 9."
    top.do("/ldb resolve dice:1", spare=True)
    rolls = [die.roll for die in top.entries[-1].dice]
    if move == "straight":
        assert rolls == []
    else:  # the 1 loses control, and the bot rolls the crash
        assert (rolls[0], all(rolls[1:]), "I rolled" in top.said) == (None, True, True)
        assert len(rolls) > 2


def test_a_sealed_drop_on_a_full_board_is_no_refusal(monkeypatch):
    monkeypatch.setattr("rules.ldb.mechanics.drops.MOST_MARKERS", 0)
    assert "holds only" in reveal(arena(), Spark="fire:oil").said


def test_a_head_on_into_a_wreck_pays_nobody():
    top = reveal(arena(40))
    top.run("/damage vehicle:'Car 3' part:driver amount:3", "/next")
    reveal(top).run("/ldb ram type:head-on vehicle:1 target:3 dice:3,3,3", "/next")
    assert top.game.ledger == []


def test_the_ledger_keeps_to_what_was_scored_after_a_team_mates_death():
    top = reveal(arena(armour=0), Spark="fire:machine-gun target:2")
    top.run(
        "/damage vehicle:'Car 2' part:driver amount:2", f"{shot(1, '6,6,6,6,1')}", "/ldb finish"
    )
    assert entrant(top, 2).dead
    assert (top.game.teams[0].total, earnings(top.game, car(top, 1).id)) == (0, 0)


def test_a_mine_that_kills_is_one_hazard_paid_once():
    top = reveal(arena()).run("/ldb hazard vehicle:1 difficulty:3 by:3 damage:3 part:driver")
    assert ("keeps control" in top.said, "driver is out" in top.said) == (False, True)
    top.run("/next")
    assert [(each.cause, each.points) for each in top.game.ledger] == [("damage", 3), ("hazard", 3)]


def test_two_cars_that_shoot_each_other_aim_alike():
    top = reveal(arena(), Spark="fire:machine-gun target:3", Comet="fire:machine-gun target:1")
    assert top.do(shot(1, "6,6,6"))["to_hit"] == top.do(shot(3, "6,6,6"))["to_hit"]


def test_a_tyre_that_is_shot_off_joins_the_one_hazard_and_pays_for_it():
    top = reveal(arena(hc=3), Spark=AT_9).run(f"{shot(1, '6,6,6,1')} aim:tyre")
    assert (entrant(top, 9).worst_hazard, "takes D6" in top.said) == (6, False)
    assert ("hazard", 6) in [(each.cause, each.points) for each in top.run("/next").game.ledger]


def test_finishing_waits_for_the_shots_and_leaves_no_oil_behind():
    top = reveal(arena(), Spark=AT_9, Comet="fire:oil")
    assert "Resolve the shot of Car 1" in top.refused("/ldb finish")
    assert top.run("/ldb no-shot vehicle:1", "/ldb finish").game.markers == []


def test_damage_by_hand_past_the_last_dp_rolls_for_death():
    assert entrant(arena().run("/damage vehicle:'Car 1' part:driver amount:9"), 1).dead


def test_a_car_reverses_from_rest_for_one_more_d():
    top = arena(0, acceleration=20)
    reveal(
        top.run(
            "/ldb order duellist:Spark speed:'reverse 10' move:'left 15'", "/ldb resolve", "/next"
        )
    )
    assert (top.game.is_reversing(car(top, 1)), car(top, 1).speed) == (True, 20)
    assert "must stop" in arena().refused("/ldb order duellist:Spark speed:-5")


def test_stunts_take_the_house_rule():
    line = "/ldb order duellist:Spark speed:hold move:'two wheel left'"
    assert "advanced-maneuvers" in arena().refused(line)
    top = arena(20, "/game rule name:advanced-maneuvers value:on", hc=6).run(line, "/ldb resolve")
    assert (car(top, 1).raised_side, car(top, 1).handling) == ("left", 1)


def test_sand_slows_recovery():
    top = arena().run("/ldb finish", "/ldb arena template:stock speed:20 surface:off-road")
    assert car(phase(top, Spark="move:'left 15'"), 1).handling == -2  # HC 0 there, and D1 + 1
