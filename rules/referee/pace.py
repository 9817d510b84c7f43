"""How a table goes on by itself."""

from typing import Any, Literal

from msgspec import Struct

from rules.core.duties import Duty
from rules.text.calendars import Calendar
from rules.text.durations import UNITS

SHORTEST_DEADLINE, LONGEST_DEADLINE = UNITS["minute"], 2 * UNITS["week"]
LEAST_NOTICE = 12 * UNITS["hour"]  # that a deadline by the calendar gives
MOST_MISSED = 3  # deadlines in a row with nobody acting, after which the table pauses


class Pace(Struct, frozen=True, omit_defaults=True):
    """Who moves a table's clock, and its deadlines. Times are in seconds since 1970."""

    auto: bool = False
    deadline: int = 0  # its length in seconds; 0 is none
    calendar: Calendar | None = None  # in place of that, the days and time on which it falls
    is_set: bool = False  # a GM or a scenario chose it, so the bot keeps the turns
    resumes: int = 0  # when a long stretch of plans goes on, in another message
    held: bool = False  # nothing happens by itself until someone acts
    missed: int = 0
    dues: dict[str, int] = {}  # by each duty's key
    reminded: int = 0  # the latest of those that has had its reminder
    # The deadlines that do not count as missed: someone acted while they ran, or another counted.
    excused: frozenset[str] = frozenset()
    left: dict[str, int] = {}  # the seconds that each of the last few duties had when it was met
    lapsed: frozenset[str] = frozenset()  # duties whose time ran out, and that had no default move
    timed_out: dict[int, int] = {}  # when the bot last moved for each player

    @property
    def mode(self) -> Literal["gm", "auto"]:
        return "auto" if self.auto else "gm"

    @property
    def paused(self) -> bool:
        return self.held and (self.auto or self.has_deadlines)

    @property
    def has_deadlines(self) -> bool:
        return bool(self.deadline or self.calendar)

    def due_from(self, now: int) -> int:
        """The deadline of a duty that is first owed now."""
        return (
            self.calendar.first_from(now + LEAST_NOTICE) if self.calendar else now + self.deadline
        )

    def times(self, duty: Duty[Any]) -> bool:
        return duty.timed and (self.auto or not duty.moves_clock)

    @property
    def reminder_lead(self) -> int:
        return (self.deadline or LEAST_NOTICE) // 4

    def reminder_of(self, due: int) -> int | None:
        """When to remind the players of this deadline, or None if that has been done."""
        return due - self.reminder_lead if due > self.reminded else None

    @property
    def alarms(self) -> list[int]:
        alarms = [self.reminder_of(due) or due for due in self.dues.values()]
        return [*alarms, self.resumes] if self.resumes else alarms
