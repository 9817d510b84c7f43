"""How plans are played in a Car Wars arena, and when their owners are asked."""

import pytest

from rules.carwars.events import Drove, Volleyed
from rules.common.verbs.asking import routed
from rules.core.events import Collided, Dropped
from tests.support.planning import Arena, duel, keys_of, text_of

ACE, RIG = ("Ace", 30, 20, 60, 0), ("Rig", 20, 60, 60, 0)
ON = "/plan moves:straight fire:hold turns:10"
ONE_TURN = "/plan moves:straight fire:hold turns:1"


def movers(room):
    return [room.game.by_id(each.vehicle).name for each in room.events(Drove)]


def shots_by(room, name):
    return [each for each in room.events(Volleyed) if each.vehicle == room.car(name).id]


async def test_a_list_is_played_a_move_a_phase_and_lasts_to_the_end_of_its_turn():
    room = await duel()
    await room.run(("/plan moves:'left 15, left 30'", "ann"), (ON, "ben"))
    assert (room.clock, room.up, room.page.pings) == ((2, 1), ["Ace"], [2])
    assert (room.car("Ace").map_counter.pose.heading, movers(room).count("Ace")) == (315, 3)
    await room.tap("Same again", "ann")
    assert (room.clock, room.car("Ace").map_counter.pose.heading) == ((3, 1), 270)


async def test_a_long_list_runs_into_the_next_turn():
    room = await duel()
    await room.run(("/plan moves:'3x straight, left 15'", "ann"), (ON, "ben"))
    assert (room.clock, room.car("Ace").map_counter.pose.heading) == ((3, 1), 345)


async def test_all_who_need_a_plan_are_asked_in_one_message_and_answer_in_any_order():
    room = await duel()
    await room.run((ONE_TURN, "ann"), (ONE_TURN, "ben"))
    asked = room.page
    assert (room.up, room.clock) == (["Ace", "Rig"], (2, 1))
    assert (await room.tap("Same again", "ben", asked)).counts
    await room.tap("Chase", "ann", asked)
    assert (room.up, room.clock) == (["Ace", "Rig"], (3, 1))


async def test_speed_changes_come_first_and_set_the_order():
    room = await duel(ACE, ("Rig", 25, 60, 60, 0))
    await room.run((ONE_TURN, "ann"), (f"{ONE_TURN} speed:35", "ben"))
    assert movers(room)[:2] == ["Rig", "Ace"]


@pytest.mark.parametrize("first", [[], ["/plan moves:'phase by phase'"]])
async def test_a_typed_move_does_not_get_in_before_a_plans_speed_change(first):
    room = await duel(ACE, ("Rig", 25, 60, 60, 0), ("Van", 10, 80, 60, 0))
    await room.run(*((line, "ann") for line in first), (f"{ONE_TURN} speed:35", "ben"))
    await room.run(("/drive move:'left 15'", "ann"), ONE_TURN)
    assert movers(room)[:2] == ["Rig", "Ace"]
    assert (room.up, room.clock, room.car("Ace").map_counter.pose.heading) == (["Ace"], (1, 3), 345)
    assert ("Chase" in keys_of(room.page)) != bool(first)


async def test_a_typed_move_waits_for_the_plans_that_go_before_it():
    room = await duel()
    await room.run((ONE_TURN, "ann"), ("/drive move:'left 15'", "ben"))
    assert movers(room) == ["Ace", "Rig", "Ace"]
    assert (room.up, room.car("Rig").map_counter.pose.heading) == (["Rig"], 345)


async def test_a_typed_move_that_waits_may_hit_a_wall_as_any_typed_move_may():
    room = await duel(ACE, ("Rig", 20, 60, 0.9, 0))
    await room.run((ONE_TURN, "ann"), ("/drive move:straight", "ben"))
    assert room.events(Collided)


