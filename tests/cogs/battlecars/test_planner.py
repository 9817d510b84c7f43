"""A turn on the Battlebikes board, by the planner's buttons."""

import pytest

from rules.battlecars.screens.planner import KEYS
from tests.support.simulator import controls_in


async def fight(table, *places, armour=30):
    """Viper is ann's and goes first. Each place is a name, a point, a facing and a speed."""
    await table.do("/game start game:battlecars")
    await table.do("/map new layout:open")
    for place, by in zip(places, ("ann", "ben", "mod", *["gm"] * 9), strict=False):
        name, _, _, speed = place.split()
        await table.do(f"/vehicle add name:{name} speed:{speed} armour:{armour}", by)
    for name, at, facing, _ in map(str.split, places):
        await table.do(f"/map place vehicle:{name} at:{at} facing:{facing}")
    return await table.do("/turn order dice:1")


async def keys(page, labels, by="ann"):
    for label in labels.split():
        page = await page.press(KEYS.get(label, label), by)
    return page


def choices(page):
    menus = [control for control in page.controls if "options" in control]
    return {each["label"]: each["value"] for menu in menus for each in menu["options"]}


async def pick(page, label, by="ann"):
    return await page.choose("Fire or drop", choices(page)[label], by)


def starting(page, words):
    return next(label for label in page.buttons if label.startswith(words))


def public(table):
    stored = table.server.env.backend.messages[table.channel.id].values()
    return sum(not message.flags & 64 for message in stored)


async def test_a_round_of_three_with_shots_and_answers_takes_6_messages_and_18_taps(table):
    await fight(table, "Viper H13 N 2", "Hog H7 S 0", "Wasp L10 W 1")
    step = await table.do("/game pace mode:auto")
    before, taps = public(table), 0
    for by, target, answerer in (
        ("ann", "Hog", "ben"),
        ("ben", "Viper", "ann"),
        ("mod", "Viper", "ann"),
    ):
        page = step
        for label in ("Plan turn", "+1", "N" if by == "ann" else "S" if by == "ben" else "W"):
            page, taps = await page.press(KEYS.get(label, label), by), taps + 1
        for label in (f"Shell at {target}", "Go"):
            page, taps = await page.press(label, by), taps + 1
        step, taps = await page.press(starting(page, f"{target}: return"), answerer), taps + 1
    assert "-# Round 2" in step.text
    assert (public(table) - before, taps) == (6, 18)


async def test_one_go_sets_the_speed_drives_drops_fires_and_hands_on(server, table):
    start = await fight(table, "Viper H15 N 3", "Hog K10 W 0")
    page = await keys(await start.press("Plan turn", "ann"), "+3 −1 N N")
    page = await keys(await pick(page, "Drop oil at H14"), "NW Back NE")
    assert page.private
    assert "Viper at speed 5, into Hog at K10 (side ram)" in page.text
    page = await keys(page, "−1")
    page = await pick(page, "Machine-gun at Hog's left")
    await server.restart()
    done = await page.press("Go", "ann")
    assert "Viper drives to J11; it drops Oil 1 at H14; its machine-gun hits Hog" in done.text
    assert (len(done.posts), done.private, done.pinged) == (1, False, ["ben"])
    assert "Viper" not in done.asks
    assert (page.text, page.buttons) == ("Done. The result is below.", [])
    await done.press("Undo")
    assert (await table.state())["vehicles"][0]["at"] == "H15"


async def test_a_bike_in_a_corner_of_the_board_can_turn_right_round(table):
    start = await fight(table, "Viper A1 NW 0", "Hog H8 S 0")
    page = await keys(await start.press("Plan turn", "ann"), "+1")
    assert "into the board's edge" in page.text
    assert "drives to B2" in (await keys(page, "SE Go")).text


async def test_it_shows_each_risk_and_shot_with_its_chance_and_who_could_answer(table):
    await fight(table, "Viper H15 N 5", "Hog H7 S 0", "Wasp A1 S 0")
    for line in ("/map paint terrain:trees at:H14", "/marker add kind:mines at:H13"):
        await table.do(line)
    await table.do("/marker add kind:oil at:H12")
    text = (await table.do("/move", "ann")).text
    # Trees crash on 1-5, mines are dodged on 5-8, and at +2 a facing die of 3-8 spins.
    for risk in ("H14: trees: 63% to crash", "Mines 1: 50% to hit", "Oil 1: a skid, 75% to spin"):
        assert risk in text
    assert "into a skid at H12" in text
    await table.do("/undo")
    text = (await table.do("/move", "ann")).text
    assert "only if those dice are kind" in text
    # At range 2 a shell always hits, for 21/8. A machine-gun hits on 2-8, for 10/8.
    assert "Hog's front, range 2: shell 100%, 2.6 damage · machine-gun 88%, 1.1 damage" in text
    assert "Exposed to: Hog (shell 100%)" in text


