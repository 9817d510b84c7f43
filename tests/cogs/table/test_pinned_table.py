"""/game table: one message that stays current."""

import pytest

from tests.support.seating import duel

MESSAGE = "/channels/*/messages/*"


@pytest.fixture
async def kept(table):
    await duel(table, board=True)
    await table.do("/game table")
    return table


def edits(table):
    requests = table.server.env.http_requests
    return sum(each.method == "PATCH" and each.path.startswith("/channels/") for each in requests)


async def test_a_burst_of_actions_takes_two_edits_and_none_is_lost_in_a_restart(server, kept):
    for _ in range(5):
        await kept.do("/damage vehicle:Hog part:front amount:1")
    await kept.do("/marker add kind:oil at:C3")
    assert edits(kept) == 1
    await server.restart(down_for=3600)
    (pinned,) = kept.pinned
    assert all(words in pinned.text for words in ("Oil 1", "ann (Viper): take"))
    assert "front 3/8" in pinned.messages[0].attachments[0].description
    assert (edits(kept), len(pinned.messages[0].attachments)) == (2, 1)
    assert "Hog (ben)" in (await pinned.press("Panel", "ben")).text


async def test_a_new_one_replaces_the_old_and_the_games_end_unpins_it(server, kept):
    assert "Only a GM" in await kept.refused("/game table", "ann")
    (old,) = kept.pinned
    await kept.do("/game table")
    (new,) = kept.pinned
    assert ("has moved" in old.text, "Viper" in new.text) == (True, True)
    await (await kept.do("/game end")).press("End the game")
    await server.wait(5)
    assert (kept.pinned, "is over" in new.text) == ([], True)


async def test_an_erased_name_leaves_it(server, kept):
    await server.table().do("/privacy erase-me confirm:true", "ann")
    await server.wait(5)
    assert "ann" not in kept.pinned[0].text


@pytest.mark.parametrize(
    ("status", "code", "times", "told", "goes_on"),
    [
        (404, 10008, 2, "it was deleted", False),
        (403, 50001, 1, "View Channel", False),
        (400, 50083, 2, "", True),  # an archived thread
    ],
)
async def test_a_refused_edit_is_told_once(server, kept, status, code, times, told, goes_on):
    server.env.inject_error("PATCH", MESSAGE, status=status, code=code, times=times)
    replies = []
    for _ in range(4):
        replies.append((await kept.do("/marker add kind:oil")).text)
        await server.wait(5)
    assert ["cannot keep" in text and told in text for text in replies] == [0, bool(told), 0, 0]
    assert ("Oil 4" in kept.pinned[0].text) == goes_on


async def test_an_edit_that_discord_puts_off_is_made_later(server, kept):
    server.env.inject_error("PATCH", MESSAGE, status=400, code=30046)
    await kept.do("/marker add kind:oil")
    await server.wait(31)
    assert "Oil 1" in kept.pinned[0].text


@pytest.mark.parametrize("name", ["Pin Messages", "Read Message History"])
async def test_without_a_permission_to_pin_it_is_still_kept(server, name):
    table = server.table(denied=[name])
    await duel(table)
    answer = await table.do("/game table")
    assert (f"the {name} permission" in answer.messages[-1].content, table.pinned) == (True, [])
    await table.do("/marker add kind:oil")
    assert "Oil 1" in answer.text


@pytest.fixture
async def in_a_thread(server):
    thread = await server.thread()
    await duel(thread)
    await thread.do("/game table")
    return thread


async def erase_ann(server):
    await server.table().do("/privacy erase-me confirm:true", "ann")
    await server.wait(5)


async def test_an_erased_name_leaves_it_in_an_archived_thread_with_no_new_post(server, in_a_thread):
    thread, count = in_a_thread, len(in_a_thread.channel.history())
    await thread.archive()
    await erase_ann(server)
    (pinned,) = thread.pinned
    assert ("ann" in pinned.text, "Hog (ben)" in pinned.text) == (False, True)
    assert (len(thread.channel.history()), thread.is_archived) == (count, True)


async def test_it_is_deleted_for_an_erased_name_where_it_cannot_be_edited(server):
    thread = await server.thread(denied=["Manage Threads"])
    await duel(thread)
    await thread.do("/game table")
    await thread.archive(locked=True)
    await erase_ann(server)
    assert (thread.pinned, thread.is_archived) == ([], True)


async def test_an_erased_name_leaves_it_after_an_outage_and_a_restart(server, kept):
    server.env.inject_error("PATCH", MESSAGE, status=429)
    await erase_ann(server)
    await server.restart(down_for=60)
    assert "ann" not in kept.pinned[0].text


async def test_an_old_one_that_could_not_be_blanked_is_deleted(server, kept):
    (old,) = (each.messages[0].id for each in kept.pinned)
    server.env.inject_error("PATCH", MESSAGE, status=400, code=30046)
    await kept.do("/game table")
    assert old not in [message.id for message in kept.channel.history()]


async def test_the_last_of_an_ended_game_holds_no_name(server, kept):
    (pinned,) = kept.pinned
    await kept.do("/marker add kind:oil")  # so that the last edit has to wait
    await (await kept.do("/game end")).press("End the game")
    await kept.do("/roll expression:d6 secret:me", "ann")
    await server.wait(5)
    assert ("is over" in pinned.text, "ann" in pinned.text) == (True, False)


@pytest.mark.parametrize("erasure", ["erase-me", "erase-channel"])
async def test_an_erasure_reaches_the_pinned_table_and_the_count(server, kept, erasure):
    await kept.do("/game rule name:sealed-speeds value:on")
    await kept.do("/next")
    await kept.do("/speed speed:2", "ben")
    assert ["ann" in each.text for each in (*kept.posts, *kept.pinned)] == [True, True]
    await kept.do(f"/privacy {erasure} confirm:true", "ann" if erasure == "erase-me" else "gm")
    await server.wait(5)
    assert not any("ann" in each.text for each in (*kept.posts, *kept.pinned))
