"""A group that keeps its own table keeps its own turns, and a shot at a friend asks first."""

import pytest

RAILGUN = (
    "/batmobile assemble max_level:12 armour:2 computer:2 engine:1 weapon:3 accessory:2"
    " defence:2 life:8"
)
CAR = "/carwars add template:hornet speed:30 name:"
TABLES = {
    "battlecars": ("/vehicle add name:A speed:2", "/vehicle add name:B speed:2"),
    "carwars": (f"{CAR}A", f"{CAR}B"),
    "sidecar": ("/sidecar add name:A", "/sidecar infantry name:B men:3,3"),
    "batmobile": (RAILGUN, "/batmobile assign seat:Villain"),
}


async def own_table(table, game):
    await table.do(f"/game start game:{game}")
    return [await table.do(line, by) for line, by in zip(TABLES[game], ("ann", "ben"), strict=True)]


def asks_for_a_turn(answer):
    return answer.asks or "Done" in answer.text or "Done" in answer.buttons


@pytest.mark.parametrize("game", TABLES)
async def test_no_turn_is_asked_for_until_a_gm_sets_a_pace(table, game):
    answers = await own_table(table, game)
    answers += [await table.do(line, "ann") for line in ("/status", "/help", "/vehicle show")]
    assert not any(asks_for_a_turn(each) or each.pinged for each in answers)
    assert "No table" in (await table.do("/waiting", "ann")).text
    paced = await table.do("/game pace mode:gm")
    assert "ann" in paced.pinged and "ann" in paced.asks
    assert "Done" in (await table.do("/status", "ann")).buttons
    assert not asks_for_a_turn(await table.do("/game pace mode:own"))


@pytest.mark.parametrize(
    "line", ["/game pace deadline:1h", "/turn order dice:1", "/map new layout:open"]
)
async def test_a_deadline_an_order_or_a_map_brings_turns(table, line):
    await own_table(table, "battlecars")
    await table.do("/game pace zone:UTC")
    assert await table.up() == []
    await table.do(line)
    assert "A" in await table.up()


async def test_an_order_of_turns_cannot_be_left_to_the_group(table):
    await own_table(table, "battlecars")
    await table.do("/turn order dice:1")
    assert "turn order" in await table.refused("/game pace mode:own")


@pytest.mark.parametrize("is_paced", [False, True])
async def test_an_export_keeps_whose_the_turns_are(server, table, is_paced):
    await own_table(table, "sidecar")
    if is_paced:
        await table.do("/game pace mode:gm")
    saved, other = await (await table.do("/game export")).file(), server.table()
    await other.do("/game import", file=("game.json", saved))
    assert bool(await other.up()) is is_paced


async def test_return_fire_is_still_asked_for(table):
    await own_table(table, "battlecars")
    shot = await table.do("/fire weapon:shell range:7 dice:1", "ann")
    assert shot.pinged == ["ben"] and "Hold fire" in shot.buttons and "Done" not in shot.buttons


async def test_a_second_shot_asks_whether_a_round_has_passed_and_keeps_its_dice(table):
    await own_table(table, "battlecars")
    await table.do("/marker add kind:smoke")
    await table.do("/fire weapon:shell range:7 dice:1", "ann")
    asked = await table.send("/fire weapon:shell range:7 dice:2", "ann")
    assert asked.refused and (await table.state())["round"] == 1
    assert "Round 2 begins" in (await asked.press("New round: do it", "ann")).text
    smoke, shot = (await table.export())["entries"][-1]["dice"]
    assert smoke["roll"] and (shot["roll"], shot["value"]) == (None, 2)
    assert (await asked.press("New round: do it", "ann")).refused
    await table.do("/undo")
    assert (await table.state())["round"] == 1


async def test_a_move_that_no_turn_would_allow_is_just_refused(table):
    await own_table(table, "battlecars")
    assert "new round" not in await table.refused("/fire weapon:flame range:4", "ann")


async def test_a_car_fires_again_in_a_turn_that_its_player_begins(table):
    await own_table(table, "carwars")
    shot = "/carwars fire target:B range:40 side:left"
    await table.do(shot, "ann")
    fired = await (await table.send(shot, "ann")).press("New turn: do it", "ann")
    state = await table.state()
    assert (state["round"], state["phase"]) == (2, 1)
    assert (await fired.press("Next turn", "mod")).refused
    await fired.press("Next turn", "ben")
    await table.do(shot, "ann")


