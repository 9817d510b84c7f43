"""What was typed for a refused command, which its refusal keeps so that nobody types it twice.

A short draft lives in the refusal's buttons, and a long one in the message itself. So the bot
stores nothing, and a draft outlives a restart.
"""

import json
import re
from collections.abc import Mapping

import discord
from msgspec import Struct

from bot.messages.failures import REQUEST_ERRORS, retried
from bot.messages.tickets import Ticket
from rules.core.commands import Command
from rules.core.pages import File, Offer
from rules.text.names import clean, paragraph
from rules.text.refusals import Refusal

_FILE_NAME = "typed.json"
_BLOCK = re.compile(r"^```json\n(.*)\n```\Z", re.MULTILINE | re.DOTALL)


def _harmless(char: str) -> str:
    """JSON's escape for whatever is invisible, or could end the block or pass for a mention."""
    if char in "`<@":
        return f"\\u{ord(char):04x}"
    return char if char.isprintable() or char == "\n" else json.dumps(char).strip('"')


class Draft(Struct, frozen=True):
    kind: type[Command]
    typed: Mapping[str, str]  # an empty text for a box that was left blank
    form: Ticket | None = None  # of the form that can take it again

    @property
    def reopening(self) -> Ticket | None:
        """The ticket of its form again, unless it has what no ticket holds, such as dice."""
        if self.typed.keys() - set(self.kind.__struct_fields__):
            return None
        return self.form and self.form.with_draft("edit", self.kind, self.typed)

    def ticket_for(self, offer: Offer, seen: int) -> Ticket:
        """The ticket of a button on the refusal, such as an answer, with whatever it repeats."""
        ticket = Ticket.of(offer, seen)
        if offer.ask and offer.command is self.kind:
            unsettled = {
                name: text for name, text in self.typed.items() if name not in offer.values
            }
            return ticket.with_draft("edit", self.kind, unsettled)
        if ticket.fits or offer.ask:
            return ticket
        repeated = {
            name: text
            for name, text in self.typed.items()
            if offer.values.get(name) in (clean(text), paragraph(text))
        }
        return ticket.with_draft("send", offer.command, repeated)

    def is_too_long_for(self, ticket: Ticket, command: type[Command]) -> bool:
        """Whether the ticket leaves some of its texts to the message."""
        return ticket.draft(command, {}) != ticket.draft(command, self.typed)

    @property
    def block(self) -> str:
        """The draft as a code block, to end a message's content with."""
        return (
            f"\nWhat you typed is kept here:\n```json\n{''.join(map(_harmless, self._json))}\n```"
        )

    @property
    def file(self) -> File:
        return File(_FILE_NAME, self._json.encode())

    @property
    def _json(self) -> str:
        given = {name: text for name, text in self.typed.items() if text}
        return json.dumps(given, ensure_ascii=False, indent=1)


async def kept_in(message: discord.Message) -> dict[str, str]:
    """The texts of the long draft that a refusal holds, if it holds one."""
    found = _BLOCK.search(message.content)
    text: str | bytes = found[1] if found else "{}"
    for attachment in message.attachments:
        if attachment.filename == _FILE_NAME:
            try:
                text = await retried(attachment.read)
            except REQUEST_ERRORS:
                raise Refusal("Discord did not give me your text back. Press it again.") from None
    kept: dict[str, str] = json.loads(text)
    return kept
