"""A mission of the Batmobile and one of the sidecar, played by buttons once they are set up."""


async def test_the_picker_shows_effects_and_a_running_total(table):
    await table.do("/game start game:batmobile")
    picker = await table.do(
        "/batmobile assemble max_level:10 defence:2 life:8", by="ann", area="x" * 32
    )
    assert picker.private
    for slot, level in [("Armour", 3), ("Computer", 2), ("Engine", 2), ("Weapon", 2)]:
        picker = await picker.choose(slot, level, by="ann")
    assert "9 of 10" in picker.text
    assert "machine gun · red + orange, burst 1" in picker.text
    await table.server.restart()
    picker = await picker.choose("Accessory", 2, by="ann")
    assert ("11 of 10" in picker.text, picker.buttons) == (True, [])
    picker = await (await picker.choose("Armour", 2, by="ann")).press("Change", by="ann")
    picker = await picker.choose("Engine", 1, by="ann")
    assert len((await table.export())["entries"]) == 1
    assert not (await picker.press("Assemble", by="ann")).private
    assert (await table.facts())["total_level"] == 9
    assert (await picker.press("Assemble", by="ann")).refused


async def test_a_batmobile_mission(table):
    await table.do("/game start game:batmobile")
    await table.do("/batmobile mission controller:ann areas:'Cave, Docks'")
    await table.do("/batmobile faces colour:yellow faces:1,1,1,1,1,1")
    # All but one face is blank, so that a reroll is nearly certain; the loop covers the rest.
    await table.do("/batmobile faces colour:orange faces:0,0,0,0,0,1")
    build = "max_level:9 armour:1 computer:2 engine:2 weapon:1 accessory:1 area:cave"
    step = await table.do(f"/batmobile assemble {build}", by="ann")
    step = await step.press("Enter armour", by="ann", defence=1, life=6)
    assert (await step.press("Activate", by="ben")).refused
    while "Keep" not in step.buttons:
        step = await step.press("Activate", by="ann")
        assert "Move (strands 1 action)" in step.buttons
        step = await step.press("Fire", by="ann", defence=0)
        if "Keep" not in step.buttons:
            step = await (await step.press("Status")).press("Next turn")

    await table.server.restart()
    pending, step = step, await step.press(step.buttons[0], by="ann")
    assert "out of date" in (await pending.press("Keep", by="ann")).text
    if "Keep" in step.buttons:
        step = await step.press("Keep", by="ann")
    step = await (await step.press("Move", by="ann")).press("Next turn")
    step = await step.press("Land", by="ann", area="Docks", pushed="Robin, Thug", trapped="Goon")
    assert await table.facts() == {"wounds": [2, 2], "neutralised": 1}
    step = await step.press("Defend", by="ann", successes=3, melee=True)
    step = await step.press("Counterattack", by="ann", defence=1)
    assert (await table.facts())["wounds"] == 3
    step = await step.press("Defend", by="ann", successes=5)
    assert "neutralised" in step.text
