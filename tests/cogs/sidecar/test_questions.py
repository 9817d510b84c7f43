"""A typed command asks for whatever its form insists on."""


async def opposed(table):
    await table.do("/game start game:sidecar")
    await table.do("/sidecar add name:A", "ann")
    await table.do("/sidecar infantry name:Rifles men:'4p, 3p, 2'", "ben")


async def test_an_overrun_asks_for_the_terrain_and_then_for_its_bog_check(table):
    await opposed(table)
    asked = await table.send("/sidecar overrun defenders:Rifles", "ann")
    asked = await asked.press("Woods", "ann")
    await asked.press("Red: bogs", "ann")
    assert (await table.facts())["bogged"]


async def test_a_rally_asks_which_of_several_pinned_men(table):
    await opposed(table)
    asked = await table.send("/sidecar rally", "ben")
    assert (asked.refused, len(asked.buttons)) == (True, 3)
    await asked.press(asked.buttons[1], "ben")
    await table.do("/sidecar rally", "ben")
    assert "no pinned man" in await table.refused("/sidecar rally", "ben")


async def test_a_defender_is_not_taken_to_be_unarmed(table):
    await opposed(table)
    await table.do("/sidecar close-combat vehicle:Rifles attacker:5 defender:3")
    asked = await table.send("/sidecar defend", "ben")
    assert asked.refused
    assert "unarmed" in (await asked.press("He is unarmed", "ben")).text
    assert "attacker_killed" in await table.facts()
