"""The private messages that are being redrawn, whose buttons still hold the earlier draft."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import discord


class Redraws:
    def __init__(self) -> None:
        self._versions: list[tuple[int, datetime | None]] = []

    @contextmanager
    def of(self, message: discord.Message) -> Iterator[None]:
        version = message.id, message.edited_at
        self._versions.append(version)
        try:
            yield
        finally:
            self._versions.remove(version)

    def includes(self, message: discord.Message) -> bool:
        return (message.id, message.edited_at) in self._versions
