"""The league on the bot's map. The duellists are in cars 1 to 4, and phantoms in the rest."""

import pytest

from rules.ldb.mechanics.pay import earnings
from rules.text.refusals import Question
from tests.rules.carwars.arena.test_invariants import check_places
from tests.rules.ldb.test_rules import arena, car, entrant
from tests.support.tabletop import holds

pytestmark = pytest.mark.usefixtures("dealt_in_order")


def staged(speed=30, *places, **stock):
    """The first cars stand where they are put, in a square so large that the rest are far off."""
    top = arena(speed, **{"hc": 9} | stock).run("/arena new width:96 height:96")
    for number, (x, y, heading) in enumerate(places, 1):
        top.do(f"/arena place vehicle:'Car {number}' x:{x} y:{y} heading:{heading}")
    return top


def play(top, dice="", **orders):
    """Whoever has no order goes straight on, come what may, and flat out if still hidden."""
    for name in (each for each in top.game.latecomers if each not in orders):
        is_known = name in map(top.game.driver_name, top.game.entrants)
        top.do(f"/ldb order duellist:{name} speed:{'hold' if is_known else 'max'}")
    for name, order in orders.items():
        top.do(f"/ldb order duellist:{name} speed:hold {order}")
    return top.do(f"/ldb resolve {dice and f'dice:{dice}'}")


def place(top, number):
    x, y, heading = car(top, number).map_counter.pose
    return round(x, 2), round(y, 2), heading


def paid(top):
    return {
        number: sum for number in range(1, 13) if (sum := earnings(top.game, car(top, number).id))
    }


FAR = (20, 20, 0)


def test_the_bowl_deals_each_car_to_a_gate_and_one_action_plays_the_phase():
    top = arena().run("/ldb finish", "/ldb arena template:stock speed:30 layout:bowl")
    assert sorted(place(top, n)[2] for n in range(1, 13)) == list(range(0, 360, 30))
    holds(top.do("/ldb resolve"), round=1, phase=2, late=4, shots=0)
    assert (place(top, 1), top.game.stage) == ((15, 28.45, 0), "orders")
    assert all(entrant(top, n).hidden for n in range(1, 13))
    assert "finds the shots" in top.refused("/ldb ram type:fixed vehicle:1")


@pytest.mark.parametrize("speed", [0, 30, 100])
def test_twelve_cars_flat_out_into_the_centre_never_overlap(speed):
    top = arena(acceleration=15, armour=99).run("/ldb finish")
    top.do(f"/ldb arena template:stock speed:{speed} layout:bowl")
    for _ in range(18):
        if top.game.stage == "orders":
            play(top)
            check_places(top.game)
    events = [event for entry in top.entries for event in entry.events]
    assert len({event["vehicle"] for event in events if event["event"] == "collided"}) == 12


def test_cars_move_together_so_two_that_follow_closely_do_not_collide():
    top = staged(60, (40, 41.1, 0), (40, 40, 0))
    play(top)
    assert (place(top, 1), place(top, 2), top.entries[-1].dice) == ((40, 39.1, 0), (40, 38, 0), [])


def test_a_head_on_is_met_half_way_and_shared():
    top = staged(30, (40, 41, 0), FAR, (40, 39, 180))
    play(top, "1,1,1,1,1,1,1")
    assert (place(top, 1), place(top, 3)) == ((40, 40.5, 0), (40, 39.5, 180))
    assert paid(top) == {1: 850, 3: 850}  # half of 7 × $100 and of D3 × $50, from each


def test_a_t_bone_pays_whoever_struck_and_both_go_on_straight():
    top = staged(60, (40, 41.25, 0), FAR, (39.5, 40, 90))
    play(top, "1,1,1,1,1,1,1", Spark="move:'left 45 at 2'")
    assert (place(top, 1)[2], list(paid(top))) == (0, [1])