async def test_a_typed_move_that_waits_brakes_as_hard_as_it_says():
    room = await duel(("Ace", 70, 20, 60, 0), ("Rig", 60, 60, 60, 0))
    await room.do(ONE_TURN, "ann")
    assert await room.refused("/drive move:straight speed:100", "ben")
    await room.do("/drive move:straight speed:15", "ben")
    assert room.by_the_bot("carwars speed")[0].options["speed"] == 15


async def test_going_straight_keeps_on_the_tail_of_a_vehicle_that_is_as_fast():
    room = await duel(ACE, AHEAD)
    await room.run((ONE_TURN, "ann"), (ONE_TURN, "ben"))
    assert room.car("Ace").speed == 30


async def test_speed_is_reached_as_fast_as_costs_no_roll():
    room = await duel(("Ace", 60, 20, 90, 0), RIG)
    await room.run((f"{ON} speed:0", "ann"), (ONE_TURN, "ben"))
    assert 0 < room.car("Ace").speed <= 50
    assert not any(each.dice for each in room.log if each.player == 0)


async def test_a_parked_car_sets_off_and_another_reverses():
    room = await duel(("Ace", 0, 20, 60, 0), ("Rig", 0, 60, 60, 0))
    assert "speed" in await room.refused("/plan moves:'left 15'", "ann")
    await room.run(("/plan moves:'left 15' speed:10", "ann"), (f"{ONE_TURN} speed:-5", "ben"))
    assert (room.clock, room.car("Ace").map_counter.pose.heading) == ((2, 1), 345)
    assert room.car("Rig").map_counter.pose.y > 60


async def test_phase_by_phase_is_kept_at_a_table_of_planners():
    room = await duel()
    await room.run((ON, "ann"))
    await room.tap("Phase by phase", "ben")
    asked = []
    for _ in range(4):
        asked.append((*room.clock, *room.up))
        await room.do("/drive move:straight", "ben")
    assert asked == [(1, 1, "Rig"), (1, 3, "Rig"), (2, 1, "Rig"), (2, 3, "Rig")]
    assert "Chase Ace" not in keys_of(room.page)
    assert "Draft" in text_of(await room.tap("Plan", "ben"))


async def test_a_move_that_would_hit_what_was_not_shown_is_asked_about_at_once():
    room = await duel(more=["/game pace mode:auto"])
    await room.do("/plan moves:'straight, straight, left 15'", "ann")
    await room.run("/arena wall x:15 y:58 to_x:25 to_y:58", (ON, "ben"))
    assert (room.up, room.clock, room.events(Collided)) == (["Ace"], (1, 3), [])
    assert ("Plan to see why" in room.said, "wall" in room.said) == (True, False)
    assert "would hit a wall" in await room.planner("ann")
    assert "would hit" in await room.refused("/plan moves:straight,straight", "ann")
    await room.do("/plan", "ann")
    assert "Draft: straight, left 15" in room.said
    await room.tap("Go", "ann")
    assert room.events(Collided)


async def test_a_list_that_was_cut_short_goes_on_from_where_it_stopped():
    room = await duel()
    await room.do("/plan moves:'right 15, straight, left 45' drop:smoke", "ann")
    await room.run("/arena counter kind:mines x:20.5 y:57.6", (ON, "ben"))
    asked = room.page
    assert (room.up, room.clock) == (["Ace"], (1, 3))
    await room.do("/marker remove marker:'Mines 1'")
    await room.tap("Same again", "ann", asked)
    assert (room.clock, room.car("Ace").map_counter.pose.heading) == ((2, 1), 330)
    assert [each.kind for each in room.events(Dropped)] == ["mines", "smoke"]


async def test_a_move_that_has_become_illegal_is_asked_about_at_once():
    room = await duel(("Ace", 5, 20, 60, 0), RIG)
    await room.do("/plan moves:'pivot left 90'", "ann")
    await room.run("/vehicle edit vehicle:Ace field:speed value:30", (ON, "ben"))
    assert (room.up, room.clock) == (["Ace"], (1, 1))
    assert "cannot be made" in await room.planner("ann")