async def test_with_a_pace_no_player_begins_a_turn(table):
    await own_table(table, "battlecars")
    shot = await table.do("/fire weapon:shell range:7 dice:1", "ann")
    asked = await table.send("/fire weapon:shell range:7 dice:1", "ann")
    await table.do("/game pace mode:gm")
    assert (await asked.press("New round: do it", "ann")).refused
    assert (await shot.press("Next round", "ann")).refused


async def test_the_batmobile_activates_as_it_fires_turn_after_turn(table):
    await own_table(table, "batmobile")
    first = await table.do("/batmobile fire", "ann")
    assert "activated" in first.text and (await table.facts())["costs_energy"]
    spent = await table.do("/batmobile fire", "ann")
    await spent.press("Fire (new turn)", "ann", target="someone else", defence=1)
    assert (await table.state())["round"] == 2
    await table.do("/batmobile defend successes:3", "ben")
    await table.do("/batmobile move", "ann")
    assert (await table.state())["round"] == 3
    asked = await table.send("/batmobile land area:Docks", "ann")
    assert "lands in Docks" in (await asked.press("New turn: do it", "ann")).text


@pytest.mark.parametrize("pace", ["own", "gm"])
async def test_both_sides_of_a_sidecar_game_keep_their_attacks(table, pace):
    await own_table(table, "sidecar")
    await table.do("/sidecar add name:Second", "ann")
    await table.do(f"/game pace mode:{pace}")
    moved = await table.do("/sidecar move vehicle:A", "ann")
    assert {"Infantry fire", "Close combat", "Fire"} <= set(moved.buttons)


FRIENDS = {
    "battlecars": (
        ["/vehicle add name:A side:Red", "/vehicle add name:B side:red"],
        "/fire weapon:shell range:7 vehicle:A target:B dice:1",
    ),
    "carwars": (
        [f"{CAR}A side:Red", f"{CAR}B side:Red"],
        "/carwars fire vehicle:A target:B range:6 side:left",
    ),
    "sidecar": (
        ["/sidecar add name:A", "/sidecar add name:B", "/sidecar infantry name:C men:3"],
        "/sidecar fire vehicle:A range:3 strength:1 defenders:B cards:B0,B0",
    ),
    "batmobile": (["/game samples"], "/batmobile fire target:Batman"),
}


@pytest.mark.parametrize("game", FRIENDS)
async def test_a_shot_at_ones_own_side_asks_first(table, game):
    lines, shot = FRIENDS[game]
    for line in (f"/game start game:{game}", *lines):
        await table.do(line)
    assert "own side" in await table.refused(shot)
    asked = await table.send(shot)
    assert not (await asked.press("Attack own side")).refused
    assert (await table.export())["entries"][-1]["action"].endswith("fire")
    assert (await asked.press("Attack own side")).refused


async def test_a_shot_at_a_friend_is_asked_about_once(table):
    for line in ("/game start game:battlecars", *FRIENDS["battlecars"][0]):
        await table.do(line)
    asked = await table.send("/fire weapon:shell vehicle:A target:B")
    how_far = await asked.press("Attack own side")
    assert not (await how_far.press("7")).refused


async def test_sides_that_nobody_chose_ask_nothing(table):
    for line in ("/game start game:sidecar", "/sidecar add name:A", "/sidecar add name:B"):
        await table.do(line)
    await table.do(FRIENDS["sidecar"][1])


async def test_assembling_starts_the_game(table):
    assert "add up" in await table.refused(RAILGUN.replace("max_level:12", "max_level:5"), "ann")
    built = await table.do(RAILGUN, "ann")
    assert "A game of Batmobile begins. GM: ann" in built.text
    entries = (await table.export())["entries"]
    assert [each["action"] for each in entries] == ["game start", "batmobile assemble"]
    await table.do("/next", "ann")


async def test_the_picker_starts_the_game_once_it_is_confirmed(table):
    await own_table(table, "batmobile")
    await (await table.do("/game end")).press("End the game")
    asked = await table.send("/batmobile assemble armour:1 computer:1 engine:1 weapon:1", "ben")
    picked = await (await asked.press("10", "ben")).choose("Accessory", 2, "ben")
    assert not (await table.stored()).seating.running
    assert "GM: ben" in (await picked.press("Assemble", "ben")).text