def test_whoever_turned_provoked_a_sideswipe_and_it_lasts_while_they_touch():
    top = staged(30, (40, 40, 0), FAR, (40.6, 40, 0))
    play(top, Comet="move:'drift left'")
    assert paid(top) == {3: 50}  # at one speed there is no damage, and a D1
    play(top)
    assert ("Long sideswipe" in top.said, paid(top)) == (True, {3: 100})
    play(top, Spark="move:'drift left'")
    assert (top.game.swipes, paid(top)) == ([], {3: 100})


GUN = "fire:machine-gun target:"


@pytest.mark.parametrize(
    ("target", "hit"), [("3", 3), ("nearest", 2), ("'4 or nearest'", 2), ("'Car 3 or nearest'", 3)]
)
def test_a_target_and_its_fallback(target, hit):
    top = staged(0, (40, 40, 0), (42, 40, 0), (40, 36, 0), (44, 40, 0))  # 2 hides 4
    play(top, "6,6,1", Spark=f"{GUN}{target}")
    assert [n for n in range(1, 5) if car(top, n).damage_in_all] == [hit]


def test_with_no_line_nothing_is_spent_and_the_nearest_spares_a_known_team_mate():
    top = staged(0, (40, 40, 0), (42, 40, 0), (40, 36, 0), (44, 40, 0))
    play(top, Spark=f"{GUN}4", Flint="fire:oil")
    assert (car(top, 1).weapons["turret-machine-gun"].shots, top.entries[-1].dice) == (20, [])
    play(top, "6,6,1", Spark=f"{GUN}nearest")
    assert (car(top, 3).damage_in_all, car(top, 2).damage_in_all) == (1, 0)


def test_shots_are_all_at_once_even_if_the_first_kills():
    top = staged(0, (40, 40, 0), FAR, (42, 40, 0), armour=0)
    play(top, "6,6,3,6,6,6,3,6", Spark=f"{GUN}3", Comet=f"{GUN}1")
    assert (entrant(top, 1).out, entrant(top, 3).out) == ("driver out", "driver out")


def test_a_real_dropper_spends_its_shots_and_its_mines_score():
    top = arena(hc=9)
    sheet = top.templates["stock"].sheet.replace(
        "weapons = [", 'weapons = [{weapon="minedropper",face="rear",shots=1},'
    )
    top.templates["stock"] = type(top.templates["stock"])(sheet, None)
    top.run(
        "/ldb finish",
        "/ldb arena template:stock speed:30 layout:open",
        "/arena new width:96 height:96",
    )
    top.run(
        "/arena place vehicle:'Car 1' x:40 y:40 heading:0",
        "/arena place vehicle:'Car 3' x:40 y:42 heading:0",
    )
    play(top, Spark="fire:mines")
    assert "no shots left" in top.refused("/ldb order duellist:Spark speed:hold fire:mines")
    play(top, "1,2,2,1,1,1,1")
    assert paid(top) == {1: 850}  # 4 below and 1 to each tyre, and a D1


def test_a_standing_order_is_sealed_anew_until_it_is_changed():
    top = staged(30, (40, 40, 0))
    play(top, Spark="move:'right 30' standing:true")
    assert "Spark" not in top.game.latecomers
    play(top)
    assert place(top, 1)[2] == 60
    play(top, Spark="")
    assert (place(top, 1)[2], "Spark" in top.game.latecomers) == (60, True)


def test_if_all_have_standing_orders_all_are_asked_once_a_second():
    top = staged()
    play(top, **dict.fromkeys(("Spark", "Flint", "Comet", "Anvil"), "standing:true"))
    assert [len(top.run("/next").game.latecomers) for _ in range(2)] == [0, 4]


def test_a_gm_orders_an_absent_team_in_public_and_cannot_probe_it():
    top = staged().run("/ldb assign team:Blues player:ben")
    assert "public:True" in top.refused("/ldb order duellist:Comet speed:max")
    assert "Only a GM" in top.refused("/ldb order duellist:Spark speed:max public:true", "ben")
    top.do("/ldb order duellist:Comet speed:max public:true")
    assert ("Car" in top.said, "Comet" in top.game.latecomers) == (False, False)
    top.do("/ldb order duellist:Anvil speed:100 public:true")
    assert "Car 4 is revealed" in top.said
    assert "Anvil" in top.game.latecomers


