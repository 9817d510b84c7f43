"""A saved roll is one person's, everywhere, and shows no more than the roll that it makes."""

import json

import pytest

from tests.cogs.table.test_privacy import dump, on_disk, purge_on
from tests.support.places import GROUP_DM, visited

ATTACK = "/roll expression:d20+5 save:attack"


async def listed(table, by="gm"):
    answer = await table.do("/roll expression:saved", by)
    assert answer.private
    return answer


async def test_it_follows_its_owner_to_any_server_or_dm(server, table, monkeypatch):
    assert "attack: 15" in (await table.do(f"{ATTACK} dice:10")).text
    await server.restart()
    for place in (server.table(), visited(server, monkeypatch, GROUP_DM)):
        assert await place.suggest("roll", "expression", "att") == ["attack"]
        assert await place.suggest("roll", "expression", "attack+2") == ["attack+2"]
        assert "attack: 17" in (await place.do("/roll expression:Attack+2 dice:10")).text
        assert await place.suggest("roll", "expression", "att", by="ann") == []
        await place.refused("/roll expression:attack", "ann")


async def test_the_button_saves_any_open_roll_for_whoever_presses(table):
    rolled = await table.do("/roll expression:2d6+3 label:Ram")
    before = await table.export()
    saved = await rolled.press("Save", "ann", name="crash")
    assert (saved.private, "crash: 2d6+3 · Ram" in saved.text) == (True, True)
    assert await table.export() == before
    assert "Ram: 5" in (await table.do("/roll expression:crash dice:1,1", "ann")).text
    assert "0 of 25" in (await listed(table)).text
    assert "could be read as dice" in (await rolled.press("Save", name="2 red")).text


async def test_it_is_listed_rolled_replaced_and_forgotten(table):
    await table.do(ATTACK)
    assert "Saved anew" in (await table.do("/roll expression:attack+1 save:ATTACK")).text
    rolls = await listed(table)
    assert "ATTACK: (1d20 + 5)+1" in rolls.text and "1 of 25" in rolls.text
    assert not (await rolls.choose("Roll one", "ATTACK")).private
    assert (await table.facts())["expression"] == "(1d20 + 5) + 1"
    assert "ATTACK is forgotten" in (await rolls.choose("Forget one", "ATTACK")).text
    assert (await rolls.choose("Forget one", "ATTACK")).refused
    await table.refused("/roll expression:attack")


async def test_roll_again_makes_the_same_roll_and_saves_nothing(table):
    await table.do("/roll expression:d4 save:bless", "ann")
    rolled = await table.do("/roll expression:'d20 - bless' save:attack")
    await rolled.press("Roll again", "ann")
    assert (await table.facts())["expression"] == "1d20"
    assert "1 of 25" in (await listed(table, "ann")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("expression:d6 save:d20", "could be read as dice"),
        ("expression:d6 save:Saved", "lists your rolls"),
        ("expression:d6+ save:x1", "ends too soon"),
        ("expression:d6 save:x1 dice:9", "9"),
        ("expression:d6 save:x1 odds:true", "Odds save nothing"),
        ("expression:d6 save:x1 secret:gms", "no GM"),
    ],
)
async def test_a_refused_roll_saves_nothing(server, table, options, cause):
    assert cause in await table.refused(f"/roll {options}")
    assert dump(server)["saved_rolls"] == []


async def test_an_answer_to_a_doubt_is_what_is_saved(table):
    asked = await table.send("/roll expression:+d20 save:luck")
    await asked.press("Advantage")
    assert "luck: 2d20kh1" in (await listed(table)).text


async def test_its_odds_can_be_asked(table):
    await table.do("/roll expression:2d6>=7 save:hit")
    assert "72" in (await table.do("/roll expression:hit+1 odds:true")).text  # 26 ways of 36


async def test_the_26th_is_refused_but_one_can_be_replaced(table):
    for number in range(25):
        await table.do(f"/roll expression:'d6 # {'long ' * 38}' save:move{number}")
    assert "25 saved rolls" in await table.refused("/roll expression:d6 save:more")
    await table.do("/roll expression:d8 save:move3")
    assert "More" in (await listed(table)).buttons


@pytest.mark.parametrize("secretly", ["expression:d20+77 secret:me", "expression:'d20+77 gm'"])
async def test_a_secret_one_stays_secret_whatever_is_added(table, secretly):
    await table.do("/roll expression:d4 save:bless")
    answers = [await table.send(f"/roll {secretly} save:ambush")]
    for typed in ("ambush", "ambush+2", "d6; ambush+bless"):
        answers.append(await table.send(f"/roll expression:'{typed}'"))
    assert all(reply.ephemeral for each in answers for reply in each.replies)
    public = json.dumps(await table.export()) + " ".join(post.text for post in table.posts)
    assert not any(leak in public for leak in ("ambush", "d20"))


async def test_only_its_roller_saves_a_secret_roll(table):
    await table.do("/game start game:battlecars")
    rolled = await table.send("/roll expression:d20+77 secret:gms", "ann")
    assert "Save" not in (await rolled.press("Look")).buttons
    saved = await (await rolled.press("Look", "ann")).press("Save", "ann", name="sneak")
    assert "sneak: d20+77 · secret, but for the GMs" in saved.text


async def test_erasing_me_takes_them_all(server, table):
    rolled = await table.do("/roll expression:d6")
    for player, name in (("ann", "zugzwang"), ("ben", "gambit")):
        await rolled.press("Save", player, name=name)
    assert "saved rolls are gone" in (await table.do("/privacy erase-me confirm:true", "ann")).text
    assert (b"zugzwang" in on_disk(server), b"gambit" in on_disk(server)) == (False, True)


async def test_they_are_purged_a_year_after_their_owners_last_roll(server, table):
    for player in ("ann", "ben"):
        await table.do(ATTACK, player)
    for day in (0, 364):
        await purge_on(server, day, server.guild.id)
    await table.do("/roll expression:d6", "ann")
    await purge_on(server, 366, server.guild.id)
    assert [row[0] for row in dump(server)["saved_rolls"]] == [server.people["ann"].id]
