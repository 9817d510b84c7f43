"""Whoever is up hears of it, whatever Discord rejects or drops on the way."""

import pytest

import bot.messages.failures
from tests.support.seating import duel

CALLBACK = "/interactions/*/*/callback"
POSTS = "/channels/*/messages"
TIMED = "mode:auto deadline:10m"
ONE_ATTEMPT = 4  # requests


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(bot.messages.failures, "PAUSES", (0, 0, 0))


def fail(table, path, attempts=1):
    table.server.env.inject_error("POST", path, times=ONE_ATTEMPT * attempts)


@pytest.mark.parametrize(("rejections", "has_buttons"), [(1, True), (2, False)])
async def test_what_is_left_of_a_rejected_reply_still_pings(
    server, table, errors, rejections, has_buttons
):
    await duel(table)
    server.env.inject_error("POST", CALLBACK, status=400, code=50035, times=rejections)
    answer = await table.send("/turn end", "ann")
    errors.clear()
    assert (answer.pinged, "End Hog's turn" in answer.buttons) == (["ben"], has_buttons)
    await server.wait(60)
    assert table.posts == []


async def test_a_deadlines_post_is_tried_again_with_growing_waits(server, table):
    await duel(table, TIMED)
    await server.wait(599)
    fail(table, POSTS, attempts=3)
    tries = []
    for seconds in (2, 5, 5, 5, 15, 5):
        await server.wait(seconds)
        tries.append(server.requests("POST", POSTS) - 1)  # but for the reminder
    assert tries == [4, 8, 8, 12, 12, 13]
    _, late = table.posts
    assert ("Time is up for Viper" in late.text, late.pinged) == (True, ["ben"])
    assert not (await late.press("End Hog's turn", "ben")).refused


async def test_a_late_post_pings_nobody_who_has_played_meanwhile(server, table):
    await duel(table, TIMED)
    await server.wait(599)
    fail(table, POSTS)
    await server.wait(4)
    await table.do("/turn end", "ben")
    await server.wait(5)
    assert ("play has gone on" in table.posts[-1].text, table.posts[-1].pinged) == (True, [])


@pytest.mark.parametrize(
    ("then", "pinged"), [("/roll expression:d6", [["ann"]]), ("/turn end", [])]
)
async def test_a_late_reminder_comes_only_while_it_is_true(server, table, then, pinged):
    await duel(table, TIMED)
    fail(table, POSTS)
    await server.wait(451)
    await table.do(then, "ann")
    await server.wait(30)
    assert [post.pinged for post in table.posts] == pinged


@pytest.mark.parametrize(
    ("line", "words", "pinged"),
    [("/turn end", "(Hog): take", ["ben"]), ("/roll expression:d6 dice:4", "Rolled: 4", [])],
)
async def test_a_result_whose_every_delivery_failed_is_posted_after_a_restart(
    server, table, errors, line, words, pinged
):
    await duel(table)
    fail(table, CALLBACK)
    fail(table, POSTS)
    await server.deliver(table.payload(line, "ann"))
    errors.clear()
    assert table.posts == []
    await server.restart(down_for=60)
    await server.wait(600)
    (late,) = table.posts
    assert (words in late.text, "By: ann" in late.text, late.pinged) == (True, True, pinged)


async def test_the_public_half_of_a_secret_roll_comes_late_with_its_button(server, table):
    fail(table, POSTS)
    assert "once Discord lets me" in (await table.send("/roll expression:d6 secret:me", "ann")).text
    await server.wait(6)
    (late,) = table.posts
    assert "ann rolls in secret" in late.text
    assert "Rolled" in (await late.press("Reveal", "ann")).text


async def test_owed_news_holds_no_name_or_id(server, table):
    zed = server.newcomer("zedekiah")
    await duel(table)
    fail(table, POSTS, attempts=2)
    await table.send("/roll expression:d6 secret:me", zed)
    await table.do("/privacy erase-me confirm:true", zed)
    stored = repr(await server.env.bot.store.load(table.channel.id))
    assert ("zedekiah" in stored, str(server.people[zed].id) in stored) == (False, False)
    await server.wait(60)
    assert "an erased player rolls in secret" in table.posts[0].text
