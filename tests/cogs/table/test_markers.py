"""Markers, with a game and without."""


async def labels(table):
    return [f"{each['kind']} {each['number']}" for each in (await table.state())["markers"]]


async def test_markers_carry_over_into_a_game_with_their_owners(server, table):
    for kind in ("oil", "oil", "smoke"):
        await table.do(f"/marker add kind:{kind} at:'by the barn'", "ann")
    await table.do("/marker remove marker:'Oil 1'", "ann")
    await server.restart()
    assert "Oil 2: at by the barn" in (await table.do("/status")).text
    assert "carried over: Oil 2 and Smoke 1" in (await table.do("/game start game:battlecars")).text
    await table.do("/marker add kind:oil", "ben")
    assert "Only a GM" in await table.refused("/marker remove marker:'Oil 2'", "ben")
    await table.do("/marker remove marker:'Oil 2'", "ann")
    await table.do("/next dice:8")
    assert await labels(table) == ["oil 3"]
    await (await table.send("/game end")).press("End the game")
    assert "0 markers" in (await table.do("/marker list")).text


async def test_with_no_game_anothers_marker_goes_after_a_question(table):
    await table.do("/marker add kind:oil", "ann")
    for line in ("/marker remove marker:'Oil 1'", "/marker clear"):
        asked = await table.send(line, "ben")
        assert asked.refused and "Oil 1 is ann's" in asked.text
        gone = await asked.press("Remove it", "ben")
        assert "0 markers" in (await table.do("/marker list")).text
        await gone.press("Undo", "ann")
    await table.do("/marker clear", "ann")


async def test_smoke_is_rolled_for_with_no_game(table):
    assert "no smoke" in await table.refused("/next")
    for _ in range(2):
        await table.do("/marker add kind:smoke", "ann")
    await table.do("/next dice:1,8", "ben")
    assert (await table.facts()) == {"smoke_cleared": 1, "smoke_left": 1}
    listed = (await table.do("/marker list")).text
    assert "Smoke 1" in listed and "Smoke 2" not in listed


async def test_a_quick_roll_can_name_a_marker(table):
    await table.do("/marker add kind:oil", "ann")
    assert "skid" in (await table.do("/hazard marker:'Oil 1' speed:8", "ben")).text.lower()


async def test_what_a_vehicle_drops_is_its_owners_to_lift_only_on_their_own_table(server):
    own, ours = server.table(), server.table()
    await own.do("/game start game:battlecars")
    await ours.do("/game start game:battlecars")
    await ours.do("/map new")
    for table in (own, ours):
        await table.do("/vehicle add name:Slick kind:car", "ann")
        await table.do("/load pod:a ammo:oil facing:rear vehicle:Slick", "ann")
    await ours.do("/map place vehicle:Slick at:F7")
    for table in (own, ours):
        await table.do("/drop kind:oil vehicle:Slick", "ann")
    await own.do("/marker remove marker:'Oil 1'", "ann")
    assert "Only a GM" in await ours.refused("/marker remove marker:'Oil 1'", "ann")
