"""Races, repeats, slowness and failures between Discord, the bot and the database."""

import sqlite3
from contextlib import closing

import discord
import pytest

from tests.support.seating import duel
from tests.support.simulator import controls_in


async def test_simultaneous_commands_all_land_in_their_own_channel(server):
    tables = [server.table() for _ in range(4)]
    for table in tables:
        await table.do("/game start game:battlecars")
        await table.do("/vehicle add name:Viper armour:50")
    await server.deliver(
        *(t.payload("/damage part:front amount:1") for _ in range(10) for t in tables)
    )
    for table in tables:
        export = await table.export()
        assert [entry["facts"]["remaining"] for entry in export["entries"][2:]] == list(
            range(49, 39, -1)
        )


async def test_a_repeated_delivery_applies_once_even_after_a_restart(server, table):
    payload = table.payload("/roll expression:d6")
    await server.deliver(payload, payload)
    await server.restart()
    await server.deliver(payload)
    assert len(table.channel.history()) == len((await table.export())["entries"]) == 1


async def test_a_failed_commit_is_not_announced_and_leaves_nothing(server, table, errors):
    await table.do("/game start game:battlecars")

    with closing(sqlite3.connect(server.database)) as db:  # it fails after the entry is written
        db.execute(
            "CREATE TRIGGER full BEFORE INSERT ON undo_steps "
            "BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END"
        )
        assert "database" in await table.refused("/marker add kind:oil")
        db.execute("DROP TRIGGER full")
    assert "disk is full" in str(errors.pop().exc_info[1])
    assert "Oil 1" in (await table.do("/marker add kind:oil")).text


@pytest.fixture
def slow(server, monkeypatch):
    server.slow_down(monkeypatch)


async def test_a_quick_answer_is_not_deferred(table):
    await table.do("/crash speed:3")
    assert table.server.defers == 0


@pytest.mark.usefixtures("slow")
async def test_a_slow_result_is_public_and_a_slow_refusal_private(table):
    result, refusal = await table.do("/crash speed:3"), await table.send("/crash")
    assert (table.server.defers, result.private, refusal.refused) == (2, False, True)
    assert len(table.channel.history(viewer=table.server.people["ann"])) == 1


@pytest.mark.usefixtures("slow")
async def test_a_slow_look_still_redraws_its_private_message(table):
    await table.do("/roll expression:d6")
    log = await (await table.do("/log")).press("Luck")
    redrawn = await log.press("Log")
    assert [message.id for message in redrawn.messages] == [log.messages[0].id]
    assert redrawn.text.startswith("### Log")


async def test_a_slow_tap_turns_the_old_controls_off_until_it_is_answered(
    server, table, monkeypatch
):
    await duel(table, board=True)
    planner = await table.do("/move", "ann")
    server.slow_down(monkeypatch)
    sent = len(server.env.http_requests)
    await planner.press(planner.buttons[0], "ann")
    first = server.env.http_requests[sent].json
    assert first["type"] == discord.InteractionResponseType.message_update.value
    assert all(control["disabled"] for control in controls_in(first["data"]["components"]))
    assert any(not control.get("disabled") for control in planner.controls)


async def test_a_slow_refusal_turns_the_old_controls_on_again(server, table, monkeypatch):
    await duel(table, board=True)
    panel = await (await table.do("/damage vehicle:Viper part:front amount:1")).press("Panel")
    panel = await panel.press("Viper")
    labels = panel.buttons
    await table.do("/vehicle remove vehicle:Viper")
    server.slow_down(monkeypatch)
    sent = len(server.env.http_requests)
    assert (await panel.press("As text")).refused
    first = server.env.http_requests[sent].json
    assert all(control["disabled"] for control in controls_in(first["data"]["components"]))
    assert [each["label"] for each in panel.controls if not each.get("disabled")] == labels


@pytest.mark.usefixtures("slow")
async def test_a_form_that_is_too_slow_to_open_says_so(table):
    await table.do("/game start game:ldb")
    answer = await (await table.do("/status")).press("Add a team")
    assert (answer.refused, "Ask for it again" in answer.text) == (True, True)
