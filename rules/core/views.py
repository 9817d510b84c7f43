"""A game together with its secrets, or with those that one seat may know."""

import hashlib
import secrets
from collections.abc import Collection, Mapping
from typing import Generic

from msgspec import Struct

from rules.core.game import G


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def salted(text: str) -> str:
    return f"{secrets.token_hex(16)}:{text}"


class View(Struct, Generic[G], frozen=True):
    """A game and some of its secrets. The game holds only their commitments, in every view."""

    game: G
    secrets: Mapping[str, str] = {}  # the salted text behind each commitment that is known here

    def peek(self, commitment: str) -> str | None:
        known = self.secrets.get(commitment)
        return known and known.partition(":")[2]

    def limited_to(self, commitments: Collection[str]) -> "View[G]":
        return View(self.game, {c: text for c, text in self.secrets.items() if c in commitments})
