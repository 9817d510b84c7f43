"""/record says what the logs say, and only to those who may see them."""

import json
import shutil
import sqlite3
from contextlib import closing

import discord
import pytest

from bot.storage.database import migrations
from bot.storage.results import SqliteResults
from rules.record import savefile
from rules.record.verify import verify
from tests.support.exports import FIXTURES, as_file
from tests.support.seating import concede, duel, from_the_lobby, quick_table, solo
from tests.support.simulator import Table, running, texts_in

NOTHING = "There is no finished game"
ANN_WON = "Viper (ann) beat Hog (ben)"
BEN_WON = "Hog (ben) beat Viper (ann)"


async def wreck(table, vehicle):
    return await table.do(f"/damage vehicle:{vehicle} part:engine amount:9")


async def end(table, winner=""):
    asked = await table.do(f"/game end winner:{winner}" if winner else "/game end")
    return await asked.press("End the game")


async def play(table, loser="Hog"):
    await duel(table, pace="")
    await wreck(table, loser)
    return await end(table)


async def record(table, options="", by="gm"):
    answer = await table.do(f"/record {options}", by)
    assert answer.private
    return answer.text


async def first_recap(table, by="gm"):
    page = await table.do("/record", by)
    return await page.choose("Show a recap", page.controls[0]["options"][0]["value"], by)


def hidden_from(server, *names):
    denied = discord.PermissionOverwrite(view_channel=False)
    overwrites = {server.people[name]: denied for name in names}
    return Table(server, server.guild.create_text_channel("club", overwrites=overwrites))


async def thread_in(table, kind=discord.ChannelType.public_thread):
    parent = table.server.env.bot.get_channel(table.channel.id)
    await parent.create_thread(name="bout", type=kind)
    return Table(table.server, table.channel.threads[-1])


async def archive_and_forget(thread):
    await thread.archive()
    assert not thread.server.env.bot.get_channel(thread.channel.id)


async def as_after_an_upgrade(server, change=lambda entry: None):
    """Take the record away, edit the logs, and let the migration's last statement find them."""
    (script,) = [each for each in migrations() if "CREATE TABLE results_owed" in each]
    with closing(sqlite3.connect(server.database)) as db, db:
        for name in ("results_owed", "results", "played"):
            db.execute(f"DELETE FROM {name}")
        for key, body in db.execute("SELECT rowid, body FROM entries").fetchall():
            entry = json.loads(body)
            entry["events"] = [e for e in entry.get("events", []) if e["event"] != "seated"]
            change(entry)
            body = json.dumps(entry, separators=(",", ":")).encode()
            db.execute("UPDATE entries SET body = ? WHERE rowid = ?", (body, key))
        db.execute("UPDATE channels SET seating = json_remove(CAST(seating AS TEXT), '$.parent')")
        db.execute(script[script.index("INSERT INTO results_owed") :])
    await server.restart()


async def test_it_adds_up_a_servers_games_newest_first_and_outlasts_a_restart(server, table):
    assert NOTHING in await record(table)
    await play(table)
    await play(table)
    await server.wait(5)
    await play(server.table(), loser="Viper")
    await play(server.elsewhere().table())
    text = await record(table)
    assert text.count(ANN_WON) == 2
    assert text.index(BEN_WON) < text.index(ANN_WON)
    assert "ann: 3 games · 2 wins · 0 kills · beat ben ×2" in text
    assert "ben: 3 games · 1 win · 0 kills · beat ann ×1" in text
    assert "Against ann: won 1, lost 2" in await record(table, "player:ben")
    assert NOTHING in await record(table, "player:mod")
    await server.restart()
    assert await record(table) == text


async def test_a_kill_counts_and_a_recap_outlasts_its_game(table):
    await duel(table, pace="")
    await table.do("/fire weapon:shell range:2 target:Hog side:rear dice:1,7,8,1", "ann")
    await table.do("/roll expression:20d8", "ben")
    won = await wreck(table, "Hog")
    assert "ann: 1 game · 1 win · 1 kill" in (await won.press("Record", "mod")).text
    assert "Record" in (await end(table)).buttons
    assert not verify(savefile.read(json.dumps(await table.export()).encode())).fault
    await table.do("/game start game:carwars")
    recap = await first_recap(table)
    assert recap.private
    assert ("Viper: 1 kill" in recap.text, "Luck of ben" in recap.text) == (True, True)
    await table.do("/privacy erase-me confirm:true", "ben")
    assert "Luck of an erased player" in (await first_recap(table)).text


