"""Plans in LDB, where each seals an order a phase, and a hidden car must stay so."""

from rules.carwars.events import Drove, Fired
from rules.core.events import Collided, Dropped
from tests.support.planning import DUELLISTS, keys_of, league

SPREAD = [(10, 60, 0), (30, 60, 0), (50, 60, 0), (70, 60, 0)]
SEEN = "moves:straight speed:20 fire:hold"  # easing off reveals it


async def plan(room, rest="moves:straight turns:1", **own):
    for name, by in DUELLISTS.items():
        if terms := own.get(name, rest):
            await room.do(f"/plan vehicle:{name} {terms}", by)


def hidden(room, name):
    return bool(room.game.entrants[room.car(name).id].hidden)


async def test_a_hidden_car_goes_flat_out_holds_its_fire_and_stays_hidden():
    room = await league((10, 60, 0), (30, 60, 0), (11, 54, 0))
    said = (await room.do("/plan vehicle:Spark moves:straight turns:1", "ann")).aside
    assert all(each in said for each in ("flat out", "holding its fire", "stays hidden"))
    await plan(room, Spark="")
    assert (room.clock, room.up) == ((2, 1), ["Reds", "Blues"])
    assert all(hidden(room, name) for name in DUELLISTS)
    assert len({car.speed for car in room.game.vehicles}) == 1


async def test_the_planner_says_what_would_reveal_a_car():
    room = await league(*SPREAD)
    said = (await room.do("/plan vehicle:Spark moves:'left 15' fire:40%", "ann")).aside
    assert "reveal it by steering or firing" in said


async def test_a_hidden_car_is_not_asked_early_and_does_not_crash():
    room = await league(*SPREAD)
    await plan(room, Anvil="", Spark="moves:'9x straight'")
    await room.run("/arena wall x:5 y:56 to_x:15 to_y:56")
    await room.do("/plan vehicle:Anvil moves:straight turns:1", "ben")
    assert (room.clock, room.events(Collided)) == ((2, 1), [])


async def test_a_hidden_car_makes_a_listed_turn_that_hits_nothing_whatever_may_cross_it_later():
    room = await league((70, 40, 0), *SPREAD[:3], mph=70)
    await plan(room, Spark="moves:'left 90' speed:70")
    assert next(each for each in room.events(Drove) if each.vehicle == 1).poses[-1].heading == 270


async def test_same_again_renews_both_of_a_teams_plans():
    room = await league(*SPREAD)
    await plan(room)
    asked = room.page
    said = (await room.tap("Same again", "ann", asked)).aside
    assert ("Spark" in said, "Flint" in said, room.up) == (True, True, ["Blues"])
    await room.tap("Same again", "ben", asked)
    assert room.clock == (3, 1)


async def test_a_revealed_car_is_asked_at_once_and_only_its_owner_hears_why():
    room = await league(*SPREAD)
    await plan(room, Anvil="", Spark="moves:'left 15, 3x straight' speed:20")
    await room.run("/arena wall x:5 y:57.2 to_x:15 to_y:57.2")
    await room.do("/plan vehicle:Anvil moves:straight", "ben")
    assert "Spark" in room.said
    assert "would hit" not in room.said
    assert "would hit a wall" in await room.planner("ann", "Spark")
    assert not room.events(Collided)


async def test_a_loss_stops_a_revealed_car_at_the_next_second():
    room = await league(*SPREAD)
    await plan(room, f"{SEEN} turns:9", Anvil=f"{SEEN} turns:1")
    await room.do("/damage vehicle:'Car 1' part:left amount:30")
    await room.do(f"/plan vehicle:Anvil {SEEN}", "ben")
    assert (room.clock, room.up, "breached" in room.said) == ((3, 1), ["Reds"], False)
    assert "breached" in await room.planner("ann", "Spark")


async def test_a_list_that_has_lost_control_is_not_asked_about_until_the_next_second():
    room = await league((70, 40, 0), *SPREAD[:3], mph=80)
    await plan(room, "moves:straight", Spark="moves:'left 90, left 30, left 15' speed:80")
    assert room.clock == (2, 1)
    assert "lost control" in await room.planner("ann", "Spark")


async def test_ask_asks_a_revealed_car_about_a_likely_shot_and_never_a_hidden_one():
    places = (10, 60, 0), (30, 60, 0), (10, 56.5, 0), (31.5, 56, 0)
    room = await league(*places)
    asks = "moves:straight fire:ask turns:1"
    await plan(room, f"{SEEN} turns:1", Spark=f"{asks} speed:20", Flint=asks)
    assert (room.clock[0], "Spark" in room.said, "Flint" in room.said) == (1, True, False)


