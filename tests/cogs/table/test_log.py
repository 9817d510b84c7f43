"""/log: its pages, one entry again, and luck."""

import re


def numbers(page):
    return [int(n) for n in re.findall(r"^#(\d+) \w+:", page.text, re.MULTILINE)]


async def test_the_log_pages_and_filters(table):
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:'A|b'", by="ann")
    for _ in range(11):
        await table.do("/speed speed:1", by="ann")
        await table.do("/roll expression:d6", by="ben")
    first = await table.do("/log")
    assert numbers(first) == list(range(24, 14, -1))
    await table.server.restart()
    second = await first.press("Older")
    assert numbers(second) == list(range(14, 4, -1))
    assert numbers(await second.press("Newer")) == list(range(24, 14, -1))
    assert numbers(await (await table.do("/log player:ben")).press("Older")) == [4]
    assert numbers(await (await table.do("/log vehicle:'a|B'")).press("Older")) == [3, 2]
    assert "No entry" in (await table.do("/log player:mod")).text


async def test_an_entry_is_shown_again_and_not_rolled_again(table):
    result, before = await table.do("/skid cause:oil speed:7", by="ann"), await table.export()
    again = await (await table.do("/log")).choose("Show one in full", 1)
    lines = [line.removeprefix("-# ") for line in result.text.splitlines()]
    assert [line for line in lines if line not in again.text] == []
    assert "/skid cause:oil speed:7" in again.text
    assert await table.export() == before
    assert "1 to 1" in await table.refused("/log entry:2")


async def test_luck_counts_only_rolled_faces(table):
    await table.do("/roll expression:60d6", by="ann")
    await table.do("/roll expression:2d6 dice:6,6", by="ann")
    await table.do("/roll expression:d8+d100+dF", by="ben")
    faces = [die["value"] for die in (await table.export())["entries"][0]["dice"]]
    luck = (await table.do("/log luck:true player:ann")).text
    assert re.findall(r"(\d+) +10\.0", luck) == [str(faces.count(face)) for face in range(1, 7)]
    assert "ben" not in luck
    assert "91-100" in (await table.do("/log luck:true")).text
