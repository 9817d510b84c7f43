"""A stretch of play in brief: what mattered, each thing in one line."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.events import Gravity
from rules.core.pages import Picture
from rules.text.lines import Line


class Happening(NamedTuple):
    gravity: Gravity
    size: float  # ranks it among those that are as grave, such as by its damage
    headline: str  # empty for a detail, which cannot lead a reply
    line: Line | None = None  # with its dice, where it had any
    under_its_headline: Line | None = None  # replaces a line that would repeat the headline


class Story(NamedTuple):
    happenings: list[Happening]  # in the order of play
    quiet: str  # the headline where nothing happened
    tallies: list[Line]  # what it all came to
    picture: Picture | None = None
    losses: Sequence[Line] = ()  # the worst first. The picture has them too, so they can be cut.

    @property
    def _gravest_first(self) -> list[Happening]:
        return sorted(self.happenings, key=lambda each: (-each.gravity, -each.size))

    @property
    def lead(self) -> Happening | None:
        """The gravest thing that happened."""
        return next((each for each in self._gravest_first if each.headline), None)

    def lines(self, most: int, lead: Happening | None) -> tuple[list[Line], int]:
        """The gravest lines in the order of play, and how many more there are.

        The headline has told the `lead`, so only its dice are left to show.
        """
        lines = {id(each): each.line or Line(each.headline) for each in self._gravest_first}
        if lead and (dice := lead.under_its_headline or lead.line):
            lines[id(lead)] = dice
        elif lead:
            del lines[id(lead)]
        kept = list(lines)[:most]
        told = [lines[id(each)] for each in self.happenings if id(each) in kept]
        return told, len(lines) - len(kept)
