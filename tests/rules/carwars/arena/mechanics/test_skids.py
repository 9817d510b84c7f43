"""Skids of all three kinds, by the source text and the rulebook, with and without a map."""

from fractions import Fraction

import pytest

from rules.carwars import events
from tests.rules.carwars.arena.mechanics.test_moves import STRAIGHT, ace
from tests.rules.carwars.arena.screens.test_planner import plan
from tests.rules.carwars.arena.staging import place
from tests.rules.carwars.mechanics.test_duel import car, damage, duel
from tests.rules.ldb import support as ldb
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")

TYRE, BEND = "rear-left-tyre", "/carwars maneuver type:bend angle:90"


def worn(vehicle):
    return vehicle.tracks[TYRE].damage


@pytest.mark.parametrize(
    ("surface", "y", "dice", "inches"),
    [
        ("gravel", 7.2, "2,2", 0.75),
        ("oil", 7.2, "2,2", 1),
        ("ice", 7.2, "2,2", 1.5),
        ("ice", 6.5, "2,2", 0.5),  # past the dry skid's end
        ("oil", 11.3, "1,1", 0.5),  # only where control was lost
    ],
)
def test_a_minor_skid_is_stretched_by_what_it_slides_over(surface, y, dice, inches):
    patch = f"/arena patch surface:{surface} x:10 y:{y} length:2 width:2"
    top = ace(50, then=[patch, "/vehicle edit field:handling value:-3"])
    holds(top.do(f"/drive move:'right 15' dice:1,{dice}"), crash="minor-skid", inches=inches)


def test_oil_that_falls_in_the_way_of_an_owed_skid_stretches_it():
    top = ace(50, "hc:0", then=["/drive move:'right 90' dice:1,1,2"])  # a severe skid, 1"
    top.run("/arena counter kind:oil x:10.75 y:8.2", "/next", "/next", STRAIGHT)
    assert (car(top).skid_owed, worn(car(top))) == (1, 2 + 1)


def test_a_severe_skid_that_takes_all_of_20_mph_is_still_made():
    """The dice show 6, less 2 for 20 mph and 3 more for D6."""
    table = duel("body:sedan hc:0 speed:20")
    holds(table.do("/carwars maneuver type:tight-bend dice:1,3,3"), inches=1, speed=0)

    top = ace(20, "hc:0")
    holds(top.do("/drive move:'right 90' dice:1,3,3"), crash="severe-skid", speed=0, y=9.25)
    holds(top.run("/next").do(STRAIGHT), x=10.75, y=8.25, heading=90)
    assert (place(top.run(*["/next"] * 5)), worn(car(top))) == ((10.75, 8.25, 90), 2)

    league = ldb.staged(20, ldb.FAR, hc=0)
    ldb.play(league, "1,3,3", Spark="move:'right 90'")
    ldb.play(league)
    assert (ldb.place(league, 1), ldb.car(league, 1).speed) == ((20.75, 18.25, 90), 0)


@pytest.mark.parametrize("dice", [("1,2,2,1", "1,1,1,6"), ("1,1,1,6", "1,3,3,1")])
def test_of_a_major_and_a_minor_fishtail_the_major_is_made(dice):
    top = ace(50, "hc:0", then=[STRAIGHT, f"/carwars hazard difficulty:3 dice:{dice[0]}"])
    top.run(f"/carwars hazard difficulty:1 dice:{dice[1]}", "/next")
    holds(top.do(STRAIGHT), heading=30)


def test_an_intentional_skid_and_its_braking_are_one_roll():
    """D1 for the bend, D2 for the skid and D2 for 20 mph."""
    typed = "/carwars maneuver type:bend angle:15 skid:True brake:20"
    for top, line in (
        (duel("body:sedan hc:3 speed:60"), typed),
        (ace(60), f"{typed} side:right"),
        (ace(60), "/drive move:'right 15 skid' speed:50"),
    ):
        holds(top.do(f"{line} dice:1"), difficulty=5, handling=-2, speed=40)
        assert len(top.events(events.Tested)) == 1
    league = ldb.staged(60, ldb.FAR, hc=3).run("/game rule name:advanced-maneuvers value:on")
    league.run("/ldb order duellist:Spark speed:50 move:'right 15 skid'", "/ldb resolve dice:1")
    assert [each.difficulty for each in league.events(events.Tested) if each.vehicle == 1] == [5]


def test_the_braking_is_still_made_where_a_hazard_prevents_the_skid():
    """The obstacle's D3 is lost on a 1, and the fishtail leaves nothing to steer."""
    top = ace(70, "hc:0", then=["/arena counter kind:obstacle x:10 y:9"])
    top.do("/drive move:'right 15 skid at 2' speed:60 dice:1,1,1,1,1,1,1,1")
    assert (car(top).speed, place(top)) == (60, (10, 8, 0))