async def test_an_order_replaces_a_plans_for_that_phase_alone():
    room = await league(*SPREAD)
    await plan(room, f"{SEEN} turns:1", Anvil="")
    await room.do("/ldb order duellist:Spark speed:hold move:'left 15'", "ann")
    await room.do(f"/plan vehicle:Anvil {SEEN} turns:1", "ben")
    assert (room.clock, room.car("Spark").map_counter.pose.heading) == ((2, 1), 345)


async def test_changing_or_dropping_a_plan_takes_back_the_order_that_it_sealed():
    room = await league(*SPREAD)
    await plan(room, Anvil="", Spark="moves:'left 15'", Flint="moves:'left 15'")
    await room.do("/plan vehicle:Spark moves:'right 15'", "ann")
    await room.do("/plan vehicle:Flint moves:none", "ann")
    await room.do("/plan vehicle:Anvil moves:straight turns:1", "ben")
    assert (room.clock, room.up) == ((1, 1), ["Reds"])
    await room.do("/plan vehicle:Flint moves:straight", "ann")
    assert [room.car(name).map_counter.pose.heading for name in ("Spark", "Flint")] == [15, 0]


async def test_a_drop_is_made_once_in_its_phase():
    room = await league(*SPREAD)
    await plan(room, "moves:straight turns:2", Spark="drop:'oil phase 3' turns:2")
    assert (room.clock, len(room.events(Dropped))) == ((3, 1), 1)


async def test_a_deadline_makes_a_team_harmless_for_the_whole_second():
    room = await league(*SPREAD, pace="mode:auto deadline:24h")
    await plan(room, "moves:straight", Comet="", Anvil="")
    for _ in "reminder", "deadline":
        await room.wake()
    assert (room.clock, room.up, hidden(room, "Comet")) == ((2, 1), ["Blues"], True)


async def test_only_a_gm_undoes_a_stretch_and_then_all_are_asked():
    room = await league(*SPREAD)
    await plan(room, "moves:straight", Anvil="moves:straight turns:1")
    assert "GM" in await room.refused("/undo", "ben")
    asked = await room.do("/undo")
    assert (room.clock, set(room.up)) == ((1, 1), {"Reds", "Blues"})
    await room.tap("Same again", "ben", asked)
    assert (room.clock, room.up) == ((1, 1), ["Reds"])
    await room.tap("Same again", "ann", asked)
    assert room.clock == (2, 1)


async def test_a_team_that_is_handed_on_leaves_its_plans_behind():
    room = await league(*SPREAD)
    await room.do("/plan vehicle:Spark moves:'to 12,8'", "ann")
    await room.do("/ldb assign team:Reds player:gm", "ann")
    assert "12, 8" not in await room.planner("gm", "Spark")


async def test_at_the_gm_pace_plans_play_to_the_seconds_end():
    room = await league(*SPREAD, pace="mode:gm")
    await plan(room, "moves:straight")
    assert (room.up, room.clock[0]) == (["GM"], 1)
    assert room.clock[1] > 1


async def test_phase_by_phase_is_kept():
    room = await league(*SPREAD)
    await plan(room, Comet="", Anvil="moves:'phase by phase'")
    await room.do("/plan vehicle:Comet moves:straight", "ben")
    await room.do("/ldb order duellist:Anvil speed:max", "ben")
    assert (room.clock, room.up, "Chase" in keys_of(room.page)) == ((1, 2), ["Blues"], False)


async def test_a_tap_on_chase_says_that_it_reveals_and_counts_once():
    room = await league(*SPREAD)
    said = (await room.tap("Chase", "ann")).aside
    assert said.count("will reveal it") == 2
    assert room.said.count("2 of 4 in") == 1


async def test_a_player_who_only_taps_is_told_in_private_why_they_were_asked():
    room = await league(*SPREAD)
    await plan(room, f"{SEEN} turns:9", Anvil=f"{SEEN} turns:1")
    await room.do("/damage vehicle:'Car 1' part:left amount:30")
    await room.do(f"/plan vehicle:Anvil {SEEN}", "ben")
    assert "Spark because its left is breached" in (await room.tap("Same again", "ann")).aside


async def test_no_plan_fires_at_a_car_that_must_be_a_phantom():
    room = await league(*SPREAD, (10, 50, 90))
    await plan(room, f"{SEEN} turns:1")
    await room.run(
        "/arena place vehicle:'Car 1' x:10 y:60 heading:0",
        "/arena place vehicle:'Car 5' x:10 y:57 heading:0",
    )
    await plan(room, f"{SEEN} turns:1", Spark="moves:straight turns:1")
    assert not room.events(Fired)


async def test_phantoms_crashes_do_not_outrank_a_duellists_news():
    room = await league(*SPREAD)
    await plan(room, f"{SEEN} turns:1")
    await room.run("/arena place vehicle:'Car 5' x:50 y:2 heading:0")
    await plan(room, f"{SEEN} turns:1", Anvil=f"{SEEN} turns:1 drop:oil")
    assert (room.page.title, "Car 5 into a wall" in room.said) == ("Anvil drops oil", True)