async def test_a_choice_that_the_rules_give_is_asked_at_once_and_the_plan_goes_on():
    room = await duel(more=["/vehicle edit vehicle:Ace field:skill value:2"])
    await room.run(("/plan moves:'left 45 skid'", "ann"), (ON, "ben"))
    assert (room.up, room.clock[0]) == (["Ace"], 1)
    assert "skid die" in room.said
    await room.press(room.page, room.page.offers[0], "ann")
    assert room.clock == (2, 1)


@pytest.mark.parametrize(
    ("terms", "rig", "why"),
    [
        ("moves:'to 20,58'", RIG, "arrived"),
        ("moves:'ram Rig' fire:hold", ("Rig", 0, 20, 57.5, 90), "made its ram"),
    ],
)
async def test_an_aim_that_is_achieved_is_asked_about_at_the_next_turn(terms, rig, why):
    room = await duel(ACE, rig)
    await room.run((f"/plan {terms}", "ann"), (ON, "ben"))
    assert ("Ace" in room.up, room.clock) == (True, (2, 1))
    assert why in await room.planner("ann")


@pytest.mark.parametrize(
    ("befalls", "why"),
    {
        "/damage vehicle:Ace part:left amount:30": "its left is breached",
        "/damage vehicle:Ace part:front-machine-gun amount:3": "lost its front machine gun",
        "/damage vehicle:Ace part:rear-left-tyre amount:9": "lost",
        "/vehicle edit vehicle:Ace field:burning value:yes": "on fire",
        "/damage vehicle:Van part:driver amount:3": "Van is out",
    }.items(),
)
async def test_a_loss_is_asked_about_at_the_next_turn(befalls, why):
    room = await duel(ACE, RIG, ("Van", 20, 80, 60, 0))
    await room.run(("/plan moves:straight fire:Van turns:9", "ann"), ON, befalls, (ON, "ben"))
    assert (room.up, room.clock) == (["Ace"], (2, 1))
    assert why in await room.planner("ann")


async def test_losing_control_is_asked_about_at_the_next_turn():
    room = await duel(("Ace", 70, 50, 60, 0), RIG)
    await room.run(("/plan moves:'left 90, right 90, left 90, 9x straight'", "ann"), (ON, "ben"))
    assert (room.up, room.clock) == (["Ace"], (2, 1))
    assert "lost control" in await room.planner("ann")


AHEAD = ("Rig", 30, 20, 57, 0, "bastion")


async def test_a_gun_that_runs_dry_is_asked_about_and_the_plan_is_ready_with_its_shots():
    dry = "/vehicle edit vehicle:Ace field:front-machine-gun-shots value:1"
    room = await duel((*ACE, "dart"), AHEAD, more=[dry])
    await room.run(("/plan moves:straight fire:'Rig 10%'", "ann"), (ON, "ben"))
    assert (room.up, room.clock) == (["Ace"], (2, 1))
    said = await room.planner("ann")
    assert ("run dry" in said, "at Rig on 10%" in said) == (True, True)


@pytest.mark.parametrize(("fire", "shots"), {"hold": 0, "25%": 1, "100%": 0}.items())
async def test_a_plan_fires_once_a_turn_if_the_chance_is_enough(fire, shots):
    room = await duel(ACE, AHEAD)
    await room.run((f"/plan moves:straight fire:{fire}", "ann"), (ONE_TURN, "ben"))
    assert (len(shots_by(room, "Ace")), room.clock) == (shots, (2, 1))


async def test_a_plan_waits_for_a_better_shot():
    room = await duel(("Ace", 50, 20, 60, 0), ("Rig", 0, 20, 53.4, 90, "bastion"))
    await room.run(("/plan moves:'5x straight' fire:10%", "ann"), (ONE_TURN, "ben"))
    played = room.events((Drove, Volleyed))
    assert [type(each) for each in played] == [Drove] * 5 + [Volleyed]


