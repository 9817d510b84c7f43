"""Secret rolls, and rolling again."""

import hashlib
import json
import shutil

import pytest

from bot.verify import check_file
from rules.chance.seeded import draw
from rules.record import savefile
from rules.record.verify import verify
from tests.support.exports import FIXTURES, SEALED, independently_checked_dice, rechained
from tests.support.simulator import running

ROLL = "/roll expression:'1d997+73000 # ambush'"
RELEASED = FIXTURES / "secrets-2"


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
    assert set(await table.facts()) == SEALED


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
    await asked.press("End the game")
    await table.do("/reveal", "ann")
    assert (await table.facts())["of"] == 3


def foretold(export, n):
    """What the published seed gives for the 3d1000 of this entry."""
    entry = export["entries"][n - 1]
    seed = bytes.fromhex(export["seeds"][entry["commitment"]])
    return [draw(seed, n, entry["nonce"], place, 1000) for place in range(3)]


def opened_roll(facts):
    return json.loads(facts["opened"].partition(":")[2])


@pytest.mark.parametrize("rolls_before", [0, 1, 2])
async def test_a_published_seed_tells_nothing_of_a_secret_roll(table, rolls_before):
    for line in ["/roll expression:d6", "/roll expression:'d6 secret'"][:rolls_before]:
        await table.do(line)
    await table.do("/roll expression:3d1000 secret:me", "ann")
    for line in ("/game start game:carwars", "/game reveal"):
        await table.do(line, "ben")
    export = await table.export()
    await table.do("/reveal", "ann")
    roll = opened_roll(await table.facts())
    assert [die["value"] for die in roll["dice"]] != foretold(export, rolls_before + 1)
    assert roll["key"] not in json.dumps(export)


async def test_one_revealed_roll_tells_nothing_of_the_next(table):
    keys = set()
    for _ in range(3):
        await table.do("/roll expression:d6 secret:me")
        await table.do("/reveal")
        keys.add(opened_roll(await table.facts())["key"])
    assert len(keys) == 3


@pytest.mark.usefixtures("errors")
async def test_a_seed_that_made_secret_rolls_is_held_back_until_they_are_revealed(tmp_path):
    """The release that wrote this database rolled the secret entries 4 and 5 from the seed."""
    database = shutil.copy(RELEASED / "rollcage.db", tmp_path)
    async with running(database, ids_of_the_fixtures=True) as server:
        table = server.table()
        await server.wait(3600)
        for line in ("/game start game:carwars", "/roll expression:d6", "/game reveal"):
            await table.do(line, "mod")
        await table.do("/reveal", "ann")
        export = await table.export()
        assert export["entries"][4]["commitment"] not in export["seeds"]
        findings = verify(savefile.read(json.dumps(export).encode()))
        assert (findings.fault, findings.dice, findings.unrevealed) == ("", 3 + 1, [4])

        await table.do("/reveal", "ben")
        export = await table.export()
        faces = [die["value"] for die in opened_roll(await table.facts())["dice"]]
        findings = verify(savefile.read(json.dumps(export).encode()))
        assert (faces, findings.fault, findings.dice) == (foretold(export, 5), "", 3 + 1 + 3 + 3)


def test_a_released_export_with_a_secret_roll_verifies():
    findings = verify(savefile.read((RELEASED / "revealed.json").read_bytes()))
    assert (findings.fault, findings.dice) == ("", 3)


async def test_the_log_marks_a_secret_rolls_entered_dice(table):
    assert "were entered" in (await table.do("/roll expression:d20 secret:me dice:20")).text
    for line in ("/reveal", "/roll expression:d20 secret:me", "/reveal"):
        await table.do(line)
    log = (await table.do("/log")).text.splitlines()
    assert [line[:2] for line in log if line.endswith("dice entered")] == ["#2", "#1"]


async def test_the_verifier_shows_that_nobody_chose_a_revealed_roll(table, tmp_path, capsys):
    for line in ("d6", "3d1000 secret", None, "d6 secret"):
        await table.do(f"/roll expression:'{line}'" if line else "/reveal")
    await table.do("/game reveal")
    export = await table.export()
    (tmp_path / "log.json").write_text(json.dumps(export))
    assert (check_file(tmp_path / "log.json"), independently_checked_dice(export)) == (0, 1)
    assert "revealed seeds: 4 dice" in (said := capsys.readouterr().out)
    assert "still secret: entry 4" in said

    promise, sealed, opened = (entry["facts"] for entry in export["entries"][:3])
    roll, nonce = opened_roll(opened), export["entries"][1]["nonce"]
    assert hashlib.sha256(bytes.fromhex(roll["key"])).hexdigest() == promise["next_key"]

    def forge(key, rolls):
        roll["key"], roll["rolls"] = key.hex(), rolls
        opened["total"] = roll["facts"]["total"] = sum(rolls)
        for die, face in zip(roll["dice"], rolls, strict=True):
            die["value"] = face
        opened["opened"] = f"salt:{json.dumps(roll)}"

    def seal():
        sealed["sealed"] = hashlib.sha256(opened["opened"].encode()).hexdigest()

    opened["total"] += 1
    assert "its result is not that of the roll" in verify(rechained(export)).fault
    forge(bytes.fromhex(roll["key"]), [face % 1000 + 1 for face in roll["rolls"]])
    assert "not the one sealed at entry 2" in verify(rechained(export)).fault
    seal()
    assert "but the seed gives" in verify(rechained(export)).fault
    chosen = bytes(32)
    forge(chosen, [draw(chosen, 2, nonce, place, 1000) for place in range(3)])
    seal()
    assert "has a changed key" in verify(rechained(export)).fault
    sealed["key"] = hashlib.sha256(chosen).hexdigest()
    assert "not the one that was promised" in verify(rechained(export)).fault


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
    assert [set(entry["facts"]) for entry in (await table.export())["entries"]] == [SEALED] * 2
