"""Anyone can open the options behind a public answer, so a sealed order must never have one."""

import discord
import pytest

from tests.support.simulator import Table

CALLBACK = "/interactions/*/*/callback"
POSTS = "/channels/*/messages"
SEAL = "/speed speed:2 vehicle:Viper"


async def sealing_table(server, **permissions):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(**permissions)}
    table = Table(server, server.guild.create_text_channel("arena", overwrites=overwrites))
    await table.do("/game start game:battlecars")
    await table.do("/game rule name:sealed-speeds value:on")
    for name in ("Viper", "Hog"):
        await table.do(f"/vehicle add name:{name}")
    return table


def seen_by_a_rival(table):
    return table.channel.history(viewer=table.server.people["ben"])


@pytest.mark.parametrize("embeds", [True, False])
@pytest.mark.parametrize("slow", [False, True])
async def test_the_public_half_is_an_ordinary_post(server, monkeypatch, embeds, slow):
    table = await sealing_table(server, embed_links=embeds)
    if slow:
        server.slow_down(monkeypatch)
    answer = await table.send(SEAL)
    assert server.defers == slow
    (reply,), (post,) = answer.replies, answer.posts
    assert (reply.ephemeral, "speed of 2 is sealed" in reply.content) == (True, True)
    assert (post.embeds, "1 of 2 are in" in post.content) == ([], True)


@pytest.mark.parametrize(("status", "code", "times"), [(400, 50035, 1), (404, 10062, None)])
async def test_it_stays_one_when_the_private_half_fails(server, errors, status, code, times):
    table = await sealing_table(server)
    before = len(seen_by_a_rival(table))
    server.env.inject_error("POST", CALLBACK, status=status, code=code, times=times)
    await server.deliver(table.payload(SEAL))
    errors.clear()
    (post,) = seen_by_a_rival(table)[before:]
    assert post.interaction_metadata is None
    assert "1 of 2 are in" in post.content


async def told_in_private_alone(table):
    before = len(seen_by_a_rival(table))
    answer = await table.send(SEAL)
    assert (answer.private, len(seen_by_a_rival(table))) == (True, before)
    assert all(words in answer.text for words in ("is sealed", "table was not told", "entry:5"))
    return answer.text


async def test_where_the_bot_may_not_post_the_player_hears_why(server):
    table = await sealing_table(server, send_messages=False)
    assert "Send Messages" in await told_in_private_alone(table)
    shown = await table.do("/log entry:5")
    assert (shown.private, "speed:2" in shown.text) == (False, False)


@pytest.mark.parametrize(
    ("code", "has_bot_user", "why"),
    [
        (50001, False, "without my bot user"),
        (50001, True, "View Channel"),
        (200000, True, "refused"),
    ],
)
async def test_the_reason_is_the_one_that_discord_gave(
    server, monkeypatch, code, has_bot_user, why
):
    table = await sealing_table(server)
    server.env.inject_error("POST", POSTS, status=403, code=code, times=None)
    if not has_bot_user:
        monkeypatch.setattr(server.env.bot, "get_guild", lambda _: None)
    assert why in await told_in_private_alone(table)


async def test_a_post_whose_picture_is_refused_goes_without_it(server):
    table = await sealing_table(server)
    await table.do("/map new")
    await table.do("/speed speed:1 vehicle:Hog")
    server.env.inject_error("POST", POSTS, status=403, code=50013)
    answer = await table.send(SEAL)
    (reply,), (post,) = answer.replies, answer.posts
    assert (reply.ephemeral, "told" in reply.content) == (True, False)
    assert all(words in post.content for words in ("All speeds are in", "Attach Files"))
