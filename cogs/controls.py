"""Every button, menu and form is heard here. Each carries a ticket, so none needs memory."""

from string import digits
from typing import Any

import discord
from discord import InteractionType
from discord.ext import commands

from bot.app import Rollcage
from bot.messages.drafts import Draft, kept_in
from bot.messages.replies import Reply
from bot.messages.tickets import Ticket, shape_of
from cogs.wiring.dispatch import Interaction, open_form, submit
from cogs.wiring.forms import answers_in
from rules.common.game.status import STATUS
from rules.common.sheets.vehicles import PANEL
from rules.core.pages import Outdated
from rules.referee.requests import Press
from rules.text.refusals import Refusal


def _press(interaction: Interaction, ticket: Ticket) -> Press:
    message = interaction.message
    if message and message.flags.ephemeral and message.edited_at:  # it was redrawn in place
        return ticket.press(max(message.id, discord.utils.time_snowflake(message.edited_at)))
    return ticket.press(message.id if message else interaction.id)


async def _redeem(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    ticket = Ticket.read(data.get("custom_id", ""))
    kind = ticket and interaction.client.library.commands.get(ticket.path)
    if not (ticket and kind and ticket.shape == shape_of(kind)):
        words = "That button is from before an update, so it did nothing. These have new ones:"
        await Reply(interaction).refuse(Outdated(words, [PANEL, STATUS]))
        return
    press, texts = _press(interaction, ticket), {}
    if ticket.has_draft and interaction.message:
        try:
            texts = ticket.draft(kind, await kept_in(interaction.message))
        except Refusal as refusal:
            await Reply(interaction).refuse(refusal)
            return
    match ticket.how:
        case "ask" | "edit":
            await open_form(interaction, kind, ticket.without_draft(kind), press, texts)
            return
        case "form":
            texts = dict(answers_in(data))
        case "pick":
            texts = {ticket.extra.lstrip(digits): data["values"][0]}
    typed = {**ticket.typed(kind), **{name: text or None for name, text in texts.items()}}
    draft = Draft(kind, texts, ticket if ticket.how == "form" else None)
    await submit(interaction, kind, typed, press, ticket.screen, draft)


class ControlsCog(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await _redeem(interaction)


async def setup(bot: Rollcage) -> None:
    await bot.add_cog(ControlsCog())
