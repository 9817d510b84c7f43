"""A duel through slash commands and buttons."""

from tests.support.seating import own_table


async def test_a_duel_through_a_skid_a_crash_a_wheelie_and_a_jump(table):
    start = await own_table(table, "carwars")
    await start.press("Add a vehicle", by="ann", name="Ace", template="hornet", speed=60, skill=1)
    await table.do("/carwars add name:Rig template:dart speed:40", by="ben")

    async def next_turn():
        step = await table.do("/status")
        while "phase 1 begins" not in (step := await step.press("Next phase")).text:
            pass
        return step

    # Turn 1: Ace skids on purpose, and chooses how far after seeing the die.
    assert (
        "Keeps control"
        in (await table.do("/carwars maneuver type:tight-bend odds:true", "ann")).text
    )
    skid = await table.do("/carwars maneuver type:bend angle:30 skid:true dice:3", by="ann")
    await table.server.restart()
    assert skid.buttons[:2] == ["−1: trivial skid", "Keep: minor skid"]
    assert 'trivial skid of ¼"' in (await skid.press("−1: trivial skid", by="ann")).text
    assert (await skid.press("Keep: minor skid", by="ann")).refused
    wheelie = await (await table.do("/vehicle show", by="ben")).press("Wheelie", by="ben")
    assert "Turn 2" in (await next_turn()).text

    # Turn 2: Rig rides over a wreck and jumps off it, and Ace crashes.
    assert "out of date" in (await wheelie.press("End wheelie", by="ben")).text
    mounted = await (await table.do("/vehicle show", by="ben")).press(
        "Mount", by="ben", height="half"
    )
    assert "jumps 10 ft and keeps control" in (await mounted.press("Dismount", by="ben")).text
    await table.do("/carwars wheelie action:end", by="ben")
    before = await table.state()
    crash = await table.do("/carwars maneuver type:tight-bend dice:1,1,2", by="ann")
    assert "loses control: moderate skid" in crash.text
    await crash.press("Undo")
    assert await table.state() == before
    await table.do("/carwars maneuver vehicle:Ace type:tight-bend dice:1,1,2")
    assert "Owes a trivial skid" in (await table.do("/status")).text
    await next_turn()

    # Turn 3: Rig shoots.
    shot = await table.do("/carwars fire range:1/2 side:rear target:Ace dice:3,4,5", by="ben")
    assert "rear 30 → 25" in shot.text


async def test_a_long_list_of_choices_is_suggested_and_a_wrong_one_is_refused(table):
    assert await table.suggest("carwars skid", "surface", "rain") == ["light-rain", "heavy-rain"]
    assert "heavy-snow" in await table.refused("/carwars skid length:1 speed:40 surface:hevy-snow")
    await table.do("/carwars skid length:1 speed:40 surface:'Heavy Snow'")


async def test_one_player_drops_by_button_and_the_other_drives_over_it(table):
    await table.do("/game start game:carwars")
    await table.do("/carwars add name:Ace template:magistrate speed:20", "ann")
    await table.do("/carwars add name:Rig template:hornet speed:20", "ben")
    sheet = await table.do("/vehicle show", "ann")
    assert "drops mines" in (await sheet.press("Drop", "ann")).text
    sheet = await table.do("/vehicle show", "ben")
    assert "Rig meets Mines 1" in (await sheet.press("Hazard", "ben", marker="Mines 1")).text
