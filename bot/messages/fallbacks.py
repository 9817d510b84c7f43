"""Less of a message, for when Discord will not take the whole. Its pings are never left out."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace

from bot.messages.failures import Code, FilesBarred, code_of, is_transient, status_of
from bot.messages.markdown import shorten
from bot.messages.message import Message, with_pings
from bot.messages.render import text_message
from rules.core.pages import Page

_VERDICT_LENGTH = 300


async def send_what_is_taken(
    send: Callable[[Message], Awaitable[Exception | None]], page: Page, message: Message
) -> Exception | None:
    """Send ever less of the message, and return the last error if no version gets through."""
    failure = await send(message)
    for lesser in _lesser_versions(page, message, failure) if failure else ():
        if not (failure and _lies_in(message, failure)):
            break
        message, failure = lesser, await send(lesser)
    return failure


def _needs_attach_files(message: Message, error: Exception) -> bool:
    is_refused = isinstance(error, FilesBarred) or code_of(error) == Code.MISSING_PERMISSIONS
    return is_refused and bool(message.files)


def _lies_in(message: Message, error: Exception) -> bool:
    """Whether something in the message may be the cause of the error."""
    if status_of(error) in (400, 413) or code_of(error) == Code.BLOCKED_BY_AUTOMOD:
        return True
    return _needs_attach_files(message, error) or (is_transient(error) and bool(message.files))


def _lesser_versions(page: Page, message: Message, error: Exception) -> Iterator[Message]:
    """The message loses its files, then all but its verdict and buttons, and then those too."""
    words = "Discord did not take the whole message"
    if _needs_attach_files(message, error):
        words += "; for its file, I need the Attach Files permission"
    if page.entry:
        words += f". It is saved, so do not send it again: /log entry:{page.entry} shows it"
    if message.files and (explained := message.with_line(f"{words}.")):
        yield replace(explained, files=())
    verdict = text_message(f"{shorten(page.title, _VERDICT_LENGTH)}. {words}.")
    yield _pinging(replace(message, content=verdict.content, embed=None, files=()), page)
    yield _pinging(text_message(f"{words}. /status shows where the game stands."), page)


def _pinging(message: Message, page: Page) -> Message:
    content = with_pings(message.content or "", page.pings, page.pings_for)
    return replace(message, content=content, pings=page.pings, pings_for=page.pings_for)
