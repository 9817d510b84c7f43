"""Messages for the practice table, whose page follows new ones only from the very bottom.

The page loses the bottom whenever the channel shrinks, even for a moment. That happens when a
message is redrawn, when a picture loads in a layout, and when one replaces over two lines of alt
text. The page also puts a classic message's keys above its picture, where they are out of view.
"""

from dataclasses import replace

from bot.messages.markdown import shorten
from bot.messages.message import Message
from bot.messages.responder import Destination, Responder
from rules.core.pages import File

_ALT_LENGTH = 60


def apart_from_its_keys(message: Message) -> tuple[Message, Message | None]:
    """A message with files becomes a classic one, and its keys another that is to follow it."""
    if not message.files:
        return message, None
    files = [
        File(each.name, each.content, each.description and shorten(each.description, _ALT_LENGTH))
        for each in message.files
    ]
    keys = Message(message.rows, is_layout=message.is_layout, is_planner=message.is_planner)
    return replace(message, rows=(), files=files, is_layout=False), keys if keys.rows else None


class GrowingResponder(Responder):
    """A private message has its keys switched off, and what would replace it comes below."""

    async def send(self, message: Message, to: Destination) -> None:
        source = self._interaction.message
        if to is Destination.IN_PLACE and source and source.flags.ephemeral:
            await self.defer(to)
            self._deferred, to = None, Destination.PRIVATE  # so that its keys stay off
        message, keys = (
            (message, None) if to is Destination.IN_PLACE else apart_from_its_keys(message)
        )
        await super().send(message, to)
        if keys:
            await self._interaction.followup.send(
                **keys.as_new(), ephemeral=to is Destination.PRIVATE
            )
