"""The ways in which a request can end without a result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.core.pages import Offer


class Refusal(Exception):
    """The request is not allowed. The message names the cause and the way out."""

    def __init__(self, message: str, *, offers: Sequence[Offer] = (), retry: str = "") -> None:
        super().__init__(message)
        self.offers = offers
        self.retry = retry  # a command to copy and complete
        self.seen = 0  # the newest log entry when the offers were made


class ShortOfDice(Refusal):
    """The entered dice ran out before the rule was done."""


class AlreadyDone(Exception):
    """This very request is in the log already: it was delivered twice."""
