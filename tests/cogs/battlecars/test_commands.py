"""Battlebikes through slash commands and buttons."""

import hashlib
import json

from tests.support.seating import own_table


async def test_a_fight_from_the_first_round_to_the_last_wreck(table):
    start = await own_table(table, "battlecars")
    await start.press("Add a vehicle", by="ann", name="Viper", template="bruiser", speed=5)
    await table.do("/vehicle add name:Hog kind:car armour:3 speed:3", by="ben")
    await table.do("/vehicle add name:Wasp template:scout speed:6")
    order = await table.do("/turn order dice:2")
    assert "Hog → Wasp → Viper" in order.text

    # Round 1: Hog lays mines, Wasp drives into them, and Viper trades shots with Hog.
    assert "0 to 6" in await table.refused("/speed speed:7", by="ben")
    await (await table.do("/vehicle show", by="ben")).press("Speed", by="ben", speed=6)
    drop = await table.do("/drop kind:mines at:D4", by="ben")
    await drop.press("End Hog's turn", by="ben")
    mines = await table.do("/hazard marker:'Mines 1' dice:2,4,4,5,7")
    assert "Wasp is out: its engine is destroyed" in mines.text
    shot = await table.do("/fire weapon:shell range:2 target:Hog side:rear dice:1,7,8,1", by="ann")
    await table.server.restart()
    assert (await shot.press("Hog: return machine-gun", by="ann")).refused
    assert "Hog's machine-gun" in (await shot.press("Hog: return machine-gun", by="ben")).text
    assert (await shot.press("Hog: return machine-gun", by="ben")).refused
    assert "Round 2" in (await (await table.do("/turn end", by="ann")).press("Next round")).text

    # Round 2: Hog spins out in a corner, and Viper's flame finds the damaged tank.
    spin = await table.do("/skid cause:corner angle:135 dice:1,8", by="ben")
    assert spin.pinged == ["ann"]
    end = await table.do("/fire weapon:flame range:3 target:Hog side:rear dice:1,1,5", by="ann")
    assert "it explodes" in end.text
    assert "Winner: Viper" in end.text
    assert "Winner: Viper" in (await end.press("Status")).text


async def test_a_side_ram_asks_which_side(table):
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper speed:4 armour:20", by="ann")
    await table.do("/vehicle add name:Hog armour:20")
    await (await table.send("/ram type:side target:Hog", by="ann")).press("Right", by="ann")
    tracks = (await table.state())["vehicles"][1]["tracks"]
    assert [part for part, track in tracks.items() if "damage" in track] == ["right"]


async def test_sealed_speeds_stay_secret_until_all_are_in(table):
    await table.do("/game start game:battlecars")
    await table.do("/game rule name:sealed-speeds value:on")
    await table.do("/vehicle add name:Viper speed:76 top_speed:99", by="ann")
    await table.do("/vehicle add name:Hog", by="ben")

    async def seen_by_all(speed):
        answer = await table.do(f"/speed speed:{speed}", by="ann")
        assert [message.ephemeral for message in answer.messages] == [True, False]
        export = await table.export()
        sealed = export["entries"][-1]["facts"].pop("sealed")
        texts = [
            export["state"],
            *(export["entries"][-1][key] for key in ("options", "facts", "text")),
        ]
        return sealed, json.dumps(texts).replace(sealed, "") + table.posts[-1].text

    _, public = await seen_by_all(78)
    sealed, revised = await seen_by_all(77)
    assert ("78" in public, "77" in revised) == (False, False)
    file = ("game.json", await (await table.do("/game export")).file())
    assert "sealed" in await table.server.table().refused("/game import", file=file)
    assert "sealed" in await table.refused("/skid cause:oil", by="ann")
    await table.server.restart()
    assert "Viper: speed 77" in (await table.do("/speed speed:2", by="ben")).text
    assert hashlib.sha256((await table.facts())["revealed"][0].encode()).hexdigest() == sealed
    await table.do("/undo")
    assert "keeps speed 0" in (await table.do("/turn reveal")).text


async def test_a_template_serves_its_whole_server_and_travels_as_toml(table):
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper armour:17 kit:supercharger")
    await table.do("/damage part:front amount:5")
    await table.do("/template save name:Racer")
    assert "replace:True" in await table.refused("/template save name:racer")
    sheet = await (await table.do("/template export name:racer")).file()
    nearby, abroad = table.server.table(), table.server.elsewhere().table()
    for other in (nearby, abroad):
        await other.do("/game start game:battlecars")
    await abroad.refused("/vehicle add name:Copy template:Racer")
    assert "boxes.front" in await abroad.refused(
        "/template import", file=("r.toml", sheet.replace(b"17", b"-1"))
    )
    await abroad.do(
        "/template import", file=("r.toml", b"\xef\xbb\xbf" + sheet.replace(b"\n", b"\r\n"))
    )
    for other in (nearby, abroad):
        await other.do("/vehicle add name:Copy template:Racer", by="ann")
        tracks = (await other.state())["vehicles"][0]["tracks"]
        assert (tracks["front"], "supercharger" in tracks) == ({"boxes": 17}, True)
    await table.do("/template remove name:Racer")
    assert "Racer" not in (await nearby.do("/template list")).text


async def test_ending_the_game_reveals_the_speeds_so_that_it_can_be_resumed(table):
    await table.do("/game start game:battlecars")
    await table.do("/game rule name:sealed-speeds value:on")
    await table.do("/vehicle add name:Viper", by="ann")
    await table.do("/vehicle add name:Hog", by="ben")
    await table.do("/speed speed:3", by="ann")
    end = await (await table.do("/game end")).press("End the game")
    await table.do("/game import", file=("game.json", await end.file()))
    assert (await table.state())["vehicles"][0]["speed"] == 3


async def test_buttons_last_as_long_as_what_they_offer(table):
    await table.do("/game start game:battlecars")
    for name, by in (("Viper", "ann"), ("Hog", "ben"), ("Truck", "gm")):
        await table.do(f"/vehicle add name:{name} armour:50", by)
    await table.do("/turn order dice:1")
    odds, panel = (
        await table.do("/roll expression:d6 odds:true"),
        await table.do("/vehicle show", "ann"),
    )
    await panel.press("Speed", by="ann", speed=2)
    shot = await panel.press("Fire", by="ann", weapon="flame", range=1, target="Hog")
    await table.do("/fire weapon:flame range:1 target:Hog override:true")
    assert "Hog's shell" in (await shot.press("Hog: return shell", by="ben")).text
    assert "Hog: return machine-gun" in (await table.do("/vehicle show", by="ben")).buttons
    assert "Hog" in (await shot.press("End Viper's turn", by="ann")).asks
    await table.do("/next")
    assert "out of date" in (await shot.press("End Viper's turn", by="ann")).text
    assert [(await odds.press("Do it")).refused for _ in range(2)] == [False, True]
