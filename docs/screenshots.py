"""Retakes the README's pictures, at phone width. Run it as `python -m docs.screenshots`."""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from tests.support.browser import open_page
from tests.support.seating import computers
from tests.support.simulator import running

BOARD = [
    "/next",
    "/vehicle add name:Zoë kind:car speed:4",
    "/vehicle add name:Wasp",
    "/map new",
    "/map place vehicle:Viper at:G16 facing:N",
    "/map place vehicle:Hog at:J5 facing:S",
    "/map place vehicle:Zoë at:C9 facing:E",
    "/map place vehicle:Wasp at:L10",
    "/vehicle edit vehicle:Viper field:speed value:5",
    "/vehicle edit vehicle:Hog field:speed value:5",
    "/damage vehicle:Wasp part:engine amount:9",
    *(
        f"/marker add kind:{kind}"
        for kind in ("oil at:F14", "smoke at:H8", "spikes at:J3", "mines at:E11")
    ),
    "/turn order dice:1",
    "/move vehicle:Viper path:'3 right 2' end:true override:true",
    "/map show",
]
ARENA = [
    "/game start game:carwars",
    "/carwars add name:Ace template:hornet speed:60",
    "/carwars add name:Rig template:whippet speed:50",
    "/carwars add name:Zoë body:van hc:3 speed:50",
    "/arena new layout:foundry",
    "/arena place vehicle:Ace x:8 y:18 heading:0",
    "/arena place vehicle:Rig x:17 y:14 heading:270",
    "/arena place vehicle:Zoë x:6 y:7.5 heading:120",
    "/arena counter kind:mines x:11 y:16",
    "/arena counter kind:oil x:6.5 y:14 heading:20",
    *("/drive move:'right 15' drop:smokescreen", "/drive move:straight", "/drive move:'right 15'"),
    *("/next", "/drive move:straight", "/drive move:'right 15'", "/drive move:straight"),
    *("/next", "/drive move:'left 30'", "/drive move:straight", "/drive move:'right 15'"),
    "/carwars fire vehicle:Zoë target:Ace dice:6,6,2",
]
IMAGES = Path(__file__).parent / "images"
COLUMNS = [(0, 2), (-3, -2), (-1,)]  # which replies go where


async def play(table):
    step = await table.do("/game start")
    for label in ("Battlebikes", "Our own table", "Use sample vehicles"):
        step = await step.press(label)
    await step.press("Claim Viper", by="ann")
    await step.press("Claim Hog", by="ben")
    await table.do("/marker add kind:oil at:'the crossroads'")
    await table.do("/skid cause:oil", by="ann")
    await table.do("/ram type:side target:Viper side:left", by="ben")
    await table.do("/status")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder, "game.db")) as server, async_playwright() as playwright:
            server.env.backend.bot_user.name = "Rollcage"
            server.env.bot.announcer.learn(
                []
            )  # the simulator shows links to commands as raw markup
            table = server.table()
            await play(table)
            viewers = [server.people["gm"]]
            async with server.env.preview(
                table.channel, viewers=viewers, layout="channel"
            ) as preview:
                page = await open_page(playwright, preview.url, height=4000, scale=1.5)
                replies = await page.locator("#channel-message-list > article").all()
                shots = [Image.open(io.BytesIO(await reply.screenshot())) for reply in replies]
            for line in BOARD:
                answer = await table.do(line)
            board = Image.open(io.BytesIO(await answer.file()))
            table = server.table()
            for line in ARENA:
                answer = await table.do(line)
            arena = Image.open(io.BytesIO(await answer.file()))
            table = server.table()
            server.env.bot.rate_limit.allows = lambda *_: True
            answer = await computers(table, "carwars")
            while "Recap" not in answer.text:
                answer = await table.do("/next")
            (IMAGES / "recap.gif").write_bytes(await answer.file())
    arena.save(IMAGES / "arena.png", optimize=True)
    board.quantize(128).save(IMAGES / "board.png", optimize=True)
    width = shots[0].width
    height = max(sum(shots[place].height for place in column) for column in COLUMNS)
    picture = Image.new("RGB", (width * len(COLUMNS), height + 20), shots[0].getpixel((1, 1)))
    for across, column in enumerate(COLUMNS):
        down = 10
        for place in column:
            picture.paste(shots[place], (across * width, down))
            down += shots[place].height
    picture.quantize(128).save(IMAGES / "battlebikes.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
