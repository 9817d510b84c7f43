"""A vehicle's counter: where it stands, and what it has yet to play out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.carwars.data.bodies import Face
from rules.carwars.data.machine import Count
from rules.carwars.data.maneuvers import Slide
from rules.core.game import MOST_MARKERS, MOST_VEHICLES, Note
from rules.core.vehicles import Key, Serial, Small
from rules.space.plane import XY, Pose, veer

WIDTH = 0.5
LONGEST_TRAIL = 12

Course = Annotated[float, Meta(ge=0, lt=360)]
Distance = Annotated[float, Meta(ge=0, le=1000)]


class Battering(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a vehicle has taken in this phase, which decides what falls off it."""

    face: Face  # the last to be hit
    pose: Pose  # where it was then
    heavy_losses: Count  # of wheels and metal armour, before the first hit
    damage: Count = 0
    shed: Note = ""  # the label of what has fallen


class OwedSkid(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A skid that has yet to begin, and that the surface ahead of it may stretch."""

    length: Distance  # the crash table's
    mph: Distance
    total: Distance = 0  # as it was last measured
    wear: Small = 0  # that each tyre has taken for that


class Counter(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pose: Pose
    trail: Annotated[list[XY], Meta(max_length=LONGEST_TRAIL)] = []  # oldest first
    reversing: bool = False  # when it last moved
    rested: Small = 0  # phases that it has stood still

    # What a crash leaves for its next move:
    thrown: Course | None = None  # the way that it was going
    swing: Annotated[int, Meta(ge=-90, le=90)] = 0  # degrees clockwise, of a fishtail
    skid: OwedSkid | None = None
    skids_at: Distance = 0  # the mph of a skid that takes all its speed

    # While it does not go where it points:
    line: Course | None = None  # the way that it does go
    spin: Literal[1, -1] = 1  # 1 is clockwise
    sliding: Slide = ""

    aloft: bool = False  # it is over whatever it overlaps
    jump: Distance = 0  # the length in feet of the jump that it is making
    to_fly: Distance = 0  # the inches that are left of the jump

    touching: Annotated[list[Serial], Meta(max_length=MOST_VEHICLES)] = []  # since colliding
    at_wall: Course | None = None  # the way that the wall faces, which it has hit and touches
    passing: Annotated[list[Note], Meta(max_length=MOST_MARKERS)] = []  # markers, once tested

    # This phase:
    moved: bool = False
    travelled: bool = False  # it went some way under its own speed
    shaken: bool = False  # it lost control in braking, so this move is still straight
    unmoved: Distance = 0  # inches, while its move waits for a skid die to be adjusted
    steered: Literal[-1, 0, 1] = 0  # to its driver's left or right
    drops: Key = ""  # what it is to drop once all have moved
    has_fired: bool = False
    met_debris: bool = False
    battering: Battering | None = None

    holds_fire: bool = False  # for this turn

    @property
    def nose(self) -> float:
        """The way that its wheels take it."""
        return (self.pose.heading + (180 if self.reversing else 0)) % 360

    @property
    def course(self) -> float:
        return self.nose if self.line is None else self.line

    def throw(self) -> None:
        """A crash carries the counter on along the line that it was taking."""
        self.thrown = round(self.course) % 360

    def fishtail(self, degrees: int, side: str) -> None:
        self.spin = 1 if side == "left" else -1
        self.swing = self.spin * degrees

    def leave_spin(self) -> None:
        """After a spin it goes on as it faces: forwards, backwards, or into a T-stop."""
        askew = abs(veer(self.course, self.pose.heading))
        if 45 < askew < 135:
            self.sliding = "t-stop"
        else:
            self.line, self.reversing = None, askew > 90

    def set_down(self, pose: Pose) -> None:
        """Put the counter somewhere else. Whatever a crash still owes turns with it."""
        by = round(pose.heading - self.pose.heading)
        self.thrown, self.line = (
            None if way is None else (way + by) % 360 for way in (self.thrown, self.line)
        )
        self.pose, self.trail, self.touching, self.at_wall, self.passing = pose, [], [], None, []

    def stop(self) -> None:
        self.thrown = self.line = self.skid = None
        self.swing, self.sliding, self.skids_at = 0, "", 0

    def start_phase(self) -> None:
        self.moved = self.travelled = self.shaken = self.has_fired = self.met_debris = False
        self.steered, self.drops, self.battering = 0, "", None
