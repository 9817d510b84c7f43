"""Secret rolls, and rolling again."""

import hashlib
import json

import pytest

from bot.checking import check_file
from rules.record import savefile
from rules.record.log import FIRST_HASH, chain_hash
from rules.record.verify import verify
from tests.cogs.test_saving import independently_checked_dice

ROLL = "/roll expression:'1d997+73000 # ambush'"


async def all_that_ben_can_see(table):
    looks = ("/log", "/log entry:2", "/log luck:true", "/status", f"{ROLL[:17]}d6 odds:true")
    texts = [(await table.do(line.replace("'", ""), "ben")).text for line in looks]
    export = await table.do("/game export transcript:true", "ben")
    files = [(await export.file(place)).decode() for place in (0, 1)]
    return "\n".join([*texts, *files, *(post.raw for post in table.posts)])


async def test_nothing_gives_it_away_until_it_is_revealed_with_its_proof(server, table):
    await table.do("/game start game:battlecars")
    rolled = await table.do(f"{ROLL} secret:me", "ann")
    private, public = rolled.messages
    total = private.content.split("ambush: ")[1][:5]
    assert (private.ephemeral, public.ephemeral, public.id) == (
        True,
        False,
        table.posts[0].messages[0].id,
    )
    assert "ann rolls in secret" in public.content
    seen = await all_that_ben_can_see(table)
    assert [word for word in ("d997", "ambush", f": {total}", f":{total}") if word in seen] == []
    for by in ("ben", "gm"):
        assert [(await rolled.press(label, by)).refused for label in ("Look", "Reveal")] == [
            True
        ] * 2
    await server.restart()
    assert f"ambush: {total}" in (await rolled.press("Look", "ann")).text
    assert f"ambush: {total}" in (await rolled.press("Reveal", "ann")).messages[0].content
    _, sealed, opened = (await table.export())["entries"]
    assert (
        hashlib.sha256(opened["facts"]["opened"].encode()).hexdigest() == sealed["facts"]["sealed"]
    )
    assert "ann · d997 · 1 roll" in (await table.do("/log luck:true")).text
    assert (await rolled.press("Reveal", "ann")).refused


@pytest.mark.parametrize(
    "expression", ["1d20 secret", "secret 1d20", "1d20 # secret", "d20 Secret door", "d20 (hidden)"]
)
async def test_the_word_is_enough_even_when_the_answer_is_slow(
    server, table, monkeypatch, expression
):
    server.slow_down(monkeypatch)
    rolled = await table.do(f"/roll expression:'{expression}'", "ann")
    assert all(reply.ephemeral for reply in rolled.replies)
    assert list(await table.facts()) == ["sealed"]


async def test_the_gms_of_that_time_can_look_and_reveal(table):
    assert "no GM" in await table.refused("/roll expression:d20 secret:gms", "ann")
    await table.do("/game start game:carwars")
    rolled = await table.do("/roll expression:'d20 to gm' dice:17", "ann")
    await table.do("/game gm player:ben")
    assert (await rolled.press("Look", "ben")).refused
    assert (await rolled.press("Look", "gm")).buttons == ["Reveal"]
    assert "Dice entered: 17" in (await table.do("/reveal entry:2")).text
    assert "no secret roll" in await table.refused("/reveal", "ann")


async def test_an_undo_or_a_new_game_leaves_it_to_be_revealed(table):
    await table.do("/game start game:battlecars")
    await table.do("/vehicle add name:Viper", "ann")
    await table.do("/roll expression:d20 secret:me", "ann")
    await table.do("/undo", "ann")
    asked = await table.do("/game end")
    assert "gives away the dice of secret rolls by ann" in asked.text
    await asked.press("End the game")
    assert "secret roll #3" in (await table.do("/reveal", "ann")).text


async def test_a_bystander_cannot_publish_the_seed_of_a_secret_roll(table):
    await table.do("/roll expression:d20 secret:me", "ann")
    assert "secret rolls by ann" in await table.refused("/game reveal", "ben")
    await table.do("/reveal", "ann")
    await table.do("/game reveal", "ben")


def rechained(export):
    previous = FIRST_HASH
    for entry in export["entries"]:
        previous = entry["hash"] = chain_hash(previous, entry)
    export["log"]["hash"] = previous
    return savefile.read(json.dumps(export).encode())


async def test_the_verifier_checks_a_revealed_roll_against_its_seal_and_the_seed(
    table, tmp_path, capsys
):
    for line in ("/roll expression:3d1000 secret:me", "/reveal", "/roll expression:'d6 secret'"):
        await table.do(line)
    asked = await table.send("/game reveal")
    assert "gives away" in asked.text
    await asked.press("Reveal the seed anyway")
    export = await table.export()
    (tmp_path / "log.json").write_text(json.dumps(export))
    assert (check_file(tmp_path / "log.json"), independently_checked_dice(export)) == (0, 0)
    assert "revealed seeds: 3 dice" in (said := capsys.readouterr().out)
    assert "still secret: entry 3" in said

    sealed, opened = export["entries"][0]["facts"], export["entries"][1]["facts"]
    opened["total"] += 1
    assert "its result is not that of the roll" in verify(rechained(export)).fault
    salt, _, text = opened["opened"].partition(":")
    roll = json.loads(text)
    roll["facts"]["total"] += 1
    roll["dice"][0]["roll"] = roll["dice"][0]["value"] = roll["dice"][0]["roll"] % 1000 + 1
    opened["opened"] = f"{salt}:{json.dumps(roll)}"
    assert "not the one sealed at entry 1" in verify(rechained(export)).fault
    sealed["sealed"] = hashlib.sha256(opened["opened"].encode()).hexdigest()
    assert "but the seed gives" in verify(rechained(export)).fault


async def test_anyone_can_roll_again_however_long_it_was(server, table):
    long = "+".join(["d6"] * 60)
    rolled = await table.do(
        f"/roll expression:'{long} # ox' label:'a:b | c' dice:{'1,' * 60}", "ann"
    )
    await server.restart()
    for _ in range(2):
        said = (await rolled.press("Roll again", "ben")).text
        assert "a:b | c · ox: " in said
        assert "By: ben" in said.replace("*", "")
    first, *again = (await table.export())["entries"]
    assert [(e["player"], e["options"], e["dice"][0]["roll"] > 0) for e in again] == [
        (2, first["options"], True)
    ] * 2


async def test_a_secret_roll_is_rolled_again_in_secret(table):
    look = await (await table.do("/roll expression:d20 secret:me", "ann")).press("Look", "ann")
    await look.press("Roll again", "ann")
    assert [list(entry["facts"]) for entry in (await table.export())["entries"]] == [["sealed"]] * 2
