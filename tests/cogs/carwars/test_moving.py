"""Moving by buttons, through the real bot."""

from tests.support.seating import own_map, quick_table


async def parked(table, apart, mode):
    """Two sedans face each other, each with a machine gun."""
    await table.do("/game start game:carwars")
    await table.do(f"/game pace mode:{mode}")
    for name, by in (("Ace", "ann"), ("Rig", "ben")):
        await table.do(f"/carwars add name:{name} body:sedan hc:3 acceleration:15", by)
        await table.do("/carwars arm weapon:machine-gun face:front", by)
    await table.do("/arena new width:40 height:40")
    await table.do("/arena place vehicle:Ace x:10 y:35 heading:0")
    return await table.do(f"/arena place vehicle:Rig x:10 y:{34 - apart} heading:180")


async def test_parked_cars_are_asked_to_set_off_and_not_about_a_3_percent_shot(table):
    """It needs 7, with +2 as both are still, −1 for a front and −6 for 24"."""
    step = await parked(table, 25, "auto")
    assert [label for label in step.buttons if "fire" in label] == []
    await step.press("Wait", "ann")
    step = await step.press("Wait", "ben")
    state = await table.state()
    assert (state["round"], state["phase"], "Set off" in step.buttons) == (2, 1, True)


async def test_a_parked_car_that_is_asked_to_fire_can_set_off_in_any_phase(table):
    await parked(table, 4, "auto")
    await table.do("/next")
    step = await table.do("/next")
    assert (await table.state())["phase"] == 3
    plan = await (await step.press("Set off", "ben")).press("+15", "ben")
    await plan.press("Go", "ben")
    assert {"x": 10, "y": 30.5}.items() <= (await table.facts()).items()


async def test_the_faster_reflexes_may_move_first(table):
    await table.do("/game start game:carwars")
    await table.do("/game rule name:reflexes value:on")
    for name, by, skill in (("Ace", "ann", 0), ("Rig", "ben", 6)):
        await table.do(f"/carwars add name:{name} body:sedan hc:3 speed:60 skill:{skill}", by)
    await table.do("/arena new")
    step = await table.do("/game pace mode:auto")
    plan = await (await step.press("Drive", "ben")).press("Move first", "ben")
    step = await (await plan.press("−5", "ben")).press("Go", "ben")
    assert ("Rig brakes to 55 mph" in step.text, await table.up()) == (True, ["Ace"])


async def test_a_controlled_skid_is_in_the_planners_menu(table):
    step = await quick_table(table, "carwars")
    plan = await (await step.press("Drive", "ann")).press("↰15", "ann")
    plan = await plan.choose("More maneuvers", "left 15 skid 1/4", "ann")
    await (await plan.press("↰30", "ann")).press("Go", "ann")
    assert (await table.facts())["difficulty"] == 2 + 1


async def test_a_controlled_skid_is_in_the_maneuver_form(table):
    step = await own_map(table)
    await step.press("Maneuver", "ann", type="bend", angle="15", controlled_skid="1/2")
    assert (await table.facts())["difficulty"] == 1 + 2


async def test_the_skid_key_points_to_the_controlled_skids(table):
    plan = await (await quick_table(table, "carwars")).press("Drive")
    plan = await (await plan.press("15↱")).press("Skid")
    assert "For a controlled skid, whose length you choose, see More maneuvers" in plan.text


async def test_a_stunts_roll_in_each_phase_says_why_it_is_made(table):
    await table.do("/game start game:carwars")
    await table.do("/carwars add name:Rig template:whippet speed:20")
    await table.do("/carwars wheelie action:start")
    assert "Rig is in a wheelie: its control is tested" in (await table.do("/next")).text