async def test_an_undone_or_reopened_result_does_not_count(server, table):
    await duel(table, pace="")
    await wreck(table, "Hog")
    assert ANN_WON in await record(table)
    await table.do("/undo")
    await server.restart()
    text = await record(table)
    assert (NOTHING in text, "ann" in text) == (True, False)
    await wreck(table, "Viper")
    await table.do("/repair vehicle:Viper part:engine amount:9")
    assert NOTHING in await record(table)
    await table.do("/undo")
    assert BEN_WON in await record(table)


@pytest.mark.parametrize(
    ("winner", "outcome", "ben"),
    [("Hog", BEN_WON, "1 win"), ("draw", "a draw for Viper (ann) and Hog (ben)", "0 wins")],
)
async def test_a_game_counts_once_and_as_the_gm_last_ruled(table, winner, outcome, ben):
    await duel(table, pace="")
    await wreck(table, "Hog")
    await end(table, winner)
    text = await record(table)
    assert (outcome in text, ANN_WON in text) == (True, False)
    assert ("ann: 1 game · 0 wins" in text, f"ben: 1 game · {ben}" in text) == (True, True)


async def test_a_game_that_ends_undecided_is_not_in_it(table):
    await duel(table)
    await end(table)
    assert NOTHING in await record(table)


async def test_an_import_counts_only_what_is_decided_after_it(server, table):
    await duel(table, pace="")
    midway = await table.export()
    await wreck(table, "Hog")
    again, onward = server.table(), server.table()
    await again.do("/game import", file=as_file(await table.export()))
    await end(again)
    assert "ann: 1 game" in await record(table)
    await (await onward.do("/game import", file=as_file(midway))).press("Claim Hog", "mod")
    await wreck(onward, "Viper")
    text = await record(table)
    assert "Hog (mod) beat Viper\n" in text
    assert ("ann: 1 game" in text, "mod: 1 game · 1 win" in text) == (True, True)


async def test_allies_win_together_and_a_wreck_that_was_cleared_away_has_lost(table):
    await table.do("/game start game:battlecars")
    for name, team, by in (("A", "red", "ann"), ("B", "red", "ben"), ("C", "x", "mod")):
        await table.do(f"/vehicle add name:{name} side:{team}", by)
    await table.do("/vehicle add name:D")
    await wreck(table, "B")
    await wreck(table, "C")
    await table.do("/vehicle remove vehicle:C")
    await wreck(table, "D")
    text = await record(table)
    assert "A (ann) and B (ben) beat C (mod) and D (gm)" in text
    assert "Against ann" not in await record(table, "player:ben")


@pytest.mark.parametrize("game", ["battlecars", "carwars", "ldb"])
async def test_the_computer_has_a_record_too(table, game):
    await solo(table, game)
    await concede(table, "gm")
    text = await record(table)
    assert "The computer: 1 game · 1 win" in text
    assert ("gm: 1 game · 0 wins" in text, "beat gm ×1" in text) == (True, True)


@pytest.mark.parametrize(("game", "winner"), [("sidecar", "'Group B'"), ("batmobile", "Villain")])
async def test_the_games_with_no_map_count(table, game, winner):
    await quick_table(table, game)
    await end(table, winner)
    assert "ben: 1 game · 1 win · 0 kills · beat ann ×1" in await record(table)


@pytest.mark.usefixtures("dealt_in_order")
async def test_a_league_counts_at_its_championship_with_the_kills_of_every_run(server, table):
    await table.do("/game start game:ldb")
    await table.do("/ldb team name:Reds first:Spark second:Flint", "ann")
    await table.do("/ldb team name:Blues first:Comet second:Anvil", "ben")
    await table.do("/ldb setting name:runs value:2")
    for _ in range(2):
        assert NOTHING in await record(table)
        await table.do("/ldb arena template:hornet speed:20 layout:none")
        order = "/ldb order duellist:Spark speed:max fire:front-machine-gun target:'Car 3'"
        await table.do(order, "ann")
        await (await table.send("/next")).press("Reveal without them")
        await table.do("/ldb shot vehicle:'Car 1' range:2 side:left dice:6,6,2,1,1")
        await table.do("/damage vehicle:'Car 3' part:driver amount:3")
        await table.do("/next")
        finished = await table.do("/ldb finish")
    assert "Record" in finished.buttons
    text = await record(table)
    assert "Reds (ann) beat Blues (ben)" in text
    assert "ann: 1 game · 1 win · 2 kills" in text
    await as_after_an_upgrade(server)
    assert "ann beat ben" in await record(table)


