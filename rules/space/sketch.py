"""What a picture of the board shows. Drawing it is for the bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.core.game import Marker
from rules.core.goals import Goals
from rules.core.record_sheets import Change, RecordSheet
from rules.space.appearance import Appearance
from rules.space.board import Board
from rules.space.grid import Heading, Point
from rules.text.names import listed

Shape = Literal["bike", "car", "pedestrian", "counter"]


@dataclass(frozen=True)
class Token:
    number: int
    name: str
    at: Point
    heading: Heading
    caption: str
    wrecked: bool
    shape: Shape = "counter"
    allies: str = ""
    is_up: bool = False
    appearance: Appearance = field(default_factory=Appearance)
    sheet: RecordSheet | None = field(default=None, hash=False)

    def __str__(self) -> str:
        side, turn = self.allies and f"for {self.allies}", "up" if self.is_up else ""
        facts = [f"{self.name} at {self.at}", self.heading, self.caption, *self.appearance.in_words]
        harm = self.sheet.harm if self.sheet else ()
        return ", ".join(filter(None, [*facts, side, turn, *harm]))


@dataclass(frozen=True)
class Plan:
    """A move that is not yet made. Its path starts where its vehicle stands."""

    path: Sequence[Point]
    heading: Heading  # at its end
    fixed: int  # the steps that the player has steered; the rest run straight on
    crash: Point | None = None  # what it runs into after the path's end, which may be off the board
    targets: Sequence[Point] = ()  # of the shots from its end
    drops: Sequence[tuple[Point, str]] = ()  # each with its marker's kind


@dataclass(frozen=True)
class Sketch:
    board: Board
    columns: range  # the part of the board that is shown
    rows: range
    tokens: Sequence[Token]
    markers: Sequence[tuple[Point, Marker]]
    trail: Sequence[Point] = ()  # the last move, which ends at its vehicle
    plan: Plan | None = None
    shots: Sequence[tuple[Point, Point]] = ()  # that hit, from and to
    goals: Goals = field(default_factory=Goals)
    is_brief: bool = False  # it is to fit above a planner's keys, so it has no legend
    skid_marks: Sequence[Sequence[Point]] = ()  # the points that each skid slid through

    @property
    def sheets(self) -> list[RecordSheet]:
        return [each.sheet for each in self.tokens if each.sheet]

    def with_sheets(self, change: Change) -> "Sketch":
        tokens = [replace(each, sheet=each.sheet and change(each.sheet)) for each in self.tokens]
        return replace(self, tokens=tokens)

    @property
    def description(self) -> str:
        first, last = Point(self.columns[0], self.rows[0]), Point(self.columns[-1], self.rows[-1])
        things = [*map(str, self.tokens), *self.goals.course_in_words]
        things += [f"{marker.label} at {at}" for at, marker in self.markers]
        if starts := dict.fromkeys(str(points[0]) for points in self.skid_marks):
            things.append(f"Skid marks from {listed(starts, most=4)}")
        for name, points in (("Last move", self.trail), ("Plan", self.plan and self.plan.path)):
            things += [f"{name}: {points[0]} to {points[-1]}"] if points else []
        return f"The board from {first} to {last}. {'; '.join(things) or 'Nothing is on it'}."
