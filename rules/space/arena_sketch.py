"""What a picture of an arena shows, as shapes in inches."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.core.goals import Goals
from rules.core.record_sheets import Change, RecordSheet
from rules.space.appearance import Appearance
from rules.space.plane import XY, Box, Pose, SkidMark, Tracer
from rules.text.lines import count, spoken
from rules.text.names import listed

UNPAINTED = 0
_MOST_DESCRIBED = 12


class Area(NamedTuple):
    box: Box
    kind: str


class Piece(Struct, frozen=True):
    number: int
    name: str
    box: Box
    caption: str
    trail: Sequence[XY]
    out: bool
    up: bool
    aloft: bool
    allies: str = ""
    paint: int | None = None  # the number of its colour, if that is not its own
    sheet: RecordSheet | None = None
    body: str = "sedan"
    appearance: Appearance = Appearance()

    @property
    def plight(self) -> list[str]:
        """The words for how it lies, flies or burns."""
        return [*(["in the air"] if self.aloft else []), *self.appearance.in_words]


class Ghost(Struct, frozen=True):
    """A move that is only planned."""

    number: int  # of its piece
    poses: Sequence[Pose]
    crashes: bool
    aims: Sequence[Tracer] = ()


class ArenaSketch(Struct, frozen=True):
    width: float
    height: float
    round: bool
    surface: str
    patches: Sequence[Area]  # each of a surface
    ramps: Sequence[Box]
    walls: Sequence[Area]  # high or low
    gates: Sequence[Pose]
    litter: Sequence[Area]
    pieces: Sequence[Piece]
    shots: Sequence[Tracer]
    focus: XY | None = None  # what it must show, where it cannot show every piece
    frame: Literal["action", "whole", "close"] = "action"
    ghost: Ghost | None = None
    goals: Goals = Goals()
    skid_marks: Sequence[SkidMark] = ()
    is_brief: bool = False  # it is to fit above a planner's keys, so its legend is one vehicle

    def piece(self, number: int) -> Piece:
        return next(each for each in self.pieces if each.number == number)

    @property
    def sheets(self) -> list[RecordSheet]:
        return [each.sheet for each in self.pieces if each.sheet]

    def with_sheets(self, change: Change) -> "ArenaSketch":
        pieces = [replace(each, sheet=each.sheet and change(each.sheet)) for each in self.pieces]
        return replace(self, pieces=pieces)

    @property
    def description(self) -> str:
        if self.round:
            said = [f"A round arena, {self.width:g} inches across."]
        else:
            said = [f"An arena, {self.width:g} by {self.height:g} inches."]
        if self.goals.course:
            said.append(f"The course: {'; '.join(self.goals.course_in_words)}.")
        for piece in self.pieces[:_MOST_DESCRIBED]:
            pose, state = piece.box.pose, "out" if piece.out else piece.caption
            facts = [f"{piece.name} is at {pose}", f"heading {pose.heading:g}°", state]
            facts += piece.plight
            said.append(f"{', '.join(filter(None, facts))}.")
        if more := len(self.pieces[_MOST_DESCRIBED:]):
            said.append(f"There are {count(more, 'more vehicle')}.")
        if self.ghost:
            end = self.ghost.poses[-1]
            said.append(f"The planned move ends at {end}, heading {end.heading:g}°.")
        things = dict.fromkeys(spoken(each.kind) for each in (*self.patches, *self.litter))
        has = [*(["walls"] if self.walls else []), *(["ramps"] if self.ramps else []), *things]
        has += ["skid marks"] if self.skid_marks else []
        if has:
            said.append(f"It has {listed(has, most=8)}.")
        for piece in self.pieces:
            if piece.sheet and piece.sheet.harm:
                said.append(f"{piece.name}: {', '.join(piece.sheet.harm)}.")
        return " ".join(said)
