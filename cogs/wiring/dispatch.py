"""Where slash commands, buttons, menus and forms meet: build the command, await the rules."""

from collections.abc import Mapping
from contextlib import nullcontext

import discord
from msgspec.structs import replace

from bot.app import Rollcage
from bot.messages import pinned_table
from bot.messages.access import Access, is_own_dm
from bot.messages.drafts import Draft
from bot.messages.failures import REQUEST_ERRORS, retried
from bot.messages.replies import Reply, channel_of
from bot.messages.responder import Destination
from bot.messages.sight import public_parent, sight_of
from bot.messages.tickets import Ticket
from cogs.wiring.forms import modal_for
from rules.common.game.privacy import EraseChannel
from rules.common.game.save_files import ImportGame
from rules.common.game.start import StartGame
from rules.common.results.answers import answer
from rules.core.commands import Command
from rules.core.options import Option, fields_of
from rules.core.pages import Page
from rules.referee.commands import Query
from rules.referee.referee import ServerQuery
from rules.referee.requests import Call, Press, Request
from rules.referee.table import Person
from rules.text.lines import note
from rules.text.names import clean
from rules.text.refusals import Refusal
from rules.workers import FILES

Interaction = discord.Interaction[Rollcage]

_STILL_CHANGING = (
    "I was still drawing your last tap, so that did nothing. Check the message, and press it again."
)


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, clean(user.display_name) or user.name)


def request_of(
    interaction: Interaction, press: Press | None = None, private: bool = False
) -> Request:
    channel = interaction.channel_id or interaction.user.id
    return Request(
        channel=channel,
        server=interaction.guild_id or channel,
        person=person_of(interaction.user),
        nonce=str(interaction.id),
        time=interaction.created_at.isoformat(timespec="seconds"),
        manages_channel=interaction.permissions.manage_channels or is_own_dm(interaction),
        manages_server=interaction.permissions.manage_guild or is_own_dm(interaction),
        direct=not interaction.guild_id,
        only_replies=not Access.of(interaction).has_bot_user,
        file_limit=interaction.filesize_limit,
        press=press,
        private=private,
        parent=public_parent(interaction.channel),
    )


async def admitted(interaction: Interaction, reply: Reply) -> bool:
    bot, key = interaction.client, (interaction.channel_id, interaction.user.id)
    if bot.repeats.includes(interaction.id):
        return False
    if not bot.rate_limit.allows(key, interaction.created_at.timestamp()):
        await reply.refuse(Refusal("That is too many commands. Wait a few minutes."))
        return False
    return True


async def _read_file(attachment: discord.Attachment, option: Option[object]) -> object:
    assert option.read_file
    if attachment.size > option.length:
        most = f"{option.length >> 20} MiB" if option.length >> 20 else f"{option.length >> 10} KiB"
        raise Refusal(f"That file is too large: the most is {most}.")
    with FILES.admission():
        try:
            data = await retried(attachment.read)
        except REQUEST_ERRORS:
            raise Refusal("Discord would not give me that file. Attach it again.") from None
        return await FILES.run(option.read_file, data)


async def _answer_in_channel(interaction: Interaction, request: Request, call: Call) -> Page:
    """Answer the call, and do what the rules cannot: delete posts, or check permissions."""
    referee = interaction.client.referee
    if call.kind is EraseChannel:
        channel = channel_of(interaction)
        posts = await channel.posts()
        page = await answer(referee, request, call)
        why = await pinned_table.remove_all(channel, posts)
        warning = why and f"Delete the pinned table and the last count yourself, because {why}."
    else:
        page = await answer(referee, request, call)
        may_start = call.kind in (StartGame, ImportGame) or (call.kind.starts_with and page.entry)
        warning = Access.of(interaction).warning if may_start else ""
    if warning:
        page.lines.insert(0, note(warning))
        page.misses_the_bot = True
    return page


async def open_form(
    interaction: Interaction,
    kind: type[Command],
    ticket: Ticket,
    press: Press | None = None,
    filled: Mapping[str, str] | None = None,
) -> None:
    reply = Reply(interaction, Draft(kind, filled, ticket) if filled else None)
    if not await admitted(interaction, reply):
        return

    async def modal() -> discord.ui.Modal:
        request, referee = request_of(interaction, press), interaction.client.referee
        return modal_for(await referee.form(request, kind, ticket.typed(kind), filled), ticket)

    await reply.open_form(modal())


async def submit(
    interaction: Interaction,
    kind: type[Command],
    typed: Mapping[str, object],
    press: Press | None = None,
    screen: int = 0,
    draft: Draft | None = None,
) -> None:
    reply = Reply(interaction, draft)
    if await admitted(interaction, reply):
        await carry_out(interaction, reply, kind, typed, press, screen)


async def carry_out(
    interaction: Interaction,
    reply: Reply,
    kind: type[Command],
    typed: Mapping[str, object],
    press: Press | None = None,
    screen: int = 0,
) -> None:
    values = {
        name: person_of(value) if isinstance(value, discord.User | discord.Member) else value
        for name, value in typed.items()
    }
    try:
        call = Call.of(kind, values)
    except Refusal as refusal:
        await reply.refuse(refusal)
        return
    looking = issubclass(call.kind, Query | ServerQuery)
    pressed = interaction.type is not discord.InteractionType.application_command
    private = call.odds or call.kind.private or (looking and pressed and not call.kind.is_shared)
    request = request_of(interaction, None if looking else press, private)  # looking is never stale
    if issubclass(call.kind, ServerQuery):
        request = replace(request, sight=sight_of(interaction, of_everyone_here=not private))

    async def work() -> Page:
        files = {
            field.name: await _read_file(attachment, field.option)
            for field in fields_of(kind)
            if isinstance(attachment := values.get(field.name), discord.Attachment)
        }
        ready = replace(call, values={**call.values, **files})
        return await _answer_in_channel(interaction, request, ready)

    to = Destination.PRIVATE if private else Destination.PUBLIC
    source, redraws = interaction.message, interaction.client.redraws
    if source and source.flags.ephemeral and looking and private:
        to = Destination.IN_PLACE
    elif source and redraws.includes(source):
        await reply.refuse(Refusal(_STILL_CHANGING))
        return
    may_be_secret = bool(kind.secret_fields())
    is_redrawn = to is Destination.IN_PLACE
    if source and not source.flags.ephemeral and call.kind.redraws_its_post:
        to = Destination.IN_PLACE  # others share this message, so their taps are not held off
    with redraws.of(source) if source and is_redrawn else nullcontext():
        await reply.deliver(work(), to, may_be_secret=may_be_secret, screen=screen)
