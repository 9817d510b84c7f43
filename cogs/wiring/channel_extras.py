"""What a few commands need of their Discord channel, which the rules cannot see to."""

import discord

from bot.app import Rollcage
from bot.messages import pinned_table
from bot.messages.access import Access
from bot.messages.replies import channel_of
from rules.common.game.privacy import EraseChannel
from rules.common.game.save_files import ImportGame
from rules.common.game.start import StartGame
from rules.common.results.answers import answer
from rules.core.pages import Page
from rules.referee.requests import Call, Request
from rules.text.lines import note


async def answer_in_channel(
    interaction: discord.Interaction[Rollcage], request: Request, call: Call
) -> Page:
    referee = interaction.client.referee
    if call.kind is EraseChannel:
        channel = channel_of(interaction)
        posts = await channel.posts()
        page = await answer(referee, request, call)
        why = await pinned_table.remove_all(channel, posts)
        warning = why and f"Delete the pinned table and the last count yourself, because {why}."
    else:
        page = await answer(referee, request, call)
        warning = Access.of(interaction).warning if call.kind in (StartGame, ImportGame) else ""
    if warning:
        page.lines.insert(0, note(warning))
    return page