@pytest.mark.parametrize(("y", "is_asked"), [(57, True), (25, False)])
async def test_ask_asks_only_about_a_likely_shot(y, is_asked):
    room = await duel(ACE, ("Rig", 30, 20, y, 0))
    await room.run(("/plan moves:straight fire:ask", "ann"), (ONE_TURN, "ben"))
    assert (room.up, room.clock) == ((["Ace"], (1, 1)) if is_asked else (["Rig"], (2, 1)))
    if is_asked:
        await room.press(room.page, room.page.offers[0], "ann")
        assert (len(shots_by(room, "Ace")), room.clock) == (1, (2, 1))


@pytest.mark.parametrize(
    ("when", "behind", "moves_before"),
    [
        ("now", 90, 1),
        ("phase 3", 90, 2),
        ("phase 2", 90, 1),
        ("when followed", 63, 1),
        ("when followed", 90, None),
    ],
)
async def test_a_drop_falls_when_it_was_ordered(when, behind, moves_before):
    room = await duel(ACE, ("Rig", 30, 20, behind, 0))
    await room.run((f"/plan drop:'smokescreen {when}'", "ann"), (ONE_TURN, "ben"))
    played = [type(e) for e in room.events((Drove, Dropped)) if getattr(e, "vehicle", 1) == 1]
    assert (played.index(Dropped) if Dropped in played else None) == moves_before
    await room.do(ONE_TURN, "ben")
    assert when == "when followed" or len(room.events(Dropped)) == 1


async def test_three_turns_fill_a_message_and_the_rest_follows_to_the_plans_end():
    room = await duel()
    await room.run((ON, "ann"), ("/plan moves:straight turns:7", "ben"))
    reached = [(room.clock, room.up)]
    while room.table.seating.pace.alarms:
        await room.wake()
        reached.append((room.clock, room.up))
    assert reached == [((4, 1), []), ((7, 1), []), ((8, 1), ["Rig"])]
    assert room.page.pings == [3]


async def test_a_vehicle_that_cannot_move_is_asked_when_its_plan_runs_out():
    dead = "/damage vehicle:Ace part:plant amount:30"
    room = await duel(("Ace", 0, 20, 60, 0), RIG, more=[dead])
    await room.run((ONE_TURN, "ann"), (ON, "ben"))
    assert (room.up, room.clock) == (["Ace"], (2, 1))
    asked = room.page
    assert "has run out" in await room.planner("ann")
    await room.tap("Same again", "ann", asked)
    assert (room.up, room.clock) == (["Ace"], (3, 1))


async def test_an_undo_in_mid_turn_plays_no_plan_until_all_have_answered():
    room = await duel(ACE, AHEAD, ("Van", 0, 80, 60, 0))
    await room.run(("/plan moves:straight fire:ask", "ann"), (ON, "ben"), ONE_TURN)
    await room.do("/turn end vehicle:Ace", "ann")
    asked = await room.do("/undo")
    clock = room.clock
    assert set(room.up) == {"Ace", "Rig", "Van"}
    for by in ("gm", "ben"):
        await room.tap("Same again", by, asked)
    assert (room.up, room.clock) == (["Ace"], clock)


async def test_at_the_gm_pace_plans_play_to_the_turns_end_and_a_gm_starts_the_next():
    room = await duel(pace="mode:gm")
    await room.run((ON, "ann"), (ON, "ben"))
    assert (room.up, room.clock) == (["GM"], (1, 5))
    await room.do("/next")
    assert (room.up, room.clock) == (["GM"], (2, 5))