async def test_it_shows_no_destination_and_no_shot_beyond_a_corner_that_is_sure_to_skid(table):
    await fight(table, "Viper H15 N 7", "Hog N11 W 0")
    page = await table.do("/move path:'4 right 90 3' fire:'shell at Hog'", "ann")
    assert "Viper at speed 7, into a skid at H11" in page.text
    # At +3 a facing die of 2-8 spins.
    assert "safe only up to speed 6. It skids straight on instead, 88% to spin" in page.text
    assert "Left out: shell at Hog (the move is cut short before that)" in page.text
    assert not any(words in page.text for words in ("K11", "to hit", "Exposed"))
    assert not any("Hog" in label for label in choices(page))


@pytest.mark.parametrize(
    ("kind", "hazard", "shown"),
    [
        ("pedestrian", "mines", "H14: Mines 1: a blast inside"),
        ("pedestrian", "spikes", "Nothing is in the way"),
        ("car", "mines", "H14: Mines 1: tyre damage and a blast inside"),
        ("bike", "spikes", "H14: Spikes 1: 13% to hit, with tyre damage and a skid"),
    ],
)
async def test_it_warns_of_tyre_damage_only_where_there_are_tyres(table, kind, hazard, shown):
    await fight(table, "Hog A1 S 0", "Wasp O1 S 0")
    await table.do(f"/vehicle add name:Third kind:{kind} speed:2", "mod")
    await table.do("/map place vehicle:Third at:H15 facing:N")
    await table.do(f"/marker add kind:{hazard} at:H14")
    text = (await table.do("/move", "mod")).text
    assert (shown in text, "tyre" in text) == (True, kind != "pedestrian")


async def test_it_offers_every_target_and_no_shot_that_cannot_do_damage(table):
    around = ["N H6 S 0", "NE J7 S 0", "E J9 S 0", "W F9 S 0", "NW A2 S 0", "S H11 S 0"]
    await fight(table, "Viper H9 N 0", *around)
    await table.do("/vehicle edit vehicle:NE field:side value:Red")
    await table.do("/vehicle edit vehicle:Viper field:side value:Red")
    page = await table.do("/move", "ann")
    shots = {label.split("'")[0] for label in choices(page) if "Drop" not in label}
    # At range 6 only a shell can hurt. Nothing fires to the rear, and NE is an ally.
    assert shots == {
        "Shell at N",
        "Machine-gun at N",
        "Machine-gun at E",
        "Flame at W",
        "Shell at NW",
    }
    for label in ("Shell at N's front", "Flame at W's left", "Machine-gun at E's right"):
        page = await pick(page, label)
    assert page.text.count("Fires:") == 2


async def test_a_shot_that_the_path_has_left_behind_is_taken_out_and_said_so(table):
    await fight(table, "Viper H15 N 3", "Hog H9 S 0")
    page = await keys(await (await table.do("/move", "ann")).press("Shell at Hog", "ann"), "E")
    assert "Left out: shell at Hog" in page.text
    assert "shell" not in (await page.press("Go", "ann")).text


async def test_a_paused_plan_keeps_the_turn_and_the_trail(table):
    start = await fight(table, "Viper H15 N 4", "Hog H9 S 0")
    paused = await keys(await start.press("Plan turn", "ann"), "N N Pause Go")
    assert ("move 2 more points" in paused.text, paused.pinged) == (True, [])
    assert (await keys(await paused.press("Plan turn", "ann"), "NE Go")).pinged == ["ben"]
    assert (await table.state())["trail"] == ["H15", "H14", "H13", "I12", "J11"]


async def test_a_typed_path_is_previewed_and_leaves_the_turn_open(table):
    await fight(table, "Viper H15 N 2", "Hog H10 S 0")
    moved = await (await table.do("/move path:2", "ann")).press("Go", "ann")
    assert {"Shell at Hog, range 2", "End Viper's turn"} <= set(moved.buttons)
    assert await table.suggest("fire", "target", by="ann", weapon="flame") == []
    await table.do("/map place vehicle:Hog at:H6")
    assert "out of date" in (await moved.press("Shell at Hog, range 2", "ann")).text


