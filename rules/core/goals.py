"""What a fight is played for, how far each vehicle has come, and how it ended."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from rules.core.vehicles import FEW, Key, Serial
from rules.text.names import NAME_LENGTH

MOST_CHECKPOINTS, MOST_LAPS, MOST_POINTS, LONGEST_LIMIT = 12, 20, 999, 999

Spot = tuple[Annotated[float, Meta(ge=-1, le=100)], Annotated[float, Meta(ge=-1, le=100)]]
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Seat = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Half = Literal["stopped", "disarmed"]  # of a kill
How = Literal["", "finish", "chase", "points", "limit", "stalemate", "agreed", "conceded", "named"]
HOW_IT_ENDED: dict[str, str] = {
    "finish": "first to the finish",
    "chase": "as the chased can move no more",
    "points": "on points",
    "limit": "at the limit",
    "stalemate": "as nobody can move or harm another",
    "agreed": "by agreement",
    "conceded": "by concession",
    "named": "by the GM's ruling",
}


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A line to cross, in inches or in a board's columns and rows. Its ends may be one point."""

    name: Key  # as it is typed
    start: Spot
    end: Spot

    def __str__(self) -> str:
        return self.name

    @property
    def middle(self) -> Spot:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2


class Goals(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    finish: Place | None = None
    checkpoints: Annotated[tuple[Place, ...], Meta(max_length=MOST_CHECKPOINTS)] = ()
    laps: Annotated[int, Meta(ge=1, le=MOST_LAPS)] = 1
    side: Annotated[str, Meta(max_length=NAME_LENGTH)] = ""  # the only one that wins by `finish`
    kill: Points = 0
    lap: Points = 0
    stunt: Points = 0
    points: Points = 0  # the score that wins
    limit: Annotated[int, Meta(ge=0, le=LONGEST_LIMIT)] = 0  # the last round

    @property
    def course(self) -> tuple[Place, ...]:
        """The places of one lap, in order."""
        return (*self.checkpoints, self.finish) if self.finish else self.checkpoints

    @property
    def course_in_words(self) -> list[str]:
        passed = [f"checkpoint {n} at {place}" for n, place in enumerate(self.checkpoints, 1)]
        return [*passed, f"the finish at {self.finish}"] if self.finish else passed

    @property
    def has_points(self) -> bool:
        return bool(self.kill or self.lap or self.stunt)

    def without_a_course(self) -> "Goals":
        points = self.points if self.kill or self.stunt else 0
        return structs.replace(
            self, finish=None, checkpoints=(), laps=1, side="", lap=0, points=points
        )

    def next_place(self, passed: int) -> Place | None:
        """Where to go after passing so many places. With no finish, the laps never end."""
        if not self.course or (self.finish and passed >= self.laps * len(self.course)):
            return None
        return self.course[passed % len(self.course)]


class Progress(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One vehicle's part in the goals."""

    passed: Count = 0  # places, over all its laps
    half_kills: Count = 0
    stunts: Annotated[list[Key], FEW] = []  # the kinds that it has done
    lost: Annotated[list[Half], Meta(max_length=2)] = []  # the halves of its own kill that are gone
    harmed_by: Serial | None = None  # last of all

    def laps(self, goals: Goals) -> int:
        return self.passed // len(goals.course) if goals.course else 0

    def points(self, goals: Goals) -> float:
        for_laps, for_stunts = goals.lap * self.laps(goals), goals.stunt * len(self.stunts)
        return goals.kill * self.half_kills / 2 + for_laps + for_stunts


class Result(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    seats: Annotated[tuple[Seat, ...], FEW] = ()  # the winners, and none in a draw
    how: How = ""  # unless it is by being the last in the fight

    @property
    def is_by_default(self) -> bool:
        """Whether it rests only on there being no rival left, and so on no goal."""
        return self.how in ("", "conceded")


class Contest(Struct, omit_defaults=True, forbid_unknown_fields=True):
    goals: Goals = Goals()
    progress: Annotated[dict[Serial, Progress], FEW] = {}  # by vehicle
    stirred: Count = 0  # the last round with any harm or progress
    for_a_draw: Annotated[list[Seat], FEW] = []  # the seats that have agreed to one
    conceded: Annotated[list[Seat], FEW] = []
    result: Result | None = None  # where more than who is left has decided it
    thinned: bool = False  # it would be won, but only because a vehicle was removed by hand

    def set_goals(self, goals: Goals) -> None:
        """Everyone starts a new course from its first place."""
        if goals.course != self.goals.course:
            for progress in self.progress.values():
                progress.passed = 0
        self.goals = goals

    def of(self, vehicle: int) -> Progress:
        """A vehicle's progress, only to be read."""
        return self.progress.get(vehicle) or Progress()