async def test_at_a_deadline_a_plan_that_can_goes_on_and_no_plan_is_harmless_for_the_turn():
    room = await duel(ACE, ("Rig", 20, 60, 2.5, 0), pace="mode:auto deadline:24h")
    await room.do("/plan moves:'straight' speed:60", "ann")
    await room.do("/damage vehicle:Ace part:left amount:30")
    for _ in "reminder", "deadline":
        await room.wake()
    assert (room.up, room.clock, room.events(Collided)) == (["Ace", "Rig"], (2, 1), [])
    for _ in "reminder", "deadline":
        await room.wake()
    assert (room.up, room.clock, room.car("Ace").speed) == (["Rig"], (3, 1), 50)


async def test_only_a_gm_undoes_a_stretch_and_then_all_are_asked_with_their_plans_ready():
    room = await duel()
    before = room.game
    await room.run((ON, "ann"), ("/plan moves:'left 15, right 15'", "ben"))
    after = room.game
    assert "GM" in await room.refused("/undo", "ben")
    asked = await room.do("/undo")
    assert (room.game, room.up, asked.pings) == (before, ["Ace", "Rig"], [2, 3])
    await room.tap("Same again", "ben", asked)
    assert room.game == before
    await room.tap("Same again", "ann", asked)
    assert room.game == after


async def test_the_undo_button_of_a_stretch_keeps_the_last_plan_ready_too():
    room = await duel()
    await room.run((ON, "ann"), ("/plan moves:'left 15, right 15'", "ben"))
    await room.tap("Undo", "gm")
    assert room.up == ["Ace", "Rig"]
    assert "left 15, right 15" in await room.planner("ben")


async def test_undoing_two_stretches_asks_everyone_each_time():
    room = await duel()
    await room.run((ON, "ann"), (ONE_TURN, "ben"), (ONE_TURN, "ben"))
    await room.run("/undo", "/undo", "/undo")
    assert (room.clock, room.up) == ((1, 1), ["Ace", "Rig"])


@pytest.mark.parametrize(
    "lines",
    [
        [("/vehicle assign vehicle:Ace player:gm", "ann")],
        ["/rival take vehicle:Ace", "/vehicle assign vehicle:Ace player:gm"],
    ],
)
async def test_a_seat_that_is_handed_on_leaves_its_plan_behind(lines):
    room = await duel()
    await room.run(("/plan moves:'to 12,8'", "ann"), *lines)
    assert "12, 8" not in await room.planner("gm", "Ace")


async def test_a_gm_neither_sees_nor_renews_a_players_plan():
    room = await duel()
    await room.do("/plan moves:'to 12,8' fire:40%", "ann")
    assert "12, 8" not in await room.planner("gm", "Ace")
    assert "no plan" in await room.refused("/plan vehicle:Ace moves:same", "gm")


async def test_replay_and_working_tell_the_stretch():
    room = await duel(ACE, AHEAD)
    await room.run(("/plan moves:straight", "ann"), (ONE_TURN, "ben"))
    report = room.page
    assert report.picture
    assert "Ace" in text_of(await room.tap("Working", "ben", report))
    assert (await room.tap("Replay", "ben", report)).picture.frames


async def test_whoever_plans_is_not_also_asked_for_one_inch():
    room = await duel()
    assert {"Chase", "Plan", "Phase by phase", "Drive"} <= keys_of(room.page).keys()
    await room.run((ONE_TURN, "ann"), (ON, "ben"))
    assert [each.label for each in room.page.offers] == [
        "Same again",
        "Chase Rig",
        "Plan",
        "Phase by phase",
    ]
    assert "drive" not in room.said


async def test_the_planner_marks_its_own_vehicle_and_a_report_marks_no_other():
    room = await duel()
    picture = (await room.do("/plan", "ben")).picture
    assert [each.name for each in picture.pieces if each.up] == ["Rig"]
    await room.run((ON, "ann"), (ONE_TURN, "ben"))
    assert "Ace" not in [each.name for each in room.page.picture.pieces if each.up]