async def test_erasing_a_player_or_a_channel_reaches_it(server, table):
    await play(table)
    await play(other := server.table(), loser="Viper")
    await other.do("/privacy erase-channel confirm:true", "mod")
    text = await record(table)
    assert (BEN_WON in text, "ben: 1 game · 0 wins" in text) == (False, True)
    await table.do("/privacy erase-me confirm:true", "ben")
    text = await record(table)
    assert "Viper (ann) beat Hog (an erased player)" in text
    assert ("ben" in text, text.endswith("ann: 1 game · 1 win · 0 kills")) == (False, True)
    await table.do("/roll expression:d6", "ben")
    assert NOTHING in await record(table, "player:ben")


@pytest.mark.parametrize(("erased", "by"), [("me", "ben"), ("channel", "mod")])
async def test_no_total_keeps_an_erased_players_id(server, table, erased, by):
    def tables_with_ben():
        with closing(sqlite3.connect(server.database)) as db:
            ben, names = server.people["ben"].id, ("played", "tallies", "beaten")
            return [n for n in names if any(ben in row for row in db.execute(f"SELECT * FROM {n}"))]

    await play(table)
    await play(table, loser="Viper")
    assert tables_with_ben() == ["played", "tallies", "beaten"]
    await table.do(f"/privacy erase-{erased} confirm:true", by)
    assert tables_with_ben() == []


async def test_it_pages_in_place(table):
    for loser in ("Viper", *["Hog"] * 6):
        await play(table, loser)
    newest = await table.do("/record player:ann")
    assert (newest.text.count(ANN_WON), "Newer" in newest.buttons) == (6, False)
    oldest = await newest.press("Older")
    assert oldest.messages[-1].id == newest.messages[-1].id
    assert (BEN_WON in oldest.text, ANN_WON in oldest.text) == (True, False)
    assert ("The record of ann" in oldest.text, "Older" in oldest.buttons) == (True, False)
    assert (await oldest.press("Newer")).text.count(ANN_WON) == 6


async def test_a_hidden_channel_is_in_nobody_elses_record_nor_in_a_post(server, table):
    club, annex = hidden_from(server, "mod"), hidden_from(server, "mod")
    await play(club)
    assert NOTHING in await record(table, by="mod")
    assert (await (await table.do("/record")).press("Post")).refused
    await play(table, loser="Viper")
    posted = await (await table.do("/record")).press("Post")
    assert not posted.private
    assert (BEN_WON in posted.text, ANN_WON in posted.text) == (True, False)
    assert "ann: 1 game · 0 wins" in posted.text
    for inside in (club, annex):
        assert "ann: 2 games" in (await (await inside.do("/record")).press("Post")).text
    stricter = await (await hidden_from(server, "ben").do("/record")).press("Post")
    assert ANN_WON not in stricter.text