def test_the_arena_finishes_once_one_team_is_left():
    top = staged().run("/ldb leave duellist:Comet")
    assert (top.game.stage, car(top, 3).counter) == ("orders", None)
    play(top, Spark=f"{GUN}nearest")
    assert top.run("/ldb leave duellist:Anvil").game.stage == "paddock"
    assert top.run("/ldb arena template:stock").game.arena is None


def test_a_car_that_goes_nowhere_in_a_pile_up_has_no_speed_left_and_has_crashed():
    top = arena(acceleration=15, armour=99, hc=9).run("/ldb finish")
    top.do("/ldb arena template:stock speed:60 layout:bowl")
    while top.game.stage == "orders" and top.game.round < 5:
        stood = [place(top, n) for n in range(1, 13)]
        play(top)
        met = {e["vehicle"] for e in top.entries[-1].events if e["event"] == "collided"}
        for number, was in enumerate(stood, 1):
            if place(top, number) == was and car(top, number).id not in met:
                assert car(top, number).speed <= 20
    told = [line.text for entry in top.entries for line in entry.text.working]
    assert "is wedged, and stops" in told


def test_a_shot_with_no_chance_spends_nothing():
    top = staged(30, (40, 80, 0), FAR, (40, 40, 0))
    holds(play(top, Spark="fire:machine-gun target:3"), shots=0)


def test_a_revealed_car_can_be_named_by_its_driver():
    top = staged(30, (40, 44, 0), FAR, (40, 40, 0))
    assert "no vehicle called" in top.refused(
        "/ldb order duellist:Spark speed:hold fire:mg target:Comet"
    )
    play(top, Comet="move:'left 15'")
    holds(play(top, Spark="fire:machine-gun target:Comet"), shots=1)


def test_a_car_on_two_tyres_is_a_kill_as_it_brakes_to_a_stop_though_it_is_then_shunted():
    top = staged(20, (40, 40, 0), FAR, (40, 41.1, 0))
    for tyre in ("front-left-tyre", "front-right-tyre"):
        top.do(f"/damage vehicle:'Car 1' part:{tyre} amount:99")
    top.run("/ldb order duellist:Spark speed:0", "/ldb resolve")
    assert (entrant(top, 1).out, car(top, 1).speed) == ("wheels lost", 0)


def test_a_ramp_lifts_no_side_without_the_advanced_maneuvers():
    top = staged(30, (40, 40, 0)).run("/arena ramp x:40.85 y:39.5 heading:0")
    play(top)
    assert (place(top, 1), car(top, 1).stance) == ((40, 39, 0), "")


def test_flat_out_stops_at_the_stock_cars_own_top_speed():
    top = staged(55, acceleration=15, more="fittings = {top-speed = 60}")
    play(top)
    assert car(top, 1).speed == 60


def test_a_dead_duellist_keeps_their_name_once_a_recruit_has_stepped_in():
    top = staged().run("/damage vehicle:'Car 1' part:driver amount:9", "/ldb finish")
    assert "Spark" not in [each.name for each in top.game.duellists]
    assert top.rules.called(top.game, car(top, 1)) == "Spark of Reds"


def test_standing_alone_keeps_to_the_order_that_is_sealed():
    top = staged(30, (40, 40, 0))
    top.run("/ldb order duellist:Spark speed:hold move:'right 30'")
    top.run("/ldb order duellist:Spark standing:true", "/ldb resolve", "/ldb resolve")
    assert place(top, 1)[2] == 60


def test_a_gun_with_no_target_asks_for_one():
    top = staged(0, (40, 40, 0), FAR, (40, 36, 0))
    with pytest.raises(Question) as asked:
        play(top, Spark="fire:machine-gun")
    assert "Car 1" not in asked.value.answers
    play(top, "6,6,1", Spark=f"{GUN}'{asked.value.answers['Car 3']}'")
    assert car(top, 3).damage_in_all == 1