@pytest.mark.parametrize(
    ("began", "now", "legal"), [(40, 35, False), (15, 20, False), (35, 15, False), (35, 30, True)]
)
def test_a_bootlegger_takes_a_turn_that_began_at_its_speed(began, now, legal):
    change = f"/carwars speed speed:{now}"
    table = duel(f"body:sedan hc:9 speed:{began}").run(change)
    assert table.allows("/carwars maneuver type:bootlegger") == legal
    assert table.run(*["/next"] * 5).allows("/carwars maneuver type:bootlegger") == (now >= 20)
    assert ace(began).allows(f"/drive move:'bootlegger left' speed:{now}") == legal
    assert ace(began, then=[change]).allows("/drive move:'bootlegger left'") == legal
    if now < began:
        at_once = f"/carwars maneuver type:bootlegger brake:{began - now}"
        assert duel(f"body:sedan hc:9 speed:{began}").allows(at_once) == legal
    else:
        league = ldb.staged(began, ldb.FAR, acceleration=10)
        assert not league.allows(f"/ldb order duellist:Spark speed:{now} move:'bootlegger left'")


# From p12: the length, and its D, aim, loss of speed and damage to each tyre.
CONTROLLED = [
    ("1/4", 0.25, 1, -1, 0, 0),
    ("1/2", 0.5, 2, -3, 5, 0),
    ("3/4", 0.75, 3, -6, 5, 1),
    ("1", 1, 4, None, 10, 2),
]


@pytest.mark.parametrize(("typed", "far", "more", "aim", "mph", "tyres"), CONTROLLED)
def test_a_controlled_skid_is_made_in_the_next_move(typed, far, more, aim, mph, tyres):
    table = duel("body:sedan hc:9 speed:50")
    facts = table.do(f"{BEND} controlled_skid:{typed}")
    holds(facts, difficulty=6 + more, speed=50)
    top = ace(50, "hc:9")
    holds(top.do(f"/drive move:'right 90 skid {typed}'"), difficulty=6 + more, x=10.75, y=9.25)
    assert (worn(car(table)), worn(car(top)), car(top).speed) == (0, 0, 50)
    holds(top.run("/next").do(STRAIGHT), x=11.75 - far, y=9.25 - far, heading=90)
    assert car(table.run("/next")).slid == far

    on_a_map, off_it = ldb.staged(30, ldb.FAR), ldb.arena(30, hc=9)
    ldb.play(on_a_map, Spark=f"move:'right 90 skid {typed}'")
    ldb.play(on_a_map)
    assert ldb.place(on_a_map, 1) == (21.75 - far, 19.25 - far, 90)
    ldb.reveal(ldb.phase(off_it, Spark=f"move:'right 90 skid {typed}'"))
    for each, was in (
        *((car(game), 50) for game in (table, top)),
        *((ldb.car(game, 1), 30) for game in (on_a_map, off_it)),
    ):
        assert (each.aim, each.speed, worn(each)) == (aim, was - mph, tyres)


def test_a_controlled_skid_is_not_made_once_control_is_lost():
    """D10 is lost on a 1, and the dice show 2, with 1 for 50 mph, 7 for D10 and 9 of skill."""
    top = ace(50, "hc:3", "skill:9")
    holds(top.do("/drive move:'right 90 skid 1' dice:1,1,1"), crash="trivial-skid")
    holds(top.run("/next").do(STRAIGHT), x=11.5, y=9)
    assert (car(top).next_skid, damage(top, "Ace")) == (None, {})


def test_a_half_move_holds_only_half_an_inch_of_a_controlled_skid():
    top = ace(15, "hc:9", then=["/drive move:'right 90 skid 3/4'", "/next", "/next"])
    holds(top.do(STRAIGHT), x=10.75, y=8.75)
    table = car(duel("body:sedan hc:9 speed:15").run(f"{BEND} controlled_skid:3/4", *["/next"] * 2))
    assert (table.slid, table.skid_owed) == (0.5, 0.25)


def test_the_speed_that_a_skid_costs_does_not_shorten_its_move():
    """As in the book's figure 5, ¾" of skid and then ¼" ahead, though 15 mph is a half move."""
    top = ace(20, "hc:9", then=["/drive move:'right 90 skid 3/4'", "/next", "/next"])
    holds(top.do(STRAIGHT), x=11, y=8.5, speed=15)
    table = duel("body:sedan hc:9 speed:20").run(f"{BEND} controlled_skid:3/4", "/next")
    holds(table.do("/next"), moves=[1])
    assert table.rules.owed(table.game)[0].what == 'skid ¾", then move ¼"'


def test_a_controlled_skid_has_odds_and_the_planner_tells_its_cost():
    """D3 and D3 take HC 3 to −3, which needs a 2 at 50 mph."""
    top = ace(50)
    _, lines = plan(top, "left 45 skid 3/4")
    assert lines["Control"] == "83% to keep it; difficulty 6, handling 3 → −3"
    assert 'skids ¾"' in lines["After that"]
    assert lines["The skid"] == "−6 to aimed fire, 5 mph slower, 1 damage to each tyre"
    odds = top.odds("/drive move:'left 45 skid 3/4'")
    assert odds.spreads["Keeps control"][True] == Fraction(5, 6)


@pytest.mark.parametrize("skid", ["skid", "skid 1/2"])
def test_in_ldb_no_second_maneuver_follows_a_skid(skid):
    league = ldb.arena(60, "/game rule name:advanced-maneuvers value:on")
    order = "/ldb order duellist:Spark speed:hold"
    assert "skid" in league.refused(f"{order} move:'left 15 {skid}' then:'right 15'")
    assert league.allows(f"{order} move:'right 15' then:'left 15 {skid}'")