async def test_a_recap_is_refused_once_its_channel_is_out_of_sight(server, table):
    await play(club := server.table())
    page = await table.do("/record", "ann")
    channel = server.env.bot.get_channel(club.channel.id)
    await channel.edit(
        overwrites={channel.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    )
    await server.env.settle()
    chosen = await page.choose("Show a recap", page.controls[0]["options"][0]["value"], "ann")
    assert "cannot see" in chosen.text


async def test_an_archived_thread_goes_by_its_parent_with_no_request(server, table):
    thread = await thread_in(hidden_from(server, "mod"))
    await play(thread)
    await archive_and_forget(thread)
    asked = server.requests("GET", "*")
    assert ANN_WON in await record(table, by="ann")
    assert NOTHING in await record(table, by="mod")
    assert server.requests("GET", "*") == asked


async def test_a_private_thread_is_seen_only_from_within(table):
    thread = await thread_in(table, discord.ChannelType.private_thread)
    for person in table.server.people.values():
        await table.server.env.bot.get_channel(thread.channel.id).add_user(person)
    await play(thread)
    assert (ANN_WON in await record(thread), NOTHING in await record(table)) == (True, True)


async def test_a_deleted_thread_leaves_it(server, table):
    await play(thread := await thread_in(table))
    await server.env.bot.get_channel(thread.channel.id).delete()
    await server.env.settle()
    assert NOTHING in await record(table)


async def test_a_direct_message_has_a_record_of_its_own(server):
    alone = server.env.create_user("solo")
    await alone.slash("game start", game="battlecars")
    for name in ("Viper", "Hog"):
        await alone.slash("vehicle add", name=name)
    await alone.slash("damage", vehicle="Hog", part="engine", amount=9)
    assert "1 game · 1 win" in texts_in((await alone.slash("record")).response.components)[0]


async def test_older_logs_appear_with_who_their_facts_say_sat_where(server, table):
    await quick_table(table, "battlecars")
    await table.do("/vehicle assign vehicle:Hog player:mod")
    await wreck(table, "Viper")
    await end(table)
    await solo(table, "battlecars")
    await end(table, "draw")
    await play(thread := await thread_in(table))
    await as_after_an_upgrade(server)
    text = await record(table)
    assert ("Hog (mod) beat Viper (ann)" in text, ANN_WON in text) == (True, True)
    assert "The computer: 1 game · 0 wins" in text
    assert "gm: 1 game" in text
    await archive_and_forget(thread)
    assert await record(table) == text
    page = await table.do("/record")
    oldest = await page.choose("Show a recap", page.controls[0]["options"][-1]["value"])
    assert ("Hog wins" in oldest.text, "/log entry:6" in oldest.text) == (True, True)


async def test_the_first_release_told_a_win_by_a_fact_alone(server, table):
    def first_release(entry):
        del entry["events"]
        if winners := entry["facts"].pop("winners", None):
            entry["facts"]["winner"] = winners[0]

    await play(table)
    await as_after_an_upgrade(server, first_release)
    assert ANN_WON in await record(table)


@pytest.mark.usefixtures("errors")
async def test_a_released_game_that_is_decided_now_counts(tmp_path):
    database = shutil.copy(FIXTURES / "release-2" / "rollcage.db", tmp_path)
    async with running(database, ids_of_the_fixtures=True) as server:
        table = server.table()
        await server.wait(30 * 60)
        assert NOTHING in await record(table)
        await end(table, "Hog")
        assert "Hog (ben) beat Viper (ann) and Piston (the computer)" in await record(table)


async def test_a_result_goes_out_even_if_it_cannot_be_kept_and_is_read_later(
    server, table, monkeypatch, errors
):
    async def fail(*_):
        raise sqlite3.OperationalError

    await duel(table, pace="")
    with monkeypatch.context() as patch:
        patch.setattr(SqliteResults, "keep", fail)
        assert "Viper wins" in (await wreck(table, "Hog")).text
    assert "not in the record yet" in errors.pop().getMessage()
    await server.restart()
    assert ANN_WON in await record(table)


@pytest.mark.parametrize("meanwhile", ["/undo", "/privacy erase-channel confirm:true"])
async def test_a_reading_that_was_overtaken_is_not_kept(server, table, monkeypatch, meanwhile):
    readings, keep = [], SqliteResults.keep

    async def hold_back(*reading):
        readings.append(reading)

    await duel(table, pace="")
    with monkeypatch.context() as patch:
        patch.setattr(SqliteResults, "keep", hold_back)
        await wreck(table, "Hog")
    await table.do(meanwhile)
    assert NOTHING in await record(table)
    (overtaken,) = readings
    await keep(*overtaken)
    assert NOTHING in await record(table)


async def test_a_game_that_a_deadline_decides_keeps_its_threads_parent(server, table):
    thread = await thread_in(table)
    await duel(thread, pace="mode:auto deadline:1h", board=True)
    await thread.do("/game goal limit:1")
    for _ in range(3):
        await server.wait(3601)
    assert "Record" in thread.posts[-1].buttons
    await archive_and_forget(thread)
    assert "ann: 1 game" in await record(table)


async def test_a_rematch_is_a_game_of_its_own(server, table):
    await from_the_lobby(table, "Two-lap race", ["ann", "ben", "mod"])
    await concede(table, "mod")
    result = await concede(table, "ben")
    assert {"Rematch", "Record"} <= set(result.buttons)
    await result.press("Rematch", "ben")
    assert "ann: 1 game · 1 win" in await record(table)
    await concede(table, "ann")
    await concede(table, "mod")
    text = await record(table)
    assert ("ann: 2 games · 1 win" in text, "ben: 2 games · 1 win" in text) == (True, True)
    assert "mod: 2 games · 0 wins" in text