async def test_go_does_nothing_once_the_board_has_changed_and_the_plan_is_kept(table):
    await fight(table, "Viper H15 N 3", "Hog A1 S 0")
    page = await keys(await table.do("/move", "ann"), "+1 NE")
    assert "Nothing is in the way" in page.text
    await table.do("/map place vehicle:Hog at:J13")
    stale = await page.press("Go", "ann")
    assert stale.refused
    assert "at speed 4, into Hog at J13" in (await stale.press("Look again", "ann")).text


async def test_whoever_is_not_up_can_plan_ahead_but_not_go(table):
    start = await fight(table, "Viper H15 N 3", "Hog A1 S 2")
    page, before = await start.press("Plan turn", "ben"), await table.state()
    assert ("when its turn comes" in page.text, "Go" in page.buttons) == (True, False)
    await page.press("Go on my turn", "ben")
    assert await table.state() == before
    assert "Only ann" in await table.refused("/move vehicle:Viper", "ben")


async def test_the_compass_keeps_its_shape_when_every_point_is_steered(table):
    await fight(table, "Viper H15 N 1", "Hog A1 S 2")
    page = await keys(await table.do("/move", "ann"), "N")
    rows = [keys[:3] for keys in map(controls_in, page.messages[-1].components) if keys][:3]
    labels = ["".join(key["label"] for key in row).replace("\ufe0f", "") for row in rows]
    assert labels == ["↖⬆↗", "⬅Back➡", "↙⬇↘"]
    assert [key["label"] for row in rows for key in row if not key.get("disabled")] == ["Back"]


@pytest.mark.parametrize("label", ["Fire", "Ram"])
async def test_a_form_insists_on_its_target(table, label):
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper speed:4", "ann")
    person, panel = table.server.people["ann"], await table.do("/vehicle show", "ann")
    opened = await person.click(panel.messages[-1], label=label)
    for name in ("Hog", "Wasp"):
        await table.do(f"/vehicle add name:{name}", "ben")
    before = await table.state()
    half = {"weapon": "shell", "range": "1"} if label == "Fire" else {"side": "left"}
    asked = await table.submit(opened, half, "ann")
    assert ("Choose the target" in asked.text, await table.state()) == (True, before)
    boxes = controls_in((await person.click(panel.messages[-1], label=label)).modal)
    assert next(box for box in boxes if box["custom_id"] == "target")["required"]


async def test_designing_a_vehicle_posts_one_message(table):
    await table.do("/game start game:battlecars")
    added = await table.do("/vehicle add name:Truck kind:car", "ann")
    before = public(table)
    page = await added.press("Design Truck", "ann")
    page = await page.choose("Holds", "oil", "ann")
    page = await page.choose("Faces", "left", "ann")
    page = await page.choose("Pod", 8, "ann")
    page = await page.choose("Holds", "removed", "ann")
    page = await page.choose("Pod", 7, "ann")
    page = await page.choose("Holds", "mixed", "ann")
    page = await page.choose("Kit", "supercharger", "ann")
    page = await page.press("Armour and speed", "ann", new_armour=9)
    page = await page.press("Armour and speed", "ann", new_top_speed=8)
    await page.press("Save", "ann")
    (truck,) = (await table.state())["vehicles"]
    assert public(table) - before == 1
    assert truck["pods"]["pod-a"] == {"facing": "left", "load": {"oil": 6}, "spent": {}}
    assert truck["pods"]["pod-h"]["load"] == {"smoke": 2, "oil": 2, "spikes": 1, "mines": 1}
    assert ("turret" in truck["tracks"], "supercharger" in truck["tracks"]) == (False, True)
    assert (truck["tracks"]["left-rear"], truck["top_speed"]) == ({"boxes": 9}, 8)
    assert (await added.press("Design Truck", "ben")).refused
    await table.do("/next")
    assert "before the fight" in await table.refused("/vehicle design", "ann")


async def test_an_answer_by_someone_else_leaves_go_good_and_everyone_their_buttons(table):
    await fight(table, "Viper H12 N 2", "Road-Warrior-1 H7 S 1", "Road-Warrior-2 K10 W 1")
    plan = await table.do("/move fire:'shell on road warrior 1 and mg at Road-Warrior-2'", "ann")
    shots = await plan.press("Go", "ann")
    assert {"Plan turn", "Hold fire", "Road-War…r-1: return shell"} <= set(shots.buttons)
    page = await shots.press("Plan turn", "ben")
    assert "Road-Warrior-2 holds" in (await shots.press("Hold fire", "mod")).text
    assert (await shots.press("Hold fire", "mod")).refused
    assert "drives to H8" in (await page.press("Go", "ben")).text
