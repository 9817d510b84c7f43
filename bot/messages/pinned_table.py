"""The pinned table: taking on a new one, keeping it current, and leaving no old one behind."""

from msgspec.structs import replace

from bot.clock import now
from bot.messages.channel import Channel
from bot.messages.failures import Code, cause_of, code_of, is_gone, may_pass
from bot.messages.render import text_message
from rules.common.game.status import ShowTable
from rules.core.pages import Page
from rules.referee.posts import EDIT_SECONDS, Posts
from rules.referee.requests import Call, Request

_RETRY_SECONDS = 30
_DAY = 86_400
_STALE = "I cannot keep the pinned table current"
_ANEW = "/game table posts a new one"


async def adopt(channel: Channel, message: int, shows: int) -> str:
    """Keep this message current in place of any other. Return why it is not pinned, if so."""
    async with channel.announcer.referee.amending(channel.id) as table:
        earlier = table.seating.posts.pinned
        table.seating.posts = replace(
            table.seating.posts,
            pinned=message,
            pinned_shows=shows,
            pinned_names_erased=False,
            refused=None,
            causes_told=frozenset(),
        )
    if earlier == message:  # a lobby that was redrawn
        return ""
    if earlier:
        blanking = channel.edit(earlier, text_message("The table has moved below.").as_layout())
        if await channel.failure_of(blanking):
            await channel.amend(lambda posts: posts.retiring(earlier))
        else:
            await channel.unpin(earlier)
    failure = await channel.failure_of(channel.pin(message))
    return cause_of(failure) if failure else ""


async def refresh(channel: Channel, request: Request) -> None:
    """Bring the pinned table up to date, if that is due."""
    referee = channel.announcer.referee
    before = await referee.store.load(channel.id)
    if not before:
        return
    was = before.seating.posts
    if not was.pin_is_stale(before.last) or was.next_edit > now():
        return
    page, is_over = await referee.look(request, Call(ShowTable)), not before.seating.running
    if is_over:
        page.lines = []  # no erasure will reach it, so it keeps no names
    failure = await channel.failure_of(_show(channel, was, page))
    if failure:
        await _explain(channel, was, failure)
    elif is_over:
        await channel.unpin(was.pinned)
    async with referee.amending(channel.id) as table:
        posts = table.seating.posts
        if posts.pinned != was.pinned:
            return
        if failure and may_pass(failure):
            posts = replace(posts, next_edit=now() + _RETRY_SECONDS)
        elif failure and was.pinned_names_erased:
            posts = replace(posts, pinned=0).retiring(was.pinned)
        elif is_gone(failure) if failure else is_over:
            posts = replace(posts, pinned=0)
        elif table.players == before.players:  # or else one may have been erased meanwhile
            posts = replace(posts, pinned_shows=page.seen, pinned_names_erased=False)
        table.seating.posts = replace(posts, next_edit=max(posts.next_edit, now() + EDIT_SECONDS))


async def _show(channel: Channel, posts: Posts, page: Page) -> None:
    message = (await channel.message_for(page)).as_layout()
    if posts.pinned_names_erased:
        await channel.even_if_archived(lambda: channel.edit(posts.pinned, message))
    else:
        await channel.edit(posts.pinned, message)


async def _explain(channel: Channel, posts: Posts, failure: Exception) -> None:
    if may_pass(failure):
        return
    if is_gone(failure):
        await channel.tell_once(_STALE, f"it was deleted. {_ANEW}")
    elif posts.pinned_names_erased:
        cause = f"I could not edit an erased name out of it. {_ANEW}"
        await channel.tell_once("I gave up the pinned table", cause)
    elif code_of(failure) != Code.THREAD_ARCHIVED:  # the next action reopens it and brings an edit
        await channel.tell_once(_STALE, cause_of(failure))


async def sweep(channel: Channel) -> None:
    """Delete a message that is no longer kept, if that is due. Any more wakes the table again."""
    posts = await channel.posts()
    if not posts.retired or posts.next_sweep > now():
        return
    id = posts.retired[0]
    failure = await channel.failure_of(channel.delete(id))

    def swept(posts: Posts) -> Posts:
        rest = tuple(each for each in posts.retired if each != id)
        if not failure:
            return replace(posts, retired=rest)
        wait = _RETRY_SECONDS if may_pass(failure) else _DAY
        return replace(posts, retired=(*rest, id), next_sweep=now() + wait)

    await channel.amend(swept)


async def remove_all(channel: Channel, posts: Posts) -> str:
    """Delete the messages of a table that has been erased. Return why some remain, if so."""
    for id in posts.messages:
        failure = await channel.failure_of(channel.delete(id))
        if failure:
            return cause_of(failure)
    return ""