async def test_same_again_does_not_repeat_a_drop_that_was_for_now():
    room = await duel()
    await room.run((ON, "ben"), (f"{ONE_TURN} drop:'smoke now'", "ann"))
    await room.tap("Same again", "ann")
    assert (room.clock, len(room.events(Dropped))) == ((3, 1), 1)


async def test_a_typed_list_is_told_its_dangers():
    room = await duel(("Ace", 60, 20, 60, 0), RIG)
    assert "keep control" in (await room.do("/plan moves:'left 90, left 90'", "ann")).aside
    assert "keep control" not in (await room.do("/plan moves:'left 15'", "ann")).aside
    await room.run("/arena wall x:15 y:56 to_x:25 to_y:56")
    assert "a wall" in (await room.do("/plan moves:'5x straight'", "ann")).aside


async def test_a_car_that_a_wall_holds_back_is_told_so():
    room = await duel(("Ace", 10, 20, 0.8, 0), RIG)
    await room.do(ON, "ben")
    await room.do("/drive move:straight", "ann")
    assert "against a wall" in (await room.do("/plan moves:s speed:10", "ann")).aside
    assert "Ace is stopped against a wall" in room.said
    assert "It can reverse after a turn at rest, or pivot at 5 mph." in room.said
    assert "against a wall" in await room.planner("ann")


async def test_working_leaves_out_empty_phases_and_shots_passed_up():
    room = await duel(ACE, AHEAD)
    await room.run((ON, "ann"), (ONE_TURN, "ben"))
    said = text_of(await room.tap("Working", "ben"))
    assert "phase 3 begins" in said
    assert not any(each in said for each in ("phase 2 begins", "holds its fire"))


async def test_an_aim_does_not_inherit_the_speed_of_the_last_list():
    room = await duel()
    await room.run((ON, "ben"), ("/plan moves:'left 15' speed:40", "ann"), ("/plan", "ann"))
    assert "its own choice of speed" in text_of(await room.tap("Chase", "ann"))


async def test_plan_in_battlebikes_points_to_move():
    room = await Arena().run("/game start game:battlecars")
    await room.run("/game samples", "/map new")
    plan = room.referee.library.commands["plan"]
    to = await routed(room.referee, room.request("gm"), plan, {"moves": "3"})
    assert to.as_typed == "/move path:3"


async def test_an_earlier_games_plan_button_points_to_the_verb():
    room = await Arena().run("/game start game:battlecars")
    assert await room.refused("/plan", "gm") == (
        "That button belongs to Car Wars, and this channel plays Battlebikes. Use /plan here."
    )


async def test_a_long_tally_keeps_the_harm_to_a_person():
    before = (room := await duel()).game
    parts = ("front", "rear", "left", "right", "top", "driver")
    await room.run(*(f"/damage vehicle:Ace part:{part} amount:1" for part in parts))
    (tally,) = room.rules.story(before, room.game, []).losses
    assert "driver 3 → 2" in str(tally)


async def test_a_plan_takes_the_last_shot_of_a_car_that_is_shot_out():
    """Fire is simultaneous, so whoever falls in a phase may still shoot in it."""
    last_shots = 0
    for seed in range(12):
        cars = ("Ace", 0, 40, 41.5, 0), ("Rig", 0, 40, 40, 180, "whippet")
        hurt = [
            f"/damage vehicle:Rig part:{each}" for each in ("front amount:22", "driver amount:1")
        ]
        room = await duel(*cars, more=hurt, seed=seed)
        await room.run((f"{ONE_TURN} fire:10%", "ann"), (f"{ONE_TURN} fire:10%", "ben"), seed=seed)
        assert "or hold" not in room.said
        shooters = [room.game.by_id(each.vehicle).name for each in room.events(Volleyed)]
        last_shots += room.rules.is_decided(room.game) and shooters == ["Ace", "Rig"]
    assert last_shots
