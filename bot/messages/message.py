"""A message that is ready for Discord, and can be sent any number of times."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict

import discord

from bot.messages.components import classic_view
from bot.messages.layouts import LAYOUT_LENGTH, Rows, layout_of
from bot.messages.markdown import length
from rules.core.pages import YOURE_UP, File

CONTENT_LENGTH = 2000
_MOST_PINGS = 50
_FOR_MARKUP = 50  # that an embed's footer gains in a layout


def with_pings(content: str, users: Sequence[int], why: str) -> str:
    pings = " ".join(f"<@{user}>" for user in users[:_MOST_PINGS])
    return f"{content}\n{why}: {pings}".lstrip() if pings else content


class SendArguments(TypedDict, total=False):
    content: str
    embed: discord.Embed
    view: Any  # of either kind; discord.py's types allow neither beside all the other keys
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions


class EditArguments(TypedDict):
    content: str | None
    embed: discord.Embed | None
    view: discord.ui.View | discord.ui.LayoutView
    attachments: list[discord.File]


class _Buffer(io.BytesIO):
    @staticmethod
    def close() -> None:
        """discord.py stores this on the buffer. A bound method would keep it alive in a cycle."""


@dataclass(frozen=True)
class Message:
    rows: Rows
    content: str | None = None
    embed: discord.Embed | None = None
    files: Sequence[File] = ()
    pings: Sequence[int] = ()  # an edit never pings, so a message with any must be a new one
    pings_for: str = YOURE_UP
    is_layout: bool = False  # it is sent as Components V2
    is_planner: bool = False

    def as_layout(self) -> "Message":
        """The same message in a form that can replace any other, classic or not."""
        return replace(self, is_layout=True)

    def with_line(self, markdown: str) -> "Message | None":
        """The message with one more line of content, or None if it has no room for it."""
        content = f"{self.content or ''}\n{markdown}".lstrip()
        room = CONTENT_LENGTH
        if self.is_layout:
            room = LAYOUT_LENGTH - (len(self.embed) + _FOR_MARKUP if self.embed else 0)
        return replace(self, content=content) if length(content) <= room else None

    def only_pings(self) -> "Message":
        return Message((), with_pings("", self.pings, self.pings_for) or "…", pings=self.pings)

    def as_new(self) -> SendArguments:
        arguments = SendArguments(view=self._view())
        if self.content and not self.is_layout:
            arguments["content"] = self.content
        if self.embed and not self.is_layout:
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
        content, embed = (None, None) if self.is_layout else (self.content, self.embed)
        return EditArguments(
            content=content, embed=embed, view=self._view(), attachments=self._uploads()
        )

    def _view(self) -> discord.ui.View | discord.ui.LayoutView:
        if not self.is_layout:
            return classic_view(self.rows)
        return layout_of(
            self.content, self.embed, self.files, self.rows, is_planner=self.is_planner
        )

    def _uploads(self) -> list[discord.File]:
        """Each try needs new files, since discord.py can read one only once."""
        return [
            discord.File(_Buffer(file.content), file.name, description=file.description)
            for file in self.files
        ]
