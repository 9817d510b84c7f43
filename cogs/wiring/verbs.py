"""A plain verb's interaction: find what it means in this channel, and then do that."""

from collections.abc import Mapping

import discord

from bot.messages.drafts import Draft
from bot.messages.replies import Reply
from bot.messages.responder import Destination
from bot.messages.tickets import Ticket
from cogs.wiring.dispatch import Interaction, admitted, carry_out, request_of
from cogs.wiring.forms import modal_for
from rules.common.verbs.asking import form_for, routed
from rules.common.verbs.routing import Routed
from rules.core.commands import Command
from rules.core.pages import AS_TYPED, Offer, Redirect


async def _modal(interaction: Interaction, to: Routed) -> discord.ui.Modal:
    form, known = await form_for(interaction.client.referee, request_of(interaction), to)
    ticket = Ticket.of(Offer("", to.kind, known, AS_TYPED, ask=True), to.seen)
    if not ticket.fits:
        raise Redirect("That is too long for a form. Complete this:", retry=to.as_typed)
    return modal_for(form, ticket)


async def play_verb(
    interaction: Interaction, home: type[Command], typed: Mapping[str, object]
) -> None:
    reply, bot = Reply(interaction), interaction.client
    if not await admitted(interaction, reply):
        return
    verbs = [verb for rules in bot.library.rulesets.values() for verb in rules.verbs]
    kinds = [verb.command for verb in verbs if verb.word == home.slash and verb.command]
    may_be_secret = any(kind.secret_fields() for kind in kinds)
    to = await reply.find_out(
        routed(bot.referee, request_of(interaction), home, typed),
        Destination.PRIVATE if may_be_secret else Destination.PUBLIC,
    )
    if not to:
        return
    fields = to.kind.__struct_fields__
    reply.draft = Draft(to.kind, {name: text for name, text in to.texts.items() if name in fields})
    if to.asks:
        await reply.open_form(_modal(interaction, to))
    else:
        await carry_out(interaction, reply, to.kind, to.values)
