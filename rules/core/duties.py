"""What the table is waiting for: who owes it, and the moves that meet it."""

from collections.abc import Iterable
from typing import ClassVar, Generic

from msgspec import Struct

from rules.core.commands import Action
from rules.core.game import G
from rules.core.views import View
from rules.text.names import listed


class Duty(Struct, Generic[G], frozen=True):
    """Something that a seat or a GM owes. A game has a subclass for each kind."""

    routine: ClassVar[bool] = False  # it takes no judgement, so the auto pace does it at once
    timed: ClassVar[bool] = True  # whether a deadline runs on it
    moves_clock: ClassVar[bool] = False  # so it waits for all else, and at the gm pace for a GM
    is_a_turn: ClassVar[bool] = False  # a group that keeps its own turns is not asked for it
    cruises: ClassVar[bool] = False  # a plan to go straight on meets it, by its default move
    is_sealed: ClassVar[bool] = False  # nobody sees its move until all are in

    seat: int | None  # None for a GM
    what: str  # in words, which may change while it is owed
    about: int = 0  # tells apart two of one kind that a seat owes at once
    whom: str = ""  # a name to end `what` with, so that several such duties make one phrase

    def key(self, game: G) -> str:
        """An identity that lasts while this duty is owed, and differs for the next of its kind."""
        return ":".join(map(str, (type(self).__name__, self.seat, self.about, *game.moment)))

    def moves(self, view: View[G]) -> Iterable[Action]:
        """Every legal move that meets this duty and needs no figure from the players' table."""
        default = self.default(view)
        return [default] if default else []

    def default(self, view: View[G]) -> Action | None:
        """The harmless move, for when time runs out. None where it may simply lapse.

        If the duty is still owed after that move, it has another.
        """
        return None


class GmsCall(Duty[G], frozen=True):
    """Something that only a person can decide, however long that takes."""

    timed = False


def in_words(duties: Iterable[Duty[G]]) -> str:
    names: dict[str, list[str]] = {}
    for duty in duties:
        names.setdefault(duty.what, []).extend(filter(None, [duty.whom]))
    return "; ".join(f"{what} {listed(whom)}".strip() for what, whom in names.items())
