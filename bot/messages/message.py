"""A message that is ready for Discord, and can be sent any number of times."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import discord

from rules.core.pages import YOURE_UP, File

CONTENT_LENGTH = 2000
_MOST_PINGS = 50


def with_pings(content: str, users: Sequence[int], why: str) -> str:
    pings = " ".join(f"<@{user}>" for user in users[:_MOST_PINGS])
    return f"{content}\n{why}: {pings}".lstrip() if pings else content


class SendArguments(TypedDict, total=False):
    content: str
    embed: discord.Embed
    view: discord.ui.View
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions


class EditArguments(TypedDict):
    content: str | None
    embed: discord.Embed | None
    view: discord.ui.View | None
    attachments: list[discord.File]


class _Buffer(io.BytesIO):
    @staticmethod
    def close() -> None:
        """discord.py stores this on the buffer. A bound method would keep it alive in a cycle."""


@dataclass(frozen=True)
class Message:
    view: discord.ui.View | None
    content: str | None = None
    embed: discord.Embed | None = None
    files: Sequence[File] = ()
    pings: Sequence[int] = ()  # an edit never pings, so a message with any must be a new one
    pings_for: str = YOURE_UP

    def only_pings(self) -> "Message":
        return Message(None, with_pings("", self.pings, self.pings_for) or "…", pings=self.pings)

    def as_new(self) -> SendArguments:
        arguments = SendArguments()
        if self.view is not None:
            arguments["view"] = self.view
        if self.content:
            arguments["content"] = self.content
        if self.embed:
            arguments["embed"] = self.embed
        if self.files:
            arguments["files"] = self._uploads()
        if self.pings:
            users = [discord.Object(user) for user in self.pings]
            arguments["allowed_mentions"] = discord.AllowedMentions(
                everyone=False, users=users, roles=False, replied_user=False
            )
        return arguments

    def as_edit(self) -> EditArguments:
        """Every part is given, so that nothing of the old message stays."""
        return EditArguments(
            content=self.content, embed=self.embed, view=self.view, attachments=self._uploads()
        )

    def _uploads(self) -> list[discord.File]:
        """Each try needs new files, since discord.py can read one only once."""
        return [
            discord.File(_Buffer(file.content), file.name, description=file.description)
            for file in self.files
        ]
