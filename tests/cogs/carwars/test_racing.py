"""The `course` aim and the Race button."""


async def _two_cars(table):
    await table.do("/game start game:carwars")
    await table.do("/carwars add name:Ace template:hornet speed:40", "ann")
    await table.do("/carwars add name:Rig template:hornet speed:0", "ben")
    await table.do("/arena new layout:open width:30 height:30")
    await table.do("/arena place vehicle:Ace x:10 y:24 heading:0")
    await table.do("/arena place vehicle:Rig x:2 y:28 heading:270")


async def test_course_is_refused_and_race_is_not_offered_with_no_goal(table):
    await _two_cars(table)
    assert "Race" not in (await table.do("/game pace mode:auto")).buttons
    assert "no goal" in await table.refused("/plan moves:course", "ann")


async def test_one_tap_on_race_drives_to_the_finish(table):
    await _two_cars(table)
    await table.do("/game goal finish:13,16-18,16")
    asked = await table.do("/game pace mode:auto")
    assert any(label.startswith("Chase") for label in asked.buttons)
    await asked.press("Race", "ann")
    await table.do("/plan moves:straight fire:hold", "ben")
    assert "Ace wins" in (await table.do("/game recap")).text


async def test_the_planner_shows_a_course_plan_on_the_course(table):
    await _two_cars(table)
    await table.do("/game goal finish:13,16-18,16")
    await table.do("/game pace mode:auto")
    await table.do("/plan moves:Course", "ann")
    planner = await table.do("/plan", "ann")
    assert "along the course" in planner.text
    assert "✓Race" in planner.buttons
