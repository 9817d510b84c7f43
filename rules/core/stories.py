"""A stretch of play in brief: what mattered, each thing in one line."""

from typing import NamedTuple

from rules.core.events import Gravity
from rules.core.pages import Picture
from rules.text.lines import Line, count, note

_MOST_TOLD = 8


class Happening(NamedTuple):
    gravity: Gravity
    size: float  # ranks it among those that are as grave, such as by its damage
    headline: str
    line: Line | None = None  # with its dice, where it had any


class Story(NamedTuple):
    happenings: list[Happening]  # in the order of play
    quiet: str  # the headline where nothing happened
    tallies: list[Line]  # what it all came to
    picture: Picture | None = None

    @property
    def _gravest_first(self) -> list[Happening]:
        return sorted(self.happenings, key=lambda each: (-each.gravity, -each.size))

    @property
    def headline(self) -> str:
        return self._gravest_first[0].headline if self.happenings else self.quiet

    def lines(self, under_its_headline: bool = True) -> list[Line]:
        """A long story keeps its gravest lines. Nothing is said twice."""
        ranked = self._gravest_first
        if under_its_headline and ranked and not ranked[0].line:
            del ranked[0]
        kept = set(map(id, ranked[:_MOST_TOLD]))
        lines = [each.line or Line(each.headline) for each in self.happenings if id(each) in kept]
        if rest := len(ranked) - len(kept):
            lines.append(note(f"Working has {count(rest, 'more thing')} that happened."))
        return [*lines, *self.tallies]
