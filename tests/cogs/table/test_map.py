"""/map and /marker, through the real bot."""

import io
import threading

import pytest
from PIL import Image

from bot.pictures import sketches
from rules.games import RULESETS


@pytest.mark.parametrize("game", [rules.state.key() for rules in RULESETS])
async def test_any_game_can_have_a_sketch_map_that_travels_with_it(table, game):
    await table.do(f"/game start game:{game}")
    assert "/map new" in await table.refused("/map show")
    await table.do("/map new layout:town")
    empty = await (await table.do("/map show")).file()
    await table.do("/marker add kind:Épave at:f7")
    shown = await table.do("/map show")
    assert "Épave 1 at F7" in shown.messages[0].attachments[0].description
    assert await (await table.do("/status")).file() == await shown.file() != empty
    there = table.server.table()
    await there.do("/game import", file=("g.json", await (await table.do("/game export")).file()))
    assert await (await there.do("/map show")).file() == await shown.file()


async def test_the_largest_board_is_drawn_off_the_event_loop(table, monkeypatch):
    draw, threads = sketches.draw, []
    monkeypatch.setattr(
        sketches, "draw", lambda s: threads.append(threading.current_thread()) or draw(s)
    )
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper")
    whole = await table.do("/map new width:60 height:60")
    assert "A1 to BH60" in whole.messages[0].attachments[0].description
    close = await table.do("/map show near:AD60")
    assert (
        Image.open(io.BytesIO(await close.file())).width
        < Image.open(io.BytesIO(await whole.file())).width
    )
    assert threads and threading.main_thread() not in threads


async def test_marker_labels_are_stable(arena):
    for kind in ("smoke", "Smoke", "Wreck", "WRECK"):
        await arena.do(f"/marker add kind:{kind}", by="ann")
    await arena.do("/marker remove marker:'smoke 2'")
    await arena.do("/marker add kind:smoke at:F7")
    assert await arena.suggest("marker remove", "marker") == [
        "Smoke 1",
        "Wreck 1",
        "Wreck 2",
        "Smoke 3",
    ]
    await arena.do("/marker clear kind:wreck")
    assert (await arena.do("/marker list")).text.endswith("Smoke 1\nSmoke 3: at F7")
